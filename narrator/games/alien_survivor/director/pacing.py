"""The schedule of deaths, and the Health there is to spend before each."""

from narrator.core.dice import stream
from narrator.games.alien_survivor.content_shapes import Pace
from narrator.games.alien_survivor.state import State

KEPT_HEALTH = 4  # what is above this is spent on foes
WORN_DOWN = 5  # everyone should be here or below before the first death
WIDEST_GAP = 5
PATIENCE = 4  # scenes that the first death may wait for everyone to be worn down
CATCHING_UP = 3  # scenes after a scheme in which the story is kept short


def draw_schedule(seed: int, pace: Pace, crew: int) -> tuple[int, ...]:
    """It varies with the seed, or regular players would learn it."""
    chance, deaths = stream(seed, "schedule"), crew - 1
    first, last = (
        span.least + int(chance.random() * (span.most - span.least + 1))
        for span in (pace.first_death, pace.last_death)
    )
    if deaths < 2:
        return (last,)
    first = max(first, last - (WIDEST_GAP - 1) * (deaths - 1))
    gap = (last - first) / (deaths - 1)
    between = [round(first + gap * n + chance.random() - 0.5) for n in range(1, deaths - 1)]
    return (first, *between, last)


def next_death(state: State) -> int:
    """The scene in which it is wanted."""
    schedule, deaths = state.terms.schedule, state.deaths
    wanted = schedule[min(len(schedule) - 1, max(0, len(schedule) + 1 - len(state.living)))]
    if behind_time(state) and wanted > state.pace.early:
        wanted -= 1
    if not deaths:
        return wanted
    if deaths[-1] >= state.pace.early:
        wanted = min(wanted, deaths[-1] + WIDEST_GAP - 1)
    return max(wanted, deaths[-1] + 1)


def best_health(state: State) -> int:
    return max(member.health for member in state.crew.values())


def death_due(state: State) -> bool:
    late = state.scene.number - next_death(state)
    if late < 0:
        return False
    return late >= PATIENCE or bool(state.deaths) or best_health(state) <= WORN_DOWN


def spare_health(state: State) -> int:
    return sum(m.health - KEPT_HEALTH for m in state.crew.values() if m.health > WORN_DOWN)


def pressure(state: State, scene: int) -> float:
    """The damage that each scene from this one on has to do."""
    return spare_health(state) / max(1, next_death(state) - scene)


def behind_time(state: State) -> bool:
    """Schemes are rolls that the schedule has no room for. No foe is raised to win them back."""
    return state.schemed_in is not None and state.scene.number - state.schemed_in <= CATCHING_UP
