"""Replies to questions about the scene, from what anyone present could see."""

from collections.abc import Iterable

from narrator.core import journal
from narrator.core.fiction import known_to
from narrator.core.phrasing import capital
from narrator.core.seats import Seat
from narrator.core.text import counted, listed
from narrator.games.alien_survivor.prose import replies, senses, situation
from narrator.games.alien_survivor.prose.picker import Pen
from narrator.games.alien_survivor.prose.reports import kind_name
from narrator.games.alien_survivor.prose.templates import Cast, fill
from narrator.games.alien_survivor.rules.zone import distance
from narrator.games.alien_survivor.state import Member, State
from narrator.games.alien_survivor.words import mentions, spaced


def answer(pen: Pen, seat: Seat, question: str) -> str:
    state, asking = pen.state, pen.prose.telling.asking
    named = [each for each in state.content.characters if mentions(question, _names(pen, each))]
    present = [state.crew[each] for each in named if each in state.crew]
    if named and not present:
        return f"{state.name(named[0])} is not with you."
    if asked := _called_on(pen, seat, question):
        return replies.to_question(pen, asked, question)
    if mentions(question, asking.own_secret):
        return "If you have a secret, it is on your sheet, which only you can see."
    if mentions(question, asking.hidden):
        return _secrets(pen, present)
    if state.obstacle and mentions(question, asking.way_round):
        return senses.way_round(pen)
    if state.obstacle and not present and mentions(question, asking.options):
        return senses.options(pen)
    if not present and (about := _foes(pen, question)):
        return about
    if mentions(question, asking.health):
        alone = seat in state.crew and not mentions(question, asking.crew)
        return _healths(pen, present or ([state.crew[seat]] if alone else state.crew.values()))
    if seat in state.crew and mentions(question, asking.oneself):
        present = [state.crew[seat]]
    return " ".join(_who(pen, member) for member in present) or _on_a_topic(pen, seat, question)


def _called_on(pen: Pen, seat: Seat, question: str) -> Seat | None:
    """The living crewmate whom a living player asks by name."""
    state, clauses = pen.state, question.split(",")
    if not state.solo or seat not in state.crew or not state.crew[seat].alive or len(clauses) < 2:
        return None
    ends = {spaced(clauses[0]), spaced(clauses[-1])}
    others = (member.id for member in state.living if member.id != seat)
    return next((each for each in others if ends & set(map(spaced, _names(pen, each)))), None)


def _on_a_topic(pen: Pen, seat: Seat, question: str) -> str:
    asking = pen.prose.telling.asking
    for sense, cues in (("sound", asking.sound), ("smell", asking.smell)):
        if mentions(question, cues):
            return senses.sensed(pen, sense)
    if mentions(question, asking.carried):
        return _carried(pen, seat)
    if mentions(question, (*asking.way, *asking.way_round, *asking.options)):
        return the_way(pen)
    if mentions(question, asking.hour):
        return _hour(pen)
    if mentions(question, asking.recalled):
        return memories(pen, seat) or "You have made no promises yet, and learned no names."
    if mentions(question, asking.known):
        return known(pen) or "You know only what you have seen, and it is not enough yet."
    if mentions(question, asking.props):
        return senses.pointed_at(pen, question) or (
            "None that stands out, but whatever a place like this would have is here to be used."
        )
    if mentions(question, ["who"]):
        return _healths(pen, pen.state.crew.values())
    if not question or mentions(question, asking.sight):
        return senses.view(pen)
    if seen := senses.pointed_at(pen, question):
        return f"{seen} More than that you cannot tell from here."
    return f"You cannot tell from here. {situation.where(pen)} {situation.before_them(pen)}"


def _healths(pen: Pen, members: Iterable[Member]) -> str:
    return " ".join(health(pen, member) for member in members)


def _names(pen: Pen, seat: Seat) -> tuple[str, ...]:
    character = pen.state.content.characters[seat]
    names = (character.name, *character.aliases)
    return (*names, *(f"{name}'s" for name in names))


