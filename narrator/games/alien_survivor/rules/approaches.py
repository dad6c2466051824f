"""The ways of going at an obstacle that suit a character."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import cycle
from typing import NamedTuple

from narrator.core.moves import Propose
from narrator.games.alien_survivor.content_shapes import Kind, Labels
from narrator.games.alien_survivor.rules.sheets import Kit, kit_of, traits_in
from narrator.games.alien_survivor.state import Foe, Member, Obstacle, State

TAGS_GRANTED = 2  # more would make the game drag; a tag won by an advance comes on top


class Attempt(NamedTuple):
    label: str
    approach: str
    route: str | None
    trait: str
    tags: tuple[str, ...]

    @property
    def dice(self) -> int:
        return 2 + len(self.tags)

    def request(self, pool: int = 0) -> Propose:
        return Propose(
            trait=self.trait, tags=self.tags, pool=pool, stance=self.route, action=self.label
        )


def foe_at_hand(obstacle: Obstacle) -> Foe | None:
    """The one that threatens, else the one last fought, else the first."""
    standing = obstacle.standing
    wanted = obstacle.threat or (obstacle.last and obstacle.last[1])
    return next((foe for foe in standing if foe.id == wanted), standing[0] if standing else None)


def labels(state: State, obstacle: Obstacle, route_id: str) -> Labels:
    """By approach. A set-piece's own come first, but in a battle they fit only the opening."""
    content, kind = state.content, state.content.kinds[obstacle.kind]
    route, foe = kind.routes[route_id], foe_at_hand(obstacle)
    if obstacle.shakes_off:
        return content.conditions[obstacle.shakes_off[1]].approaches
    own = obstacle.piece.approaches if obstacle.piece else {}
    if len(kind.routes) > 1:
        own = {way: label for way, label in own.items() if _belongs(kind, route_id, way)}
    foes = content.foes[foe.kind].approaches if foe and route.test == "battle" else {}
    if obstacle.rolls and route.test == "battle":
        own = {}
    named = state.the_foe(foe.id) if foe else "it"
    found: Labels = {}
    for source in (own, foes, route.approaches):
        for way, label in source.items():
            found.setdefault(way, label.replace("{foe}", named))
    return found


def _belongs(kind: Kind, route_id: str, way: str) -> bool:
    """A set-piece's approach goes to the routes that know it, or else to the first."""
    homes = [name for name, route in kind.routes.items() if way in route.approaches]
    return route_id in homes if homes else route_id == next(iter(kind.routes))


def attempts(state: State, member: Member, obstacle: Obstacle, route_id: str) -> list[Attempt]:
    return fitted(state, member, labels(state, obstacle, route_id), route_id)


def fitted(state: State, member: Member, ways: Labels, route_id: str | None) -> list[Attempt]:
    """Those that the character has a trait for, with the most dice first."""
    kit = kit_of(state, member)
    fits = _fits(kit)
    found = [Attempt(ways[way], way, route_id, *fits[way]) for way in ways if way in fits]
    if not found:
        # A sheet that no approach knows, such as a user's own, still brings a trait to each.
        pairs = zip((ways or {"": "Try it"}).items(), cycle(traits_in(kit)))
        found = [Attempt(label, way, route_id, trait, ()) for (way, label), trait in pairs]
    return sorted(found, key=lambda attempt: -len(attempt.tags))


def fit_of(state: State, member: Member, approach: str) -> tuple[str, tuple[str, ...]] | None:
    """The trait and tags that a listed choice of this approach would roll."""
    return _fits(kit_of(state, member)).get(approach)


@lru_cache(maxsize=512)
def _fits(kit: Kit) -> Mapping[str, tuple[str, tuple[str, ...]]]:
    """For each approach, the trait with most tags that apply."""
    won, fits = {tag for _, tag in kit.unlocked}, {}
    for way, approach in kit.content.approaches.items():
        best = 0
        for name, tags in traits_in(kit).items():
            fitting = [tag for tag in approach.tags if tags.get(tag) == ""]
            earned = [tag for tag in fitting if tag in won][:1]
            granted = (*[tag for tag in fitting if tag not in earned][:TAGS_GRANTED], *earned)
            if (score := 2 * len(granted) + (name in approach.traits)) > best:
                best, fits[way] = score, (name, granted)
    return fits
