"""From an utterance to the line that its speaker would have typed, or to a question."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace

from narrator.core.moves import Refusal
from narrator.core.seats import Seat
from narrator.core.text import listed, plain
from narrator.core.view import Proposal
from narrator.core.vocabulary import Vocabulary
from narrator.language.phrases import read_phrase
from narrator.language.requests import read_request
from narrator.language.results import Entered, PlainRoll, SheetRequest, Spoken
from narrator.language.wording import COMMON
from narrator.speech.activity import pieces, speech_in
from narrator.speech.audio import Samples
from narrator.speech.hints import first_hint, prose_hint, sheet_hint
from narrator.speech.keywords import X_CARD, after_wake_word, says_x_card, short_answer
from narrator.speech.lexicon import name_entries, phrase_entries, request_entries
from narrator.speech.matching import Lattice, Mended, P
from narrator.speech.sounds import weight
from narrator.speech.whisper import FULL_WINDOW, Clip, Whisper

P.update(sure=0.9, enough=0.5, noroll=0.8, evidence=5.0, stray=0.9, strayweight=2.0)
_MUMBLE = -1.3  # Whisper's confidence in what it makes of noise
_MOST_READINGS = 12
_LONGEST_REQUEST = 60  # words


@dataclass(frozen=True, slots=True)
class Context:
    vocabulary: Vocabulary
    speaker: Seat | None = None
    waiting: Proposal | None = None
    wake_word: str = ""


@dataclass(frozen=True, slots=True)
class Heard:
    """With a `question`, `text` is only a guess, to be used if the answer is yes."""

    text: str
    question: str = ""
    woke: bool = False  # it began with the wake word


@dataclass(frozen=True, slots=True)
class _Option:
    reading: Mended
    rolls: bool
    cost: float


_Options = dict[Hashable, _Option]  # by what they mean


class Ear:
    def __init__(self, whisper: Whisper) -> None:
        self._whisper = whisper

    def hear(self, sound: Samples, context: Context, *, addressed: bool = True) -> Heard | None:
        """None for noise and, unless `addressed`, for talk that lacks the wake word.

        The wake word alone gives an empty text.
        """
        if (speech := speech_in(sound)) is None:
            return None
        parts = pieces(speech, FULL_WINDOW - 2)
        clip = Clip(self._whisper, next(parts))
        first = clip.read(first_hint(context.vocabulary, self._rarity, context.wake_word))
        if first.looped or first.confidence < _MUMBLE:
            return None
        text = plain(first.text)
        if (rest := after_wake_word(text, context.wake_word)) is not None:
            heard = self._understand(clip, parts, rest, context) if rest else Heard("")
            return replace(heard, woke=True)
        if addressed and text:
            return self._understand(clip, parts, text, context)
        return Heard(X_CARD) if says_x_card(text) else None

    def hears_x_card(self, sound: Samples) -> bool:
        speech = speech_in(sound)
        return speech is not None and says_x_card(Clip(self._whisper, speech).read("X-card.").text)

    def _rarity(self, word: str) -> float:
        return 0.0 if word in COMMON else self._whisper.rarity(word)

    def _understand(
        self, clip: Clip, more: Iterator[Samples], text: str, context: Context
    ) -> Heard:
        later = [Clip(self._whisper, part) for part in more]
        if not later and (heard := self._command(clip, text, context)):
            return heard
        hint = prose_hint(context.vocabulary, context.wake_word)
        text = " ".join(self._read(part, hint, context) for part in (clip, *later))
        return Heard(short_answer(text) or self._free_speech(text, context))

    def _read(self, clip: Clip, hint: str, context: Context) -> str:
        text = plain(clip.read(hint).text)
        return after_wake_word(text, context.wake_word) or text

    def _command(self, clip: Clip, text: str, context: Context) -> Heard | None:
        if answer := short_answer(text):
            return Heard(answer)
        if len(text.split()) > _LONGEST_REQUEST:
            return None
        if isinstance(read_phrase(text, context.vocabulary), Spoken):
            return Heard(text)
        options = self._options(text, context)
        best, *rivals = _ranked(options)
        if not best.rolls and (phrase := self._phrase(text, context)):
            return Heard(phrase)
        if not any(option.rolls for option in options.values()) and not _names_a_sheet(
            best.reading
        ):
            return None
        close = rivals and rivals[0].cost - best.cost < P["sure"]
        if close or not best.rolls or self._strays(best.reading):
            readings = [option.reading for option in (best, *rivals)]
            hint = sheet_hint(context.vocabulary, readings, context.wake_word)
            again = self._options(self._read(clip, hint, context), context)
            best, *rivals = _ranked(_pooled(options, again))
        if not best.rolls:
            return None
        doubts = [rival for rival in rivals if rival.cost - best.cost < P["enough"]]
        if doubts or self._strays(best.reading):
            return Heard(best.reading.text, _question(best.reading, doubts))
        return Heard(best.reading.text)

    def _options(self, text: str, context: Context) -> _Options:
        lattice = Lattice(text, request_entries(context.vocabulary), self._rarity)
        options: _Options = {}
        for reading in lattice.readings(context.speaker)[:_MOST_READINGS]:
            guessed = any(not match.exact for match in reading.matches)
            unfounded = guessed and reading.evidence < P["evidence"]
            meaning = None if unfounded else _meaning(reading.text, context)
            cost = reading.cost + (P["noroll"] if meaning is None else 0)
            options.setdefault(meaning, _Option(reading, meaning is not None, cost))
        return options

    def _strays(self, reading: Mended) -> bool:
        """Something that is no word is probably a tag or a name, too blurred to match."""
        return any(
            self._rarity(word.text) >= P["stray"] and weight(word.sounds) > P["strayweight"]
            for word in reading.kept
        )

    def _phrase(self, text: str, context: Context) -> str | None:
        lattice = Lattice(text, phrase_entries(context.vocabulary), self._rarity)
        for reading in lattice.readings()[:_MOST_READINGS]:
            if reading.is_near and isinstance(
                read_phrase(reading.text, context.vocabulary), Spoken
            ):
                return reading.text
        return None

    def _free_speech(self, text: str, context: Context) -> str:
        """As it was heard, but for the names."""
        lattice = Lattice(text, name_entries(context.vocabulary), self._rarity)
        return lattice.respelt(lambda word: self._rarity(word.text) == 1)


def _meaning(text: str, context: Context) -> Hashable:
    read = read_request(text, context.vocabulary, speaker=context.speaker, waiting=context.waiting)
    if isinstance(read, SheetRequest):
        tags = tuple(sorted(read.propose.tags))
        propose = read.propose.model_copy(update={"tags": tags, "action": ""})
        return replace(read, propose=propose, helpers=tuple(sorted(read.helpers)))
    return read if isinstance(read, PlainRoll | Entered | Refusal) else None


def _names_a_sheet(reading: Mended) -> bool:
    return any(m.entry and m.entry.trait and m.exact for m in reading.matches)


def _ranked(options: _Options) -> list[_Option]:
    best, *rest = sorted(options.values(), key=lambda option: option.cost)
    return [best, *(option for option in rest if option.rolls)]


def _pooled(first: _Options, second: _Options) -> _Options:
    """Two hearings as one. A meaning that one of them lacks counts as just out of its reach."""
    pooled = {}
    reach = [min(o.cost for o in options.values()) + P["close"] for options in (first, second)]
    for meaning in first | second:
        found = [options.get(meaning) for options in (first, second)]
        costs = [o.cost if o else most for o, most in zip(found, reach, strict=True)]
        clearest = min(filter(None, found), key=lambda option: option.cost)
        pooled[meaning] = replace(clearest, cost=sum(costs) / 2 + clearest.cost / 2)
    return pooled


def _question(best: Mended, doubts: Sequence[_Option]) -> str:
    """Asks only about the doubtful part, when there is one."""
    entries = [match.entry for match in best.matches if match.entry]
    rivals = [{match.entry for match in doubt.reading.matches} for doubt in doubts]
    doubtful = [[entry.text for entry in entries if entry not in rival] for rival in rivals]
    if not doubtful or not all(doubtful):
        return f'Did you say "{best.text.strip(".")}"?'
    parts = dict.fromkeys(f'"{text}"' for texts in doubtful for text in texts)
    return f"Did you say {listed(list(parts))}?"
