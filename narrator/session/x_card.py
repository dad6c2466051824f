"""Reads a line that names the X-card, and the answer to set-up's question about limits."""

import re
from collections.abc import Collection

from narrator.english.limits import is_common_fear
from narrator.english.words import COMMON, word_set, words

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
    kind sort idea whole quick quickly immediately"""
)
# With one of these the words are a remark ("that's too much for me") and no bare topic.
_REMARK = word_set("i i'm i'd i've me we we're us you is was are am too can can't don't let")
_SUBJECT = re.compile(
    r"\b(?:about|no more|no|without|with|of|on|for|like|want)\s+([^.!?;,]+)", re.I
)
_MILD = re.compile(r"\b(?:keep it )?mild\b", re.I)
_NOTHING = word_set("n y none nope nah fine good continue start begin")
_BETWEEN = re.compile(r"[,;.!?]|\b(?:and|or)\b", re.I)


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
    """What the line asks to keep out. None means the last thing shown."""
    before, *after = X_CARD.split(text)
    ignored = COMMON | _FILLER | {word for name in crew for word in words(name)}
    topics: list[str] = []
    for part, leads in ((before, True), (" ".join(after), False)):
        remark = bool(_REMARK.intersection(words(part)) or re.search(r"(?:at|it)['’]s\b", part))
        if leads or remark:
            named = [_SUBJECT.split(found)[-2:][0] for found in _SUBJECT.findall(part)]
            named = [found for found in named if not re.match(r"(?:to|that|this|it)\b", found)]
            named += [word for word in words(part) if is_common_fear(word)]
        else:
            named = [part]
        for piece in (piece for found in named for piece in _BETWEEN.split(found)):
            topic = [word for word in words(piece) if word not in ignored and not word.isdigit()]
            if not set(topic) <= {word for known in topics for word in known.split()}:
                topics.append(" ".join(topic))
    return topics
