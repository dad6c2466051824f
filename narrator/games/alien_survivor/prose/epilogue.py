"""The last scene: the escape, who backed whom, and what was hidden."""

from collections.abc import Iterator

from narrator.core.fiction import Entry
from narrator.core.seats import Seat
from narrator.core.story import Line
from narrator.core.text import counted, listed
from narrator.english.cues import mentions
from narrator.games.alien_survivor.prose.picker import Picker, paragraph
from narrator.games.alien_survivor.prose.shapes import Pool
from narrator.games.alien_survivor.prose.templates import fill
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.state import Member


def ending(picker: Picker, survivor: Seat | None) -> Iterator[Line]:
    yield Line("heading", "The end")
    yield from escape(picker, survivor)
    yield from paragraph(*_backing(picker, survivor))
    yield from paragraph(*_hidden(picker))
    yield from paragraph(*kept(picker))


def escape(picker: Picker, survivor: Seat | None) -> Iterator[Line]:
    state, endings, cast = picker.state, picker.prose.setting.ending, picker.cast(survivor)
    if survivor is None:
        yield from paragraph(picker.tell(0, cast, endings.nobody))
    else:
        yield from paragraph(picker.tell(0, cast, endings.aboard if state.aboard else endings.far))
        alone = picker.prose.voice(survivor).escape or picker.prose.telling.anyone.escape
        head = state.crew[survivor].head
        company = (
            picker.tell(0, picker.cast(survivor, head[0]), picker.prose.telling.ending.head)
            if head
            else ""
        )
        yield from paragraph(picker.tell(0, cast, endings.escape), fill(alone, cast), company)


def _favourite(member: Member) -> Seat | None:
    given = member.haunted or member.backed
    return max(given, key=lambda seat: (given[seat], member.backed.get(seat, 0)), default=None)


def _credit(picker: Picker, member: Member, survivor: Seat | None) -> Pool:
    credits, favourite = picker.prose.telling.ending, _favourite(member)
    if member.haunted:
        return credits.chosen if favourite == survivor else credits.haunted
    return credits.backed if favourite else credits.backed_nobody


def _backing(picker: Picker, survivor: Seat | None) -> Iterator[str]:
    used: list[Pool] = []
    for member in picker.state.crew.values():
        pool = _credit(picker, member, survivor)
        yield picker.tell(used.count(pool), picker.cast(member.id, _favourite(member)), pool)
        used.append(pool)


def _hidden(picker: Picker) -> list[str]:
    state = picker.state
    untold = [past.text for past in picker.past(ev.SecretRevealed) if past.how == "ending"]
    untold += [
        stage.text
        for stage_id, stage in state.content.truth.items()
        if stage.facts and stage_id not in state.truths
    ]
    return (
        [picker.tell(0, picker.cast(None), picker.prose.telling.ending.hidden), *untold]
        if untold
        else []
    )


def kept(picker: Picker) -> Iterator[str]:
    """The latest of each kind of thing that the player brought into the story."""
    state, credits, told = picker.state, picker.prose.telling.ending, picker.prose.ideas.told
    survivor = state.living[0].id if state.living else None
    pools = {"person": told.met, "hope": credits.hope, "promise": credits.promise}
    latest: dict[str, Entry] = {
        entry.sort or entry.kind: entry for entry in state.fiction if not entry.audience
    }
    if thing := latest.get("thing"):
        holder = thing.holder if thing.holder in state.crew else state.player
        pool = told.keepsake if thing.holder == survivor else credits.item
        yield picker.tell(0, picker.cast(holder, words=thing.name), pool)
    if (fact := latest.get("fact")) and mentions(
        fact.name, state.content.memory_cues.get("name", ())
    ):
        pools = {"fact": credits.name, **pools}
    for kind, pool in pools.items():
        if entry := latest.get(kind):
            yield picker.tell(0, picker.cast(state.player, words=entry.name.rstrip(".!")), pool)


def tally(picker: Picker) -> str:
    """Who backed whom, for a human narrator to tell."""
    state, told = picker.state, []
    for member in state.crew.values():
        given = [
            f"{state.name(seat)} {counted(n, 'time')}" for seat, n in member.backed.items() if n
        ]
        told.append(f"{state.name(member.id)} backed {listed(given) or 'nobody'}.")
    return " ".join(told)
