"""A plain roll as data. `str` gives notation that reads back as the same roll."""

import operator
from collections.abc import Iterator
from dataclasses import dataclass, field

FATE = 0  # in place of a number of sides: each die shows -1, 0 or 1

_COMPARISONS = {
    ">=": operator.ge, ">": operator.gt, "<=": operator.le, "<": operator.lt, "=": operator.eq,
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Condition:
    sign: str
    value: int

    def holds(self, number: int) -> bool:
        return bool(_COMPARISONS[self.sign](number, self.value))

    def __str__(self) -> str:
        return f"{self.sign}{self.value}".removeprefix("=")


@dataclass(frozen=True, slots=True)
class Pool:
    """Dice of one kind. They are rerolled, then explode, and then are kept or dropped."""

    count: int = 1
    sides: int = 6
    reroll: Condition | None = None
    once: bool = False  # a rerolled die stands, whatever it shows
    explode: Condition | None = None
    keep: tuple[str, int] | None = None  # kh, kl, dh or dl, and how many

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.sides == FATE else range(1, self.sides + 1)

    @property
    def is_bare(self) -> bool:
        return self == Pool(self.count, self.sides)

    def __str__(self) -> str:
        text = f"{self.count}d{self.sides or 'F'}"
        if self.reroll:
            text += f"{'ro' if self.once else 'r'}{self.reroll}".removesuffix("-1")
        if self.explode:
            text += "!" if self.explode == Condition("=", self.faces[-1]) else f"!{self.explode}"
        return text + (f"{self.keep[0]}{self.keep[1]}" if self.keep else "")


@dataclass(frozen=True, slots=True)
class Operation:
    left: "Expression"
    sign: str  # + - * /
    right: "Expression"

    def __str__(self) -> str:
        left, right = str(self.left), str(self.right)
        multiplies = self.sign in "*/"
        if multiplies and isinstance(self.left, Operation) and self.left.sign in "+-":
            left = f"({left})"
        if isinstance(self.right, Operation) and (multiplies or self.right.sign in "+-"):
            right = f"({right})"
        return f"{left}{self.sign}{right}"


Expression = Pool | Operation | int


def pools(expression: Expression) -> Iterator[Pool]:
    if isinstance(expression, Pool):
        yield expression
    elif isinstance(expression, Operation):
        yield from pools(expression.left)
        yield from pools(expression.right)


def _modifier(expression: Expression) -> int:
    match expression:
        case int():
            return expression
        case Operation(left, "+" | "-" as sign, right):
            return _modifier(left) + _modifier(right) * (1 if sign == "+" else -1)
    return 0


@dataclass(frozen=True, slots=True)
class PlainRoll:
    expression: Expression = field(default_factory=Pool)
    target: Condition | None = None
    repeats: int = 1
    counts_dice: bool = False  # the target is for each die, and the result is how many meet it
    label: str = field(default="", compare=False)

    @property
    def count(self) -> int:
        """Dice in one throw, before any is rerolled or explodes."""
        return sum(pool.count for pool in pools(self.expression))

    @property
    def sides(self) -> int:
        """Of the first kind of die."""
        return len(next(pools(self.expression)).faces)

    @property
    def modifier(self) -> int:
        return _modifier(self.expression)

    @property
    def difficulty(self) -> int | None:
        reaches = self.target and self.target.sign == ">=" and not self.counts_dice
        return self.target.value if self.target and reaches else None

    def __str__(self) -> str:
        text = str(self.expression)
        if self.target and self.counts_dice:
            text += f"{self.sides if text.endswith('!') else ''}{self.target}"
        elif self.target:
            text += f" against {str(self.target).removeprefix('>=')}"
        return text + (f", {self.repeats} times" if self.repeats > 1 else "")
