"""A finished game at a glance. Nothing is hidden any more."""

from narrator.core.text import counted, listed
from narrator.core.view import Ending, Fate, Panel
from narrator.games.alien_survivor.rules.secrets import secret_of
from narrator.games.alien_survivor.state import Member, State


def ending(state: State) -> Ending | None:
    if not state.over:
        return None
    left = listed([state.name(member.id) for member in state.living])
    last_first = sorted(state.crew.values(), key=lambda m: (not m.alive, -(m.died_in or 0)))
    truths = [
        stage.text
        for name, stage in state.content.truth.items()
        if stage.facts or name in state.truths
    ]
    rolls = sum(member.rolls for member in state.crew.values())
    return Ending(
        headline=f"{left} got out alive" if left else "Nobody got out",
        tally=f"{counted(state.scene.number, 'scene')}, {counted(rolls, 'roll')}",
        fates=tuple(_fate(state, member) for member in last_first),
        panels=(Panel("The truth", tuple(truths)),) if truths else (),
    )


def _fate(state: State, member: Member) -> Fate:
    given = sorted(member.backed.items(), key=lambda item: -item[1])
    backed = [
        state.name(seat) + {1: " once", 2: " twice"}.get(times, f" {times} times")
        for seat, times in given
        if times
    ]
    secret = secret_of(state, member.id)
    return Fate(
        name=state.name(member.id),
        lived=member.alive,
        end="Survived" if member.alive else f"Died in scene {member.died_in or state.scene.number}",
        deeds=f"Backed {listed(backed) or 'nobody'}.",
        secret=state.content.told(member.id) if secret else "",
    )
