"""From an utterance to the line that its speaker would have typed, or to a question."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from narrator.core.text import plain
from narrator.parsing.reader import read
from narrator.parsing.results import Context as Situation
from narrator.parsing.results import SheetRequest, Spoken
from narrator.parsing.terms import ordinary
from narrator.speech.audio import Samples
from narrator.speech.listen.activity import pieces, speech_in
from narrator.speech.listen.hints import echoes, first_hint, prose_hint, sheet_hint
from narrator.speech.listen.keywords import (
    X_CARD,
    after_wake_word,
    says_x_card,
    short_answer,
    x_card_line,
)
from narrator.speech.listen.whisper import FULL_WINDOW, Clip, Whisper
from narrator.speech.match.heard_words import with_numbers, words_of
from narrator.speech.match.lattice import Lattice
from narrator.speech.match.lexicon import name_lexicon, phrase_lexicon, request_lexicon
from narrator.speech.match.options import Context, meaning_of, readings_in
from narrator.speech.match.transcription import Transcript
from narrator.speech.match.verdict import Candidate, Hearing, candidates, is_settled, question

_MUMBLE = -1.3  # Whisper's confidence in what it makes of noise
_LONGEST_REQUEST = 60  # words
_BROKEN_OFF = 0.8  # of the length of the first hearing


@dataclass(frozen=True, slots=True)
class Heard:
    """With a `question`, `text` is only a guess, to be used if the answer is yes."""

    text: str
    question: str = ""
    woke: bool = False  # it began with the wake word


def _request_in(heard: Transcript, context: Context) -> Transcript:
    text = plain(heard.text)
    return heard.ending(after_wake_word(text, context.wake_word) or text)


def _is_command(text: str, context: Context) -> bool:
    """Whether the line reads whole, and holds a command that is no roll."""
    if not context.vocabulary.phrases:
        return False
    situation = Situation(context.speaker, context.waiting, solo=context.solo, offers=False)
    steps = read(text, context.vocabulary, situation)
    return isinstance(steps, tuple) and any(
        isinstance(step, Spoken) or (isinstance(step, SheetRequest) and step.extras)
        for step in steps
    )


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
        first = clip.read(hint := first_hint(context.vocabulary, context.wake_word))
        if echoes(first.text, hint):
            first = clip.read(prose_hint(context.vocabulary, context.wake_word))
        if first.looped or first.confidence < _MUMBLE:
            return None
        text = plain(first.text)
        if (rest := after_wake_word(text, context.wake_word)) is not None:
            heard = self._understand(clip, parts, first.ending(rest), context) if rest else None
            return replace(heard or Heard(""), woke=True)
        if addressed and text:
            return self._understand(clip, parts, first.ending(text), context)
        return Heard(x_card_line(text)) if says_x_card(text) else None

    def glance(self, sound: Samples, wake_word: str) -> Heard | None:
        """Listens only for an X-card, or for the wake word, which gives an empty text."""
        if (speech := speech_in(sound)) is None:
            return None
        text = Clip(self._whisper, speech).read(f"X-card. {wake_word.capitalize()}").text
        if says_x_card(text):
            return Heard(X_CARD)
        return None if after_wake_word(text, wake_word) is None else Heard("", woke=True)

    def _rarity(self, word: str) -> float:
        return 0.0 if word in ordinary() else self._whisper.rarity(word)

    def _understand(
        self, clip: Clip, more: Iterator[Samples], first: Transcript, context: Context
    ) -> Heard:
        later = [Clip(self._whisper, part) for part in more]
        if not later and (heard := self._command(clip, first, context)):
            return heard
        hint = prose_hint(context.vocabulary, context.wake_word)
        text = " ".join(_request_in(part.read(hint), context).text for part in (clip, *later))
        text = short_answer(text) or self._with_names(text, context, rarer_than=0.99)
        if not later and meaning_of(text, context) is not None:
            # Heard this way it is a request after all, and none may go unweighed.
            hearings = [self._hearing([each], context) for each in (first, Transcript(text))]
            return self._verdict(candidates(hearings), context) or Heard(first.text)
        return Heard(text)

    def _command(self, clip: Clip, first: Transcript, context: Context) -> Heard | None:
        if answer := short_answer(first.text):
            return Heard(answer)
        if len(first.text.split()) > _LONGEST_REQUEST:
            return None
        if _is_command(first.text, context):
            return Heard(self._with_names(first.text, context, rarer_than=0.5))
        hearings = [self._hearing([first], context)]
        found = candidates(hearings)
        if not found[0].option.decides and (phrase := self._phrase(first, context)):
            return Heard(phrase)
        again = self._heard_again(clip, hearings[0], context)
        shortest = _BROKEN_OFF * first.length
        while not is_settled(found, len(hearings)) and (ways := next(again, None)) is not None:
            whole = [way for way in ways if not way.looped and way.length >= shortest]
            hearings.append(self._hearing(whole, context))
            found = candidates(hearings)
        return self._verdict(found, context)

    def _heard_again(
        self, clip: Clip, first: Hearing, context: Context
    ) -> Iterator[list[Transcript]]:
        """With the likely tags in mind: first slowed down, then held to the game's words."""
        hint = sheet_hint(context.vocabulary, [each.reading for each in first], context.wake_word)
        yield clip.slowed().ways_to_read(hint)
        words = request_lexicon(context.vocabulary).words | set(context.wake_word.split())
        yield clip.ways_to_read(hint, only=words)

    def _hearing(self, ways: list[Transcript], context: Context) -> Hearing:
        distinct: dict[tuple[str, ...], Transcript] = {}
        for way in ways:
            request = _request_in(way, context)
            distinct.setdefault(tuple(word.text for word in words_of(request.text)), request)
        return [o for way in distinct.values() for o in readings_in(way, context, self._rarity)]

    def _verdict(self, found: list[Candidate], context: Context) -> Heard | None:
        best = found[0].option
        if best.meaning is None:
            return None
        return Heard(best.reading.text, question(found, context.vocabulary))

    def _phrase(self, heard: Transcript, context: Context) -> str | None:
        """One of the game's other commands, if the words come near to it."""
        lattice = Lattice(heard, phrase_lexicon(context.vocabulary), self._rarity)
        near = (r.text for r in islice(lattice.readings(), 6) if all(m.is_near for m in r.matches))
        for text in (form for each in near for form in (each, with_numbers(each))):
            if _is_command(text, context):
                return text
        return None

    def _with_names(self, text: str, context: Context, rarer_than: float) -> str:
        """As it was heard, but for the names."""
        lattice = Lattice(Transcript(text), name_lexicon(context.vocabulary), self._rarity)
        return lattice.respelt(lambda word: self._rarity(word.text) > rarer_than)
