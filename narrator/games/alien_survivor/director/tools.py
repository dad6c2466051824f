"""What a model may do as narrator: nothing that the book or the director's plan rules out."""

from narrator.core.fiction import Record, Settle
from narrator.core.moves import Command, Move, Propose
from narrator.core.seats import NARRATOR
from narrator.core.story import Tool
from narrator.core.text import listed
from narrator.games.alien_survivor.commands import (
    CreditBullet,
    ImposeCondition,
    OfferWayOut,
    PlaceObstacle,
    RevealTruth,
)
from narrator.games.alien_survivor.director.directing import prices, truth_due
from narrator.games.alien_survivor.director.staging import legal_foes, pieces_for
from narrator.games.alien_survivor.director.threats import may_offer_way_out
from narrator.games.alien_survivor.rules.advancement import may_advance, unused_bullets
from narrator.games.alien_survivor.rules.attempts import TAGS_GRANTED
from narrator.games.alien_survivor.rules.battle import is_battle
from narrator.games.alien_survivor.rules.refusing import Refused
from narrator.games.alien_survivor.rules.sheets import traits_of
from narrator.games.alien_survivor.state import Member, State


def tools(state: State, planned: Move | None) -> tuple[Tool, ...]:
    """`planned` is the program's own next move."""
    if not state.solo or state.over or state.dying or state.fate == "undecided":
        return ()
    match planned and planned.command:
        case PlaceObstacle() as plan:
            return (_placing(state, plan),)
        case ImposeCondition() as plan:
            return (_pricing(state, plan),)
        case None:
            return _between_moves(state)
    return ()


def _placing(state: State, plan: PlaceObstacle) -> Tool:
    content, kind = state.content, state.content.kinds[plan.kind]
    pieces = pieces_for(state, plan.kind)
    # Any of the foes offered has to suit any of the set-pieces offered.
    pieces = [p for p in pieces if not plan.foe or plan.foe in legal_foes(state, kind, p)]
    foes = [
        foe
        for foe in legal_foes(state, kind, plan.piece)
        if all(foe in legal_foes(state, kind, piece) for piece in pieces)
    ]
    offered: dict[str, tuple[str | int, ...]] = {"piece": tuple(pieces), "foe": tuple(foes)}
    options = {name: values for name, values in offered.items() if len(values) > 1}
    return Tool(
        PlaceObstacle,
        options=options,
        fixed=plan.model_dump(exclude={"type", *options}),
        brief=(f"{kind.name}.", *(f"{piece}: {content.pieces[piece].place}." for piece in pieces)),
    )


def _pricing(state: State, plan: ImposeCondition) -> Tool:
    assert state.obstacle
    offered = prices(state, state.obstacle)
    return Tool(
        ImposeCondition,
        options={"condition": tuple(dict.fromkeys((plan.condition, *offered)))},
        free=("note",),
        fixed={"character": plan.character},
        brief=(
            f"{state.name(plan.character)} gets through, at a price.",
            *(f"{condition}: {note}." for condition, note in offered.items()),
        ),
    )


def _between_moves(state: State) -> tuple[Tool, ...]:
    assert state.player
    player, obstacle = state.crew[state.player], state.obstacle
    found: list[Tool] = []
    if state.reserve_offered:
        return tuple(found)
    if player.alive and obstacle and not state.duel:
        found.append(_calling(state, player))
    if may_advance(state, player):
        bullets = state.content.characters[player.id].bullets
        unused = tuple(bullets[place].text for place in unused_bullets(state, player))
        found.append(Tool(CreditBullet, {"bullet": unused}, fixed={"character": player.id}))
    if _way_out_allowed(state):
        found.append(Tool(OfferWayOut))
    if _truth_allowed(state):
        found.append(Tool(RevealTruth))
    return tuple(found)


def _calling(state: State, player: Member) -> Tool:
    traits = traits_of(state, player)
    usable = {
        name: [t for t, barred in tags.items() if not barred] for name, tags in traits.items()
    }
    tags = tuple(dict.fromkeys(tag for tags in usable.values() for tag in tags))
    return Tool(
        Propose,
        options={"trait": tuple(traits), "tags": tags},
        brief=tuple(f"{name}: {', '.join(tags)}." for name, tags in usable.items()),
    )


def _way_out_allowed(state: State) -> bool:
    obstacle = None if state.duel else state.obstacle
    return bool(obstacle and is_battle(state, obstacle) and may_offer_way_out(state, obstacle))


def _truth_allowed(state: State) -> bool:
    return not state.duel and truth_due(state, early_by=1)


def within_budget(state: State, command: Command, planned: Move | None) -> Move:
    """The move that a model's command stands for. Raises Refused."""
    plan = planned.command if planned else None
    match command:
        case PlaceObstacle() if isinstance(plan, PlaceObstacle):
            return Move(NARRATOR, _legal_placing(state, command, plan))
        case ImposeCondition() if isinstance(plan, ImposeCondition):
            return Move(NARRATOR, _legal_price(state, command, plan))
        case Propose() if state.player:
            return Move(state.player, _legal_call(state, command))
        case CreditBullet() if command.character == state.player:
            return Move(NARRATOR, command)
        case OfferWayOut() if _way_out_allowed(state):
            return Move(NARRATOR, command)
        case RevealTruth() if _truth_allowed(state):
            return Move(NARRATOR, command)
        case Record() | Settle():
            return Move(NARRATOR, command)
    raise Refused("The narrator cannot do that now.")


def _legal_placing(state: State, asked: PlaceObstacle, plan: PlaceObstacle) -> PlaceObstacle:
    if asked.kind != plan.kind:
        raise Refused(f"This square holds {plan.kind}.")
    if asked.difficulties not in ((), plan.difficulties):
        raise Refused(f"The budget here is for difficulties {list(plan.difficulties)}.")
    pieces = pieces_for(state, plan.kind)
    if asked.piece not in (None, *pieces):
        raise Refused("That set-piece does not fit here.", f"Use {listed(pieces, 'or')}.")
    piece = asked.piece or plan.piece
    foes = legal_foes(state, state.content.kinds[plan.kind], piece)
    if asked.foe not in (None, *foes):
        raise Refused("That foe does not fit here.", f"Use {listed(foes, 'or') or 'none'}.")
    foe = asked.foe or (plan.foe if plan.foe in foes else None)
    return plan.model_copy(update={"piece": piece, "foe": foe})


def _legal_price(state: State, asked: ImposeCondition, plan: ImposeCondition) -> ImposeCondition:
    assert state.obstacle
    offered = prices(state, state.obstacle)
    if asked.character != plan.character:
        raise Refused(f"The price is {state.name(plan.character)}'s to pay.")
    if asked.condition not in offered:
        raise Refused("That condition does not fit.", f"Use {listed(list(offered), 'or')}.")
    return asked.model_copy(update={"note": asked.note.strip() or offered[asked.condition]})


def _legal_call(state: State, asked: Propose) -> Propose:
    if asked.pool:
        raise Refused("Only a player spends their pool.")
    if not state.obstacle:
        raise Refused("Nothing here calls for dice.")
    if len(set(asked.tags)) > TAGS_GRANTED + 1:
        raise Refused("That is too many tags.", "Grant only those that the description supports.")
    return asked
