"""Reads a line whole, or asks about it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from narrator.core.moves import MAX_LINE, Refusal
from narrator.core.seats import Seat
from narrator.core.text import plain
from narrator.core.vocabulary import Phrase, Vocabulary
from narrator.parsing.chart import IDLE, Match, cover
from narrator.parsing.commands import commands, meaning, subject_of
from narrator.parsing.grammar import builtin
from narrator.parsing.guesses import left_over, rewritten
from narrator.parsing.line import Line
from narrator.parsing.notation import PlainRoll, has_notation, read_plain
from narrator.parsing.requests import Request, Talk, worded
from narrator.parsing.results import Context, Doubt, Entered, Refused, SheetRequest, Spoken, Unclear

Step = SheetRequest | Entered | Spoken | PlainRoll
Reading = tuple[Step, ...] | Doubt | Refusal | None

_A_ROLL = ("term", "swap", "drop", "no_trait", "stance", "foe", "roll", "entered", "help", "again")
MOST_READINGS = 6
_NO_CONTEXT = Context()
_NO_NAMES = Vocabulary(())


def read(text: str, vocabulary: Vocabulary, context: Context = _NO_CONTEXT) -> Reading:
    """The steps that a line asks for, in order. None if it is nothing like a request."""
    if len(text) > MAX_LINE:
        return Refusal(f"That is over {MAX_LINE:,} characters.", "Say it more briefly.")
    line = Line(plain(text), vocabulary, context)
    found: Reading | Unclear
    try:
        found = _steps(line)
    except Unclear as unclear:
        found = unclear
    if isinstance(found, tuple):
        return found
    dice = read_plain(line.text, vocabulary.difficulties, reserved=line.reserved())
    if isinstance(dice, PlainRoll):
        return (dice,)
    if not isinstance(found, Unclear):
        return found or dice
    if (found.loose and (dice or context.solo)) or (dice and has_notation(line.text)):
        return dice
    if not context.offers:
        return Doubt(found.question, loose=found.loose)
    doubt = _doubt(found, line)
    # With nothing to offer, a solo player's line is better left to the game master.
    return None if context.solo and doubt and not doubt.readings else doubt


def read_whole(text: str, vocabulary: Vocabulary, context: Context) -> tuple[Step, ...]:
    """Empty unless the line is all commands and sheet rolls. It spends no time on guesses."""
    try:
        steps = _steps(Line(plain(text), vocabulary, context), guess=False)
    except Unclear:
        return ()
    return steps if isinstance(steps, tuple) else ()


def read_request(
    text: str, vocabulary: Vocabulary, guess: bool = False, **context: Any
) -> Step | Doubt | Refusal | None:
    """One roll, for a caller that takes no commands. The keywords are those of `Context`.

    A line that is more likely talk is None, unless the caller wants to `guess` at it.
    """
    no_commands = replace(vocabulary, phrases=()) if vocabulary.phrases else vocabulary
    found = read(text, no_commands, Context(**context))
    if isinstance(found, tuple):
        return (
            found[0] if len(found) == 1 else Refusal("That is several rolls.", "Give one a line.")
        )
    return None if isinstance(found, Doubt) and found.loose and not guess else found


def read_phrase(
    text: str, phrases: Sequence[Phrase], vocabulary: Vocabulary = _NO_NAMES
) -> Spoken | None:
    """The one phrase that the whole line says, but for filler."""
    line = Line(text, vocabulary, _NO_CONTEXT)
    fillers = [part for part in builtin().parts if part.command["type"] == "filler"]
    said = [match for match in cover(line, phrases, fillers, whole=True) if match.kind not in IDLE]
    if len(said) != 1 or said[0].kind != "command":
        return None
    try:
        return commands(said[0], line, None)[0]
    except Unclear:
        return None


def _steps(line: Line, guess: bool = True) -> tuple[Step, ...] | Refusal | None:
    matches = cover(line, line.vocabulary.phrases, builtin().parts, whole=True)
    if any(m.phrase and m.phrase.deed for m in matches) and any(m.kind == "term" for m in matches):
        others = [phrase for phrase in line.vocabulary.phrases if not phrase.deed]
        matches = cover(line, others, builtin().parts, whole=True)
    if not matches:
        nearest = cover(line, line.vocabulary.phrases, builtin().parts) if guess else []
        if unclear := left_over(nearest, line):
            raise unclear
        return None
    try:
        steps = tuple(_Steps(line).of(matches))
    except Talk:
        said = [match for match in matches if match.kind == "command"]
        if not said:
            return None
        alone = " and ".join(line.said(match.start, match.end) for match in said)
        subject, person = subject_of(said[0]), min(line.people, default=None)
        if subject and subject.start == subject.end and person is not None:
            alone = f"{line.said(person, person + 1)} {alone}"
        raise Unclear(
            "Only part of that is a command.", (0, len(line.text)), alone, loose=True
        ) from None
    except Refused as refused:
        return None if _only_asks(matches, line) else refused.refusal
    if steps and _only_asks(matches, line):
        raise Unclear(
            "Was that a question?", (0, len(line.text)), line.text.replace("?", ""), loose=True
        )
    return steps or None


def _only_asks(matches: Sequence[Match], line: Line) -> bool:
    """ "Saito is dead?" does not say that he is."""
    scenes = {match.end for match in matches if match.kind == "scene"}
    marks = [m for m in matches if line.words[m.start] == "?" and m.start not in scenes]
    return bool(marks) and not any(
        match.get("asks")
        or (match.kind == "command" and line.words[match.start] in builtin().words.questions)
        or any(slot.list == "text" and value.end == marks[0].start for slot, value in match.filled)
        for match in matches
    )


class _Steps:
    def __init__(self, line: Line) -> None:
        self._line = line
        self._subject: Seat | None = None  # of the step before
        self._trait: str | None = None  # that the step before named

    def of(self, matches: Sequence[Match]) -> list[Step]:
        steps: list[Step] = []
        between: list[Match] = []
        latest: list[Spoken] = []
        for match in (*matches, None):
            if match and not self._stands_alone(match, between, matches):
                between.append(match)
                continue
            said = [each for each in between if each.kind not in IDLE]
            if any(each.kind != "correction" for each in said):
                # After a command, "... and his pool to 2" is no roll and changes none.
                if steps and all(each.kind not in _A_ROLL for each in said):
                    raise Talk
                steps += [self._request(parts) for parts in self._requests(between)]
                if (
                    any(isinstance(s, SheetRequest) and s.amends for s in steps[1:])
                    and not self._line.context.waiting
                ):
                    raise Talk
                latest, said = [], []
            spoken = self._commands(match) if match else []
            if said and latest:
                if not spoken or spoken[0].fields["type"] != latest[0].fields["type"]:
                    place = self._line.span(said[0].start, said[-1].end)
                    raise Unclear("What does that take back?", place, "")
                del steps[-len(latest) :]
            steps += spoken
            between, latest = [], spoken
        return steps

    def _stands_alone(self, match: Match, before: Sequence[Match], all_: Sequence[Match]) -> bool:
        """Whether it is a command of its own, and not one that rides in a request."""
        if match.kind != "command":
            return False
        rides = match.phrase is not None and match.phrase.with_roll
        return not (
            rides and any(each.kind not in (*IDLE, "command", "correction") for each in all_)
        )

    def _commands(self, match: Match) -> list[Spoken]:
        spoken = commands(match, self._line, self._subject)
        subject = subject_of(match)
        if subject is None or subject.items:
            self._subject = None
        elif subject.end > subject.start:
            self._subject = meaning(subject, self._line)
        self._trait = spoken[0].fields.get("trait")
        return spoken

    def _requests(self, matches: list[Match]) -> Iterator[list[Match]]:
        """A second roller with a trait of their own, after a joint, starts a second request."""
        start = 0
        for at, match in enumerate(matches):
            if match.kind == "joint" or self._line.words[match.start] == ".":
                following = next((m for m in matches[at:] if m.kind not in IDLE), None)
                opens = following and following.kind in ("who", "deed")
                if opens and _is_whole(matches[start:at]) and _is_whole(matches[at:]):
                    yield matches[start:at]
                    start = at
        yield matches[start:]

    def _request(self, matches: list[Match]) -> SheetRequest | Entered:
        parts = [match for match in matches if match.kind != "command"]
        carried = self._subject if self._subject in self._line.rollers else None
        request = Request(parts, self._line, carried).read(self._trait)
        riders = [match for match in matches if match.kind == "command"]
        waiting = self._line.context.waiting
        if riders and isinstance(request, Entered) and waiting:
            request = SheetRequest(
                waiting.character, waiting.request, waiting.helpers, request.roll, True
            )
        if isinstance(request, SheetRequest):
            self._subject, self._trait = request.character, None
            extras = (each for m in riders for each in commands(m, self._line, request.character))
            return replace(request, extras=tuple(extras))
        return request


def _is_whole(matches: Sequence[Match]) -> bool:
    named = any(m.kind in ("who", "deed") and m.slot("character") for m in matches)
    return named and any(match.kind in ("term", "no_trait") for match in matches)


def _doubt(unclear: Unclear, line: Line) -> Doubt | None:
    """Keeps the wordings that leave no word over, and shows a roll as it was understood."""
    readings: list[str] = []
    halfway: list[str] = []  # each leads to another question
    for text in rewritten(unclear, line):
        try:
            steps = _steps(Line(text, line.vocabulary, line.context), guess=False)
        except Unclear as further:
            asks = further.question.endswith("?") and further.question != unclear.question
            if asks and not further.loose:
                (readings if unclear.question.endswith("?") else halfway).append(text)
            continue
        match steps:
            case (SheetRequest(amends=False, extras=()) as request,):
                keeps_deed = request.propose.action and line.context.solo
                readings.append(text if keeps_deed else worded(request, line.vocabulary))
            case tuple():
                readings.append(text)
    readings = list(dict.fromkeys(readings or halfway))[:MOST_READINGS]
    if unclear.loose and not readings:
        return None
    return Doubt(unclear.question, tuple(readings), unclear.loose)
