"""A model's moves as narrator, held to the book and to the director's plan."""

from narrator.core.fiction import Record, Settle
from narrator.core.moves import Command, Move
from narrator.core.seats import NARRATOR
from narrator.core.text import listed
from narrator.games.alien_survivor.director.next_move import prices, truth_due
from narrator.games.alien_survivor.director.threats import may_offer_way_out
from narrator.games.alien_survivor.rules.battle import is_battle
from narrator.games.alien_survivor.rules.commands import (
    CreditBullet,
    ImposeCondition,
    OfferWayOut,
    PlaceObstacle,
    RevealTruth,
)
from narrator.games.alien_survivor.rules.refusals import Refused
from narrator.games.alien_survivor.state import State

_WORDS = {"place", "scene", "question", "name", "foe_names", "ways", "recalls"}


def way_out_allowed(state: State) -> bool:
    obstacle = None if state.duel else state.obstacle
    return bool(obstacle and is_battle(state, obstacle) and may_offer_way_out(state, obstacle))


def truth_allowed(state: State) -> bool:
    return not state.duel and truth_due(state, early_by=1)


def within_budget(state: State, command: Command, planned: Move | None) -> Move:
    """The move that a model's command stands for. Raises Refused."""
    plan = planned.command if planned else None
    match command:
        case PlaceObstacle() if isinstance(plan, PlaceObstacle):
            return Move(NARRATOR, _legal_placing(command, plan))
        case ImposeCondition() if isinstance(plan, ImposeCondition):
            return Move(NARRATOR, _legal_price(state, command, plan))
        case CreditBullet() if command.character == state.player:
            return Move(NARRATOR, command)
        case OfferWayOut() if way_out_allowed(state):
            return Move(NARRATOR, command)
        case RevealTruth() if truth_allowed(state):
            return Move(NARRATOR, command)
        case Record() | Settle():
            return Move(NARRATOR, command)
    raise Refused("The narrator cannot do that now.")


def _legal_placing(asked: PlaceObstacle, plan: PlaceObstacle) -> PlaceObstacle:
    """The words are the model's. The kind, the foes and their strength are the director's."""
    if asked.kind != plan.kind:
        raise Refused(f"This square holds {plan.kind}.")
    if asked.difficulties not in ((), plan.difficulties):
        raise Refused(f"The budget here is for difficulties {list(plan.difficulties)}.")
    if asked.scene and not asked.place.strip():
        raise Refused("The place needs a name.")
    return plan.model_copy(update={key: getattr(asked, key) for key in _WORDS})


def _legal_price(state: State, asked: ImposeCondition, plan: ImposeCondition) -> ImposeCondition:
    assert state.obstacle
    offered = prices(state, state.obstacle)
    if asked.character != plan.character:
        raise Refused(f"The price is {state.name(plan.character)}'s to pay.")
    if asked.condition not in offered:
        raise Refused("That condition does not fit.", f"Use {listed(list(offered), 'or')}.")
    return asked.model_copy(update={"note": asked.note.strip() or offered[asked.condition]})
