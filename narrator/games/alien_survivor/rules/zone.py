"""The Safe Zone: a map drawn from the seed, as the original picture is lost."""

from dataclasses import dataclass
from typing import Literal

from narrator.core.dice import stream
from narrator.games.alien_survivor.place_names import Ground

Spot = tuple[int, int]  # east, south
Direction = Literal["north", "east", "south", "west"]
STEPS: dict[Direction, Spot] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


@dataclass(frozen=True, slots=True)
class Zone:
    width: int
    height: int
    compound: Spot
    starport: Spot
    lab: Spot
    avenue: int  # the row of one thoroughfare
    boulevard: int  # the column of the other
    heart: Spot
    reach: int  # of the warren, from the heart

    def ground(self, spot: Spot) -> Ground:
        if spot == self.compound:
            return "compound"
        if spot == self.starport:
            return "ship"
        if spot == self.lab:
            return "lab"
        if spot[1] == self.avenue or spot[0] == self.boulevard:
            return "thoroughfare"
        return "warren" if distance(spot, self.heart) <= self.reach else "streets"

    def step(self, spot: Spot, direction: Direction) -> Spot | None:
        x, y = spot[0] + STEPS[direction][0], spot[1] + STEPS[direction][1]
        return (x, y) if 0 <= x < self.width and 0 <= y < self.height else None

    def neighbours(self, spot: Spot) -> dict[Direction, Spot]:
        return {way: near for way in STEPS if (near := self.step(spot, way)) is not None}

    def onward(self, spot: Spot) -> list[Direction]:
        """The ways that lead nearer to the starport, the longer leg first."""
        east, south = self.starport[0] - spot[0], self.starport[1] - spot[1]
        legs: list[tuple[int, Direction]] = [
            (abs(east), "east" if east > 0 else "west"),
            (abs(south), "south" if south > 0 else "north"),
        ]
        return [way for length, way in sorted(legs, reverse=True) if length]


def distance(one: Spot, other: Spot) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def draw_zone(seed: int, moves: int) -> Zone:
    """A map whose shortest route takes `moves`."""
    chance = stream(seed, "zone")

    def between(least: int, most: int) -> int:
        # Saves draw the map again, and only random() is stable across Python versions.
        return least + int(chance.random() * (most - least + 1))

    north = max(3, moves * 4 // 11 + between(0, 1))
    east = moves - north
    compound, starport = (1, north), (east + 1, 0)
    lab = between(2, max(2, east // 4))
    return Zone(
        width=east + 2,
        height=north + 2,
        compound=compound,
        starport=starport,
        lab=(1 + lab, north - min(lab, north - 1)),
        avenue=north - between(0, 1),
        boulevard=east + between(-1, 0),
        heart=(1 + east // 2, north // 2 - 1 + between(0, 1)),
        reach=max(1, moves // 7),
    )
