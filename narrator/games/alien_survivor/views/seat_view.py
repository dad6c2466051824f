"""The game's `Views`. A view is built from what a seat may know, never by hiding the rest."""

from typing import Any

from narrator.core.fiction import known_to
from narrator.core.forms import Form
from narrator.core.phrasing import capital
from narrator.core.seats import NARRATOR, TABLE, Seat
from narrator.core.view import (
    Awaiting,
    Choice,
    Figure,
    Guide,
    Meter,
    Panel,
    Sheet,
    Tag,
    Trait,
    View,
)
from narrator.core.vocabulary import Vocabulary
from narrator.games.alien_survivor.rules.approaches import foe_at_hand
from narrator.games.alien_survivor.rules.commands import Overrule
from narrator.games.alien_survivor.rules.roll_setup import HARDEST, difficulty_of
from narrator.games.alien_survivor.rules.secrets import secret_of
from narrator.games.alien_survivor.rules.sheets import traits_of
from narrator.games.alien_survivor.state import FULL_POOL, Member, State
from narrator.games.alien_survivor.views.forms import forms
from narrator.games.alien_survivor.views.lessons import guide, lessons
from narrator.games.alien_survivor.views.maps import map_of
from narrator.games.alien_survivor.views.outcome import ending
from narrator.games.alien_survivor.views.proposals import proposal
from narrator.games.alien_survivor.views.solo_choices import solo_choices
from narrator.games.alien_survivor.views.table_choices import narrator_choices, player_choices
from narrator.games.alien_survivor.views.vocabulary import vocabulary


class AlienViews:
    def view(self, state: State, seat: Seat) -> View:
        choices, zone, waiting = _choices(state, seat), state.terms.zone, state.waiting
        awaiting = _awaiting(state)
        return View(
            seat=seat,
            scene=state.scene.number,
            place=_place(state),
            awaiting=awaiting,
            characters=tuple(_figure(state, member, seat) for member in state.crew.values()),
            foes=_foes(state, seat),
            choices=tuple(choices),
            proposal=proposal(state, waiting) if waiting and awaiting == "confirm" else None,
            awaited=_awaited(state),
            sheet=_sheet(state, state.crew[seat]) if seat in state.crew else None,
            map=map_of(state, zone, choices, whole=seat == NARRATOR) if zone else None,
            panels=_panels(state),
            fiction=known_to(state.fiction, seat, state.scene.number),
            lessons=lessons(state, seat),
            ending=ending(state),
            summary=_summary(state),
        )

    def guide(self, state: State, seat: Seat) -> Guide:
        return guide(state, seat)

    def forms(self, state: State) -> list[Form]:
        return list(forms(state))

    def vocabulary(self, state: State) -> Vocabulary:
        return vocabulary(state)


def _choices(state: State, seat: Seat) -> list[Choice]:
    if state.over or not state.scene.number:
        return []
    if state.solo:
        return solo_choices(state) if seat == state.player else []
    if seat == NARRATOR:
        return narrator_choices(state)
    return player_choices(state, state.crew[seat]) if seat in state.crew else []


def _awaiting(state: State) -> Awaiting:
    if state.over:
        return "nothing"
    player = state.crew.get(state.player or "")
    if state.dying or (player and (not player.alive or state.reserve_offered)):
        return "choice"
    if state.waiting:
        return "confirm" if state.player in (None, state.waiting.character) else "choice"
    if state.duel or (state.obstacle and not state.obstacle.price_due):
        return "choice" if player and player.advances else "action"
    return "choice"


def _awaited(state: State) -> Seat | None:
    if state.player:
        return state.player
    if state.dying:
        return state.dying.id
    if state.waiting:
        return state.waiting.character
    if state.duel:
        return state.duel.up
    return state.obstacle.facing if state.obstacle else None


def _place(state: State) -> str:
    if state.place:
        return state.place
    names = state.content.map
    if state.aboard:
        return capital(names.inside)
    return names.grounds[state.scene.ground].name if state.terms.zone else names.area


