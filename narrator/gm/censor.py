"""What code can know about a model's words. Whether they fit the result is asked of the model."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from narrator.core.limits import StorySettings
from narrator.core.situation import Giveaways, Situation
from narrator.english.limits import allows
from narrator.english.numbers import CARDINALS, number_of
from narrator.english.words import stem, stems, straight, words

LEAST_REPEATED = 6  # words; a shorter sentence may well come twice
_MARKUP = re.compile(r"[<>{}\[\]|\\`#*=_~^\ufffd]|://|^[-+•(]|^[A-Z][\w ]{1,14}: [\"A-Z]")
_NUMBER = rf"(?:\d+|{'|'.join(CARDINALS[1:11])})"
_TERMS = re.compile(r"\b(?:dice|d\d+|hit ?points?|hp|as an ai|language model)\b")
_FIGURES = re.compile(
    rf"\b(?:{_NUMBER} (?:hits?|damage|health|successes)"
    rf"|(?:roll(?:s|ed)?|difficulty(?: of)?) (?:an? )?{_NUMBER})\b"
)
_LINKS = ("a", "an", "of", "is", "at", "now")
_FOR_THE_PLAYER = re.compile(
    r'\byou (?:decide|choose|resolve|agree|vow)\b|[,?!]" you \w+|\byou (?:say|reply|answer), "'
)


class Facts(NamedTuple):
    """What talk outside the game may take its figures from."""

    meters: Mapping[str, int]
    statements: Sequence[str]


def tells(text: str, giveaways: Giveaways) -> list[tuple[str, ...]]:
    used = {stem(word) for word in words(text)}
    return [group for group in giveaways if all(stem(word.lower()) in used for word in group)]


def objection(text: str, hidden: Giveaways, limits: StorySettings, asked: str = "") -> str:
    """Why words of a model's may not be shown, or nothing. `asked` is the player's own line."""
    lower = straight(text).casefold()
    rules = _TERMS.search(lower) or _FIGURES.search(lower)
    return _barred(text, hidden, limits, asked) or "the language of rules" * bool(rules)


def _barred(text: str, hidden: Giveaways, limits: StorySettings, asked: str) -> str:
    if _MARKUP.search(text):
        return "markup"
    # A guess of the player's own is no leak, and silence about it would be one.
    if set(tells(text, hidden)) - set(tells(asked, hidden)) or not allows(text, limits):
        return "a subject that is not to come up"
    return ""


def _unfounded(text: str, facts: Facts) -> bool:
    """Whether it gives a figure, such as "three hits", that no one fact holds."""

    def terms(said: str) -> set[str]:
        kept = (word for word in words(said) if word not in _LINKS)
        return {str(number_of(word) or stem(word)) for word in kept}

    lower, meters = text.casefold(), "|".join(map(re.escape, facts.meters)).casefold() or r"\b\B"
    metered = rf"\b(?:(?:{meters})(?: (?:{'|'.join(_LINKS)}))* {_NUMBER}|{_NUMBER} (?:{meters}))\b"
    known = [terms(f"{label} {value}") for label, value in facts.meters.items()]
    known += map(terms, facts.statements)
    figures = map(terms, (*_FIGURES.findall(lower), *re.findall(metered, lower)))
    return any(not any(figure <= fact for fact in known) for figure in figures)


def decides_for_the_player(text: str, asked: str) -> bool:
    """Others may say anything, and the player's own words may be quoted."""
    quotes = re.findall(r'"([^"]*)"', straight(text))
    if quotes and all(stems(quote) <= stems(asked) for quote in quotes):
        return False
    narration = re.sub(r'"[^"]*([,?!.])"', r'\1"', straight(text))
    return bool(_FOR_THE_PLAYER.search(narration.casefold()))


class Censor:
    """The checks on the sentences of one passage.

    Talk outside the game is given `facts`. It may then name the rules, with their figures alone.
    """

    def __init__(
        self,
        situation: Situation,
        limits: StorySettings,
        asked: str,
        earlier: Iterable[str],
        facts: Facts | None = None,
    ) -> None:
        self._situation, self._limits, self._asked, self._facts = situation, limits, asked, facts
        self._earlier = " | ".join(" ".join(words(text)) for text in earlier)
        dead = "|".join(map(re.escape, situation.dead)) or r"\b\B"
        self._dead_speak = re.compile(rf'[,?!]" (?:\w+ )?(?:{dead})\b|\b(?:{dead}) \w+, "')

    def objection(self, sentence: str) -> str:
        text, said = straight(sentence), " ".join(words(sentence))
        check = objection if self._facts is None else _barred
        if reason := check(text, self._situation.hidden, self._limits, self._asked):
            return reason
        if self._facts is not None and _unfounded(text, self._facts):
            return "a figure that the rules did not give"
        if not re.search(r"[^\W_].*[.!?…—][\"']{0,2}$", text) or text.count('"') % 2:
            return "unfinished"
        if self._dead_speak.search(text):
            return "the dead speak"
        # Outside the game, "you choose the trait" only explains a rule.
        acts = self._facts is None or re.search(r"\byou \w+ to\b|\"", text.casefold())
        if acts and decides_for_the_player(text, self._asked):
            return "decides for the player"
        if said.count(" ") + 1 >= LEAST_REPEATED and said in self._earlier:
            return "repeat"
        self._earlier += f" | {said}"
        return ""
