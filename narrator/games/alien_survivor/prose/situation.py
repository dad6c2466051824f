"""The game as the solo player knows it, in plain sentences for a model."""

from collections.abc import Iterator

from narrator.core.fiction import known_to
from narrator.core.phrasing import capital
from narrator.core.situation import Giveaways, Situation, Speaker
from narrator.core.text import listed
from narrator.games.alien_survivor.director.motives import debt, mood
from narrator.games.alien_survivor.prose import arrivals
from narrator.games.alien_survivor.prose.picker import Pen
from narrator.games.alien_survivor.prose.templates import fill, in_words, mild
from narrator.games.alien_survivor.rules import ideas
from narrator.games.alien_survivor.rules.secrets import keeps_a_secret, secret_of
from narrator.games.alien_survivor.rules.zone import distance
from narrator.games.alien_survivor.state import Foe, Member, State

LOOKS = ("barely standing", "badly hurt", "hurt", "scratched", "unhurt")
_MOODS = {"warm": "grateful to {}", "level": "", "cold": "bitter toward {}"}
_FATES = {
    ideas.DRIVE_OFF: "has fled",
    ideas.TALK_DOWN: "has stopped fighting and is still here",
    ideas.SURRENDER: "has stopped fighting and is still here",
    ideas.CAPTURE: "is a captive, and is still here",
    ideas.SLIP_PAST: "has been left behind",
    ideas.HOLD_OFF: "has given up and gone",
}


def situation(pen: Pen) -> Situation:
    state, piece = pen.state, pen.state.scene.piece
    assert state.player
    player, setting = state.crew[state.player], pen.prose.setting
    secret = secret_of(state, player.id) if keeps_a_secret(state, player) else None
    own = set(secret.facts if secret else ()) - state.public_facts
    opening = mild(fill(" ".join(setting.opening[:1]), pen.cast(player.id)))
    others = (member for member in state.crew.values() if member is not player)
    return Situation(
        scene=state.scene.number,
        place=where(pen).rstrip("."),
        description=mild(arrivals.surroundings(pen)),
        now=now(pen),
        player=_crewmate(pen, player),
        danger=bool(state.obstacle or state.duel),
        fight=bool(state.duel or (state.obstacle and state.obstacle.standing)),
        setting=setting.setting or (opening if setting.standalone else ""),
        props=tuple(dict.fromkeys((*piece.props, *piece.fixtures, *piece.noises))) if piece else (),
        secret=secret.text if secret else "",
        cast=(*(_crewmate(pen, m) for m in others if m.died_in is None), *_talkers(pen)),
        dead=tuple(state.name(m.id) for m in state.crew.values() if m.died_in is not None),
        known=tuple(filter(None, _known(pen))),
        fiction=known_to(state.fiction, player.id, state.scene.number),
        names=state.names,
        hidden=_giveaways(state, _hidden(state) - own),
        own=_giveaways(state, own),
    )


def where(pen: Pen) -> str:
    light = "" if pen.ground.indoors else pen.hour(pen.state.scene.number).light
    return f"{pen.place}, {light}." if light else f"{pen.place}."


def standing_foes(state: State) -> list[str]:
    """As in prose: "the serpent", or "the gunmen"."""
    standing = state.obstacle.standing if state.obstacle else []
    nouns = [state.the_foe(foe.id) for foe in standing]
    return [
        noun if nouns.count(noun) == 1 else f"the {state.plural(standing[nouns.index(noun)])}"
        for noun in dict.fromkeys(nouns)
    ]


def before_them(pen: Pen) -> str:
    state, obstacle = pen.state, pen.state.obstacle
    if state.dying:
        return f"{state.name(state.dying.id)} is dying."
    if obstacle is None:
        return "The crew is safe here for now." if state.scene.rest else "The way is clear."
    if foes := standing_foes(state):
        facing = state.name(obstacle.facing) if obstacle.facing else "The crew"
        return f"{facing} faces {listed(foes)}."
    if obstacle.shakes_off:
        return f"{state.name(obstacle.shakes_off[0])} is in trouble."
    thing = pen.piece.name if pen.piece and pen.piece.name else "an obstacle"
    return f"The crew has come to {thing}."


