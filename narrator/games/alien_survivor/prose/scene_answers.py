"""Replies to questions about the scene, from what anyone present could see."""

from collections.abc import Iterable

from narrator.core import journal
from narrator.core.fiction import known_to
from narrator.core.phrasing import capital
from narrator.core.seats import Seat
from narrator.core.text import counted, listed
from narrator.english.cues import mentions, spaced
from narrator.games.alien_survivor.prose import replies, senses, situation
from narrator.games.alien_survivor.prose.picker import Picker
from narrator.games.alien_survivor.prose.reports import kind_name
from narrator.games.alien_survivor.prose.templates import Cast, fill
from narrator.games.alien_survivor.rules.zone import distance
from narrator.games.alien_survivor.state import Member, State

_REQUESTS = ("can we", "could we", "can you", "could you", "please")  # wishes, put as questions


def answer(picker: Picker, seat: Seat, question: str) -> str:
    state, asking = picker.state, picker.prose.telling.asking
    named = [each for each in state.content.characters if mentions(question, _names(picker, each))]
    present = [state.crew[each] for each in named if each in state.crew]
    if named and not present:
        return f"{state.name(named[0])} is not with you."
    if asked := _called_on(picker, seat, question):
        return replies.to_question(picker, asked, question)
    if mentions(question, asking.own_secret):
        return "If you have a secret, it is on your sheet, which only you can see."
    if mentions(question, asking.hidden):
        return _secrets(picker, present)
    if state.obstacle and mentions(question, asking.way_round):
        return senses.way_round(picker)
    if state.obstacle and not present and mentions(question, asking.options):
        return senses.options(picker)
    if not present and (about := _foes(picker, question)):
        return about
    if mentions(question, asking.health):
        alone = seat in state.crew and not mentions(question, asking.crew)
        return _healths(picker, present or ([state.crew[seat]] if alone else state.crew.values()))
    if seat in state.crew and mentions(question, asking.oneself):
        present = [state.crew[seat]]
    return " ".join(_who(picker, member) for member in present) or _on_a_topic(
        picker, seat, question
    )


def outside(picker: Picker, seat: Seat, question: str) -> str:
    """The figures that a question outside the game asks for in the rules' own terms."""
    state = picker.state
    if "?" not in question or mentions(question, _REQUESTS):
        return ""
    named = [m for m in state.crew.values() if mentions(question, _names(picker, m.id))]
    conditions = [condition.name for condition in state.content.conditions.values()]
    told = []
    if mentions(question, ("health", "pool", *conditions)):
        everyone = mentions(question, picker.prose.telling.asking.crew) or seat not in state.crew
        told.append(_healths(picker, named or (state.living if everyone else [state.crew[seat]])))
    if mentions(question, picker.prose.telling.asking.carried):
        told.append(_carried(picker, seat))
    if mentions(question, ("square", "starport", "which way")):
        told.append(the_way(picker))
    return " ".join(told)


def _called_on(picker: Picker, seat: Seat, question: str) -> Seat | None:
    """The living crewmate whom a living player asks by name."""
    state, clauses = picker.state, question.split(",")
    if not state.solo or seat not in state.crew or not state.crew[seat].alive or len(clauses) < 2:
        return None
    ends = {spaced(clauses[0]), spaced(clauses[-1])}
    others = (member.id for member in state.living if member.id != seat)
    return next((each for each in others if ends & set(map(spaced, _names(picker, each)))), None)


def _on_a_topic(picker: Picker, seat: Seat, question: str) -> str:
    asking = picker.prose.telling.asking
    for sense, cues in (("sound", asking.sound), ("smell", asking.smell)):
        if mentions(question, cues):
            return senses.sensed(picker, sense)
    if mentions(question, asking.carried):
        return _carried(picker, seat)
    if mentions(question, (*asking.way, *asking.way_round, *asking.options)):
        return the_way(picker)
    if mentions(question, asking.hour):
        return _hour(picker)
    if mentions(question, asking.recalled):
        return memories(picker, seat) or "You have made no promises yet, and learned no names."
    if mentions(question, asking.known):
        return known(picker) or "You know only what you have seen, and it is not enough yet."
    if mentions(question, asking.props):
        return senses.pointed_at(picker, question) or (
            "None that stands out, but whatever a place like this would have is here to be used."
        )
    if mentions(question, ["who"]):
        return _healths(picker, picker.state.crew.values())
    if not question or mentions(question, asking.sight):
        return senses.view(picker)
    if seen := senses.pointed_at(picker, question):
        return f"{seen} More than that you cannot tell from here."
    return f"You cannot tell from here. {situation.where(picker)} {situation.before_them(picker)}"


def _healths(picker: Picker, members: Iterable[Member]) -> str:
    return " ".join(health(picker, member) for member in members)


def _names(picker: Picker, seat: Seat) -> tuple[str, ...]:
    character = picker.state.content.characters[seat]
    names = (character.name, *character.aliases)
    return (*names, *(f"{name}'s" for name in names))


