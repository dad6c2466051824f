"""Prose for arriving somewhere and finding what is there."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from narrator.core.fiction import find
from narrator.core.story import Line
from narrator.core.text import listed
from narrator.english.numbers import in_words
from narrator.games.alien_survivor.prose.picker import Picker, paragraph
from narrator.games.alien_survivor.prose.templates import Cast, fill
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.state import Foe


def opening(picker: Picker) -> Iterator[Line]:
    state, setting = picker.state, picker.prose.setting
    yield Line("heading", setting.title)
    for text in setting.opening:
        yield from paragraph(fill(text, picker.cast(state.player)))
    characters = state.content.characters
    others = [
        f"{characters[seat].name} the {characters[seat].role}"
        for seat in state.crew
        if seat != state.player
    ]
    if state.player:
        cast = picker.cast(state.player, words=listed(others))
        role = characters[state.player].role
        yield from paragraph(picker.tell(0, replace(cast, thing=role), setting.introduction))


def table_opening(picker: Picker) -> Iterator[Line]:
    setting = picker.prose.setting
    if setting.caution:
        yield Line("aside", setting.caution, spoken="")
    if aloud := setting.read_aloud or setting.opening:
        yield Line("heading", "Read aloud", spoken="")
        for text in aloud:
            yield from paragraph(fill(text, Cast()))


def heading(picker: Picker) -> Line:
    return Line(
        "heading", f"Scene {picker.state.scene.number}: {picker.place}", spoken=f"{picker.place}."
    )


def arrival(picker: Picker, opened: ev.SceneOpened) -> str:
    arrivals = picker.prose.setting.arrivals
    turn = picker.count(ev.SceneOpened, lambda past: past.by == opened.by)
    pools = {"astray": arrivals.astray, "tunnel": arrivals.tunnel, "vehicle": arrivals.vehicle}
    return picker.tell(turn, picker.cast(picker.state.player), pools.get(opened.by, ()))


def revisit(picker: Picker) -> str:
    turn = picker.count(ev.SceneOpened, lambda opened: opened.revisit)
    return picker.tell(
        turn, picker.cast(picker.state.player), picker.prose.setting.arrivals.revisit
    )


def turning_hour(picker: Picker) -> str:
    scene = picker.state.scene.number
    if picker.ground.indoors or picker.hour(scene) is picker.hour(scene - 1):
        return ""
    return picker.tell(0, Cast(), picker.hour(scene).turns)


def surroundings(picker: Picker) -> str:
    """The place itself, in the words of whoever placed it."""
    cast = picker.cast(picker.state.player)
    if picker.piece and picker.piece.scene:
        return fill(picker.piece.scene, cast)
    pool = picker.prose.setting.arrivals.rest if picker.state.scene.rest else picker.ground.scenes
    return picker.tell(picker.state.scene.number, cast, pool)


def recalled(picker: Picker, words: str) -> str:
    """`picker` holds the state in which the hope or fear is still open."""
    entry, beats = find(picker.state.fiction, words, "fact"), picker.prose.telling.beats
    if not entry or entry.sort not in ("hope", "fear"):
        return ""
    cast = picker.cast(picker.state.player, words=words.rstrip(".!,"))
    pool = beats.recalls_hope if entry.sort == "hope" else beats.recalls_fear
    return picker.tell(picker.state.scene.number, cast, pool)


def entrance(picker: Picker, foes: Sequence[Foe]) -> str:
    """`picker` holds the state with these foes in it."""
    if not foes or (picker.piece and picker.piece.reasonable):
        return ""
    content, beats = picker.state.content, picker.prose.telling.beats
    kinds = list(dict.fromkeys(foe.kind for foe in foes))
    placed = picker.past(ev.ObstaclePlaced)
    if len({content.foes[kind].side for kind in kinds}) > 1:
        near = [glimpse(picker, kind) for kind in kinds if not picker.prose.foe(kind).far]
        return picker.tell(len(placed), Cast(words=listed(near)), beats.caught) if near else ""
    own, indoors = picker.prose.foe(kinds[0]), picker.ground.indoors
    pool = own.arrives_indoors if indoors and own.arrives_indoors else own.arrives
    turn = 0
    for past in picker.earlier:
        if type(past) is ev.Boarded and pool is own.arrives_indoors:
            turn = 0
        elif type(past) is ev.ObstaclePlaced and past.foes:
            turn += {foe.kind for foe in past.foes} == {kinds[0]}
    one = f"{'one' if len(foes) > 1 else 'the'} {content.foes[kinds[0]].name}"
    cast = replace(picker.cast(None), foe=one)
    first = picker.tell(turn, cast, pool, picker.prose.telling.any_foe.arrives)
    if len(foes) == 1 or own.far:
        return first
    if len(kinds) > 1:
        rest = Cast(words=listed([glimpse(picker, kind) for kind in kinds[1:]]))
        return f"{first} {picker.tell(len(placed), rest, beats.also)}"
    turn = sum(
        min(len(each.foes), 3) == min(len(foes), 3) for each in placed if _close(picker, each)
    )
    more = beats.another if len(foes) == 2 else beats.several
    return f"{first} {picker.tell(turn, Cast(words=in_words(len(foes))), more)}"


def _close(picker: Picker, placed: ev.ObstaclePlaced) -> bool:
    return not any(picker.prose.foe(foe.kind).far for foe in placed.foes)


def glimpse(picker: Picker, kind: str) -> str:
    turn = picker.state.scene.number
    return (
        picker.pick(turn, picker.prose.foe(kind).glimpses)
        or f"the {picker.state.content.foes[kind].name}"
    )


def threat(picker: Picker, event: ev.Threatened) -> str:
    obstacle, threats = picker.state.obstacle, picker.prose.telling.threats
    *earlier, latest = _fresh_threats(picker, event)
    if obstacle is None or latest is not event or (picker.piece and picker.piece.reasonable):
        return ""
    this = picker.state.foe(event.foe)
    alike = [foe for foe in obstacle.foes if picker.state.noun(foe) == picker.state.noun(this)]
    standing = sum(bool(foe.difficulty) for foe in alike)
    which = ""
    if len(alike) > 1 and not (obstacle.last and obstacle.last[1] == event.foe):
        last = "other " if len(alike) == 2 else "last "
        which = "nearest " if standing == len(alike) else "next " if standing > 1 else last
    foe = f"the {which}{picker.state.noun(this)}" if which else picker.state.the_foe(event.foe)
    turn = sum(past is not None and past.why == event.why for past in earlier)
    cast = replace(picker.cast(event.character), foe=foe)
    return picker.tell(turn, cast, threats.get(event.why, ()), threats.get("named", ()))


def _fresh_threats(picker: Picker, latest: ev.Threatened) -> Iterator[ev.Threatened | None]:
    """Every threat so far; None where a fight goes on, or a crewmate just meets the next foe."""
    facing = None
    for event in (*picker.earlier, latest):
        if type(event) is ev.ObstaclePlaced:
            facing = None
        elif type(event) is ev.Threatened:
            stale = event.why == "engaged" or facing == event.character != picker.state.player
            yield None if stale else event
            facing = event.character


def discovery(picker: Picker, event: ev.TruthRevealed) -> str:
    setting = picker.prose.setting
    pool = (
        setting.arrivals.overheard if picker.ground.indoors else setting.finds.get(event.stage, ())
    )
    lead = picker.tell(len(picker.state.truths), picker.cast(picker.state.player), pool)
    return f"{lead} {event.text}"
