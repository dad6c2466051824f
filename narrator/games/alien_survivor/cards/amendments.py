"""A card, changed as it is accepted: "make them fours", "only one", "leapers instead"."""

from dataclasses import replace

from narrator.core.aids import Card
from narrator.core.moves import Move
from narrator.english.sizes import sizes_in
from narrator.games.alien_survivor.cards.card_foes import foe_words, named_foes, sizing_words
from narrator.games.alien_survivor.cards.deal import Deal
from narrator.games.alien_survivor.rules.commands import AddFoes, PlaceObstacle
from narrator.games.alien_survivor.rules.placement import FOES_AT_ONCE, NEW_DIFFICULTY
from narrator.games.alien_survivor.rules.table_commands import Bring


def changed(deal: Deal, card: Card) -> Card | None:
    """None unless every word is understood."""
    command = card.moves[-1].command if card.moves else None
    if not isinstance(command, PlaceObstacle | AddFoes | Bring):
        return None
    was = command.difficulties * command.count if isinstance(command, Bring) else card.difficulties
    kind = None if isinstance(command, Bring) else command.foe
    steering, foes = deal.box.parts.steering, deal.box.content.foes
    named = named_foes(deal)
    known = " ".join([*sizing_words(deal), *(foe_words(deal, foe) for foe in named)])
    if deal.steer.missed(known) or deal.steer.unwanted or not was:
        return None
    asked = sizes_in(deal.steer.wanted)
    step = deal.asks_for(steering.harder) - deal.asks_for(steering.easier)
    foe = next((foe for foe in named if not foes[foe].generic), kind)
    if not (asked.count or asked.level or step or foe != kind):
        return None
    levels = [asked.level or NEW_DIFFICULTY.nearest(level + step) for level in was]
    if asked.count and (kind or (isinstance(command, Bring) and command.sort == "foe")):
        # One too many is kept, so that the rules refuse it with their reason.
        levels = (levels + levels[-1:] * FOES_AT_ONCE.most)[: asked.count]
    elif asked.count:
        levels = [asked.count]
    fields: dict[str, object]
    if isinstance(command, Bring):
        name = foes[foe].name if foe else command.name
        fields = {"name": name, "count": len(levels), "difficulties": tuple(levels)}
    elif isinstance(command, AddFoes):
        fields = {"foe": foe, "count": len(levels), "difficulty": levels[0]}
    else:
        fields = {"foe": foe, "difficulties": tuple(levels)}
    move = Move(card.moves[-1].seat, command.model_copy(update=fields))
    return replace(card, difficulties=tuple(levels), moves=(*card.moves[:-1], move))