def _setter(seat: Seat, what: Any, **whose: Any) -> Overrule | None:
    return Overrule(what=what, value=0, **whose) if seat == NARRATOR else None


def _meters(state: State, member: Member, seat: Seat) -> tuple[Meter, ...]:
    most = state.content.characters[member.id].health
    return (
        Meter("Health", member.health, most, _setter(seat, "health", character=member.id)),
        Meter("Pool", member.pool, FULL_POOL, _setter(seat, "pool", character=member.id)),
    )


def _marks(state: State, member: Member) -> tuple[str, ...]:
    if not member.alive:
        return ("Dying" if member.dying else "Dead",)
    marks = [
        state.content.conditions[held.id].name + (f": {held.note}" if held.note else "")
        for held in member.conditions
    ]
    if state.obstacle and state.obstacle.threat and state.obstacle.facing == member.id:
        marks.append("Threatened")
    if member.head:
        marks.append(f"Carries {state.name(member.head[0])}'s head")
    if member.advances:
        marks.append("Advance to spend")
    return tuple(marks)


def _figure(state: State, member: Member, seat: Seat) -> Figure:
    meters, marks = _meters(state, member, seat), _marks(state, member)
    return Figure(member.id, state.name(member.id), meters, marks, out=not member.alive)


def _foes(state: State, seat: Seat) -> tuple[Figure, ...]:
    if not (obstacle := state.obstacle):
        return ()
    if obstacle.foes and state.route(obstacle).test != "hurdle":
        return tuple(
            Figure(
                foe.id,
                capital(state.foe_name(foe.id)),
                _difficulty(foe.difficulty, seat, foe.id),
            )
            for foe in obstacle.standing
        )
    name = state.content.kinds[obstacle.kind].name
    if obstacle.piece:
        name = obstacle.piece.name or name
    difficulty = difficulty_of(state, obstacle, obstacle.routes[0], foe_at_hand(obstacle))
    meters = _difficulty(difficulty, seat) if difficulty else ()
    return (Figure(obstacle.kind, capital(name), meters),)


def _difficulty(value: int, seat: Seat, foe: str | None = None) -> tuple[Meter]:
    return (Meter("Difficulty", value, HARDEST, _setter(seat, "difficulty", foe=foe)),)


def _sheet(state: State, member: Member) -> Sheet:
    character, secret = state.content.characters[member.id], secret_of(state, member.id)
    traits = tuple(
        Trait(
            name,
            tuple(Tag(tag, barred) for tag, barred in tags.items()),
            note="" if name in character.traits else "from the head you carry",
        )
        for name, tags in traits_of(state, member).items()
    )
    bullets = tuple(
        bullet.text + (" (used)" if place in member.bullets_used else "")
        for place, bullet in enumerate(character.bullets)
    )
    return Sheet(
        id=member.id,
        name=character.name,
        role=character.role,
        meters=_meters(state, member, member.id),
        traits=traits,
        bullets=bullets,
        marks=_marks(state, member),
        pool=member.pool,
        secret=secret.text if secret else "",
    )


def _panels(state: State) -> tuple[Panel, ...]:
    content = state.content
    told = [content.secrets[member.id] for member in state.crew.values() if member.revealed]
    panels = {
        "Following": [capital(state.noun(state.pursuer))] if state.pursuer else [],
        "Secrets told": [secret.told or secret.text for secret in told],
        "The truth so far": [content.truth[stage].text for stage in state.truths],
    }
    return tuple(Panel(title, tuple(lines)) for title, lines in panels.items() if lines)


def _summary(state: State) -> dict[str, Any]:
    left = state.living
    return {
        "scene": state.scene.number,
        "over": state.over,
        "survivor": left[0].id if state.over and left else None,
        "foes": [
            {"name": foe.name, "difficulty": next((meter.value for meter in foe.meters), None)}
            for foe in _foes(state, TABLE)
        ],
        "characters": {
            member.id: {
                "health": member.health,
                "pool": member.pool,
                "conditions": [held.id for held in member.conditions] if member.alive else ["dead"],
            }
            for member in state.crew.values()
        },
    }
