"""From a parse of notation.lark to a roll, and the limits on one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from lark import Token, Transformer, Tree, UnexpectedInput, v_args
from lark.exceptions import VisitError
from lark.visitors import CollapseAmbiguities

from narrator.core.moves import Refusal
from narrator.parsing.notation.expression import (
    FATE,
    Condition,
    Expression,
    Operation,
    PlainRoll,
    Pool,
    pools,
)
from narrator.parsing.notation.symbols import Symbol, grammar

MOST_DICE = 100
MOST_SIDES = 1000
MOST_NUMBER = 1_000_000
MOST_REPEATS = 20

_SIGNS = {
    "PLUS": "+", "AND": "+", "MINUS": "-", "STAR": "*", "TIMES": "*", "X": "*", "SLASH": "/",
    "AT_LEAST": ">=", "OVER": ">", "AT_MOST": "<=", "UNDER": "<", "EQUALS": "=",
}  # fmt: skip
_BETWEEN = "Ask for a number in between."

Change = Callable[[Pool], Pool]
Step = Callable[[PlainRoll], PlainRoll]


class MisfitError(Exception):
    """The parse means nothing, as with two targets."""


@lru_cache(maxsize=1024)
def _parses(kinds: tuple[str, ...]) -> list[Tree[Token]]:
    """Rolls of one shape share their parses, in which each token holds only its place."""
    try:
        forest = grammar().parse(kinds)
    except UnexpectedInput:
        return []
    return list(CollapseAmbiguities().transform(forest))


def meanings(symbols: Sequence[Symbol]) -> list[PlainRoll]:
    found = []
    for tree in _parses(tuple(symbol.kind for symbol in symbols)):
        try:
            found.append(_Builder(symbols).transform(tree))
        except VisitError as error:
            if not isinstance(error.orig_exc, MisfitError):
                raise
    return sorted(set(found), key=str)


def _require(fits: object) -> None:
    if not fits:
        raise MisfitError


def _kinds(parts: Sequence[Any]) -> dict[str, str]:
    return {part.type: str(part) for part in parts if isinstance(part, Token)}


def _swapped(expression: Expression, old: Pool, new: Pool) -> Expression:
    if isinstance(expression, Operation):
        left, right = (_swapped(side, old, new) for side in (expression.left, expression.right))
        return Operation(left, expression.sign, right)
    return new if expression is old else expression


def _on_pool(change: Change, sides: int | None = None) -> Step:
    """For words at the end of a sum, which must leave no doubt about the dice that they mean."""

    def step(roll: PlainRoll) -> PlainRoll:
        every = list(pools(roll.expression))
        meant = every if len(every) == 1 else [pool for pool in every if pool.sides == sides]
        _require(len(meant) == 1)
        return replace(roll, expression=_swapped(roll.expression, meant[0], change(meant[0])))

    return step


@v_args(inline=True)
class _Builder(Transformer[Token, Any]):
    """A method for each rule. What stands around the sum becomes a function that changes it."""

    def __init__(self, symbols: Sequence[Symbol]) -> None:
        super().__init__()
        self._symbols = symbols

    def __default_token__(self, token: Token) -> Token:
        return Token(token.type, self._symbols[int(token)].text)

    def roll(self, *parts: Any) -> PlainRoll:
        roll = PlainRoll(next(part for part in parts if not callable(part)))
        _require(list(pools(roll.expression)))
        steps: list[Step] = [part for part in parts if callable(part)]
        for step in steps:
            roll = step(roll)
        pool = roll.expression
        if isinstance(pool, Pool) and pool.count == 1 and pool.keep and roll.repeats > 1:
            # "a d20 twice and take the best"
            return replace(roll, expression=replace(pool, count=roll.repeats), repeats=1)
        return roll

    def best_of(self, which: Token, number: Token, *parts: Any) -> PlainRoll:
        return self.roll(*parts, self.keep(which, number))

    def repeat(self, *parts: Token) -> Step:
        def step(roll: PlainRoll) -> PlainRoll:
            _require(roll.repeats == 1)
            return replace(roll, repeats=int(_kinds(parts)["NUMBER"]))

        return step

    def twice(self, _: Token) -> Step:
        return self.repeat(Token("NUMBER", "2"))

    def advantage(self, which: Token) -> Step:
        def change(pool: Pool) -> Pool:
            _require(not pool.keep and (pool.count == 1 or (pool.count, pool.sides) == (2, 20)))
            return replace(pool, count=2, keep=("kh" if which.type == "ADVANTAGE" else "kl", 1))

        return _on_pool(change, sides=20)

    def target(self, *parts: Any) -> Step:
        said = _kinds(parts)
        signs = [_SIGNS[kind] for kind in said if kind in _SIGNS]
        _require(len(signs) < 2)
        value = next((p for p in parts if isinstance(p, int)), said.get("DIFFICULTY", 0))
        target = Condition(signs[0] if signs else ">=", int(value))
        is_symbol = len(parts) == 2 and not parts[0][0].isalpha() if signs else False

        def step(roll: PlainRoll) -> PlainRoll:
            _require(roll.target is None)
            pool = roll.expression
            # "5d10>=8" counts dice; "2d6>=7" and "1d20>=12" can only mean the total.
            counts = isinstance(pool, Pool) and pool.count > 1 and not pool.keep
            counts = counts and is_symbol and target.value <= roll.sides
            return replace(roll, target=target, counts_dice=counts)

        return step

    def operation(self, left: Expression, sign: Token, right: Expression) -> Expression:
        operator = _SIGNS[sign.type]
        if sign.type in ("TIMES", "X"):  # "six times 3d6" and "6x3d6" repeat the roll
            _require(not isinstance(left, int) and isinstance(right, int))
        if operator in "+-" and isinstance(right, int) and right < 0:
            return Operation(left, "+" if operator == "-" else "-", -right)
        return Operation(left, operator, right)

    def second_modifier(self, left: Expression, *parts: Token) -> Expression:
        return self.operation(left, parts[-2], int(parts[-1]))

    def doubled(self, left: Expression, word: Token) -> Expression:
        return Operation(left, "*" if word.startswith("d") else "/", 2)

    def brackets(self, _: Token, inside: Expression, __: Token) -> Expression:
        return inside

    def negative(self, _: Token, of: Expression) -> Expression:
        return -of if isinstance(of, int) else Operation(-1, "*", of)

    def number(self, *parts: Token) -> int:
        return int(parts[-1])

    def second_pool(self, *parts: Any) -> Any:
        return parts[-1]

    def second_count(self, *parts: Token) -> Pool:
        return Pool(int(parts[-1]))

    def count(self, number: Token) -> int:
        return int(number)

    def sided(self, number: Token, _: Token) -> Token:
        return Token("D_SIDES", number)

    def pool(self, *parts: Any) -> Pool:
        said = _kinds(parts)
        sides = 100 if "PERCENTILE" in said else FATE if "FATE" in said else 6
        if "D_SIDES" in said:
            sides = int(said["D_SIDES"].lstrip("de ")) or 1  # no sides at all is not a Fate die
        pool = Pool(parts[0] if isinstance(parts[0], int) else 4 if sides == FATE else 1, sides)
        return self.changed(pool, self.explode()) if "EXPLODING" in said else pool

    def between(self, *parts: Token) -> Expression:
        low, high = (int(part) for part in parts if part.type == "NUMBER")
        pool, shift = Pool(1, max(high - low + 1, 1)), low - 1
        return Operation(pool, "+" if shift > 0 else "-", abs(shift)) if shift else pool

    def changed(self, dice: Expression, step: Step) -> Any:
        return step(PlainRoll(dice)).expression

    def keep(self, *parts: Token) -> Step:
        said = _kinds(parts)
        drops = bool(said.keys() & {"DROP", "DROP_HIGH", "DROP_LOW"})
        high = bool(said.keys() & {"KEEP_HIGH", "DROP_HIGH"})
        high = high or (not drops and "KEEP_LOW" not in said)
        keep = ("d" if drops else "k") + ("h" if high else "l"), int(said.get("NUMBER", 1))

        def change(pool: Pool) -> Pool:
            _require(not pool.keep)
            return replace(pool, keep=keep)

        return _on_pool(change)

    def explode(self, *parts: Any) -> Step:
        def change(pool: Pool) -> Pool:
            _require(not pool.explode)
            return replace(pool, explode=_condition(parts) or Condition("=", pool.faces[-1]))

        return _on_pool(change)

    def reroll(self, *parts: Any) -> Step:
        def change(pool: Pool) -> Pool:
            _require(not pool.reroll)
            once = bool(_kinds(parts).keys() & {"ONCE", "REROLL_ONCE"})
            faces = _condition(parts) or Condition("=", pool.faces[0])
            return replace(pool, reroll=faces, once=once)

        return _on_pool(change)

    def test(self, *parts: Token) -> Condition:
        sign = str(parts[0]) if parts[0].type == "JOINED" else _SIGNS.get(parts[0].type, "=")
        return Condition(sign, int(parts[-1]))


def _condition(parts: Sequence[Any]) -> Condition | None:
    return next((part for part in parts if isinstance(part, Condition)), None)


def beyond_limits(roll: PlainRoll) -> Refusal | None:
    if not 1 <= roll.repeats <= MOST_REPEATS:
        return Refusal(f"I repeat a roll 1 to {MOST_REPEATS} times.", _BETWEEN)
    if roll.count > MOST_DICE or not all(pool.count for pool in pools(roll.expression)):
        return Refusal(f"I roll 1 to {MOST_DICE} dice at a time.", _BETWEEN)
    return _impossible(roll.expression)


def _impossible(expression: Expression) -> Refusal | None:
    match expression:
        case int() if abs(expression) > MOST_NUMBER:
            return Refusal(f"I work with numbers up to {MOST_NUMBER:,}.", "Ask for less.")
        case Operation(_, "/", right) if not isinstance(right, int) or not right:
            return Refusal("I divide only by a number other than 0.")
        case Operation(left, _, right):
            return _impossible(left) or _impossible(right)
        case Pool(sides=sides) if sides != FATE and not 2 <= sides <= MOST_SIDES:
            return Refusal(f"A die has 2 to {MOST_SIDES:,} sides.", _BETWEEN)
        case Pool(count=count, keep=(how, number)) if not 1 <= number <= count - (how[0] == "d"):
            verb = "keep" if how[0] == "k" else "drop"
            return Refusal(f"I cannot {verb} {number} of {count}.", "Change one of the numbers.")
        case Pool():
            for verb, test in (("be rerolled", expression.reroll), ("explode", expression.explode)):
                met = {test.holds(face) for face in expression.faces} if test else {True, False}
                if len(met) == 1:
                    faces = "Every" if True in met else "No"
                    return Refusal(f"{faces} face of {expression} would {verb}.", "Name others.")
    return None
