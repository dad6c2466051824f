"""What comes of something that the player does while nothing is in the way."""

from narrator.games.alien_survivor.prose.picker import Pen
from narrator.games.alien_survivor.prose.senses import sensed
from narrator.games.alien_survivor.prose.templates import fill
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.words import mentions, spaced

_SEARCH, _OTHER = "search", "other"
_BLOWS = ("shoot", "shoot at", "stab", "punch", "hit", "kick", "attack", "strangle", "choke", "cut")


def deed(pen: Pen, said: ev.Said) -> list[str]:
    """`pen` holds the state before it."""
    telling, seat = pen.prose.telling, said.character
    if _assaults(pen, said.text):
        return ["Nobody is harmed: only a fight, in a game with PvP, can hurt a crewmate."]
    kind = _kind(pen, said.text)
    turn = pen.count(ev.Said, lambda past: past.deed and _kind(pen, past.text) == kind)
    carried = fill(pen.prose.voice(seat).carries or telling.anyone.carries, pen.cast(seat))
    cast = pen.cast(seat, words=carried)
    if kind == _SEARCH:  # two in three find something
        misses, place = divmod(turn, 3)
        if place == 1:
            return [pen.tell(misses, cast, telling.beats.found_nothing)]
        return [pen.tell(turn - misses - place // 2, cast, telling.beats.found)]
    if kind == _OTHER:
        return [_onlooker(pen, turn) or pen.tell(turn, cast, telling.beats.deed)]
    known = telling.deeds[kind]
    return [pen.tell(turn, cast, known.results), known.sense and sensed(pen, known.sense)]


def _assaults(pen: Pen, words: str) -> bool:
    names = [pen.state.name(member.id) for member in pen.state.living]
    return mentions(words, (f"{blow} {name}" for blow in _BLOWS for name in names))


def _kind(pen: Pen, words: str) -> str:
    """The earliest cue decides, and the longest there: the verb says more than its object."""
    telling, line = pen.prose.telling, spaced(words)
    cues = {_SEARCH: telling.echo.searches} | {k: each.cues for k, each in telling.deeds.items()}
    found = [
        (line.find(spaced(cue).rstrip()), -len(cue), kind)
        for kind in cues
        for cue in cues[kind]
        if mentions(words, [cue])
    ]
    return min(found)[2] if found else _OTHER


def _onlooker(pen: Pen, turn: int) -> str:
    near = [m.id for m in pen.state.living if m.id != pen.state.player and not m.separated]
    if not near:
        return ""
    own_turn, place = divmod(turn, len(near))
    return pen.speak(near[place], own_turn, lambda voice: voice.looks_on, None)
