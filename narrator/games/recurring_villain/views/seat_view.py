"""What a seat sees. This game has no secrets, so only the sheet and the choices differ."""

from dataclasses import replace
from typing import Any

from narrator.core.fiction import known_to
from narrator.core.forms import Form
from narrator.core.phrasing import capital, percent
from narrator.core.seats import NARRATOR, Seat
from narrator.core.text import counted, listed
from narrator.core.view import (
    Awaiting,
    Ending,
    Fate,
    Figure,
    Guide,
    Meter,
    Panel,
    Proposal,
    Sheet,
    Trait,
    View,
)
from narrator.core.vocabulary import Vocabulary
from narrator.games.recurring_villain.content import Content
from narrator.games.recurring_villain.rules import odds, sheet
from narrator.games.recurring_villain.rules.commands import Overrule
from narrator.games.recurring_villain.state import MOST_STAT, MOST_WOUNDS, Contest, Fighter, State
from narrator.games.recurring_villain.views.choices import awaited, choices, request_for
from narrator.games.recurring_villain.views.forms import forms
from narrator.games.recurring_villain.views.lessons import guide, lessons
from narrator.games.recurring_villain.views.vocabulary import vocabulary


class Views:
    def __init__(self, content: Content) -> None:
        self._content = content

    def vocabulary(self, state: State) -> Vocabulary:
        return vocabulary(self._content, state)

    def guide(self, state: State, seat: Seat) -> Guide:
        return guide(state, seat, self.vocabulary(state).phrases)

    def forms(self, state: State) -> list[Form]:
        return list(forms(state))

    def view(self, state: State, seat: Seat) -> View:
        hero = next((hero for hero in state.heroes if hero.id == seat), None)
        expected = awaited(state)
        return View(
            seat=seat,
            scene=state.scene,
            place=state.title or capital(self._content.place(state).name) if state.place else "",
            awaiting=_awaiting(state),
            characters=tuple(_figure(each, seat) for each in state.heroes),
            foes=tuple(self._foe(state, foe, seat) for foe in state.foes),
            choices=tuple(choices(self._content, state, seat)),
            proposal=_proposal(state, state.waiting) if state.waiting else None,
            awaited=expected.id if expected else None,
            sheet=self._sheet(state, hero) if hero else None,
            panels=_panels(state),
            fiction=known_to(state.fiction, seat, state.scene),
            voiced=tuple((f.id, capital(f.name)) for f in (state.villain, *state.minions)),
            lessons=lessons(state, seat),
            ending=_ending(state),
            summary=_summary(state),
        )

    def _foe(self, state: State, foe: Fighter, seat: Seat) -> Figure:
        figure = _figure(foe, seat)
        return replace(figure, sheet=self._sheet(state, foe)) if seat == NARRATOR else figure

    def _sheet(self, state: State, hero: Fighter) -> Sheet:
        attacks = sheet.heroes_attack(state.round) == (hero.side == "hero")
        idle = None if not state.round else "defend" if attacks else "attack"
        traits = tuple(
            Trait(
                trait.name,
                note=f"{trait.stance}, rank {trait.rank}",
                barred="used" if trait.used else "not this round" if trait.stance == idle else "",
            )
            for trait in hero.traits
        )
        role = (
            self._content.characters[hero.sheet].role if hero.side == "hero" else hero.side.title()
        )
        return Sheet(hero.id, hero.name, role, _meters(hero), traits, marks=_marks(hero))


def _awaiting(state: State) -> Awaiting:
    if state.ending:
        return "nothing"
    if state.waiting:
        return "confirm"
    return "action" if state.round or state.mode == "dice" else "choice"


def _meters(fighter: Fighter, narrates: bool = False) -> tuple[Meter, ...]:
    def meter(what: str, value: int, most: int) -> Meter:
        setter = Overrule(who=fighter.id, what=what, value=0) if narrates else None
        return Meter(what.title(), value, most, setter)

    return (
        meter("wounds", fighter.wounds, MOST_WOUNDS),
        meter("offense", fighter.offense, MOST_STAT),
        meter("defense", fighter.defense, MOST_STAT),
    )


def _marks(fighter: Fighter) -> tuple[str, ...]:
    if fighter.out:
        return ("Out",)
    if fighter.side == "hero" or not fighter.scene_wounds:
        return ()
    if fighter.side == "minion":
        return ("Dies next Wound",)
    return ("Falls next Wound" if fighter.wounds + 1 == MOST_WOUNDS else "Flees next Wound",)


