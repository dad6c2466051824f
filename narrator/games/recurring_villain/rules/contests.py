"""Gathering and rolling an opposed roll."""

from narrator.core.dice import Dice
from narrator.core.fiction import Settled, find
from narrator.core.mistakes import nearest
from narrator.core.moves import Event, Propose, Refusal, Roll
from narrator.core.text import counted, listed, plain
from narrator.games.recurring_villain.rules import commands as c
from narrator.games.recurring_villain.rules import events as e
from narrator.games.recurring_villain.rules import odds, sheet
from narrator.games.recurring_villain.state import (
    Contest,
    Fighter,
    Stance,
    State,
    Trait,
)

STANCES: dict[str, Stance] = {"attack": "attack", "defend": "defend"}
AIMS = ("hurt", "outwit", "talk down", "disable")
NO_SCENE = Refusal("No scene is under way.", "Open the next scene first.")


def usable_trait(fighter: Fighter, name: str | None, stance: Stance) -> Trait | Refusal | None:
    if name is None:
        return None
    trait = fighter.trait(name)
    ready = [trait.name for trait in fighter.ready(stance)]
    instead = f"Use {listed([*ready, 'no trait'], 'or')}."
    if trait is None:
        return Refusal(f'{fighter.name} has no trait called "{plain(name)}".', instead)
    if trait.stance != stance:
        return Refusal(f"{trait.name} is a trait to {trait.stance} with, not to {stance}.", instead)
    if trait.used:
        return Refusal(f"{trait.name} has been used in this scene.", instead)
    return trait


def foe_here(state: State, name: str) -> Fighter | Refusal:
    for foe in state.foes:
        if name.casefold() in (foe.id, foe.name.casefold()):
            return foe
    named = state.fighters[name].name if name in state.fighters else f'"{plain(name)}"'
    here = listed([foe.name for foe in state.foes], "or")
    return Refusal(f"This scene has no such foe as {named}.", f"Choose {here}.")


def propose(state: State, hero: Fighter, request: Propose) -> list[Event] | Refusal:
    if request.tags or request.pool:
        return Refusal("This game has no tags or pool dice.", "Buy a rank for one more die.")
    if request.difficulty is not None:
        return Refusal("Rolls are opposed, so they have no difficulty.", "Name a foe, or nobody.")
    if request.stance is not None and request.stance not in STANCES:
        return Refusal("A roll attacks or defends.", nearest(request.stance, STANCES))
    stance = _stance(state, hero, request)
    if refusal := _out_of_turn(state, hero, stance):
        return refusal
    trait = usable_trait(hero, request.trait, stance)
    if isinstance(trait, Refusal):
        return trait
    foe = _opponent(state, hero, request)
    if isinstance(foe, Refusal):
        return foe
    name, action = trait.name if trait else None, plain(request.action)
    kept = _amended(state, hero, request)
    edge = _edge(state, request, kept)
    if isinstance(edge, Refusal):
        return edge
    aim = request.idea.aim if request.idea else kept.aim if kept else ""
    aim = aim if stance == "attack" and aim in AIMS[1:] else ""
    return [
        e.Proposed(
            character=hero.id,
            stance=stance,
            trait=name,
            foe=foe.id,
            action=action,
            edge=edge,
            aim=aim,
        )
    ]


def _amended(state: State, hero: Fighter, request: Propose) -> Contest | None:
    """The waiting roll, if the request only changes its dice. Its aim and edge then stay."""
    waiting = state.waiting
    same = waiting and waiting.hero == hero.id and request.action in ("", waiting.action)
    return waiting if same else None


def _edge(state: State, request: Propose, kept: Contest | None) -> str | Refusal:
    """In solo play each scene gives one of its own."""
    if request.idea is None:
        return kept.edge if kept else ""
    name = plain(request.idea.edge)
    if held := find(state.fiction, name, "edge"):
        return held.name
    if name and state.mode != "solo":
        return Refusal(f'The heroes hold no edge called "{name}".')
    if name and state.improvised:
        return Refusal("Something in this scene has given its edge already.")
    return name


def _stance(state: State, hero: Fighter, request: Propose) -> Stance:
    if request.stance:
        return STANCES[request.stance]
    if state.mode == "dice" and (trait := hero.trait(request.trait)):
        return trait.stance
    return "defend" if state.threat else "attack"


def _out_of_turn(state: State, hero: Fighter, stance: Stance) -> Refusal | None:
    if state.mode == "dice":
        return None
    if not state.round:
        return NO_SCENE
    if sheet.heroes_attack(state.round):
        left = listed([fighter.name for fighter in sheet.yet_to_attack(state)], "or")
        if stance == "defend":
            return Refusal(f"The heroes attack in round {state.round}.", f"Attack with {left}.")
        if hero.id in state.acted:
            return Refusal(f"{hero.name} has attacked in this round.", f"Attack with {left}.")
    elif not state.threat:
        return Refusal("No foe has declared an attack.")
    elif stance == "attack" or state.threat.hero != hero.id:
        attacked = state.fighters[state.threat.hero].name
        return Refusal(f"The foes attack in round {state.round}.", f"{attacked} must defend first.")
    return None


