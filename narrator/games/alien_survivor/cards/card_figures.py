"""The figures on an obstacle card. Each comes fully worded, then briefly, for a crowded card."""

from collections.abc import Sequence

from narrator.core.phrasing import capital
from narrator.core.text import listed
from narrator.english.numbers import in_words
from narrator.games.alien_survivor.cards.deal import Deal
from narrator.games.alien_survivor.content_shapes import Route, SetPiece


def _levels(difficulties: Sequence[int]) -> str:
    if len(difficulties) > 1 and len(set(difficulties)) == 1:
        return f"{difficulties[0]} each"
    return listed([str(level) for level in difficulties])


def terms_of(
    deal: Deal, routes: Sequence[Route], foes: Sequence[str], difficulties: Sequence[int]
) -> list[str]:
    """What is faced, and how hard it is."""
    ways = [f"{way.label} at {way.difficulty}" for way in routes if way.difficulty]
    if routes[0].test == "drive":
        return ["One roll to drive: a square for each hit."]
    if not foes:
        return [capital(f"{', or '.join(ways)}.") if ways else f"Difficulty {difficulties[0]}."]
    kinds, count = [deal.box.content.foes[foe] for foe in foes], len(difficulties)
    plurals = listed([kind.plural or f"{kind.name}s" for kind in kinds])
    faced = f"{in_words(count)} {plurals}" if count > 1 else f"one {kinds[0].name}"
    if len(foes) > 1:
        faced = f"{in_words(count)} weakened foes ({plurals})"
    brief = capital(f"{', or '.join([f'{faced} at {_levels(difficulties)}', *ways])}.")
    prose = deal.box.prose.foe(foes[0])
    if ways or prose.far or not prose.glimpses:
        return [brief]
    more = f", then {in_words(count - 1)} more at {_levels(difficulties[1:])}" if count > 1 else ""
    return [f"Enter {deal.chance.choice(prose.glimpses)}, at {difficulties[0]}{more}.", brief]


def costs_of(
    deal: Deal, piece: SetPiece, routes: Sequence[Route], foes: Sequence[str]
) -> list[str]:
    """The cost of failure."""
    content = deal.box.content
    costs = [f"{content.conditions[name].name} ({note})" for name, note in piece.conditions.items()]
    costs = costs[:1] + [content.conditions[name].name for name in piece.conditions][:1]
    if any(way.parley for way in routes):
        costs = [f"{cost}, or a fight" for cost in costs or ["a condition"]]
    elif foes and costs:
        costs = [f"wounds, or {cost}" for cost in costs]
    elif foes:
        counterattack = content.foes[foes[0]].counterattack
        costs = [f"wounds from {counterattack}", "wounds"] if counterattack else ["wounds"]
    elif routes[0].test == "dash":
        costs = ["wounds, and nothing seen"]
    elif content.kinds[piece.kind].optional:
        costs = costs or ["the long way, on foot"]
    costs = costs or [deal.chance.choice(list(content.conditions.values())).name]
    return [f"Failure: {cost}." for cost in costs]
