"""Events in numbers: short lines that are always shown."""

from collections.abc import Iterator

from narrator.core import journal
from narrator.core.fiction import Recorded, Settled
from narrator.core.moves import Event
from narrator.core.phrasing import capital
from narrator.core.story import Face, Line
from narrator.core.tabletop import sentence
from narrator.core.text import counted, listed
from narrator.games.recurring_villain.director import tactics
from narrator.games.recurring_villain.rules import events as e
from narrator.games.recurring_villain.rules import sheet
from narrator.games.recurring_villain.state import MOST_WOUNDS, Fighter, State


def _rule(text: str, spoken: str | None = None) -> Line:
    return Line("rule", capital(text), spoken=spoken)


def _with(trait: str | None) -> str:
    return f" with {trait}" if trait else ""


def report(before: State, event: Event, after: State) -> Iterator[Line]:
    fighters = after.fighters
    match event:
        case e.Tied() | e.Rolled():
            yield from _throw(before, event)
        case e.Threatened() if after.mode == "table":
            hero = fighters[event.character]
            yield _rule(f"{fighters[event.foe].name} attacks {hero.name}{_with(event.trait)}.")
        case e.RoundBegan() if after.mode == "table":
            side = "heroes" if sheet.heroes_attack(event.round) else "foes"
            yield _rule(f"Round {event.round}: the {side} attack.")
        case Recorded() | Settled():
            if text := journal.change(event, after.names, after.mode == "solo"):
                yield Line("rule", text, audience=event.audience)
        case e.Bought():
            yield _bought(fighters[event.who], event)
        case e.Left():
            how = {"fled": "flees", "died": "is out of the fight", "out": "is out for good"}[
                event.how
            ]
            yield _rule(f"{fighters[event.who].name} {how}.")
        case e.SceneEnded():
            yield from _scene_ended(before, event, after)
        case e.GameEnded():
            winners = after.heroes if event.ending == "victory" else [after.villain]
            names = listed([winner.name for winner in winners])
            yield _rule(f"Victory for {names}, after {counted(after.scene, 'scene')}.")
        case e.Entered():
            yield _rule(
                f"{fighters[event.who].name} joins the fight. {sentence(event.note)}".strip()
            )
        case e.Joined(side="hero") if not after.round:
            yield _rule(f"{event.name} joins the heroes.")
        case e.Renamed():
            yield _rule(f"{before.fighters[event.who].name} is now called {event.name}.")
        case e.Overruled():
            what = f"{fighters[event.who].name}'s {capital(event.what)}"
            yield _rule(f"The narrator overrules: {what} set to {event.value}.")


def _throw(state: State, event: e.Tied | e.Rolled) -> Iterator[Line]:
    hero, foe = state.fighters[event.character], state.fighters[event.opposed.foe]
    if isinstance(event, e.Tied) and not event.entered:
        return
    if not event.entered and (ties := state.waiting.ties if state.waiting else 0):
        yield _rule(f"{counted(ties, 'tie')}, so the targets rise.", spoken="")
    # The foe's dice come first: they are what the hero's must beat.
    yield _dice(foe, sheet.OPPOSITE[event.stance], event.opposed)
    yield _dice(hero, event.stance, event, " (entered)" * event.entered)
    score = f"{counted(event.hits, 'hit')} against {event.opposed.hits}."
    if isinstance(event, e.Tied):
        target = sheet.target_after_ties(event.target, 1)
        again = f"A tie. Roll again, needing {target} or more."
        yield _rule(again, f"{score} {again}")
        return
    attacker, defender = (hero, foe) if event.stance == "attack" else (foe, hero)
    winner, loser = (defender, attacker) if event.outcome == "miss" else (attacker, defender)
    if event.outcome == "wound":
        hurt = f"{defender.name} takes a Wound, {defender.wounds + 1} of {MOST_WOUNDS}."
        text, spoken = f"Margin {event.margin}: {hurt}", capital(hurt)
    elif event.outcome == "graze":
        needed = sheet.margin_to_wound(defender, state.quick)
        text, spoken = f"Margin {event.margin}: no Wound, which takes {needed}.", "No Wound."
    else:
        text = spoken = f"{capital(winner.name)} holds."
    stance = event.stance if loser is hero else sheet.OPPOSITE[event.stance]
    grown, stat = sheet.growth_from_failure(loser, stance), sheet.STAT_OF[stance]
    if grown != loser.stat(stat):
        text += f" {capital(loser.name)} learns: {stat.title()} {grown}."
    yield _rule(text, f"{score} {spoken}")


def _dice(who: Fighter, stance: str, side: e.Throw | e.Opposed, mark: str = "") -> Line:
    text = f"{who.name} {stance}s{_with(side.trait)}: {counted(side.hits, 'hit')} at {side.target}+"
    faces = tuple(Face(face, face >= side.target) for face in side.faces)
    return Line("roll", f"{capital(text)}{mark}.", faces, spoken="")


def _bought(who: Fighter, event: e.Bought) -> Line:
    rank = next(trait.rank for trait in who.traits if trait.name == event.trait)
    raised = f"{capital(who.name)} raises {event.trait} to rank {rank}."
    return _rule(f"{raised} {event.pay.title()} drops to {who.stat(event.pay)}.", raised)


def _scene_ended(before: State, event: e.SceneEnded, after: State) -> Iterator[Line]:
    if before.foes and before.round >= sheet.MOST_ROUNDS:
        yield _rule(f"After {sheet.MOST_ROUNDS} rounds the fight breaks off.")
    healed = [after.fighters[who] for who in event.healed if after.fighters[who].side != "minion"]
    news = listed([f"{fighter.name} to {fighter.wounds}" for fighter in healed])
    yield _rule("The scene ends." + f" Wounds heal: {news}." * bool(healed), "The scene ends.")


def out_of_reach(state: State, hero: Fighter) -> str:
    """Says so when no roll of the hero's could wound the villain, and what would mend that."""
    villain = state.villain
    if not villain.present or sheet.can_wound(hero, villain, state.quick):
        return ""
    needed = sheet.margin_to_wound(villain, state.quick)
    if tactics.plan_attack(state, hero, villain).chance:
        mend = "Buy ranks in an attack trait."
    elif any(trait.used and trait.stance == "attack" for trait in hero.traits):
        mend = "Traits come back next scene."
    else:
        mend = "Failed rolls will earn the points for more ranks."
    return (
        f"{hero.name} can no longer wound {villain.name}: that takes a margin of {needed}. {mend}"
    )
