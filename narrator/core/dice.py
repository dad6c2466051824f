"""Dice and other chance, as pure functions of the seed and a key."""

from dataclasses import dataclass
from hashlib import blake2b
from random import Random


def _number(*key: object) -> int:
    return int.from_bytes(blake2b(repr(key).encode(), digest_size=8).digest(), "big")


@dataclass(frozen=True, slots=True)
class Dice:
    """A face depends on the seed, the key and the die's place, never on what was rolled before.

    So undoing a roll changes no face, and a die added to a roll leaves the rest alone.
    """

    seed: int

    def roll(self, key: tuple[str | int, ...], count: int, sides: int = 6) -> tuple[int, ...]:
        return tuple(self.face(key, place, sides) for place in range(count))

    def face(self, key: tuple[str | int, ...], place: int, sides: int) -> int:
        return _number("die", self.seed, key, place) % sides + 1


def stream(seed: int, *key: str | int) -> Random:
    """Chance for a director, a bot or a writer, apart from the dice."""
    return Random(_number("stream", seed, key))