def now(pen: Pen) -> str:
    state, obstacle, piece = pen.state, pen.state.obstacle, pen.state.scene.piece
    if state.over:
        return "The story is ending."
    foes = standing_foes(state)
    told = [f"The crew faces {listed(foes)}." if foes and not state.dying else before_them(pen)]
    if obstacle and obstacle.threat and obstacle.facing not in (None, state.player):
        told.append(f"{state.name(obstacle.facing or '')} is the one under attack.")
    if obstacle and len(obstacle.standing) > 1:
        told.append(f"There are {in_words(len(obstacle.standing))} of them.")
    if not obstacle and piece and piece.name:
        told.append(f"The crew is past {piece.name}.")
    fates = (
        f"{capital(state.the_foe(foe.id))} {_FATES.get(aim, 'is down')}."
        for foe, aim in state.scene.beaten
    )
    return " ".join([*told, *dict.fromkeys(fates)])


def looks(state: State, member: Member) -> str:
    if not member.alive:
        return "dying" if member.dying else "dead, and watching unseen"
    return LOOKS[min(4, 4 * member.health // state.content.characters[member.id].health)]


def _crewmate(pen: Pen, member: Member) -> Speaker:
    state, voice = pen.state, pen.prose.voice(member.id)
    assert state.player
    character, player = state.content.characters[member.id], state.name(state.player)
    held = (each.note or state.content.conditions[each.id].name for each in member.conditions)
    feels = []
    if member.id != state.player:
        feels = [_MOODS[mood(state, member, state.player)].format(player)]
        feels += [f"owes {player}"] * (debt(state, member, state.player) > 1)
    own, theirs = secret_of(state, state.player), secret_of(state, member.id)
    bullets = "; ".join(bullet.text for bullet in character.bullets)
    return Speaker(
        id=member.id,
        name=character.name,
        about=f"{character.role} ({character.pronoun}). {bullets}",
        manner=voice.manner,
        wants=character.motive.rstrip("."),
        state=", ".join(filter(None, [looks(state, member), *held, *feels])),
        carries=fill(voice.carries or pen.prose.telling.anyone.carries, pen.cast(member.id)),
        shares=own.accomplices.get(member.id, "") if own else "",
        uneasy=theirs.uneasy if theirs and theirs is not own and not member.revealed else "",
        crew=True,
    )


def _talkers(pen: Pen) -> Iterator[Speaker]:
    state = pen.state
    standing = state.obstacle.standing if state.obstacle else []
    for name, foe in {state.the_foe(foe.id): foe for foe in standing}.items():
        if ideas.talks(state, foe):
            enmity = "an enemy, who does not stand down or let anyone by"
            yield Speaker(name, name, about=about_foe(pen, foe), state=enmity)


def about_foe(pen: Pen, foe: Foe) -> str:
    return foe.note or mild(fill(pen.prose.foe(foe.kind).about, pen.cast(None, foe=foe.id)))


def _known(pen: Pen) -> Iterator[str]:
    state, goal = pen.state, pen.state.content.map.goal
    if state.aboard:
        yield f"The crew has reached {goal}."
    elif zone := state.terms.zone:
        far = "close now" if distance(state.spot, zone.starport) < 4 else "a long way off"
        yield f"{capital(goal)} is {far}, to the {listed(zone.onward(state.spot))}."
    foes = [*(state.obstacle.foes if state.obstacle else ()), *(f for f, _ in state.scene.beaten)]
    for foe in {foe.kind: foe for foe in foes}.values():
        yield f"{capital(state.the_foe(foe.id))}: {about_foe(pen, foe)}"
    if state.scene.piece and state.scene.piece.smells:
        yield f"The place smells of {listed(state.scene.piece.smells)}."
    if not state.scene.staged:  # the scene is about to be invented
        ground = pen.ground
        details = (*ground.props, *ground.sounds[:1], *ground.smells[:1])
        yield f"Details of this ground: {'; '.join(details)}" * bool(details)
        for kind in state.terms.species:
            yield f"The {state.content.foes[kind].name}: {about_foe(pen, state.foe(kind))}"
    if state.point:
        yield f"{state.name(state.point)} has agreed to walk in front."
    yield from (state.content.truth[stage].text for stage in state.truths)
    yield from (state.content.told(m.id) for m in state.crew.values() if m.revealed)


def _hidden(state: State) -> set[str]:
    untold = (stage for name, stage in state.content.truth.items() if name not in state.truths)
    return {*state.hidden_facts, *(f for stage in untold for f in stage.facts)} - state.public_facts


def _giveaways(state: State, facts: set[str]) -> Giveaways:
    return tuple(group for fact in sorted(facts) for group in state.content.facts[fact].giveaways)
