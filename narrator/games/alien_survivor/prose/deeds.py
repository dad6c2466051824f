"""What comes of something that the player does while nothing is in the way."""

from narrator.english.cues import mentions, spaced
from narrator.games.alien_survivor.prose.picker import Picker
from narrator.games.alien_survivor.prose.senses import sensed
from narrator.games.alien_survivor.prose.templates import fill
from narrator.games.alien_survivor.rules import events as ev

_SEARCH, _OTHER = "search", "other"
_BLOWS = ("shoot", "shoot at", "stab", "punch", "hit", "kick", "attack", "strangle", "choke", "cut")


def deed(picker: Picker, said: ev.Said) -> list[str]:
    """`picker` holds the state before it."""
    telling, seat = picker.prose.telling, said.character
    if _assaults(picker, said.text):
        return ["Nobody is harmed: only a fight, in a game with PvP, can hurt a crewmate."]
    kind = _kind(picker, said.text)
    turn = picker.count(ev.Said, lambda past: past.deed and _kind(picker, past.text) == kind)
    carried = fill(picker.prose.voice(seat).carries or telling.anyone.carries, picker.cast(seat))
    cast = picker.cast(seat, words=carried)
    if kind == _SEARCH:  # two in three find something
        misses, place = divmod(turn, 3)
        if place == 1:
            return [picker.tell(misses, cast, telling.beats.found_nothing)]
        return [picker.tell(turn - misses - place // 2, cast, telling.beats.found)]
    if kind == _OTHER:
        return [_onlooker(picker, turn) or picker.tell(turn, cast, telling.beats.deed)]
    known = telling.deeds[kind]
    return [picker.tell(turn, cast, known.results), known.sense and sensed(picker, known.sense)]


def _assaults(picker: Picker, words: str) -> bool:
    names = [picker.state.name(member.id) for member in picker.state.living]
    return mentions(words, (f"{blow} {name}" for blow in _BLOWS for name in names))


def _kind(picker: Picker, words: str) -> str:
    """The earliest cue decides, and the longest there: the verb says more than its object."""
    telling, line = picker.prose.telling, spaced(words)
    cues = {_SEARCH: telling.echo.searches} | {k: each.cues for k, each in telling.deeds.items()}
    found = [
        (line.find(spaced(cue).rstrip()), -len(cue), kind)
        for kind in cues
        for cue in cues[kind]
        if mentions(words, [cue])
    ]
    return min(found)[2] if found else _OTHER


def _onlooker(picker: Picker, turn: int) -> str:
    near = [m.id for m in picker.state.living if m.id != picker.state.player and not m.separated]
    if not near:
        return ""
    own_turn, place = divmod(turn, len(near))
    return picker.speak(near[place], own_turn, lambda voice: voice.looks_on, None)