def health(picker: Picker, member: Member) -> str:
    content, cast = picker.state.content, picker.cast(member.id)
    if not member.alive:
        return fill("{Who} [is|are] dying." if member.dying else "{Who} [is|are] dead.", cast)
    full = content.characters[member.id].health
    looks = situation.looks(picker.state, member)
    held = [
        f"{content.conditions[each.id].name}{f' ({each.note})' if each.note else ''}"
        for each in member.conditions
    ]
    figures = f"{member.health} Health of {full}, {counted(member.pool, 'die', 'dice')} in the pool"
    return f"{fill('{Who} [is|are]', cast)} {listed([looks, *held])}: {figures}."


def _who(picker: Picker, member: Member) -> str:
    character, cast = picker.state.content.characters[member.id], picker.cast(member.id)
    about = picker.prose.voice(member.id).about if member.id != picker.state.player else ""
    bullets = "; ".join(bullet.text for bullet in character.bullets)
    told = [
        f"{character.name}, {character.role}: {bullets}.",
        fill(about, cast) if member.alive else "",
    ]
    if member.revealed:
        told.append(picker.state.content.told(member.id))
    return " ".join(filter(None, [*told, health(picker, member)]))


def _secrets(picker: Picker, named: list[Member]) -> str:
    """The same whether or not anyone has something to hide."""
    asked = named or list(picker.state.crew.values())
    out = [picker.state.content.told(member.id) for member in asked if member.revealed]
    return " ".join(out) or "You cannot tell by looking. You could ask, and watch the face."


def _foes(picker: Picker, question: str) -> str:
    state = picker.state
    present = (
        list(dict.fromkeys(foe.kind for foe in state.obstacle.standing)) if state.obstacle else []
    )
    named = [
        kind
        for kind, foe in state.content.foes.items()
        if mentions(question, (foe.name, foe.plural, *foe.aliases))
    ]
    asking = picker.prose.telling.asking
    meant = present and mentions(question, asking.it) and not mentions(question, _elsewhere(picker))
    if not (named or meant or mentions(question, asking.foes)):
        return ""
    met = {*present, *(vars(event).get("foe_kind") for event in picker.earlier)}
    told = []
    for kind in [kind for kind in named if kind in met] or present:
        foe = state.content.foes[kind]
        about = picker.prose.foe(kind).about or capital(f"beware of {foe.counterattack or 'it'}.")
        told.append(f"The {foe.name}. {about}")
    if state.obstacle and state.obstacle.standing:
        left = [f"{state.foe_name(foe.id)} at {foe.difficulty}" for foe in state.obstacle.standing]
        told.append(f"Still standing: {listed(left)}.")
    return " ".join(told) or f"Nothing like that is in sight. {senses.view(picker)}"


def _elsewhere(picker: Picker) -> tuple[str, ...]:
    """Cues that leave "it" meaning nothing, as in "what time is it"."""
    asking = picker.prose.telling.asking
    return (*asking.hour, *asking.way, *asking.sound, *asking.smell)


def _carried(picker: Picker, seat: Seat) -> str:
    state = picker.state
    own = picker.prose.voice(seat).carries or picker.prose.telling.anyone.carries
    told = [fill(f"You have {own}.", picker.cast(seat))] if own else []
    if items := things_of(state, seat):
        told.append(f"You have picked up {listed(items)}.")
    if seat in state.crew and (head := state.crew[seat].head):
        told.append(f"You are carrying {state.name(head[0])}'s head.")
    return " ".join(told)


def the_way(picker: Picker) -> str:
    state, goal = picker.state, picker.prose.setting.goal
    if state.aboard:
        return f"You have reached {goal}. There is no way from here but through."
    if not (zone := state.terms.zone):
        return capital(f"{goal} is somewhere ahead.")
    blocks = counted(distance(state.spot, zone.starport), "square")
    told = [capital(f"{goal} is {blocks} away, to the {listed(zone.onward(state.spot))}.")]
    for way, spot in zone.neighbours(state.spot).items():
        square = state.squares.get(spot)
        if square and square.kind and not square.visited:
            told.append(f"To the {way}: {kind_name(square.kind, state).lower()}.")
    return " ".join(told)


def _hour(picker: Picker) -> str:
    hour = picker.hour(picker.state.scene.number)
    detail = "" if picker.ground.indoors else picker.tell(0, Cast(), hour.details)
    return f"{situation.where(picker)} {detail}".strip()


def things_of(state: State, seat: Seat) -> list[str]:
    return [e.name for e in state.fiction if e.kind == "thing" and e.holder == seat]


def memories(picker: Picker, seat: Seat) -> str:
    state = picker.state
    return " ".join(
        journal.in_lines(known_to(state.fiction, seat, state.scene.number), state.names)
    )


def known(picker: Picker) -> str:
    return " ".join(picker.state.content.truth[stage].text for stage in picker.state.truths)
