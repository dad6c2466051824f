"""The result of a plain roll, as a line and as JSON."""

from collections.abc import Sequence
from typing import Any

from narrator.core.story import Face, Line
from narrator.core.text import counted, listed
from narrator.core.vocabulary import Vocabulary
from narrator.parsing.notation.expression import PlainRoll, Pool
from narrator.parsing.notation.throw import MOST_EXTRA_DICE, Throw, throws
from narrator.saves.table import Table


def roll_plain(table: Table, roll: PlainRoll) -> Line:
    """The game's next plain roll. The caller holds the table's lock, and logs the line."""
    thrown = throws(roll, table.dice, ("plain", table.chronicle.plain_rolls))
    return plain_line(roll, thrown, table.vocabulary())


def plain_name(roll: PlainRoll) -> str:
    return f"{roll} ({roll.label})" if roll.label else str(roll)


def plain_line(roll: PlainRoll, thrown: Sequence[Throw], vocabulary: Vocabulary) -> Line:
    evens = _counts_evens(roll, vocabulary)
    results = [_result(roll, throw, evens) for throw in thrown]
    told = [
        result + _detail(throw, apart=roll.repeats > 1 and roll.count > 1)
        for result, throw in zip(results, thrown, strict=True)
    ]
    text = f"{plain_name(roll)}: {'; '.join(told)}."
    if any(throw.capped for throw in thrown):
        text += f" I stopped at {MOST_EXTRA_DICE} extra dice."
    faces = tuple(face for throw in thrown for face in _faces(roll, throw, evens))
    return Line("roll", text, faces, spoken=f"{'; '.join(results).capitalize()}.")


def plain_json(roll: PlainRoll, thrown: Sequence[Throw], vocabulary: Vocabulary) -> dict[str, Any]:
    dice = [die for throw in thrown for die in throw.dice]
    totals = [throw.total for throw in thrown]
    evens = sum(_evens(throw) for throw in thrown) if vocabulary.even_hits else None
    rolled: dict[str, Any] = {
        "faces": [die.face for die in dice],
        "kept": [die.kept for die in dice],
        "hits": sum(totals) if roll.counts_dice else evens,
        "total": sum(totals),
    }
    if roll.repeats > 1:
        rolled["totals"] = totals
    return rolled


def _counts_evens(roll: PlainRoll, vocabulary: Vocabulary) -> bool:
    """Even faces are hits only on a bare handful of six-sided dice, in a game that has them."""
    if not vocabulary.even_hits or roll.expression != Pool(roll.count, 6):
        return False
    if roll.target is None:
        return roll.count > 1 and roll.repeats == 1
    hardest = max(roll.count, *vocabulary.difficulties.values(), 0)
    return roll.difficulty is not None and roll.difficulty <= hardest  # "2d6 against 9" is a sum


def _evens(throw: Throw) -> int:
    return sum(die.kept and die.face % 2 == 0 for die in throw.dice)


def _result(roll: PlainRoll, throw: Throw, evens: bool) -> str:
    if roll.counts_dice:
        return counted(throw.total, "success", "successes")
    is_one_die = len(throw.dice) == 1 and isinstance(roll.expression, Pool)
    result = str(throw.total) if is_one_die or roll.repeats > 1 else f"total {throw.total}"
    if evens:
        result += f", {counted(_evens(throw), 'hit')}" + " (even faces)" * (roll.repeats == 1)
    if roll.target:
        passes = roll.target.holds(_evens(throw) if evens else throw.total)
        result += ", a success" if passes else ", a failure"
    return result


def _detail(throw: Throw, apart: bool) -> str:
    """Which dice count, when the row of faces does not show it."""
    kept = [str(die.face) for die in throw.dice if die.kept]
    dropped = [str(die.face) for die in throw.dice if not die.kept]
    if dropped:
        return f" (kept {listed(kept)}; dropped {listed(dropped)})"
    return f" ({', '.join(kept)})" if apart else ""


def _faces(roll: PlainRoll, throw: Throw, evens: bool) -> list[Face]:
    if roll.target and roll.counts_dice:
        return [Face(die.face, die.kept and roll.target.holds(die.face)) for die in throw.dice]
    return [Face(die.face, evens and die.face % 2 == 0) for die in throw.dice]
