"""What the dice of a plain roll show."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass

from narrator.core.dice import Dice
from narrator.parsing.notation.expression import Expression, Operation, PlainRoll, Pool

MOST_EXTRA_DICE = 100  # rerolls and explosions, for one pool

_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv}


@dataclass(slots=True)
class Die:
    face: int
    kept: bool = True


@dataclass(frozen=True, slots=True)
class Throw:
    dice: tuple[Die, ...]  # in the order rolled
    total: int
    capped: bool  # more dice were due than a pool may add


def throws(roll: PlainRoll, dice: Dice, key: tuple[str | int, ...]) -> list[Throw]:
    """One for each repeat."""
    cup = _Cup(dice, key)
    return [cup.throw(roll) for _ in range(roll.repeats)]


class _Cup:
    def __init__(self, dice: Dice, key: tuple[str | int, ...]) -> None:
        self._dice, self._key = dice, key
        self._place = 0
        self._rolled: list[Die] = []
        self._capped = False

    def throw(self, roll: PlainRoll) -> Throw:
        self._rolled, self._capped = [], False
        total = self._value(roll.expression)
        if roll.target and roll.counts_dice:
            total = sum(die.kept and roll.target.holds(die.face) for die in self._rolled)
        return Throw(tuple(self._rolled), total, self._capped)

    def _value(self, expression: Expression) -> int:
        if isinstance(expression, Operation):
            left = self._value(expression.left)
            return int(_ARITHMETIC[expression.sign](left, self._value(expression.right)))
        if isinstance(expression, int):
            return expression
        rolled = list(self._roll(expression))
        self._rolled += rolled
        if expression.keep:
            how, number = expression.keep
            ranked = sorted((die for die in rolled if die.kept), key=lambda die: die.face)
            ranked = ranked[::-1] if how[1] == "h" else ranked
            for die in ranked[number:] if how[0] == "k" else ranked[:number]:
                die.kept = False
        return sum(die.face for die in rolled if die.kept)

    def _roll(self, pool: Pool) -> Iterator[Die]:
        due, spare, rerolled = pool.count, MOST_EXTRA_DICE, False
        while due:
            face = pool.faces[self._dice.face(self._key, self._place, len(pool.faces)) - 1]
            self._place += 1
            again = bool(pool.reroll and pool.reroll.holds(face)) and not (pool.once and rerolled)
            extra = again or bool(pool.explode and pool.explode.holds(face))
            if extra and not spare:
                again = extra = False
                self._capped = True
            due, spare, rerolled = due - 1 + extra, spare - extra, again
            yield Die(face, kept=not again)
