"""What the player can sense from where they stand, and what they could do about it."""

from dataclasses import replace

from narrator.core.text import listed
from narrator.games.alien_survivor.prose import arrivals, situation
from narrator.games.alien_survivor.prose.picker import Pen
from narrator.games.alien_survivor.prose.templates import Cast, fill, mild, sentences, uncapital
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.words import mentions, spaced

MOST_IDEAS = 3
_WITHOUT_BLOWS = ("sneak", "run", "climb", "talk", "trick")
_SHORTEST_NOUN = 4
_NO_NOUNS = spaced(
    "about anything anyone around behind could does from have here inside into like many much "
    "over should some something still that their them then there these they this those under "
    "were what what's when where which will with would your"
).split()


def view(pen: Pen) -> str:
    state, obstacle = pen.state, pen.state.obstacle
    if obstacle:
        return f"{_place(pen)} {_foes_in_sight(pen)}".strip()
    # The set-piece shows the place as it was found, and that is over now.
    place = _place(pen) if state.scene.rest else situation.where(pen)
    sense = "" if state.scene.rest else sensed(pen, "sight")
    return " ".join(filter(None, [place, sense, situation.before_them(pen)]))


def _place(pen: Pen) -> str:
    return mild(arrivals.surroundings(pen))


def _foes_in_sight(pen: Pen) -> str:
    obstacle = pen.state.obstacle
    if not obstacle or not obstacle.standing:
        return ""
    facing = pen.person(obstacle.facing).called if obstacle.facing else "the crew"
    first, *rest = obstacle.standing
    more = "" if not rest else " It is not alone." if len(rest) == 1 else " There are more."
    if pen.prose.foe(first.kind).far or any(foe.kind != first.kind for foe in rest):
        return f"In front of {facing}: {listed(situation.standing_foes(pen.state))}."
    return f"In front of {facing} is {arrivals.glimpse(replace(pen, take=0), first.kind)}.{more}"


def sensed(pen: Pen, sense: str) -> str:
    if sense == "smell" and pen.piece and pen.piece.smells:
        return f"The place smells of {listed(pen.piece.smells)}."
    ground = pen.ground
    pool = {"sound": ground.sounds, "smell": ground.smells}.get(sense) or ground.senses
    return pen.tell(pen.state.scene.number + pen.count(ev.Said), Cast(), pool)


def pointed_at(pen: Pen, question: str) -> str:
    """What the scene has said of a thing that the question names."""
    if not (pen.state.obstacle or pen.state.scene.rest):
        return ""
    words = [word for word in spaced(question).split() if word not in _NO_NOUNS]
    nouns = [word.removesuffix("s") for word in words if len(word) >= _SHORTEST_NOUN]
    return next((each for each in sentences(_place(pen)) if mentions(each, nouns)), "")


def ideas(pen: Pen, gently: bool = False) -> list[str]:
    """Ways of going at what is here, as orders: "time the gusts". `gently` leaves out blows."""
    obstacle = pen.state.obstacle
    if not obstacle or obstacle.shakes_off or not pen.piece:
        return []
    foe = obstacle.threat or next((each.id for each in obstacle.standing), None)
    labels, cast = pen.piece.approaches, pen.cast(pen.state.player, foe=foe)
    order = [approach for approach in labels if not gently or approach in _WITHOUT_BLOWS]
    return [uncapital(fill(labels[approach], cast)) for approach in order[:MOST_IDEAS]]


def options(pen: Pen) -> str:
    """With an obstacle in the way."""
    state, obstacle = pen.state, pen.state.obstacle
    facing = state.waiting.character if state.waiting else state.player
    if state.player and not state.crew[state.player].alive:
        return "You can lend the living a little luck, or keep it."
    if facing and facing != state.player:
        return f"It falls to {state.name(facing)}. You could help, step in, or stay out of it."
    again = " You could also push through, at a price." if obstacle and obstacle.failures else ""
    return f"{_could(ideas(pen))}{again}"


def way_round(pen: Pen) -> str:
    """With an obstacle in the way."""
    state, obstacle = pen.state, pen.state.obstacle
    if not obstacle or obstacle.shakes_off:
        return options(pen)
    if obstacle.way_out:
        return "There is a way out, for the moment. It means leaving this unfinished."
    if state.content.kinds[obstacle.kind].optional:
        return "Nothing holds you here. You can leave it and walk on."
    if obstacle.failures and not state.aboard:
        return "You could back off and look for another way. It would be the long one."
    if not (foes := situation.standing_foes(state)):
        return f"No way shows itself but past {pen.cast(None).thing}. {_could(ideas(pen))}"
    return f"Only past {listed(foes)}, though not always by force. {_could(ideas(pen, True))}"


def _could(ways: list[str]) -> str:
    if not ways:
        return "Force, speed or cunning might do it. Say what you try."
    first, *rest = ways
    return " ".join([f"You could {first}.", *(f"Or {way}." for way in rest)])
