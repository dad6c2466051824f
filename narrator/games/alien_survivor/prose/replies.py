"""What a crewmate says back to the player."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache

from narrator.core.phrasing import capital
from narrator.core.seats import Seat
from narrator.english.cues import mentions
from narrator.games.alien_survivor.prose.crew_lines import opening_up
from narrator.games.alien_survivor.prose.picker import Picker
from narrator.games.alien_survivor.prose.senses import ideas
from narrator.games.alien_survivor.rules import events as ev

_FELT = re.compile(
    r"\b(?:(?:afraid|scared|terrified|frightened) of|worried about|I (?:miss|hate|fear|dread)) "
    r"((?:[a-z'-]+ ){0,3}?[a-z'-]+)(?= and | but | so |[,.!]|$)",
    re.IGNORECASE,
)
_NAMED = re.compile(
    r"\b(?:[Mm]y (?:little |baby |old )?[a-z]+,?|name is|name's|named|called) ([A-Z][a-z]+)\b"
)
_VAGUE = ("it", "this", "that", "them", "you", "your", "him", "her", "i", "we", "us", "what")
_TURNED = {"my": "your", "me": "you", "myself": "yourself", "mine": "yours", "our": "your"}
_ABOUT_ANYONE = ("question", "other", "trust", "plan")


def reply(picker: Picker, event: ev.Answered, confided: bool) -> str:
    """To the player's last words; `confided` when those told of a bullet point."""
    seat, said = event.character, picker.past(ev.Said)
    if event.bullet is not None:
        return opening_up(picker, seat, event.bullet)
    words = "" if confided or not said else said[-1].text
    return _say(picker, seat, words, cold=event.mood == "cold")


def to_question(picker: Picker, seat: Seat, question: str) -> str:
    """One that costs no turn, and so leaves no event."""
    return _say(replace(picker, take=0), seat, question, cold=False)


def _say(picker: Picker, seat: Seat, words: str, cold: bool) -> str:
    topic = topic_of(picker, words, seat)
    replied_to = _replied_to(picker, seat)
    turn = sum(times for said, times in replied_to.items() if topic_of(picker, said, seat) == topic)
    if cold and topic not in ("sorry", "anger", "grief"):
        topic, turn = "cold", picker.count(ev.Answered, lambda past: past.mood == "cold")
    advice = _advice(picker) if topic == "plan" else []
    if advice and (
        turn or picker.state.obstacle or mentions(words, picker.prose.telling.asking.way)
    ):
        topic = "advice"
    own, common = picker.prose.voice(seat).replies, picker.prose.telling.anyone.replies
    # The content of an older save has no such lines.
    if topic == "health" and "unhurt" in common and not picker.state.wounded(seat):
        topic = "unhurt"
    speech = picker.pick(turn, own.get(topic, ()), common.get(topic) or common["other"])
    if topic != "cold" and (subject := _subject(picker, words, seat)):
        speech = f"{capital(subject)}{'?' if topic == 'crewmate' else '.'} {speech}"
    # Each of the crew favours another way.
    idea = advice[(turn + list(picker.state.crew).index(seat)) % len(advice)] if advice else ""
    return picker.quote(seat, speech, picker.state.player, picker.count(ev.Said), words=idea)


def topic_of(picker: Picker, words: str, listener: Seat) -> str:
    if not words:
        return "confided"
    topic = _cued(words, tuple(picker.prose.telling.topics.items()))
    third = _third_party(picker, words, listener)
    if third and not picker.state.crew[third].alive:
        return "grief"
    return "crewmate" if third and topic in _ABOUT_ANYONE else topic


@lru_cache(maxsize=1024)  # each reply looks again at all that was said before
def _cued(words: str, topics: tuple[tuple[str, tuple[str, ...]], ...]) -> str:
    cued = (topic for topic, cues in topics if mentions(words, cues))
    return next(cued, "question" if words.rstrip().endswith("?") else "other")


def _third_party(picker: Picker, words: str, listener: Seat) -> Seat | None:
    state = picker.state
    others = (seat for seat in state.crew if seat not in (listener, state.player))
    return next((seat for seat in others if mentions(words, [state.name(seat)])), None)


def _subject(picker: Picker, words: str, listener: Seat) -> str:
    """Who or what the player spoke of, for the listener to say over: "The dark"."""
    if topic_of(picker, words, listener) in ("grief", "crewmate"):
        third = _third_party(picker, words, listener)
        return picker.state.name(third) if third else ""
    found = _NAMED.search(words) or _FELT.search(words)
    crew = [picker.state.name(seat) for seat in picker.state.crew]
    if not found or mentions(found[1], (*_VAGUE, *crew)):
        return ""
    said = found[1].lower() if found[1].isupper() else found[1]  # a shout is not shouted back
    return " ".join(_TURNED.get(word.lower(), word) for word in said.split())


def _advice(picker: Picker) -> list[str]:
    state = picker.state
    if state.obstacle or state.aboard or not state.terms.zone:
        return ideas(picker)
    return [f"go {way}" for way in state.terms.zone.onward(state.spot)]


def _replied_to(picker: Picker, seat: Seat) -> Counter[str]:
    """The player's words that this crewmate has answered so far."""
    replies: Counter[str] = Counter()
    words = ""
    for event in picker.earlier:
        # Not isinstance: on pydantic classes that is many times slower.
        if type(event) is ev.Answered and event.character == seat:
            replies[words] += 1
        elif type(event) is ev.Said:
            words = event.text
        elif type(event) is ev.AdvanceEarned and event.character == picker.state.player:
            words = ""
    return replies
