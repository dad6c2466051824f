"""Where the next scene may be, and who waits there. It never touches the dice."""

from narrator.core.dice import stream
from narrator.games.recurring_villain.content import Content
from narrator.games.recurring_villain.rules import sheet
from narrator.games.recurring_villain.state import MOST_WOUNDS, VILLAIN, State

LEADS = 2
SCENE_WITHOUT_VILLAIN = 4


def could_be_last(state: State) -> bool:
    return state.villain.wounds + sheet.SCENE_WOUNDS >= MOST_WOUNDS


def leads(content: Content, state: State) -> list[str]:
    """The least visited places. The lair is kept for a scene that could end the game."""
    places = content.places_of(state.setup)
    last = could_be_last(state) and not (state.place and places[state.place].lair)
    fitting = [key for key, place in places.items() if place.lair == last] or list(places)
    fewest = min(state.visited.count(key) for key in fitting)
    fresh = [key for key in fitting if state.visited.count(key) == fewest]
    stream(state.seed, "leads", state.scene).shuffle(fresh)
    return fresh[:LEADS]


def cast(
    state: State, place: str, villain: bool | None = None, minions: int | None = None
) -> tuple[str, ...]:
    able = [minion.id for minion in state.minions if sheet.may_return(minion)]
    stream(state.seed, "cast", state.scene, place).shuffle(able)
    scene = state.scene + 1
    if villain is None:
        villain = scene != SCENE_WITHOUT_VILLAIN or not able or minions == 0
    if minions is None:
        # The villain brings an extra minion every other meeting, and sends one when absent.
        minions = len(state.standing) - 1 + (scene % 2 == 0 or not villain)
    return (VILLAIN,) * villain + tuple(able[:minions])
