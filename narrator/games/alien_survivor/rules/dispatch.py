"""Who may give which command, and when."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from narrator.core.dice import Dice
from narrator.core.fiction import Record, Settle
from narrator.core.moves import Ask, Cancel, Command, Event, Help, Move, Propose, Roll, Say
from narrator.core.seats import NARRATOR, Seat
from narrator.core.tabletop import Disclose, Narrate, SetScene
from narrator.games.alien_survivor.rules import (
    advancement,
    battle,
    conditions,
    death,
    favours,
    fiction,
    idea_rolls,
    ideas,
    obstacles,
    placement,
    pvp,
    refresh,
    roll_setup,
    rolls,
    secrets,
    sight,
    table_crew,
    table_foes,
    table_overrules,
    table_scenes,
    travel,
)
from narrator.games.alien_survivor.rules import commands as do
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules import table_commands as own
from narrator.games.alien_survivor.rules.events import after
from narrator.games.alien_survivor.rules.refusals import Events, Refused, in_play
from narrator.games.alien_survivor.state import State

SOLO, TABLE, STORY = ("solo",), ("table",), ("solo", "table")
ALWAYS = (*STORY, "dice")


@dataclass(frozen=True, slots=True)
class Rule:
    decide: Callable[..., Events]
    seat: Literal["narrator", "character", "anyone"]
    modes: tuple[str, ...] = STORY
    keeps_roll: bool = False  # else it changes the situation, and drops the roll that waits


RULES: dict[type[Command], Rule] = {
    Propose: Rule(roll_setup.propose, "character", ALWAYS, keeps_roll=True),
    Help: Rule(roll_setup.helping, "character", ALWAYS, keeps_roll=True),
    Roll: Rule(rolls.roll, "anyone", ALWAYS, keeps_roll=True),
    Cancel: Rule(roll_setup.cancel, "anyone", ALWAYS, keeps_roll=True),
    Say: Rule(refresh.say, "anyone", keeps_roll=True),
    Ask: Rule(fiction.ask, "anyone", keeps_roll=True),
    Record: Rule(fiction.record, "anyone", keeps_roll=True),
    Settle: Rule(fiction.settle, "anyone", keeps_roll=True),
    do.Attempt: Rule(idea_rolls.attempt, "character", SOLO, keeps_roll=True),
    do.Scheme: Rule(idea_rolls.scheme, "character", SOLO, keeps_roll=True),
    do.Press: Rule(idea_rolls.press, "character", SOLO, keeps_roll=True),
    do.UseEdge: Rule(idea_rolls.use_edge, "anyone", keeps_roll=True),
    do.Favour: Rule(favours.favour, "character", SOLO, keeps_roll=True),
    do.PlaceObstacle: Rule(placement.place_obstacle, "narrator"),
    do.AddFoes: Rule(placement.add_foes, "narrator", TABLE),
    do.Threaten: Rule(battle.threaten, "narrator"),
    do.OfferWayOut: Rule(battle.offer_way_out, "narrator", keeps_roll=True),
    do.EndObstacle: Rule(obstacles.end_obstacle, "narrator", TABLE),
    do.ImposeCondition: Rule(conditions.impose_condition, "narrator"),
    do.LiftCondition: Rule(conditions.lift_condition, "narrator", TABLE),
    do.CreditBullet: Rule(advancement.credit_bullet, "narrator", keeps_roll=True),
    do.RevealTruth: Rule(secrets.reveal_truth, "narrator", keeps_roll=True),
    do.NextScene: Rule(travel.next_scene, "narrator"),
    do.Board: Rule(travel.board, "narrator", TABLE),
    do.Overrule: Rule(table_overrules.overrule, "narrator", TABLE),
    SetScene: Rule(table_scenes.set_scene, "narrator", TABLE),
    Narrate: Rule(table_scenes.narrate, "narrator", TABLE, keeps_roll=True),
    Disclose: Rule(table_scenes.disclose, "narrator", TABLE, keeps_roll=True),
    own.Bring: Rule(table_foes.bring, "narrator", TABLE),
    own.ChangeFoes: Rule(table_foes.change_foes, "narrator", TABLE),
    own.SpendEdge: Rule(table_foes.spend_edge, "anyone", TABLE, keeps_roll=True),
    own.Adjust: Rule(table_crew.adjust, "narrator", TABLE),
    own.StepIn: Rule(table_crew.step_in, "character", TABLE),
    own.Award: Rule(table_crew.award, "narrator", TABLE, keeps_roll=True),
    do.Go: Rule(travel.go, "anyone"),
    do.Scout: Rule(sight.scout, "anyone"),
    do.ShakeOff: Rule(conditions.shake_off, "anyone"),
    do.PushThrough: Rule(obstacles.push_through, "anyone"),
    do.GoAround: Rule(obstacles.go_around, "anyone"),
    do.Leave: Rule(battle.leave, "anyone"),
    do.Refresh: Rule(refresh.refresh, "anyone"),
    do.AnswerReserve: Rule(death.answer_reserve, "anyone"),
    do.AskHelp: Rule(favours.ask_help, "character", SOLO, keeps_roll=True),
    do.HandOver: Rule(favours.hand_over, "character", SOLO),
    do.Confide: Rule(refresh.confide, "character", SOLO),
    do.ChooseFate: Rule(death.choose_fate, "character", SOLO, keeps_roll=True),
    do.AddSecretDie: Rule(secrets.add_secret_die, "character", keeps_roll=True),
    do.Unlock: Rule(advancement.unlock, "character", keeps_roll=True),
    do.RevealSecret: Rule(secrets.reveal_secret, "character", keeps_roll=True),
    do.Die: Rule(death.die, "character"),
    do.LeaveHead: Rule(death.leave_head, "character"),
    do.Detonate: Rule(death.detonate, "character"),
    do.Attack: Rule(pvp.attack, "character"),
    do.StandDown: Rule(pvp.stand_down, "character"),
}

_WORDS = (Say, Ask, Record, Settle, Narrate, Disclose)
_TALK = (*_WORDS, do.RevealSecret, do.Unlock, do.CreditBullet, own.Award)
_DYING = (*_TALK, do.Die, do.LeaveHead, do.Detonate, own.Adjust)
_DUEL = (*_TALK, Propose, Help, Roll, Cancel, do.Attempt, do.AskHelp, do.AddSecretDie, do.StandDown)
# A ruling at a table leaves a player's gathered dice alone wherever it can.
_RULINGS = (
    *(do.Overrule, do.ImposeCondition, do.LiftCondition, do.AddFoes, do.Threaten),
    *(SetScene, own.Bring, own.ChangeFoes, own.Adjust, own.StepIn),
)
_GRAVE = {"died", "secret_revealed", "overruled", "reserve_answered"}


def decide(state: State, move: Move, dice: Dice) -> Events:
    """Raises Refused."""
    seat, command = move.seat, move.command
    rule = RULES.get(type(command))
    if rule is None or state.terms.mode not in rule.modes:
        raise Refused("That is not a move in this kind of game.")
    _check_seat(state, seat, rule)
    _check_moment(state, command)
    events: Events = []
    ruling = not state.solo and isinstance(command, _RULINGS)
    if state.waiting and not (rule.keeps_roll or ruling):
        events = [ev.Cancelled(character=state.waiting.character)]
        state = after(state, events)
    decided = _follow(state, seat, command, rule, dice)
    if any(map(_is_grave, decided)):
        decided += death.aftermath(after(state, decided))
    if ruling and state.waiting:
        restates = isinstance(command, do.Overrule) and command.what == "difficulty"
        restates |= isinstance(command, own.ChangeFoes)
        decided += roll_setup.rechecked(after(state, decided), restates)
    return events + decided


def _is_grave(event: Event) -> bool:
    return event.type in _GRAVE or (type(event) is ev.Hurt and not event.health)


def _follow(state: State, seat: Seat, command: Any, rule: Rule, dice: Dice) -> Events:
    if command.type == "roll":
        return rolls.roll(state, seat, command, dice)
    if state.solo and command.type == "help" and seat != state.player:
        return favours.crewmate_helps(state, seat, command)
    if state.solo and command.type == "propose" and not (state.obstacle or state.duel):
        return _with_nothing_in_the_way(state, seat, command)
    return rule.decide(state, seat, command)


def _with_nothing_in_the_way(state: State, seat: Seat, command: Propose) -> Events:
    idea = ideas.carried_over(state, seat, command)
    if idea and idea.aim in (ideas.PREPARE, ideas.PRESS):
        return roll_setup.propose(state, seat, command)
    if stuck := travel.cornered(state):
        events = conditions.shake_off(state, seat, do.ShakeOff(character=stuck.id))
        return events + roll_setup.propose(after(state, events), seat, command)
    if command.action.strip() and not command.pool:
        return refresh.deed(state, seat, command.action)
    return roll_setup.propose(state, seat, command)


def _check_seat(state: State, seat: Seat, rule: Rule) -> None:
    if seat == NARRATOR:
        if rule.seat == "character":
            raise Refused("Say which character does that.")
        return
    in_play(state, seat)
    if rule.seat == "narrator":
        raise Refused("Only the narrator can do that.")


def _check_moment(state: State, command: Command) -> None:
    kind = type(command)
    if state.over:
        raise Refused("The game is over.")
    if not state.scene.number and state.terms.mode != "dice" and kind is not do.NextScene:
        raise Refused("The game has not begun.")
    if dying := state.dying:
        if kind not in _DYING:
            raise Refused(f"{state.name(dying.id)} is dying.", "Their last choice comes first.")
    elif state.fate == "undecided":
        if kind not in (*_TALK, do.ChooseFate):
            raise Refused("You are dead.", "Choose how to go on.")
    elif state.reserve and state.reserve_offered and (state.solo or len(state.living) < 2):
        if kind not in (*_TALK, do.AnswerReserve):
            raise Refused(f"First say whether {state.name(state.reserve)} joins the crew.")
    elif state.duel and kind not in _DUEL:
        name = state.name(state.duel.up)
        raise Refused(f"The fight waits for {name}.", f"{name} rolls, or stands down.")
