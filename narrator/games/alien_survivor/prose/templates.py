"""Sentences with gaps, which agree with whoever fills them: "{Who} duck[s]" or "You duck"."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from narrator.core.mistakes import nearest
from narrator.core.phrasing import capital
from narrator.english.pronouns import GENDERED, PRONOUNS

_GAP = re.compile(r"\{([^{}]*)\}|\[([^\[\]|]*)(?:\|([^\[\]|]*))?\]|<<|>>")
# Stands where << and >> did once the gaps are filled, so that a player's words cannot mark gore.
GORE = "\x1f"


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    pronoun: str = "they"  # "you" for the solo player

    @property
    def called(self) -> str:
        return "you" if self.pronoun == "you" else self.name

    @property
    def possessive(self) -> str:
        return "your" if self.pronoun == "you" else f"{self.name}'s"


SOMEONE = Person("someone")


@dataclass(frozen=True, slots=True)
class Cast:
    """What fills the gaps. `name` is whoever is addressed; without one, `who` by name."""

    who: Person = SOMEONE
    other: Person = SOMEONE
    name: str = ""
    foe: str = "the danger"
    thing: str = "this"
    words: str = ""
    ground: str = "ground"
    goal: str = "the way out"

    def gaps(self) -> dict[str, str]:
        they, them, their, themself = PRONOUNS[self.who.pronoun]
        return {
            "who": self.who.called,
            "whose": self.who.possessive,
            "they": they,
            "them": them,
            "their": their,
            "themself": themself,
            "name": self.name or self.who.name,
            "other": self.other.called,
            "other's": self.other.possessive,
            "foe": self.foe,
            "foe's": f"{self.foe}'s",
            "thing": self.thing,
            "words": self.words,
            "ground": self.ground,
            "goal": self.goal,
        }


def uncapital(text: str) -> str:
    return text if text.startswith(("I ", "I'")) else text[:1].lower() + text[1:]


def fill(template: str, cast: Cast) -> str:
    """A verb in brackets agrees with the last {who}, {they} or {other} before it."""
    gaps = cast.gaps()
    singular = {
        "who": cast.who.pronoun != "you",
        "they": cast.who.pronoun in GENDERED,
        "other": cast.other.pronoun != "you",
    }
    subject = "who"

    def filled(gap: re.Match[str]) -> str:
        nonlocal subject
        key, one, many = gap.groups()
        if key is None:
            return GORE if one is None else one if singular[subject] else many or ""
        if key.lower() in singular:
            subject = key.lower()
        return capital(gaps[key.lower()]) if key[0].isupper() else gaps[key.lower()]

    return _GAP.sub(filled, template)


def parts(text: str) -> Iterator[tuple[str, bool]]:
    """The runs of a filled text, and whether each is gory."""
    for place, run in enumerate(text.split(GORE)):
        if run.strip():
            yield run.strip(), place % 2 == 1


def mild(text: str) -> str:
    return " ".join(run for run, gory in parts(text) if not gory)


def named_once(texts: Iterable[str], person: Person) -> Iterator[str]:
    """Of two texts running that start with the same name, the second starts with a pronoun."""
    start, named = f"{person.name} ", False
    for text in filter(None, texts):
        again = named and text.startswith(start) and person.pronoun in GENDERED
        yield f"{capital(person.pronoun)} {text.removeprefix(start)}" if again else text
        named = text.startswith(start)


def addressed(question: str, cast: Cast) -> str:
    """A question put to someone by name, whether or not it has a gap for one."""
    if "{name}" in question.lower():
        return fill(question, cast)
    return f"{cast.name or cast.who.name}, {uncapital(fill(question, cast))}"


def fault(template: str) -> str | None:
    """What is wrong with a template, with its mend."""
    known = Cast().gaps()
    for gap in _GAP.finditer(template):
        if gap[1] is not None and gap[1].lower() not in known:
            return f"unknown placeholder {gap[0]}. {nearest(gap[1], known)}"
    if stray := re.search(r"[{}\[\]]", _GAP.sub("", template)):
        return f'this "{stray[0]}" has no partner. Close it or remove it.'
    if template.count("<<") != template.count(">>"):
        return "a gory sentence needs both << before it and >> after it."
    return None
