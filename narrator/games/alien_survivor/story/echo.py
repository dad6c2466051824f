"""The player's own words, said back to them: "I swing my pipe" as "You swing your pipe"."""

import re

from narrator.games.alien_survivor.state import State
from narrator.games.alien_survivor.story.prose import Echo
from narrator.games.alien_survivor.story.templates import uncapital
from narrator.games.alien_survivor.words import mentions

MOST_WORDS = 14
_FILLER = r"(?:(?:actually|ok|okay|then|no|wait|well|right|fine|so|um|uh|now|instead|just)[,.]? )*"
_ATTEMPT = re.compile(
    rf"{_FILLER}(?:I(?:['’]ll| will| want to|['’]m going to| am going to|['’]m gonna)? )?"
    r"(?:(?:actually|then|now|instead|just|um|uh),? )*"
    r"([a-z][a-z ,'’-]*?)(?:,? (?:instead|then|now))?[.!]*",
    re.IGNORECASE,
)
_THING = re.compile(
    r"\b((?:an?|the|some|my|his|her|their|\w+['’]s) .+?)"
    r"(?= (?:and|then|from|off|out|with|to|for|in|on|at|as|so|before)\b|[,.!]|$)",
    re.IGNORECASE,
)
_TURNED = {"my": "your", "me": "you", "myself": "yourself", "mine": "yours", "our": "your"}
_UNTURNABLE = ("i", "i'm", "i'll", "i've", "we", "us", "you", "your")
_NO_VERBS = ("am", "was", "i'd", "i’m", "i’d", "i’ve")
_PARTICLES = {"off", "open", "down", "out", "through", "past", "away"}


def echoed(action: str, echo: Echo) -> str:
    """Empty unless every clause starts with a verb of trying, and none claims a result."""
    attempt = _ATTEMPT.fullmatch(action.strip())
    if not attempt or mentions(attempt[1], _UNTURNABLE) or len(attempt[1].split()) > MOST_WORDS:
        return ""
    clauses = re.split(r",? and (?:then )?|,? then |, ", " ".join(attempt[1].lower().split()))
    claiming = [each for each in clauses if mentions(each, echo.claims)]
    if any(not each.startswith("try to ") for each in claiming):
        return ""
    if any(each.partition(" ")[0] not in echo.verbs for each in clauses):
        return ""
    return f"You {uncapital(turned(attempt[1]))}."


def echoed_deed(action: str, echo: Echo) -> str:
    """With no roll to forestall, any verb will do after "I", unless it claims too much."""
    words = action.strip()
    attempt = _ATTEMPT.fullmatch(words)
    if not attempt or not re.match(rf"{_FILLER}I\b", words, re.IGNORECASE):
        return echoed(action, echo)
    deed, claims = attempt[1], set(echo.claims) - _PARTICLES
    if mentions(deed, (*_UNTURNABLE, *claims)) or len(deed.split()) > MOST_WORDS:
        return ""
    return "" if deed.split()[0].lower() in _NO_VERBS else f"You {uncapital(turned(deed))}."


def turned(words: str) -> str:
    words = words.lower() if words.isupper() else words  # a shouted line is told in a level voice
    return " ".join(_TURNED.get(word.lower(), word) for word in words.split())


def things_carried(state: State) -> list[str]:
    """A note may be a whole sentence, of which only the thing is wanted: "a chair"."""
    notes = [kept.text for kept in state.memory if kept.kind == "item"]
    return [turned(thing[1] if (thing := _THING.search(note)) else note) for note in notes]
