"""Prose for arriving somewhere and finding what is there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from narrator.core.story import Line
from narrator.core.text import listed
from narrator.games.alien_survivor import events as ev
from narrator.games.alien_survivor.state import Foe
from narrator.games.alien_survivor.story.pen import Pen, paragraph
from narrator.games.alien_survivor.story.templates import Cast, fill, in_words


def opening(pen: Pen) -> Iterator[Line]:
    state, setting = pen.state, pen.prose.setting
    yield Line("heading", setting.title)
    for text in setting.opening:
        yield from paragraph(fill(text, pen.cast(state.player)))
    characters = state.content.characters
    others = [
        f"{characters[seat].name} the {characters[seat].role.lower()}"
        for seat in state.crew
        if seat != state.player
    ]
    if state.player:
        cast = pen.cast(state.player, words=listed(others))
        role = characters[state.player].role.lower()
        yield from paragraph(pen.tell(0, replace(cast, thing=role), setting.introduction))


def table_opening(pen: Pen) -> Iterator[Line]:
    setting = pen.prose.setting
    if setting.caution:
        yield Line("aside", setting.caution, spoken="")
    if aloud := setting.read_aloud or setting.opening:
        yield Line("heading", "Read aloud", spoken="")
        for text in aloud:
            yield from paragraph(fill(text, Cast()))


def heading(pen: Pen) -> Line:
    return Line("heading", f"Scene {pen.state.scene.number}: {pen.place}", spoken=f"{pen.place}.")


def arrival(pen: Pen, opened: ev.SceneOpened) -> str:
    arrivals = pen.prose.setting.arrivals
    pools = {"astray": arrivals.astray, "tunnel": arrivals.tunnel, "vehicle": arrivals.vehicle}
    return pen.tell(opened.scene, pen.cast(pen.state.player), pools.get(opened.by, ()))


def revisit(pen: Pen) -> str:
    turn = pen.count(ev.SceneOpened, lambda opened: opened.revisit)
    return pen.tell(turn, pen.cast(pen.state.player), pen.prose.setting.arrivals.revisit)


def turning_hour(pen: Pen) -> str:
    scene = pen.state.scene.number
    if pen.ground.indoors or pen.hour(scene) is pen.hour(scene - 1):
        return ""
    return pen.tell(0, Cast(), pen.hour(scene).turns)


def surroundings(pen: Pen, image: str = "") -> str:
    """The place itself, in the words of whoever placed it."""
    if image and not pen.piece:
        return image
    cast = pen.cast(pen.state.player)
    if pen.piece:
        return fill(pen.piece.scene, cast)
    pool = pen.prose.setting.arrivals.rest if pen.state.scene.rest else pen.ground.scenes
    return pen.tell(pen.state.scene.number, cast, pool)


def recalled(pen: Pen, words: str) -> str:
    if not words:
        return ""
    beats = pen.prose.telling.beats
    hoped = any(kept.kind == "hope" and kept.text == words for kept in pen.state.memory)
    turn = sum(kept.answered for kept in pen.state.memory)
    cast = pen.cast(pen.state.player, words=words.rstrip(".!,"))
    return pen.tell(turn, cast, beats.recalls_hope if hoped else beats.recalls_fear)


def entrance(pen: Pen, foes: Sequence[Foe]) -> str:
    """`pen` holds the state with these foes in it."""
    if not foes or (pen.piece and pen.piece.reasonable):
        return ""
    content, beats = pen.state.content, pen.prose.telling.beats
    kinds = list(dict.fromkeys(foe.kind for foe in foes))
    placed = pen.past(ev.ObstaclePlaced)
    if len({content.foes[kind].side for kind in kinds}) > 1:
        near = [glimpse(pen, kind) for kind in kinds if not pen.prose.foe(kind).far]
        return pen.tell(len(placed), Cast(words=listed(near)), beats.caught) if near else ""
    own, indoors = pen.prose.foe(kinds[0]), pen.ground.indoors
    pool = own.arrives_indoors if indoors and own.arrives_indoors else own.arrives
    turn = sum(1 for each in placed if each.foes and each.foes[0].kind == kinds[0])
    cast = Cast(foe=f"the {'nearest ' * (len(foes) > 1)}{content.foes[kinds[0]].name}")
    first = pen.tell(turn, cast, pool or pen.prose.telling.any_foe.arrives)
    if len(foes) == 1 or own.far:
        return first
    if len(kinds) > 1:
        rest = Cast(words=listed([glimpse(pen, kind) for kind in kinds[1:]]))
        return f"{first} {pen.tell(len(placed), rest, beats.also)}"
    turn = sum(1 for each in placed if len(each.foes) > 1)
    more = beats.another if len(foes) == 2 else beats.several
    return f"{first} {pen.tell(turn, Cast(words=in_words(len(foes))), more)}"


def glimpse(pen: Pen, kind: str) -> str:
    turn = pen.state.scene.number
    return (
        pen.pick(turn, pen.prose.foe(kind).glimpses) or f"the {pen.state.content.foes[kind].name}"
    )


def threat(pen: Pen, event: ev.Threatened) -> str:
    turn = pen.count(ev.Threatened, lambda past: past.why == event.why)
    cast = pen.cast(event.character, foe=event.foe)
    return pen.tell(turn, cast, pen.prose.telling.threats.get(event.why, ()))


def discovery(pen: Pen, event: ev.TruthRevealed) -> str:
    found = pen.tell(0, pen.cast(pen.state.player), pen.prose.setting.finds.get(event.stage, ()))
    return f"{found} {event.text}".strip()
