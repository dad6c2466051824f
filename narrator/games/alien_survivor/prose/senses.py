"""What the player can sense from where they stand, and what they could do about it."""

from dataclasses import replace

from narrator.core.text import listed
from narrator.english.cues import mentions, spaced
from narrator.english.sentences import split
from narrator.games.alien_survivor.prose import arrivals, situation
from narrator.games.alien_survivor.prose.picker import Picker
from narrator.games.alien_survivor.prose.templates import Cast, fill, mild, uncapital
from narrator.games.alien_survivor.rules import events as ev

MOST_IDEAS = 3
_WITHOUT_BLOWS = ("sneak", "run", "climb", "talk", "trick")
_SHORTEST_NOUN = 4
_NO_NOUNS = spaced(
    "about anything anyone around behind could does from have here inside into like many much "
    "over should some something still that their them then there these they this those under "
    "were what what's when where which will with would your"
).split()


def view(picker: Picker) -> str:
    state, obstacle = picker.state, picker.state.obstacle
    if obstacle:
        return f"{_place(picker)} {_foes_in_sight(picker)}".strip()
    # The set-piece shows the place as it was found, and that is over now.
    place = _place(picker) if state.scene.rest else situation.where(picker)
    sense = "" if state.scene.rest else sensed(picker, "sight")
    return " ".join(filter(None, [place, sense, situation.before_them(picker)]))


def _place(picker: Picker) -> str:
    return mild(arrivals.surroundings(picker))


def _foes_in_sight(picker: Picker) -> str:
    obstacle = picker.state.obstacle
    if not obstacle or not obstacle.standing:
        return ""
    facing = picker.person(obstacle.facing).called if obstacle.facing else "the crew"
    first, *rest = obstacle.standing
    more = "" if not rest else " It is not alone." if len(rest) == 1 else " There are more."
    if picker.prose.foe(first.kind).far or any(foe.kind != first.kind for foe in rest):
        return f"In front of {facing}: {listed(situation.standing_foes(picker.state))}."
    return f"In front of {facing} is {arrivals.glimpse(replace(picker, take=0), first.kind)}.{more}"


def sensed(picker: Picker, sense: str) -> str:
    if sense == "smell" and picker.piece and picker.piece.smells:
        return f"The place smells of {listed(picker.piece.smells)}."
    ground = picker.ground
    pool = {"sound": ground.sounds, "smell": ground.smells}.get(sense) or ground.senses
    return picker.tell(picker.state.scene.number + picker.count(ev.Said), Cast(), pool)


def pointed_at(picker: Picker, question: str) -> str:
    """What the scene has said of a thing that the question names."""
    if not (picker.state.obstacle or picker.state.scene.rest):
        return ""
    words = [word for word in spaced(question).split() if word not in _NO_NOUNS]
    nouns = [word.removesuffix("s") for word in words if len(word) >= _SHORTEST_NOUN]
    return next((each for each in split(_place(picker)) if mentions(each, nouns)), "")


def ideas(picker: Picker, gently: bool = False) -> list[str]:
    """Ways of going at what is here, as orders: "time the gusts". `gently` leaves out blows."""
    obstacle = picker.state.obstacle
    if not obstacle or obstacle.shakes_off or not picker.piece:
        return []
    foe = obstacle.threat or next((each.id for each in obstacle.standing), None)
    labels, cast = picker.piece.approaches, picker.cast(picker.state.player, foe=foe)
    order = [approach for approach in labels if not gently or approach in _WITHOUT_BLOWS]
    return [uncapital(fill(labels[approach], cast)) for approach in order[:MOST_IDEAS]]


def options(picker: Picker) -> str:
    """With an obstacle in the way."""
    state, obstacle = picker.state, picker.state.obstacle
    facing = state.waiting.character if state.waiting else state.player
    if state.player and not state.crew[state.player].alive:
        return "You can lend the living a little luck, or keep it."
    if facing and facing != state.player:
        return f"It falls to {state.name(facing)}. You could help, step in, or stay out of it."
    again = " You could also push through, at a price." if obstacle and obstacle.failures else ""
    return f"{_could(ideas(picker))}{again}"


def way_round(picker: Picker) -> str:
    """With an obstacle in the way."""
    state, obstacle = picker.state, picker.state.obstacle
    if not obstacle or obstacle.shakes_off:
        return options(picker)
    if obstacle.way_out:
        return "There is a way out, for the moment. It means leaving this unfinished."
    if state.content.kinds[obstacle.kind].optional:
        return "Nothing holds you here. You can leave it and walk on."
    if obstacle.failures and not state.aboard:
        return "You could back off and look for another way. It would be the long one."
    if not (foes := situation.standing_foes(state)):
        return f"No way shows itself but past {picker.cast(None).thing}. {_could(ideas(picker))}"
    return f"Only past {listed(foes)}, though not always by force. {_could(ideas(picker, True))}"


def _could(ways: list[str]) -> str:
    if not ways:
        return "Force, speed or cunning might do it. Say what you try."
    first, *rest = ways
    return " ".join([f"You could {first}.", *(f"Or {way}." for way in rest)])
