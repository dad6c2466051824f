"""The game as the solo player knows it, in plain sentences for a model."""

from collections.abc import Iterator

from narrator.core.fiction import known_to
from narrator.core.phrasing import capital
from narrator.core.situation import Giveaways, Situation, Speaker
from narrator.core.text import listed
from narrator.english.numbers import in_words
from narrator.games.alien_survivor.director.motives import debt, mood
from narrator.games.alien_survivor.prose import arrivals
from narrator.games.alien_survivor.prose.picker import Picker
from narrator.games.alien_survivor.prose.templates import fill, mild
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


def situation(picker: Picker) -> Situation:
    state, piece = picker.state, picker.state.scene.piece
    assert state.player
    player, setting = state.crew[state.player], picker.prose.setting
    secret = secret_of(state, player.id) if keeps_a_secret(state, player) else None
    own = set(secret.facts if secret else ()) - state.public_facts
    opening = mild(fill(" ".join(setting.opening[:1]), picker.cast(player.id)))
    others = (member for member in state.crew.values() if member is not player)
    return Situation(
        scene=state.scene.number,
        place=where(picker).rstrip("."),
        description=mild(arrivals.surroundings(picker)),
        now=now(picker),
        player=_crewmate(picker, player),
        danger=bool(state.obstacle or state.duel),
        fight=bool(state.duel or (state.obstacle and state.obstacle.standing)),
        setting=setting.setting or (opening if setting.standalone else ""),
        props=tuple(dict.fromkeys((*piece.props, *piece.fixtures, *piece.noises))) if piece else (),
        secret=secret.text if secret else "",
        cast=(*(_crewmate(picker, m) for m in others if m.died_in is None), *_talkers(picker)),
        dead=tuple(state.name(m.id) for m in state.crew.values() if m.died_in is not None),
        known=tuple(filter(None, _known(picker))),
        fiction=known_to(state.fiction, player.id, state.scene.number),
        names=state.names,
        hidden=_giveaways(state, _hidden(state) - own),
        own=_giveaways(state, own),
    )


def where(picker: Picker) -> str:
    light = "" if picker.ground.indoors else picker.hour(picker.state.scene.number).light
    return f"{picker.place}, {light}." if light else f"{picker.place}."


def standing_foes(state: State) -> list[str]:
    """As in prose: "the serpent", or "the gunmen"."""
    standing = state.obstacle.standing if state.obstacle else []
    nouns = [state.the_foe(foe.id) for foe in standing]
    return [
        noun if nouns.count(noun) == 1 else f"the {state.plural(standing[nouns.index(noun)])}"
        for noun in dict.fromkeys(nouns)
    ]


def before_them(picker: Picker) -> str:
    state, obstacle = picker.state, picker.state.obstacle
    if state.dying:
        return f"{state.name(state.dying.id)} is dying."
    if obstacle is None:
        return "The crew is safe here for now." if state.scene.rest else "The way is clear."
    if foes := standing_foes(state):
        facing = state.name(obstacle.facing) if obstacle.facing else "The crew"
        return f"{facing} faces {listed(foes)}."
    if obstacle.shakes_off:
        return f"{state.name(obstacle.shakes_off[0])} is in trouble."
    thing = picker.piece.name if picker.piece and picker.piece.name else "an obstacle"
    return f"The crew has come to {thing}."


def now(picker: Picker) -> str:
    state, obstacle, piece = picker.state, picker.state.obstacle, picker.state.scene.piece
    if state.over:
        return "The story is ending."
    foes = standing_foes(state)
    told = [f"The crew faces {listed(foes)}." if foes and not state.dying else before_them(picker)]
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


def _crewmate(picker: Picker, member: Member) -> Speaker:
    state, voice = picker.state, picker.prose.voice(member.id)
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
        carries=fill(voice.carries or picker.prose.telling.anyone.carries, picker.cast(member.id)),
        shares=own.accomplices.get(member.id, "") if own else "",
        uneasy=theirs.uneasy if theirs and theirs is not own and not member.revealed else "",
        crew=True,
    )


def _talkers(picker: Picker) -> Iterator[Speaker]:
    state = picker.state
    standing = state.obstacle.standing if state.obstacle else []
    for name, foe in {state.the_foe(foe.id): foe for foe in standing}.items():
        if ideas.talks(state, foe):
            enmity = "an enemy, who does not stand down or let anyone by"
            yield Speaker(name, name, about=about_foe(picker, foe), state=enmity)


def about_foe(picker: Picker, foe: Foe) -> str:
    return foe.note or mild(fill(picker.prose.foe(foe.kind).about, picker.cast(None, foe=foe.id)))


def _known(picker: Picker) -> Iterator[str]:
    state, goal = picker.state, picker.state.content.map.goal
    if state.aboard:
        yield f"The crew has reached {goal}."
    elif zone := state.terms.zone:
        far = "close now" if distance(state.spot, zone.starport) < 4 else "a long way off"
        yield f"{capital(goal)} is {far}, to the {listed(zone.onward(state.spot))}."
    foes = [*(state.obstacle.foes if state.obstacle else ()), *(f for f, _ in state.scene.beaten)]
    for foe in {foe.kind: foe for foe in foes}.values():
        yield f"{capital(state.the_foe(foe.id))}: {about_foe(picker, foe)}"
    if state.scene.piece and state.scene.piece.smells:
        yield f"The place smells of {listed(state.scene.piece.smells)}."
    if not state.scene.staged:  # the scene is about to be invented
        ground = picker.ground
        details = (*ground.props, *ground.sounds[:1], *ground.smells[:1])
        yield f"Details of this ground: {'; '.join(details)}" * bool(details)
        for kind in state.terms.species:
            yield f"The {state.content.foes[kind].name}: {about_foe(picker, state.foe(kind))}"
    if state.point:
        yield f"{state.name(state.point)} has agreed to walk in front."
    yield from (state.content.truth[stage].text for stage in state.truths)
    yield from (state.content.told(m.id) for m in state.crew.values() if m.revealed)


def _hidden(state: State) -> set[str]:
    untold = (stage for name, stage in state.content.truth.items() if name not in state.truths)
    return {*state.hidden_facts, *(f for stage in untold for f in stage.facts)} - state.public_facts


def _giveaways(state: State, facts: set[str]) -> Giveaways:
    return tuple(group for fact in sorted(facts) for group in state.content.facts[fact].giveaways)