def _opponent(state: State, hero: Fighter, request: Propose) -> Fighter | Refusal:
    if state.threat:
        return state.fighters[state.threat.foe]
    if request.foe:
        return foe_here(state, request.foe)
    amended = state.waiting and state.waiting.hero == hero.id and state.waiting.foe
    return state.fighters[amended] if amended else state.foes[0]


def roll(state: State, contest: Contest, entered: Roll, dice: Dice) -> list[Event] | Refusal:
    """Ties are rolled again at once, unless the player holds the dice."""
    physical = entered.faces is not None or entered.hits is not None
    own, other = odds.hands(state, contest)
    if physical and (refusal := _misread(state, entered, own.after(contest.ties))):
        return refusal
    attacking = contest.stance == "attack"
    foe_trait = odds.foe_trait(state, contest)
    # Nothing that a player can choose is in the key, so no other choice gives other faces.
    turn = state.round if state.mode != "dice" else len(state.acted)
    key = (state.scene, turn, contest.hero if attacking else contest.foe)
    events: list[Event] = []
    for ties in range(contest.ties, sheet.MOST_TIES):
        target, foe_target = own.after(ties).target, other.after(ties).target
        faces = (entered.faces or ()) if physical else dice.roll((*key, ties, "hero"), own.dice)
        hits = sheet.successes(faces, target) if entered.hits is None else entered.hits
        foe_faces = dice.roll((*key, ties, "foe"), other.dice)
        foe_hits = sheet.successes(foe_faces, foe_target)
        opposed = e.Opposed(
            foe=contest.foe,
            trait=foe_trait.name if foe_trait else None,
            target=foe_target,
            faces=foe_faces,
            hits=foe_hits,
        )
        throw = e.Tied(
            character=contest.hero,
            stance=contest.stance,
            trait=contest.trait,
            target=target,
            faces=faces,
            hits=hits,
            entered=physical,
            opposed=opposed,
        )
        margin = sheet.margin(hits, foe_hits) if attacking else sheet.margin(foe_hits, hits)
        if not sheet.rolled_again(margin, ties):
            return events + _decided(state, contest, throw, margin)
        events.append(throw)
        if physical:
            break
    return events


def _misread(state: State, entered: Roll, held: odds.Hand) -> Refusal | None:
    if state.mode == "solo" and not state.physical_dice:
        return Refusal("Physical dice were not chosen at set-up.", 'Say "roll".')
    faces, hits = entered.faces, entered.hits
    if faces is not None:
        if len(faces) != held.dice or not all(1 <= face <= sheet.SIDES for face in faces):
            return Refusal(
                f"The roll is {held}.", f"Give {counted(held.dice, 'face')} from 1 to 6."
            )
        if hits not in (None, shown := sheet.successes(faces, held.target)):
            return Refusal(f"At {held.target}+ those faces are {counted(shown, 'hit')}.")
    if hits is not None and not 0 <= hits <= held.dice:
        return Refusal(f"The roll is {held}.", f"Give 0 to {held.dice} hits.")
    return None


def _decided(state: State, contest: Contest, throw: e.Tied, margin: int) -> list[Event]:
    hero, foe = state.fighters[contest.hero], state.fighters[contest.foe]
    attacking = contest.stance == "attack"
    attacker, defender = (hero, foe) if attacking else (foe, hero)
    won, wound = sheet.attacker_wins(margin), margin >= odds.to_wound(state, contest)
    events: list[Event] = [
        e.Rolled(
            **throw.model_dump(exclude={"type"}),
            difficulty=throw.opposed.hits + (attacking or margin != 0),
            margin=margin,
            outcome="wound" if wound else "graze" if won else "miss",
        )
    ]
    if contest.edge:
        held = find(state.fiction, contest.edge, "edge")
        events.append(Settled(kind="edge", name=held.name) if held else e.Improvised())
    if wound:
        trait = throw.trait if attacking else throw.opposed.trait
        events.append(e.Wounded(who=defender.id, by=attacker.id, trait=trait))
    loser = defender if won else attacker
    stance: Stance = "defend" if won else "attack"
    grown, stat = sheet.growth_from_failure(loser, stance), sheet.STAT_OF[stance]
    if grown != loser.stat(stat):
        events.append(e.Grew(who=loser.id, stat=stat, value=grown))
    return events


def threaten(state: State, command: c.Threaten) -> list[Event] | Refusal:
    if not state.round:
        return NO_SCENE
    if sheet.heroes_attack(state.round):
        return Refusal(f"The heroes attack in round {state.round}.", 'Say "next round" to skip it.')
    foe = foe_here(state, command.foe)
    if isinstance(foe, Refusal):
        return foe
    if foe.id in state.acted:
        return Refusal(f"There has been an attack by {foe.name} in this round.")
    if command.hero not in (standing := [hero.id for hero in state.standing]):
        return Refusal("No such hero is standing.", nearest(command.hero, standing))
    trait = usable_trait(foe, command.trait, "attack") or odds.best_trait(foe, "attack")
    if isinstance(trait, Refusal):
        return trait
    return [e.Threatened(foe=foe.id, character=command.hero, trait=trait.name if trait else None)]