def _figure(fighter: Fighter, seat: Seat) -> Figure:
    meters = _meters(fighter, seat == NARRATOR)
    return Figure(fighter.id, capital(fighter.name), meters, _marks(fighter), fighter.out)


def _proposal(state: State, contest: Contest) -> Proposal:
    hero, foe = state.fighters[contest.hero], state.fighters[contest.foe]
    own, other = (hand.after(contest.ties) for hand in odds.hands(state, contest))
    chance, needed = odds.contest_odds(state, contest), odds.to_wound(state, contest)
    attacking = contest.stance == "attack"
    stat = sheet.STAT_OF[contest.stance]
    parts = f"{stat.title()} {hero.stat(stat)}"
    if trait := hero.trait(contest.trait):
        parts += f" + {trait.name} {trait.rank}"
    parts += f" + 1 for {contest.edge}" * bool(contest.edge)
    lethal = not attacking and hero.wounds + 1 == MOST_WOUNDS and chance.wound > 0
    warning = f"Another Wound puts {hero.name} out." if lethal else ""
    if attacking and own.dice < needed:
        warning = f"These dice cannot wound {foe.name}. Buy ranks first."
    if contest.ties:
        warning = f"A tie. Roll again, needing {own.target} or more. {warning}".strip()
    verb, _, particle = contest.aim.partition(" ")
    aim = f"Aim: {f'{verb} {foe.name} {particle}'.strip()}, so a Wound is a setback. " * bool(verb)
    return Proposal(
        character=hero.id,
        request=request_for(contest),
        helpers=(),
        dice=own.dice,
        difficulty=None,
        gathered=f"{parts} = {own}, against {foe.name} with {other}",
        odds=f"{percent(chance.win)} to win, {percent(chance.wound)} to wound"
        if attacking
        else f"{percent(1 - chance.win)} to hold, {percent(chance.wound)} risk of a Wound",
        stakes=f"{aim}A margin of {needed} wounds {(foe if attacking else hero).name}.",
        warning=warning,
        lethal=lethal,
    )


def _ranks(fighter: Fighter) -> str:
    held = (f"{t.name} {t.rank}{' (used)' * t.used}" for t in fighter.traits if t.rank)
    return ", ".join(held)


def _panels(state: State) -> tuple[Panel, ...]:
    if state.ending or not state.scene:
        return ()
    side = "heroes" if sheet.heroes_attack(state.round) else "foes"
    lines = [f"Round {state.round} of {sheet.MOST_ROUNDS}: the {side} attack."] * bool(state.round)
    if threat := state.threat:
        foe, hero = state.fighters[threat.foe], state.fighters[threat.hero]
        lines.append(f"{capital(foe.name)} attacks {hero.name} with {threat.trait or 'no trait'}.")
    if not state.villain.present:
        wounds = f"{state.villain.wounds} of {MOST_WOUNDS} Wounds"
        lines.append(f"{capital(state.villain.name)} is at large, with {wounds}.")
    lines += [f"{capital(f.name)}: {_ranks(f)}" for f in (*state.standing, *state.foes) if f.ranks]
    return (Panel("The fight", tuple(lines)),)


def _ending(state: State) -> Ending | None:
    def fate(fighter: Fighter) -> Fate:
        end = "Fell" if fighter.out else f"Standing, with {counted(fighter.wounds, 'Wound')}"
        ranks = listed([f"{t.name} {t.rank}" for t in fighter.traits if t.rank])
        return Fate(capital(fighter.name), not fighter.out, end, ranks and f"Mastered {ranks}.")

    if not state.ending:
        return None
    result = "is beaten at last" if state.ending == "victory" else "has won"
    fates = tuple(map(fate, (*state.heroes, state.villain)))
    return Ending(f"{capital(state.villain.name)} {result}", counted(state.scene, "scene"), fates)


def _summary(state: State) -> dict[str, Any]:
    def numbers(fighter: Fighter) -> dict[str, Any]:
        return {
            "offense": fighter.offense,
            "defense": fighter.defense,
            "wounds": fighter.wounds,
            "ranks": {trait.name: trait.rank for trait in fighter.traits},
        }

    return {
        "scene": state.scene,
        "round": state.round,
        "over": state.ending is not None,
        "ending": state.ending,
        "characters": {hero.id: numbers(hero) for hero in state.heroes},
        "foes": [{"name": foe.name, **numbers(foe)} for foe in state.foes],
        "villain": numbers(state.villain),
    }
