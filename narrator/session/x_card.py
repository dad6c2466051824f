"""Reads a line that names the X-card, and the answer to set-up's question about limits."""

import re
from collections.abc import Collection, Iterator

from narrator.english.limits import is_common_fear
from narrator.english.words import COMMON, straight, word_set, words

_NAME = r"(?<![^\W\d])e?x[\s._‐-―-]{0,3}card(?:s|ed|ing)?\b"
X_CARD = re.compile(_NAME, re.I)
_TAKEN_BACK = re.compile(
    rf"/?(?:(?:undo|restore|take back) (?:the |that |my )?(?:last )?{_NAME}"
    rf"|{_NAME} (?:undo|restore))[.!]?",
    re.I,
)
_FILLER = word_set(
    """please pls plz thanks thank sorry ok okay stop wait hold pause enough skip yes yeah hey um uh
    oh god guys folks everyone really right last previous bit part passage line scene card thing
    things stuff one time description narration topic use using play playing tap narrator anymore
    kind sort idea whole quick quickly immediately move moving work works mean means
    uncomfortable gross ew ugh yikes seriously nope cut end strike remove rewind"""
)
# With one of these the words are a remark ("that's too much for me") and no bare topic.
_REMARK = re.compile(r"\b(?:i|me|we|us|you|is|was|are|am|too|can|don't|(?:let|that|it)'s)\b", re.I)
_OBJECTION = re.compile(r"\b(?:no|not|never|hate|afraid|scared|enough|too)\b|n't\b", re.I)
_SUBJECT = re.compile(r"\b(?:about|no more|no|without|with|of|on|for|like|want)\s+", re.I)
_MILD = re.compile(r"\b(?:keep it )?mild\b", re.I)
_NOTHING = word_set("n y none nope nah fine good continue start begin")


def names_x_card(text: str) -> bool:
    return X_CARD.search(text) is not None


def takes_it_back(text: str) -> bool:
    return _TAKEN_BACK.fullmatch(text) is not None


def settings_in(answer: str) -> dict[str, object]:
    """The `[story]` settings that an answer to "Anything to keep out?" asks for."""
    topics = topics_in(f"x-card {_MILD.sub('', answer)}")
    avoid = [topic for topic in topics if not _NOTHING.issuperset(topic.split())]
    mild = {"graphic": "mild"} if _MILD.search(answer) else {}
    return {**mild, **({"avoid": avoid} if avoid else {})}


def topics_in(text: str, crew: Collection[str] = ()) -> list[str]:
    """What the line asks to keep out. With no topic, it means the last thing shown."""
    before, *after = X_CARD.split(text)
    ignored = COMMON | _FILLER | {word for name in crew for word in words(name)}
    topics: list[str] = []
    for phrase in (*_led_up_with(before), *_followed_by(" ".join(after))):
        for piece in re.split(r"\b(?:and|or)\b", phrase, flags=re.I):
            topic = [word for word in words(piece) if word not in ignored and not word.isdigit()]
            if not set(topic) <= {word for known in topics for word in known.split()}:
                topics.append(" ".join(topic))
    return topics


def _led_up_with(text: str) -> Iterator[str]:
    """Words before the X-card may be a deed that it broke off, so only an objection counts."""
    for clause in _clauses(text):
        yield from re.findall(r"\b(?:about|no more)\s+(.+)", clause, re.I)
        if _OBJECTION.search(straight(clause)) or len(words(clause)) == 1:
            yield from filter(is_common_fear, words(clause))


def _followed_by(text: str) -> Iterator[str]:
    """A list of topics, up to the first remark. After that a topic has to be pointed at."""
    remarking = False
    for clause in _clauses(text):
        remarking = remarking or bool(_REMARK.search(straight(clause)))
        if not remarking:
            yield clause
            continue
        *lead, subject = _SUBJECT.split(clause)
        if lead and not re.match(r"(?:to|that|this|it)\b", subject, re.I):
            yield subject
        yield from filter(is_common_fear, words(clause))


def _clauses(text: str) -> list[str]:
    return re.split(r"[,;.!?]", text)
