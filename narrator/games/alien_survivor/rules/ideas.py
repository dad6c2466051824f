"""A player's idea as a roll: its aim, its edge, and what lasts after it."""

from narrator.core.fiction import MOST_EDGES, Entry, Record, find, of_kind
from narrator.core.mistakes import nearest
from narrator.core.moves import Idea, Propose
from narrator.core.seats import NARRATOR, Seat
from narrator.core.text import listed, plain
from narrator.games.alien_survivor.content_shapes import Range, Test
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.fiction import written
from narrator.games.alien_survivor.rules.refusals import Events, Refused, living, nothing_in_the_way
from narrator.games.alien_survivor.rules.secrets import keeps_a_secret, made_public
from narrator.games.alien_survivor.state import CORNERED, HUNTED, Foe, State, Waiting

KILL, DRIVE_OFF, TALK_DOWN, SURRENDER = "kill", "drive off", "talk down", "surrender"
CAPTURE, SLIP_PAST, TAKE, HOLD_OFF = "capture", "slip past", "take", "hold off"
AIMS = (KILL, DRIVE_OFF, TALK_DOWN, SURRENDER, CAPTURE, SLIP_PAST, TAKE, HOLD_OFF)
PARLEYS = (TALK_DOWN, SURRENDER)
# Rolls with nothing in the way. Each, like the use of something in the scene, comes once a scene.
PREPARE, PRESS, IMPROVISE = "prepare", "press", "improvise"
HURDLE = "hurdle"  # what an edge may bear on, beside a side of foes
TALKERS = "militia"
SCHEME_DIFFICULTY = Range(least=2, most=5)
PRESS_DIFFICULTY = 4
_STANDINGS = {
    TALK_DOWN: "was talked down by {}",
    SURRENDER: "took {}'s surrender",
    CAPTURE: "was taken prisoner by {}",
}


def carried_over(state: State, seat: Seat, command: Propose) -> Idea | None:
    """A change of dice keeps the idea. Other words are another idea."""
    waiting = state.waiting
    if command.idea or not waiting or waiting.character != seat:
        return command.idea
    return waiting.request.idea if command.action in ("", waiting.request.action) else None


def talks(state: State, foe: Foe | None) -> bool:
    return foe is not None and state.content.foes[foe.kind].side == TALKERS


def fitted(state: State, seat: Seat, idea: Idea, test: Test, foe: Foe | None) -> Idea:
    """The idea as it can stand against this foe or hurdle. Raises Refused."""
    if idea.aim not in ("", *AIMS):
        raise Refused(f"There is no aim called {idea.aim}.", nearest(idea.aim, AIMS))
    aim = idea.aim
    if aim in PARLEYS and not talks(state, foe):
        aim = DRIVE_OFF if aim == TALK_DOWN else HOLD_OFF
    if test != "battle" and aim != TAKE and not (aim in PARLEYS and test == "hurdle"):
        aim = ""
    if idea.edge:
        _check_edge(state, seat, idea.edge, test, foe)
    return Idea(aim=aim, goal=plain(idea.goal), edge=plain(idea.edge))


def fitting_edges(state: State, test: Test, foe: Foe | None) -> list[Entry]:
    if test in ("drive", "duel"):
        return []
    against = state.content.foes[foe.kind].side if foe else HURDLE
    terms = {HURDLE, *(kind.side for kind in state.content.foes.values())}
    # A narrator's own words for what it bears on are theirs to judge.
    return [
        edge
        for edge in of_kind(state.fiction, "edge")
        if not edge.audience and (edge.bears == against or edge.bears not in terms)
    ]


def _check_edge(state: State, seat: Seat, name: str, test: Test, foe: Foe | None) -> None:
    held = find(state.fiction, name, "edge")
    if test == "drive":
        raise Refused("This roll has no difficulty for an edge to lower.")
    if held and not held.audience:
        if held not in fitting_edges(state, test, foe):
            raise Refused(f"That edge bears on something else ({held.bears}).")
    elif not state.solo:
        raise Refused(f'The crew holds no edge called "{plain(name)}".')
    elif IMPROVISE in state.scene.ideas:
        raise Refused("Something in this scene has given its edge already.")


def eased(difficulty: int | None, idea: Idea | None) -> int | None:
    return max(1, difficulty - 1) if difficulty and idea and idea.edge else difficulty


