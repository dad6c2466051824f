"""Prose for arriving somewhere and finding what is there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from narrator.core.fiction import find
from narrator.core.story import Line
from narrator.core.text import listed
from narrator.games.alien_survivor.prose.picker import Pen, paragraph
from narrator.games.alien_survivor.prose.templates import Cast, fill, in_words
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.state import Foe


def opening(pen: Pen) -> Iterator[Line]:
    state, setting = pen.state, pen.prose.setting
    yield Line("heading", setting.title)
    for text in setting.opening:
        yield from paragraph(fill(text, pen.cast(state.player)))
    characters = state.content.characters
    others = [
        f"{characters[seat].name} the {characters[seat].role}"
        for seat in state.crew
        if seat != state.player
    ]
    if state.player:
        cast = pen.cast(state.player, words=listed(others))
        role = characters[state.player].role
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
    turn = pen.count(ev.SceneOpened, lambda past: past.by == opened.by)
    pools = {"astray": arrivals.astray, "tunnel": arrivals.tunnel, "vehicle": arrivals.vehicle}
    return pen.tell(turn, pen.cast(pen.state.player), pools.get(opened.by, ()))


def revisit(pen: Pen) -> str:
    turn = pen.count(ev.SceneOpened, lambda opened: opened.revisit)
    return pen.tell(turn, pen.cast(pen.state.player), pen.prose.setting.arrivals.revisit)


def turning_hour(pen: Pen) -> str:
    scene = pen.state.scene.number
    if pen.ground.indoors or pen.hour(scene) is pen.hour(scene - 1):
        return ""
    return pen.tell(0, Cast(), pen.hour(scene).turns)


def surroundings(pen: Pen) -> str:
    """The place itself, in the words of whoever placed it."""
    cast = pen.cast(pen.state.player)
    if pen.piece and pen.piece.scene:
        return fill(pen.piece.scene, cast)
    pool = pen.prose.setting.arrivals.rest if pen.state.scene.rest else pen.ground.scenes
    return pen.tell(pen.state.scene.number, cast, pool)


def recalled(pen: Pen, words: str) -> str:
    """`pen` holds the state in which the hope or fear is still open."""
    entry, beats = find(pen.state.fiction, words, "fact"), pen.prose.telling.beats
    if not entry or entry.sort not in ("hope", "fear"):
        return ""
    cast = pen.cast(pen.state.player, words=words.rstrip(".!,"))
    pool = beats.recalls_hope if entry.sort == "hope" else beats.recalls_fear
    return pen.tell(pen.state.scene.number, cast, pool)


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
    turn = 0
    for past in pen.earlier:
        if type(past) is ev.Boarded and pool is own.arrives_indoors:
            turn = 0
        elif type(past) is ev.ObstaclePlaced and past.foes:
            turn += {foe.kind for foe in past.foes} == {kinds[0]}
    one = f"{'one' if len(foes) > 1 else 'the'} {content.foes[kinds[0]].name}"
    cast = replace(pen.cast(None), foe=one)
    first = pen.tell(turn, cast, pool, pen.prose.telling.any_foe.arrives)
    if len(foes) == 1 or own.far:
        return first
    if len(kinds) > 1:
        rest = Cast(words=listed([glimpse(pen, kind) for kind in kinds[1:]]))
        return f"{first} {pen.tell(len(placed), rest, beats.also)}"
    turn = sum(min(len(each.foes), 3) == min(len(foes), 3) for each in placed if _close(pen, each))
    more = beats.another if len(foes) == 2 else beats.several
    return f"{first} {pen.tell(turn, Cast(words=in_words(len(foes))), more)}"


def _close(pen: Pen, placed: ev.ObstaclePlaced) -> bool:
    return not any(pen.prose.foe(foe.kind).far for foe in placed.foes)


def glimpse(pen: Pen, kind: str) -> str:
    turn = pen.state.scene.number
    return (
        pen.pick(turn, pen.prose.foe(kind).glimpses) or f"the {pen.state.content.foes[kind].name}"
    )


def threat(pen: Pen, event: ev.Threatened) -> str:
    obstacle, threats = pen.state.obstacle, pen.prose.telling.threats
    *earlier, latest = _fresh_threats(pen, event)
    if obstacle is None or latest is not event or (pen.piece and pen.piece.reasonable):
        return ""
    this = pen.state.foe(event.foe)
    alike = [foe for foe in obstacle.foes if pen.state.noun(foe) == pen.state.noun(this)]
    standing = sum(bool(foe.difficulty) for foe in alike)
    which = ""
    if len(alike) > 1 and not (obstacle.last and obstacle.last[1] == event.foe):
        last = "other " if len(alike) == 2 else "last "
        which = "nearest " if standing == len(alike) else "next " if standing > 1 else last
    foe = f"the {which}{pen.state.noun(this)}" if which else pen.state.the_foe(event.foe)
    turn = sum(past is not None and past.why == event.why for past in earlier)
    cast = replace(pen.cast(event.character), foe=foe)
    return pen.tell(turn, cast, threats.get(event.why, ()), threats.get("named", ()))


def _fresh_threats(pen: Pen, latest: ev.Threatened) -> Iterator[ev.Threatened | None]:
    """Every threat so far; None where a fight goes on, or a crewmate just meets the next foe."""
    facing = None
    for event in (*pen.earlier, latest):
        if type(event) is ev.ObstaclePlaced:
            facing = None
        elif type(event) is ev.Threatened:
            stale = event.why == "engaged" or facing == event.character != pen.state.player
            yield None if stale else event
            facing = event.character


def discovery(pen: Pen, event: ev.TruthRevealed) -> str:
    setting = pen.prose.setting
    pool = setting.arrivals.overheard if pen.ground.indoors else setting.finds.get(event.stage, ())
    return f"{pen.tell(len(pen.state.truths), pen.cast(pen.state.player), pool)} {event.text}"
