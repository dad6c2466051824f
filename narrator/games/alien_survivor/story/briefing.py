"""What a model is told of a turn, and the facts that the guard holds its words against."""

from collections.abc import Sequence

from narrator.core.moves import Event
from narrator.core.phrasing import capital
from narrator.core.seats import Seat
from narrator.core.story import Facts
from narrator.core.text import listed
from narrator.games.alien_survivor import events as ev
from narrator.games.alien_survivor.state import State
from narrator.games.alien_survivor.story.pen import Pen


def standing_foes(state: State) -> list[str]:
    """As in prose: "the serpent", or "the gunmen"."""
    standing = state.obstacle.standing if state.obstacle else []
    nouns = [state.the_foe(foe.id) for foe in standing]
    return [
        noun if nouns.count(noun) == 1 else f"the {state.plural(standing[nouns.index(noun)])}"
        for noun in dict.fromkeys(nouns)
    ]


def where(pen: Pen) -> str:
    light = "" if pen.ground.indoors else pen.hour(pen.state.scene.number).light
    return f"{pen.place}, {light}." if light else f"{pen.place}."


def brief(pen: Pen, events: Sequence[Event]) -> tuple[str, ...]:
    """Where, what the player's action came to, anything else big, and what is before them."""
    state = pen.state
    if state.over:
        last = [
            f"{state.name(member.id)} alone escapes to {pen.prose.setting.goal}."
            for member in state.living
        ]
        return tuple(last or ["Nobody is left alive."])
    moved_on = any(isinstance(event, ev.SceneOpened) for event in events)
    own = "" if moved_on else _own_deed(state, events)
    pushed = any(isinstance(e, ev.ObstacleEnded) and e.how == "pushed" for e in events)
    price = "The crew forces a way, at a price." if own and pushed else ""
    told = (where(pen), own, price, _big_news(state, events), before_them(pen))
    return tuple(filter(None, told))


def _own_deed(state: State, events: Sequence[Event]) -> str:
    for event in reversed(events):
        if isinstance(event, ev.Rolled) and event.character == state.player:
            name = state.name(event.character)
            if event.test == "battle" and event.foe_kind:
                verb = "beats" if event.passed else "weakens" if event.hits else "misses"
                foe = state.content.foes[event.foe_kind].name
                return f"{name} {verb} the {foe}{' and is hurt' * bool(event.damage)}."
            piece = state.scene.piece
            deed, thing = "succeeds" if event.passed else "fails", ""
            if piece and piece.name and event.test == "hurdle":
                deed, thing = "gets past" if event.passed else "fails to get past", f" {piece.name}"
            return f"{name} {deed}{thing}{' and is hurt' * bool(event.damage)}."
        if isinstance(event, ev.Answered):
            return f"{state.name(event.to)} has spoken with {state.name(event.character)}."
    return ""


def _big_news(state: State, events: Sequence[Event]) -> str:
    if dead := [state.name(event.character) for event in events if isinstance(event, ev.Died)]:
        return f"{listed(dead)} {'has' if len(dead) == 1 else 'have'} just died."
    hurt = [name for name in _hurt(state, events) if name != state.name(state.player or "")]
    return f"{listed(hurt)} {'is' if len(hurt) == 1 else 'are'} hurt." if hurt else ""


def _hurt(state: State, events: Sequence[Event]) -> list[str]:
    return list(dict.fromkeys(state.name(e.character) for e in events if isinstance(e, ev.Hurt)))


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
    return capital(f"the crew has come to {thing}.")


def background(pen: Pen, speaker: Seat | None, *, scene_opens: bool) -> tuple[str, ...]:
    state, told = pen.state, []
    if pen.piece and "{" not in pen.piece.scene and not state.over:
        told.append(pen.piece.scene)
    # A ground has few details, and a model uses each one that it is given.
    if scene_opens and (prop := pen.pick(state.scene.number, pen.ground.props)):
        told.append(f"A detail to use if it fits: {prop}.")
    told.append(_crew(state))
    for foe in state.obstacle.standing[:1] if state.obstacle else ():
        if about := pen.prose.foe(foe.kind).about:
            told.append(f"The {state.content.foes[foe.kind].name}: {about}")
    if speaker:
        character = state.content.characters[speaker]
        bullets = "; ".join(bullet.text for bullet in character.bullets)
        told.append(f"{character.name}, {character.role}: {bullets}. {character.motive}".strip())
    truths = (state.content.truth[stage].text for stage in state.truths[-1:])
    return (*told, *(f"The crew has learned: {truth}" for truth in truths))


def _crew(state: State) -> str:
    alive = [state.name(m.id) for m in state.crew.values() if m.died_in is None]
    dead = [state.name(m.id) for m in state.crew.values() if m.died_in is not None]
    groups = {"Alive": alive, "Dead": dead}
    return " ".join(f"{label}: {listed(names)}." for label, names in groups.items() if names)


def facts(before: State, state: State, events: Sequence[Event]) -> Facts:
    content = state.content
    rolls = [e for e in events if isinstance(e, ev.Rolled) and e.character == before.player]
    # A blow that weakens a foe is neither a success nor a failure.
    own = {None if e.test == "battle" and e.hits and not e.passed else e.passed for e in rolls}
    hits = [event for event in events if isinstance(event, ev.FoeHit)]
    standing = {foe.kind for foe in state.obstacle.standing} if state.obstacle else set()
    here = standing | {hit.foe_kind for hit in hits}
    here |= {foe.kind for foe in state.obstacle.foes} if state.obstacle else set()
    untold = [
        fact
        for name, stage in content.truth.items()
        if name not in state.truths
        for fact in stage.facts
    ]
    hidden = {*state.hidden_facts, *untold} - state.public_facts
    return Facts(
        player=state.name(state.player) if state.player else "",
        living=tuple(state.name(m.id) for m in state.crew.values() if m.died_in is None),
        dead=tuple(state.name(m.id) for m in state.crew.values() if m.died_in is not None),
        absent=(
            *(
                character.name
                for seat, character in content.characters.items()
                if seat not in state.crew and not (state.reserve_offered and seat == state.reserve)
            ),
            *(
                foe.name
                for kind, foe in content.foes.items()
                if kind not in here and not foe.generic
            ),
        ),
        hurt=tuple(_hurt(state, events)),
        died=tuple(state.name(e.character) for e in events if isinstance(e, ev.Died)),
        succeeded=own.pop() if len(own) == 1 else None,
        foes_standing=tuple(noun.removeprefix("the ") for noun in standing_foes(state)),
        foes_beaten=tuple(
            dict.fromkeys(content.foes[h.foe_kind].name for h in hits if not h.difficulty)
        ),
        secrets=tuple(group for fact in sorted(hidden) for group in content.facts[fact].giveaways),
        pronouns=tuple((state.name(seat), content.characters[seat].pronoun) for seat in state.crew),
        wounded=tuple(before.name(m.id) for m in before.living if before.wounded(m.id)),
    )
