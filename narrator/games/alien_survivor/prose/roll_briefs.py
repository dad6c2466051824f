"""What a roll came to, in plain sentences for a model."""

from collections.abc import Sequence

from narrator.core.moves import Event
from narrator.core.phrasing import capital
from narrator.games.alien_survivor.content_shapes import SCOUT
from narrator.games.alien_survivor.prose.picker import Picker
from narrator.games.alien_survivor.prose.templates import fill
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules import ideas

Doubts = tuple[tuple[str, bool], ...]

# By aim: the foe is beaten; it is worn down; and a question that only a full success answers yes.
_AIMS = {
    ideas.KILL: (
        "{Foe} is killed.",
        "{Foe} is hurt but still fighting.",
        "Is {foe} killed or put out of the fight?",
    ),
    ideas.DRIVE_OFF: (
        "{Foe} flees for good.",
        "{Foe} flinches but stays and fights.",
        "Does {foe} run away for good?",
    ),
    ideas.TALK_DOWN: (
        "{Foe} is won over and stops fighting.",
        "{Foe} wavers but does not give in.",
        "Does {foe} give in and stop fighting?",
    ),
    ideas.SURRENDER: (
        "{Foe} accepts, stops fighting and spares the others.",
        "{Foe} is tempted but does not accept yet.",
        "Does {foe} accept the offer?",
    ),
    ideas.CAPTURE: (
        "{Foe} is overpowered, and taken alive.",
        "{Foe} is shaken but breaks free.",
        "Is {foe} caught and held?",
    ),
    ideas.SLIP_PAST: (
        "{Who} get[s] clean away from {foe}.",
        "{Who} gain[s] some ground, but {foe} still blocks the way.",
        "Is there a clean escape from {foe}?",
    ),
    ideas.TAKE: (
        "{Who} get[s] hold of {words}, and {foe} is out of the fight.",
        "{Who} nearly get[s] {words}, but not yet. {Foe} is still fighting.",
        "Does the attempt end with {words} taken and kept?",
    ),
    ideas.HOLD_OFF: (
        "{Foe} gives up, and the others get clear.",
        "{Foe} is slowed but keeps coming.",
        "Does {foe} give up the fight?",
    ),
}
_AIMS[""] = ("{Foe} is out of the fight.", *_AIMS[ideas.KILL][1:])
_WOUNDS = ("grazed", "wounded", "badly wounded")
# Left to choose, a small model shoots people in the head.
_PLACES = ("arm", "shoulder", "leg", "side", "hand", "hip")


def result(picker: Picker, roll: ev.Rolled, effects: Sequence[Event]) -> tuple[list[str], Doubts]:
    """The sentences, and the questions that catch a false telling. `picker` is before the roll."""
    aim, goal = (roll.idea.aim, roll.idea.goal) if roll.idea else ("", "")
    other = goal if aim == ideas.PRESS else roll.foe if roll.test == "duel" else None
    foe = roll.foe if roll.test == "battle" else roll.foe_kind
    cast = picker.cast(roll.character, other, foe, words=goal or "it")
    told, doubt = _battle(roll, aim) if roll.test == "battle" else _other(picker, roll, aim)
    hurts = [_wound(picker, effect, foe) for effect in effects if isinstance(effect, ev.Hurt)]
    unhurt = fill("{Who} [is|are] not hurt.", cast) if roll.test != "duel" else ""
    helpers = [picker.state.name(seat) for seat in roll.helpers if picker.state.crew[seat].alive]
    helped = [f"{' and '.join(helpers)} help{'s' * (len(helpers) == 1)}."] * bool(helpers)
    edge = [f"{capital(roll.idea.edge)} plays a part."] if roll.idea and roll.idea.edge else []
    sentences = [*edge, *helped, fill(told, cast), *(hurts or [unhurt])]
    doubts = [(fill(doubt, cast), False)] * bool(doubt and not roll.passed)
    doubts += [(fill("[Is|Are] {who} hit or hurt?", cast), True)] * bool(roll.damage)
    return list(filter(None, sentences)), tuple(doubts)


def _battle(roll: ev.Rolled, aim: str) -> tuple[str, str]:
    beaten, worn, doubt = _AIMS[aim]
    if roll.passed:
        return f"It works. {beaten}", ""
    return f"It only half works. {worn}" if roll.hits else "It fails. {Foe} is not stopped.", doubt


def _other(picker: Picker, roll: ev.Rolled, aim: str) -> tuple[str, str]:
    obstacle = picker.state.obstacle
    if aim == ideas.PREPARE:
        ready = "It works: {words} is ready, for use later. Nothing comes of it yet."
        return ready if roll.passed else "It goes wrong, and is no use.", "Does the plan work?"
    if aim == ideas.PRESS:
        breaks = "{Other} breaks, and is about to answer."
        return breaks if roll.passed else "{Other} admits nothing.", "Does {other} confess?"
    if roll.test == "duel":
        return "{Who} go[es] for {other}.", ""
    if roll.test == "drive":
        return (
            "The vehicle goes." if roll.passed else "The vehicle will not go.",
            "Do they drive off?",
        )
    if obstacle and obstacle.kind == SCOUT:
        seen = "{Who} get[s] a good look at the way ahead."
        return seen if roll.passed else "{Who} see[s] nothing of use.", ""
    if roll.test == "dash":
        return "The whole crew gets through.", ""
    if obstacle and obstacle.shakes_off:
        return "It works." if roll.passed else "It fails.", "Does the attempt work?"
    if roll.passed:
        taken = " {Who} get[s] hold of {words}." * (aim == ideas.TAKE)
        return "It works. The crew gets past {thing}." + taken, ""
    if obstacle and obstacle.failures:  # a second failure pushes through
        return "It goes badly, but the crew gets past {thing} all the same.", ""
    return "It fails. The crew is still held up by {thing}.", "Do they get past {thing}?"


def _wound(picker: Picker, hurt: ev.Hurt, foe: str | None) -> str:
    state = picker.state
    place = _PLACES[(state.scene.number + hurt.health) % len(_PLACES)]
    how = f"{_WOUNDS[min(hurt.damage, 3) - 1]} in the {place}, but still standing"
    how = how if hurt.health else "mortally wounded"
    wounded = fill("{who} [is|are] hit and {words}", picker.cast(hurt.character, words=how))
    if hurt.cause != "battle" or not foe:
        return f"{capital(wounded)}."
    means = state.content.foes[state.foe(foe).kind].counterattack.partition(" and ")[0]
    return f"Then {state.the_foe(foe)} attacks{f', using {means}' * bool(means)}: {wounded}."
