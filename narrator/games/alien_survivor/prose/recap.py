"""The story so far, for someone coming back."""

from collections.abc import Iterator

from narrator.core.seats import Seat
from narrator.core.story import Line
from narrator.games.alien_survivor.prose import arrivals, scene_answers, senses
from narrator.games.alien_survivor.prose.picker import Picker, paragraph
from narrator.games.alien_survivor.prose.questions import question


def recap(picker: Picker, seat: Seat) -> Iterator[Line]:
    state = picker.state
    if state.over:
        survivor = next((state.name(member.id) for member in state.living), "Nobody")
        yield Line("rule", f"This game is over. {survivor} survived.")
        return
    yield arrivals.heading(picker)
    you = f"You are {state.name(seat)}." if seat in state.crew else ""
    fallen = [
        f"{state.name(member.id)} died in scene {member.died_in}."
        for member in state.crew.values()
        if member.died_in is not None
    ]
    told = [state.content.told(m.id) for m in state.crew.values() if m.revealed]
    yield from paragraph(you, scene_answers.the_way(picker), *fallen)
    yield from paragraph(scene_answers.known(picker), *told)
    if kept := scene_answers.memories(picker, seat):
        yield Line("rule", kept)
    yield Line(
        "rule", " ".join(scene_answers.health(picker, member) for member in state.living), spoken=""
    )
    if state.solo:
        yield from paragraph(senses.view(picker))
        yield Line("question", question(picker))
