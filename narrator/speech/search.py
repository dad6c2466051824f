"""The cheapest ways through a row of words."""

import math
from collections.abc import Iterator, Sequence
from typing import Generic, TypeVar

Label = TypeVar("Label")


class Search(Generic[Label]):
    """A step is (from, to, cost, label). Steps come sorted, and lead to higher nodes."""

    def __init__(self, steps: Sequence[tuple[int, int, float, Label]], ends: range) -> None:
        self._steps = steps
        unreached: tuple[float, tuple[Label, ...]] = (math.inf, ())
        self._to, self._from = [unreached] * ends.stop, [unreached] * ends.stop
        self._to[0] = (0.0, ())
        for end in ends:
            self._from[end] = (0.0, ())
        for start, end, cost, label in steps:
            total, path = self._to[start]
            if total + cost < self._to[end][0]:
                self._to[end] = (total + cost, (*path, label))
        for start, end, cost, label in reversed(steps):
            total, path = self._from[end]
            if total + cost < self._from[start][0]:
                self._from[start] = (total + cost, (label, *path))
        self.cost, self.best = self._from[0]

    def paths(self, limit: float) -> Iterator[tuple[float, tuple[Label, ...]]]:
        """The best path, and for each other step the best path that takes it."""
        if self.cost > limit:
            return
        yield self.cost, self.best
        for start, end, cost, label in self._steps:
            (before, head), (after, tail) = self._to[start], self._from[end]
            if self.cost + 1e-6 < before + cost + after <= limit:
                yield before + cost + after, (*head, label, *tail)
