"""What a crewmate says back to the player."""

import re
from collections import Counter
from dataclasses import replace
from functools import lru_cache

from narrator.core.phrasing import capital
from narrator.core.seats import Seat
from narrator.games.alien_survivor.prose.crew_lines import opening_up
from narrator.games.alien_survivor.prose.picker import Pen
from narrator.games.alien_survivor.prose.senses import ideas
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.words import mentions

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


def reply(pen: Pen, event: ev.Answered, confided: bool) -> str:
    """To the player's last words; `confided` when those told of a bullet point."""
    seat, said = event.character, pen.past(ev.Said)
    if event.bullet is not None:
        return opening_up(pen, seat, event.bullet)
    words = "" if confided or not said else said[-1].text
    return _say(pen, seat, words, cold=event.mood == "cold")


def to_question(pen: Pen, seat: Seat, question: str) -> str:
    """One that costs no turn, and so leaves no event."""
    return _say(replace(pen, take=0), seat, question, cold=False)


def _say(pen: Pen, seat: Seat, words: str, cold: bool) -> str:
    topic = topic_of(pen, words, seat)
    replied_to = _replied_to(pen, seat)
    turn = sum(times for said, times in replied_to.items() if topic_of(pen, said, seat) == topic)
    if cold and topic not in ("sorry", "anger", "grief"):
        topic, turn = "cold", pen.count(ev.Answered, lambda past: past.mood == "cold")
    advice = _advice(pen) if topic == "plan" else []
    if advice and (turn or pen.state.obstacle or mentions(words, pen.prose.telling.asking.way)):
        topic = "advice"
    own, common = pen.prose.voice(seat).replies, pen.prose.telling.anyone.replies
    # The content of an older save has no such lines.
    if topic == "health" and "unhurt" in common and not pen.state.wounded(seat):
        topic = "unhurt"
    speech = pen.pick(turn, own.get(topic, ()), common.get(topic) or common["other"])
    if topic != "cold" and (subject := _subject(pen, words, seat)):
        speech = f"{capital(subject)}{'?' if topic == 'crewmate' else '.'} {speech}"
    # Each of the crew favours another way.
    idea = advice[(turn + list(pen.state.crew).index(seat)) % len(advice)] if advice else ""
    return pen.quote(seat, speech, pen.state.player, pen.count(ev.Said), words=idea)


def topic_of(pen: Pen, words: str, listener: Seat) -> str:
    if not words:
        return "confided"
    topic = _cued(words, tuple(pen.prose.telling.topics.items()))
    third = _third_party(pen, words, listener)
    if third and not pen.state.crew[third].alive:
        return "grief"
    return "crewmate" if third and topic in _ABOUT_ANYONE else topic


@lru_cache(maxsize=1024)  # each reply looks again at all that was said before
def _cued(words: str, topics: tuple[tuple[str, tuple[str, ...]], ...]) -> str:
    cued = (topic for topic, cues in topics if mentions(words, cues))
    return next(cued, "question" if words.rstrip().endswith("?") else "other")


def _third_party(pen: Pen, words: str, listener: Seat) -> Seat | None:
    state = pen.state
    others = (seat for seat in state.crew if seat not in (listener, state.player))
    return next((seat for seat in others if mentions(words, [state.name(seat)])), None)


def _subject(pen: Pen, words: str, listener: Seat) -> str:
    """Who or what the player spoke of, for the listener to say over: "The dark"."""
    if topic_of(pen, words, listener) in ("grief", "crewmate"):
        third = _third_party(pen, words, listener)
        return pen.state.name(third) if third else ""
    found = _NAMED.search(words) or _FELT.search(words)
    crew = [pen.state.name(seat) for seat in pen.state.crew]
    if not found or mentions(found[1], (*_VAGUE, *crew)):
        return ""
    said = found[1].lower() if found[1].isupper() else found[1]  # a shout is not shouted back
    return " ".join(_TURNED.get(word.lower(), word) for word in said.split())


def _advice(pen: Pen) -> list[str]:
    state = pen.state
    if state.obstacle or state.aboard or not state.terms.zone:
        return ideas(pen)
    return [f"go {way}" for way in state.terms.zone.onward(state.spot)]


def _replied_to(pen: Pen, seat: Seat) -> Counter[str]:
    """The player's words that this crewmate has answered so far."""
    replies: Counter[str] = Counter()
    words = ""
    for event in pen.earlier:
        # Not isinstance: on pydantic classes that is many times slower.
        if type(event) is ev.Answered and event.character == seat:
            replies[words] += 1
        elif type(event) is ev.Said:
            words = event.text
        elif type(event) is ev.AdvanceEarned and event.character == pen.state.player:
            words = ""
    return replies
