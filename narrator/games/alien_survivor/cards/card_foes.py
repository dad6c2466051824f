"""Which foes a card has, how many, and how hard."""

from collections.abc import Sequence

from narrator.english.sizes import sizes_in
from narrator.games.alien_survivor.cards.deal import Deal
from narrator.games.alien_survivor.content_shapes import Kind

_LARGE_CREW = 4


def _names(deal: Deal, foe_id: str) -> tuple[str, ...]:
    foe = deal.box.content.foes[foe_id]
    return foe.name, foe.plural, *foe.aliases


def foe_words(deal: Deal, foe_id: str) -> str:
    return " ".join((*_names(deal, foe_id), deal.box.content.foes[foe_id].side))


def named_foes(deal: Deal) -> list[str]:
    return [foe for foe in deal.box.content.foes if deal.asks_for(_names(deal, foe))]


def pick_foe(deal: Deal, side: str, allowed: Sequence[str] = ()) -> str:
    """One that the steering words name, or else one of this game's own creatures."""
    foes = deal.box.content.foes
    every = [name for name, foe in foes.items() if foe.side == side and not foe.generic]
    every = [name for name in every if not deal.rules_out(_names(deal, name))] or every
    every = [name for name in every if name in allowed] or every
    species = deal.state.terms.species if deal.state else ()
    return deal.chance.choice(
        [name for name in every if name in named_foes(deal)]
        or [name for name in every if name in species]
        or every
    )


def sizing_words(deal: Deal) -> list[str]:
    """The steering words that `pick_difficulties` obeys."""
    steering = deal.box.parts.steering
    return [*steering.harder, *steering.easier, *sizes_in(deal.steer.wanted).words]


def pick_difficulties(deal: Deal, kind: Kind) -> tuple[int, ...]:
    steering, chance, span = deal.box.parts.steering, deal.chance, kind.difficulty
    levels = list(range(span.least, span.most + 1))
    counts = [1, 1, 2, 2, 3] if span.most == 5 else [2, 2, 3]  # the weaker come in numbers
    if deal.asks_for(steering.harder) or deal.rules_out(steering.easier):
        levels, counts = [*levels[-2:], levels[-1]], [2, 3]
    elif deal.asks_for(steering.easier) or deal.rules_out(steering.harder):
        levels, counts = levels[:1], [1]
    elif deal.state and len(deal.state.living) >= _LARGE_CREW:
        counts = [2, 2, 3]
    asked = sizes_in(deal.steer.wanted)
    levels = [asked.level] if asked.level and 2 <= asked.level <= 5 else levels
    count = kind.foes.nearest(asked.count or chance.choice(counts)) if kind.sides else 1
    return tuple(sorted((chance.choice(levels) for _ in range(count)), reverse=True))
