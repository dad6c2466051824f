"""The ways of going at an obstacle that suit a character."""

from dataclasses import dataclass

from narrator.core.moves import Propose
from narrator.games.alien_survivor.content import Approach, Labels
from narrator.games.alien_survivor.rules.sheets import Tags, traits_of
from narrator.games.alien_survivor.state import Foe, Member, Obstacle, State
from narrator.games.alien_survivor.words import filled

TAGS_GRANTED = 2  # more would make the game drag; a tag won by an advance comes on top


@dataclass(frozen=True, slots=True)
class Attempt:
    label: str
    approach: str
    route: str | None
    trait: str | None
    tags: tuple[str, ...]

    @property
    def dice(self) -> int:
        return 1 + (self.trait is not None) + len(self.tags)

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
    """By approach. A set-piece's own come first in its opening, and a foe's after that."""
    content, kind = state.content, state.content.kinds[obstacle.kind]
    route, foe = kind.routes[route_id], foe_at_hand(obstacle)
    if obstacle.shakes_off:
        return content.conditions[obstacle.shakes_off[1]].approaches
    elsewhere = {way for other in kind.routes.values() for way in other.approaches}
    is_first = route_id == next(iter(kind.routes))
    piece = content.pieces[obstacle.piece].approaches if obstacle.piece else {}
    own = {
        way: label
        for way, label in piece.items()
        if way in route.approaches or (is_first and way not in elsewhere)
    }
    foes = content.foes[foe.kind].approaches if foe and route.test == "battle" else {}
    found: Labels = {}
    for source in (foes, own) if obstacle.rolls else (own, foes):
        found = found | source | found
    if len(found) < 4:
        found = found | route.approaches | found
    named = f"the {content.foes[foe.kind].name}" if foe else "it"
    return {way: filled(label, foe=named) for way, label in found.items()}


def attempts(state: State, member: Member, obstacle: Obstacle, route_id: str) -> list[Attempt]:
    """Those with the most dice first."""
    return fitted(state, member, labels(state, obstacle, route_id), route_id)


def fitted(state: State, member: Member, ways: Labels, route_id: str | None) -> list[Attempt]:
    traits = traits_of(state, member)
    won = {tag for _, tag in member.unlocked}
    found = [
        Attempt(label, way, route_id, *_best_trait(state.content.approaches[way], traits, won))
        for way, label in ways.items()
    ]
    if not any(attempt.trait for attempt in found):
        # A sheet that no approach knows, such as a user's own, still brings a trait to each.
        names = list(traits)
        found = [
            Attempt(attempt.label, attempt.approach, route_id, names[place % len(names)], ())
            for place, attempt in enumerate(found)
        ]
    return sorted(found, key=lambda attempt: -attempt.dice) or [
        Attempt("Try it", "", route_id, next(iter(traits)), ())
    ]


def _best_trait(
    approach: Approach, traits: dict[str, Tags], won: set[str]
) -> tuple[str | None, tuple[str, ...]]:
    best: tuple[str | None, tuple[str, ...]] = (None, ())
    best_score = 0
    for name, tags in traits.items():
        if name not in approach.traits and tags.keys().isdisjoint(approach.tags):
            continue
        fitting = [tag for tag in approach.tags if tags.get(tag) == ""]
        earned = [tag for tag in fitting if tag in won][:1]
        granted = (*[tag for tag in fitting if tag not in earned][:TAGS_GRANTED], *earned)
        score = 2 * len(granted) + (name in approach.traits)
        if score > best_score:
            best, best_score = (name, granted), score
    return best
