"""The solo player's numbered choices. The first always makes progress."""

from narrator.core.view import Choice
from narrator.games.alien_survivor.rules import commands as do
from narrator.games.alien_survivor.rules.advancement import may_advance, unused_bullets
from narrator.games.alien_survivor.rules.ideas import may_press
from narrator.games.alien_survivor.rules.refresh import companions, may_refresh
from narrator.games.alien_survivor.rules.travel import cornered
from narrator.games.alien_survivor.state import Member, State
from narrator.games.alien_survivor.views import roll_choices
from narrator.games.alien_survivor.views.sheet_choices import last_choices, revealing, unlocking
from narrator.games.alien_survivor.views.travel_choices import (
    choice,
    scouting,
    shaking_off,
    ways_on,
)


def solo_choices(state: State) -> list[Choice]:
    assert state.player
    me = state.crew[state.player]
    if state.dying:
        return last_choices(state, me) if state.dying is me else []
    if state.fate == "undecided":
        return _fates(state, me)
    if state.reserve and state.reserve_offered:
        name = state.name(state.reserve)
        return [
            choice(f"Take {name} along", me.id, do.AnswerReserve(), "already wounded", "yes"),
            choice(f"Go on without {name}", me.id, do.AnswerReserve(join=False), "", "no"),
        ]
    if me.advances:
        return unlocking(state, me)
    found = _in_the_scene(state, me)
    return [*found, _watching(me)] if state.fate == "ghost" else found


def _in_the_scene(state: State, me: Member) -> list[Choice]:
    if waiting := state.waiting:
        offer = roll_choices.my_roll if waiting.character == me.id else roll_choices.their_roll
        return offer(state, me, waiting)
    if not me.alive:
        return [] if state.obstacle else ways_on(state, me.id)
    if state.duel:
        return roll_choices.in_a_duel(state, me)
    if state.obstacle:
        return roll_choices.at_the_obstacle(state, me, state.obstacle)
    if cornered(state):
        return shaking_off(state, me.id)
    if may_refresh(state):
        return [*_sitting_down(state, me), *ways_on(state, me.id)[:1]]
    return [
        *_talking(state, me),
        *ways_on(state, me.id),
        *scouting(state, me.id),
        *shaking_off(state, me.id),
        *(revealing(state, me) if state.scene.partner else []),
        *_attacking(state, me),
    ]


def _watching(me: Member) -> Choice:
    return choice("Watch the end", me.id, do.ChooseFate(fate="watching"), "", "watch the end")


def _fates(state: State, me: Member) -> list[Choice]:
    hint = "your seven dice go to whoever you want to live"
    ghost = choice("Stay as a ghost", me.id, do.ChooseFate(fate="ghost"), hint, "ghost", "haunt")
    others = {member.id: f"{member.health} Health" for member in state.living}
    if state.reserve and state.reserve_offered:
        others = {state.reserve: "a newcomer, already wounded", **others}
    taking = [
        choice(
            f"Play on as {state.name(seat)}",
            me.id,
            do.ChooseFate(fate="playing", character=seat),
            hint,
            state.name(seat),
        )
        for seat, hint in others.items()
    ]
    return [ghost, *taking, _watching(me)]


def _sitting_down(state: State, me: Member) -> list[Choice]:
    others, hint = companions(state, me.id), "every pool goes back to 7"
    found = [
        choice(
            f"Sit down with {state.name(other.id)}",
            me.id,
            do.Refresh(partner=other.id),
            hint if other is others[0] else "",
            state.name(other.id),
            *(("rest", "refresh") if other is others[0] else ()),
        )
        for other in others
    ]
    partner = others[state.scene.number % len(others)].id
    label = f"Remember a better day with {state.name(partner)}"
    flashback = do.Refresh(partner=partner, flashback=True)
    return [*found, choice(label, me.id, flashback, "a flashback", "flashback")]


def _talking(state: State, me: Member) -> list[Choice]:
    partner = state.crew.get(state.scene.partner or "")
    if not partner or not partner.alive:
        return []
    name, bullets, found = state.name(partner.id), state.content.characters[me.id].bullets, []
    for place in unused_bullets(state, me) if may_advance(state, me) else ():
        bullet = bullets[place]
        label = f"Tell {name} about {bullet.topic}" if bullet.topic else f"Talk: {bullet.text}"
        found.append(choice(label, me.id, do.Confide(bullet=place), "earns you an advance"))
    if may_advance(state, partner):
        found.append(choice(f"Get {name} talking", me.id, do.Confide(), f"earns {name} an advance"))
    if may_press(state) and not partner.revealed:
        label = f"Press {name} for the truth"
        pressing = do.Press(character=partner.id, approach="talk", action=label)
        found.append(choice(label, me.id, pressing, "a hard roll, to bring out any secret"))
    return found


def _attacking(state: State, me: Member) -> list[Choice]:
    targets = [other.id for other in state.living if state.terms.pvp and other.id != me.id]
    return [
        choice(f"Turn on {state.name(seat)}", me.id, do.Attack(target=seat), "each hit is 1 damage")
        for seat in targets
    ]