def edge_used(state: State, waiting: Waiting) -> Events:
    idea = waiting.request.idea
    if not (idea and idea.edge and waiting.difficulty):
        return []
    held = find(state.fiction, idea.edge, "edge")
    name = held.name if held else idea.edge
    return [ev.EdgeUsed(name=name, held=held is not None, difficulty=waiting.difficulty)]


def may_prepare(state: State) -> bool:
    return PREPARE not in state.scene.ideas and len(of_kind(state.fiction, "edge")) < MOST_EDGES


def risks(state: State) -> list[str]:
    """The conditions that a failed scheme may bring. Cornered would only mean another roll."""
    others = [name for name in state.content.conditions if name != CORNERED]
    return sorted(others, key=lambda name: name != HUNTED)


def side_roll(state: State, seat: Seat, idea: Idea) -> Idea:
    """A scheme or an interrogation, with its difficulty settled. Raises Refused."""
    nothing_in_the_way(state)
    if idea.aim == PRESS:
        return _pressing(state, seat, idea)
    if PREPARE in state.scene.ideas:
        raise Refused("There is time for only one such plan in a scene.", "Try it in the next.")
    if not may_prepare(state):
        held = listed([edge.name for edge in of_kind(state.fiction, "edge")], "or")
        raise Refused(f"The crew holds {MOST_EDGES} edges already.", f"Use {held} first.")
    if not plain(idea.goal):
        raise Refused("Say what is being prepared.")
    return Idea(
        aim=PREPARE,
        goal=plain(idea.goal),
        difficulty=SCHEME_DIFFICULTY.nearest(idea.difficulty or 3),
        risk=idea.risk if idea.risk in risks(state) else risks(state)[0],
        bears=idea.bears,
    )


def may_press(state: State) -> bool:
    return state.terms.secrets and PRESS not in state.scene.ideas


def _pressing(state: State, seat: Seat, idea: Idea) -> Idea:
    """It is allowed whether or not they have a secret, or the refusal would tell."""
    other = living(state, idea.goal)
    if not state.terms.secrets:
        raise Refused("This game is played without secrets.")
    if other.id == seat or other.revealed:
        raise Refused(f"{state.name(other.id)} has nothing left to tell.")
    if not may_press(state):
        raise Refused("Nobody will stand more questions in this scene.", "Try it in the next.")
    told = (state.content.secrets[m.id] for m in state.crew.values() if m.revealed)
    pointed = any(other.id in secret.implicates for secret in told) or any(
        entry.kind == "fact" and not entry.sort and entry.holder == other.id
        for entry in state.fiction
    )
    return Idea(aim=PRESS, goal=other.id, difficulty=PRESS_DIFFICULTY - pointed)


def lasting(state: State, rolled: ev.Rolled, foe: Foe | None) -> Events:
    """What the idea leaves behind. `state` is the one before the roll."""
    idea, seat = rolled.idea, rolled.character
    if idea is None:
        return []
    if not rolled.passed:
        return [_price(state, seat, idea)] if idea.aim == PREPARE else []
    if idea.aim == PRESS:
        hides = keeps_a_secret(state, state.crew[idea.goal])
        return made_public(state, idea.goal, "pressed") if hides else []
    return [
        event for kept in _won(state, seat, idea, foe) for event in written(state, NARRATOR, kept)
    ]


def _price(state: State, seat: Seat, idea: Idea) -> ev.ConditionGained:
    again = state.crew[seat].condition(idea.risk) is not None
    note = f"after trying for {idea.goal}"[:80]
    return ev.ConditionGained(character=seat, condition=idea.risk, note=note, again=again)


def _won(state: State, seat: Seat, idea: Idea, foe: Foe | None) -> list[Record]:
    name, won = state.name(seat), []
    whom = state.the_foe(foe.id) if foe else ""
    if idea.aim == PREPARE:
        won.append(Record(kind="edge", name=idea.goal, bears=idea.bears))
    if idea.aim == TAKE and idea.goal:
        won.append(Record(kind="thing", name=idea.goal, holder=seat))
    if idea.aim in _STANDINGS and foe and talks(state, foe):
        how = _STANDINGS[idea.aim].format(name)
        person = foe.name or idea.goal or whom
        note = foe.note or (whom if person not in whom else "")
        won.append(Record(kind="person", name=person, note=note, standing=how))
    if idea.aim in (SURRENDER, HOLD_OFF) and foe:
        deed = "surrendered to" if idea.aim == SURRENDER else "held off"
        sentence = f"{name} {deed} {whom} for the others' sake."
        won.append(Record(kind="fact", name=sentence, holder=seat))
    return won