def health(pen: Pen, member: Member) -> str:
    content, cast = pen.state.content, pen.cast(member.id)
    if not member.alive:
        return fill("{Who} [is|are] dying." if member.dying else "{Who} [is|are] dead.", cast)
    full = content.characters[member.id].health
    looks = situation.looks(pen.state, member)
    held = [
        f"{content.conditions[each.id].name}{f' ({each.note})' if each.note else ''}"
        for each in member.conditions
    ]
    figures = f"{member.health} Health of {full}, {counted(member.pool, 'die', 'dice')} in the pool"
    return f"{fill('{Who} [is|are]', cast)} {listed([looks, *held])}: {figures}."


def _who(pen: Pen, member: Member) -> str:
    character, cast = pen.state.content.characters[member.id], pen.cast(member.id)
    about = pen.prose.voice(member.id).about if member.id != pen.state.player else ""
    bullets = "; ".join(bullet.text for bullet in character.bullets)
    told = [
        f"{character.name}, {character.role}: {bullets}.",
        fill(about, cast) if member.alive else "",
    ]
    if member.revealed:
        told.append(pen.state.content.told(member.id))
    return " ".join(filter(None, [*told, health(pen, member)]))


def _secrets(pen: Pen, named: list[Member]) -> str:
    """The same whether or not anyone has something to hide."""
    asked = named or list(pen.state.crew.values())
    out = [pen.state.content.told(member.id) for member in asked if member.revealed]
    return " ".join(out) or "You cannot tell by looking. You could ask, and watch the face."


def _foes(pen: Pen, question: str) -> str:
    state = pen.state
    present = (
        list(dict.fromkeys(foe.kind for foe in state.obstacle.standing)) if state.obstacle else []
    )
    named = [
        kind
        for kind, foe in state.content.foes.items()
        if mentions(question, (foe.name, foe.plural, *foe.aliases))
    ]
    asking = pen.prose.telling.asking
    meant = present and mentions(question, asking.it) and not mentions(question, _elsewhere(pen))
    if not (named or meant or mentions(question, asking.foes)):
        return ""
    met = {*present, *(vars(event).get("foe_kind") for event in pen.earlier)}
    told = []
    for kind in [kind for kind in named if kind in met] or present:
        foe = state.content.foes[kind]
        about = pen.prose.foe(kind).about or capital(f"beware of {foe.counterattack or 'it'}.")
        told.append(f"The {foe.name}. {about}")
    if state.obstacle and state.obstacle.standing:
        left = [f"{state.foe_name(foe.id)} at {foe.difficulty}" for foe in state.obstacle.standing]
        told.append(f"Still standing: {listed(left)}.")
    return " ".join(told) or f"Nothing like that is in sight. {senses.view(pen)}"


def _elsewhere(pen: Pen) -> tuple[str, ...]:
    """Cues that leave "it" meaning nothing, as in "what time is it"."""
    asking = pen.prose.telling.asking
    return (*asking.hour, *asking.way, *asking.sound, *asking.smell)


def _carried(pen: Pen, seat: Seat) -> str:
    state = pen.state
    own = pen.prose.voice(seat).carries or pen.prose.telling.anyone.carries
    told = [fill(f"You have {own}.", pen.cast(seat))] if own else []
    if items := things_of(state, seat):
        told.append(f"You have picked up {listed(items)}.")
    if seat in state.crew and (head := state.crew[seat].head):
        told.append(f"You are carrying {state.name(head[0])}'s head.")
    return " ".join(told)


def the_way(pen: Pen) -> str:
    state, goal = pen.state, pen.prose.setting.goal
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


def _hour(pen: Pen) -> str:
    hour = pen.hour(pen.state.scene.number)
    detail = "" if pen.ground.indoors else pen.tell(0, Cast(), hour.details)
    return f"{situation.where(pen)} {detail}".strip()


def things_of(state: State, seat: Seat) -> list[str]:
    return [e.name for e in state.fiction if e.kind == "thing" and e.holder == seat]


def memories(pen: Pen, seat: Seat) -> str:
    state = pen.state
    return " ".join(
        journal.in_lines(known_to(state.fiction, seat, state.scene.number), state.names)
    )


def known(pen: Pen) -> str:
    return " ".join(pen.state.content.truth[stage].text for stage in pen.state.truths)
