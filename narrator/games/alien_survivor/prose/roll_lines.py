"""A roll and its help as lines of the books: one for the dice, with all that they did."""

from collections.abc import Sequence

from narrator.core.moves import Event
from narrator.core.phrasing import capital
from narrator.core.story import Face, Line
from narrator.core.text import counted, listed
from narrator.english.numbers import in_words
from narrator.games.alien_survivor.prose.reports import report
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.state import State


def roll_line(roll: ev.Rolled, effects: Sequence[Event], state: State) -> Line:
    sources = [
        *([roll.trait] if roll.trait else []),
        *roll.tags,
        *([f"{roll.pool} from the pool"] if roll.pool else []),
        *(["a secret"] if roll.secret_die else []),
    ]
    if roll.helpers:
        sources.append(f"help from {listed([state.name(seat) for seat in roll.helpers])}")
    # The solo player has only just seen their own dice gathered.
    gathered = f" ({', '.join(sources)})" if sources and roll.character != state.player else ""
    against = (
        "" if roll.difficulty is None or roll.test == "drive" else f" against {roll.difficulty}"
    )
    entered = ", entered by hand" if roll.entered else ""
    verdict = ""
    if against and not any(isinstance(effect, ev.FoeHit) for effect in effects):
        verdict = "Success." if roll.passed else "Failure." if roll.test == "hurdle" else ""
    result = f"{counted(roll.hits, 'hit')}{against}{entered}."
    text = [f"{state.name(roll.character)}{gathered}: {result}", verdict]
    spoken = [f"{capital(in_words(roll.hits))} hit{'' if roll.hits == 1 else 's'}.", verdict]
    if state.solo and roll.character != state.player:
        spoken[0] = f"{state.name(roll.character)}: {spoken[0].lower()}"
    return Line(
        "roll",
        " ".join(filter(None, text + [report(effect, state) for effect in effects])),
        faces=tuple(Face(face, face % 2 == 0) for face in roll.faces),
        spoken=" ".join(filter(None, spoken + [_spoken(effect, state) for effect in effects])),
        audience=roll.audience,
    )


def _spoken(effect: Event, state: State) -> str:
    if isinstance(effect, ev.Hurt) and effect.health:
        taken, left = in_words(effect.damage), in_words(effect.health)
        return f"{state.name(effect.character)} takes {taken}; {left} left."
    if isinstance(effect, ev.FoeHit) and effect.difficulty:
        return ""
    return report(effect, state)


def help_report(
    answers: Sequence[ev.Helped | ev.HeldBack], reasons: Sequence[str], state: State
) -> str:
    """`reasons` goes with `answers`, and is empty where none was given."""
    told = []
    for answer, reason in zip(answers, reasons, strict=True):
        gives = isinstance(answer, ev.Helped)
        deed = f"gives {state.name(answer.roller)} a die" if gives else "holds back"
        if gives and answer.roller == state.player:
            deed = "gives a die"
        told.append(f"{state.name(answer.character)} {deed}{', ' * bool(reason)}{reason}.")
    return " ".join(told)
