"""A card, changed as it is accepted: "make them fours", "only one", "leapers instead"."""

from dataclasses import replace

from narrator.core.aids import Card
from narrator.core.moves import Move
from narrator.english.sizes import sizes_in
from narrator.games.alien_survivor.aids.foes import foe_words, named_foes, sizing_words
from narrator.games.alien_survivor.aids.parts import Deal
from narrator.games.alien_survivor.commands import AddFoes, PlaceObstacle
from narrator.games.alien_survivor.rules.placing import FOES_AT_ONCE, NEW_DIFFICULTY


def changed(deal: Deal, card: Card) -> Card | None:
    """None unless every word is understood."""
    command = card.moves[0].command if card.moves else None
    if not isinstance(command, PlaceObstacle | AddFoes) or not card.difficulties:
        return None
    steering, foes = deal.box.parts.steering, deal.box.content.foes
    named = named_foes(deal)
    known = " ".join([*sizing_words(deal), *(foe_words(deal, foe) for foe in named)])
    if deal.steer.missed(known) or deal.steer.unwanted:
        return None
    asked = sizes_in(deal.steer.wanted)
    step = deal.asks_for(steering.harder) - deal.asks_for(steering.easier)
    foe = next((foe for foe in named if not foes[foe].generic), command.foe)
    if not (asked.count or asked.level or step or foe != command.foe):
        return None
    levels = [asked.level or NEW_DIFFICULTY.nearest(level + step) for level in card.difficulties]
    if asked.count and command.foe:
        # One too many is kept, so that the rules refuse it with their reason.
        levels = (levels + levels[-1:] * FOES_AT_ONCE.most)[: asked.count]
    elif asked.count:
        levels = [asked.count]
    if isinstance(command, AddFoes):
        fields: dict[str, object] = {"count": len(levels), "difficulty": levels[0]}
    else:
        fields = {"difficulties": tuple(levels)}
    move = Move(card.moves[0].seat, command.model_copy(update={"foe": foe, **fields}))
    return replace(card, difficulties=tuple(levels), moves=(move, *card.moves[1:]))
