"""The last scene: the escape, who backed whom, and what was hidden."""

from collections.abc import Iterator

from narrator.core.seats import Seat
from narrator.core.story import Line
from narrator.core.text import counted, listed
from narrator.games.alien_survivor import events as ev
from narrator.games.alien_survivor.state import Member
from narrator.games.alien_survivor.story.echo import things_carried
from narrator.games.alien_survivor.story.pen import Pen, paragraph
from narrator.games.alien_survivor.story.prose import Pool
from narrator.games.alien_survivor.story.templates import fill


def ending(pen: Pen, survivor: Seat | None) -> Iterator[Line]:
    state, endings, cast = pen.state, pen.prose.setting.ending, pen.cast(survivor)
    yield Line("heading", "The end")
    if survivor is None:
        yield from paragraph(pen.tell(0, cast, endings.nobody))
    else:
        yield from paragraph(pen.tell(0, cast, endings.aboard if state.aboard else endings.far))
        alone = pen.prose.voice(survivor).escape or pen.prose.telling.anyone.escape
        head = state.crew[survivor].head
        company = (
            pen.tell(0, pen.cast(survivor, head[0]), pen.prose.telling.ending.head) if head else ""
        )
        yield from paragraph(pen.tell(0, cast, endings.escape), fill(alone, cast), company)
    yield from paragraph(*_backing(pen, survivor))
    yield from paragraph(*_hidden(pen))
    yield from paragraph(*_kept(pen))


def _favourite(member: Member) -> Seat | None:
    given = member.haunted or member.backed
    return max(given, key=lambda seat: (given[seat], member.backed.get(seat, 0)), default=None)


def _credit(pen: Pen, member: Member, survivor: Seat | None) -> Pool:
    credits, favourite = pen.prose.telling.ending, _favourite(member)
    if member.haunted:
        return credits.chosen if favourite == survivor else credits.haunted
    return credits.backed if favourite else credits.backed_nobody


def _backing(pen: Pen, survivor: Seat | None) -> Iterator[str]:
    used: list[Pool] = []
    for member in pen.state.crew.values():
        pool = _credit(pen, member, survivor)
        yield pen.tell(used.count(pool), pen.cast(member.id, _favourite(member)), pool)
        used.append(pool)


def _hidden(pen: Pen) -> list[str]:
    state = pen.state
    untold = [past.text for past in pen.past(ev.SecretRevealed) if past.how == "ending"]
    untold += [
        stage.text
        for stage_id, stage in state.content.truth.items()
        if stage.facts and stage_id not in state.truths
    ]
    return [pen.tell(0, pen.cast(None), pen.prose.telling.ending.hidden), *untold] if untold else []


def _kept(pen: Pen) -> Iterator[str]:
    credits = pen.prose.telling.ending
    said = {
        kind: [each.text for each in pen.state.memory if each.kind == kind and not each.answered]
        for kind in ("promise", "name", "hope")
    }
    for kept, pool in (
        (things_carried(pen.state), credits.item),
        (said["name"] or said["hope"], credits.name if said["name"] else credits.hope),
        (said["promise"], credits.promise),
    ):
        if kept:
            yield pen.tell(0, pen.cast(pen.state.player, words=kept[-1].rstrip(".!")), pool)


def tally(pen: Pen) -> str:
    """Who backed whom, for a human narrator to tell."""
    state, told = pen.state, []
    for member in state.crew.values():
        given = [
            f"{state.name(seat)} {counted(n, 'time')}" for seat, n in member.backed.items() if n
        ]
        told.append(f"{state.name(member.id)} backed {listed(given) or 'nobody'}.")
    return " ".join(told)
