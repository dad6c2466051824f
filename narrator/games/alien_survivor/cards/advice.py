"""Private advice for a human narrator: pacing, the spotlight and unused bullet points."""

from collections.abc import Iterator

from narrator.core.text import counted, listed
from narrator.english.threads import open_threads
from narrator.games.alien_survivor.director.pacing import WORN_DOWN, next_death
from narrator.games.alien_survivor.state import State

LOW_POOL = 2
OVERLOOKED = 3  # scenes without a roll
TRUTH_EVERY = 4  # scenes


def advice(state: State) -> list[str]:
    if state.over:
        return ["Give the survivor one scene of escape, then ask who backed whom, and why."]
    topics = (_now, _pacing, _threads, _spotlight, _rest, _bullets)
    return [line for topic in topics for line in topic(state)]


def _now(state: State) -> Iterator[str]:
    if state.dying:
        yield f"{state.name(state.dying.id)} is dying. Give it a scene: ask for a death card."
    if state.obstacle and state.obstacle.price_due and state.obstacle.last:
        yield f"{state.name(state.obstacle.last[0])} pushed through and is owed a condition."
    if owed := [state.name(member.id) for member in state.living if member.advances]:
        yield f"An advance is waiting to be spent: {listed(owed)}."


def _pacing(state: State) -> Iterator[str]:
    scene, deaths = state.scene.number, state.deaths
    if not state.living:
        return
    weakest = min(state.living, key=lambda member: member.health)
    strongest = max(state.living, key=lambda member: member.health)
    due = next_death(state)
    weak = f"{state.name(weakest.id)} ({weakest.health} Health)"
    strong = f"{state.name(strongest.id)} ({strongest.health} Health)"
    if strongest.health <= WORN_DOWN and (not deaths or scene >= due):
        yield f"All are worn down, so deaths can come. Threaten {weak}, and offer no way out."
    elif scene >= due:
        yield f"The game is running long. Bring fiercer foes, at 4 and 5, starting with {strong}."
    elif weakest.health <= WORN_DOWN < strongest.health:
        yield f"It is early for {weak} to die. Threaten {strong}, and keep a way out open."
    elif deaths:
        yield f"Let the last death settle. The next fits at about scene {due}."
    else:
        spare = sum(max(0, member.health - WORN_DOWN) for member in state.living)
        yield (
            f"Aim for a first death at about scene {due}: {spare} Health to wear away in "
            f"{counted(due - scene, 'scene')}. A foe at 4 takes about 2, and one at 5 about 3."
        )


def _spotlight(state: State) -> Iterator[str]:
    waiting = [m for m in state.living if state.scene.number - m.rolled_in >= OVERLOOKED]
    for member in sorted(waiting, key=lambda each: each.rolled_in)[:2]:
        sheet = state.content.characters[member.id]
        since = f"since scene {member.rolled_in}" if member.rolls else "yet"
        traits = listed(list(sheet.traits)[:2], "or")
        yield f"{sheet.name} has not rolled {since}. Set something that calls for {traits}."


def _rest(state: State) -> Iterator[str]:
    low = [state.name(member.id) for member in state.living if member.pool <= LOW_POOL]
    since = state.scene.number - state.rested_in
    if low and not state.aboard and since >= state.pace.rest_every.least:
        yield f"Pools are low ({listed(low)}), and a rest area is due."


def _bullets(state: State) -> Iterator[str]:
    for member in sorted(state.living, key=lambda each: len(each.bullets_used))[:2]:
        sheet = state.content.characters[member.id]
        unused = [
            f"“{b.text}”" for n, b in enumerate(sheet.bullets) if n not in member.bullets_used
        ]
        if unused:
            yield f"{sheet.name} has not yet used {listed(unused, 'or')}."


def _threads(state: State) -> Iterator[str]:
    yield from open_threads(state.fiction, state.scene.number, state.names)
    untold = len(state.content.truth) - len(state.truths)
    if untold and state.scene.number - state.truth_in >= TRUTH_EVERY:
        yield f"The truth has {counted(untold, 'piece')} to go. Ask for a truth card."
