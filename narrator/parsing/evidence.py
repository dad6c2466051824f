"""How plainly some parts ask for dice. Known words alone do not make a request."""

from collections.abc import Sequence

from narrator.english.names import Fit
from narrator.parsing.chart import Match
from narrator.parsing.line import Line, Value
from narrator.parsing.patterns import ARTICLES

TERMS = ("term", "swap")
DETAILS = frozenset(("pool", "difficulty", "help", "foe", "stance", "no_trait", "every_tag"))

_DICE = frozenset(("pool", "difficulty", "no_trait", "every_tag", "roll", "again"))


def terms_of(parts: Sequence[Match]) -> list[Value]:
    return [term for part in parts if part.kind in TERMS and (term := part.slot("term"))]


def weight(matches: Sequence[Match], line: Line) -> int:
    """How many things say that dice are wanted. A name that may be a chance word says nothing."""
    kinds = {m.kind for m in matches if m.get("number") != 0 and not m.get("withdrawn")}
    total = len(kinds & (DETAILS | {"roll", "again", "hold"}))
    uses = any(m.kind == "speaker" and line.word(m.end).startswith("us") for m in matches)
    total += uses or any(m.kind in ("who", "deed") and m.slot("character") for m in matches)
    passing = False  # "Brace is steady and reliable" describes him, to the end of the clause
    for match in matches:
        passing = match.get("weak") or (passing and match.kind in ("term", "joint", "filler"))
        if match.kind in TERMS and (term := match.slot("term")):
            chance = passing or line.word(term.start - 1) in ARTICLES
            total += 2 if match.get("labelled") else not chance and _is_plain(term)
    return total


def _is_plain(term: Value) -> bool:
    return min(term.names.values()) <= Fit.SHORT or any(n.kind == "trait" for n in term.names)


def enough(matches: Sequence[Match], parts: Sequence[Match], line: Line) -> int:
    """The weight that a new roll needs. It is more where the words could well be a remark."""
    terms = terms_of(parts)
    praise = [part.kind for part in parts] == ["term", "who"]  # "Good eye, Brace"
    praise = praise and all(named.kind == "tag" for named in terms[0].names)
    describes = len(terms) == 1 and line.word(terms[0].start - 1) == "s"  # "Saito's tough"
    loose = any(match.kind == "scene" or match.get("small") for match in matches)
    return 3 if praise or describes or loose else 2


def is_players_story(
    matches: Sequence[Match], parts: Sequence[Match], line: Line, amends: bool
) -> bool:
    """A solo player's "I run and grab it" is a deed, though both verbs are tags."""
    terms, kinds = terms_of(parts), {part.kind for part in parts if not part.get("asks")}
    deed = any(part.slot("deed") for part in parts)
    told = deed or any(match.kind == "speaker" for match in matches)
    foreign = any(all(n.owner != line.context.speaker for n in term.names) for term in terms)
    if "scene" in kinds or (told and foreign):
        return True
    changes = amends and (not told or not terms or not kinds.isdisjoint(("drop", "swap")))
    if not terms:
        return deed or not (changes or "no_trait" in kinds)
    trait = any(
        named.kind == "trait" and (fit <= Fit.SHORT or not deed)
        for term in terms
        if line.word(term.start - 1) not in ARTICLES
        for named, fit in term.names.items()
    )
    return not (trait or kinds & _DICE or (len(terms) > 1 and not told) or (changes and not deed))
