"""What code can know about a model's words. Whether they fit the result is asked of the model."""

import re
from collections.abc import Iterable

from narrator.core.limits import StorySettings
from narrator.core.situation import Giveaways, Situation
from narrator.english.limits import allows
from narrator.english.words import stem, stems, straight, words

LEAST_REPEATED = 6  # words; a shorter sentence may well come twice
_MARKUP = re.compile(r"[<>{}\[\]|\\`#*=_~^\ufffd]|://|^[-+•(]|^[A-Z][\w ]{1,14}: [\"A-Z]")
_NUMBER = r"(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)"
_RULES = re.compile(
    rf"\b(?:dice|d\d+|hit ?points?|hp|{_NUMBER} (?:hits?|damage|health|successes)"
    rf"|(?:roll(?:s|ed)?|difficulty(?: of)?) (?:an? )?{_NUMBER}|as an ai|language model)\b"
)
_FOR_THE_PLAYER = re.compile(
    r'\byou (?:decide|choose|resolve|agree|vow)\b|[,?!]" you \w+|\byou (?:say|reply|answer), "'
)


def tells(text: str, giveaways: Giveaways) -> list[tuple[str, ...]]:
    used = {stem(word) for word in words(text)}
    return [group for group in giveaways if all(stem(word.lower()) in used for word in group)]


def objection(text: str, hidden: Giveaways, limits: StorySettings, asked: str = "") -> str:
    """Why words of a model's may not be shown, or nothing. `asked` is the player's own line."""
    if _MARKUP.search(text):
        return "markup"
    # A guess of the player's own is no leak, and silence about it would be one.
    if set(tells(text, hidden)) - set(tells(asked, hidden)):
        return "a subject that is not to come up"
    if not allows(text, limits):
        return "a subject that is not to come up"
    # Last, since talk outside the game is let off this one alone.
    return "the language of rules" if _RULES.search(straight(text).casefold()) else ""


def decides_for_the_player(text: str, asked: str) -> bool:
    """Others may say anything, and the player's own words may be quoted."""
    quotes = re.findall(r'"([^"]*)"', straight(text))
    if quotes and all(stems(quote) <= stems(asked) for quote in quotes):
        return False
    narration = re.sub(r'"[^"]*([,?!.])"', r'\1"', straight(text))
    return bool(_FOR_THE_PLAYER.search(narration.casefold()))


class Censor:
    """The checks on the sentences of one passage."""

    def __init__(
        self, situation: Situation, limits: StorySettings, asked: str, earlier: Iterable[str]
    ) -> None:
        self._situation, self._limits, self._asked = situation, limits, asked
        self._earlier = " | ".join(" ".join(words(text)) for text in earlier)
        dead = "|".join(map(re.escape, situation.dead)) or r"\b\B"
        self._dead_speak = re.compile(rf'[,?!]" (?:\w+ )?(?:{dead})\b|\b(?:{dead}) \w+, "')

    def objection(self, sentence: str, outside: bool = False) -> str:
        """`outside` is talk about the game, which may name its rules."""
        text, said = straight(sentence), " ".join(words(sentence))
        reason = objection(text, self._situation.hidden, self._limits, self._asked)
        if reason and not (outside and reason == "the language of rules"):
            return reason
        if not re.search(r"[^\W_].*[.!?…—][\"']?$", text) or text.count('"') % 2:
            return "unfinished"
        if self._dead_speak.search(text):
            return "the dead speak"
        if not outside and decides_for_the_player(text, self._asked):
            return "decides for the player"
        if said.count(" ") + 1 >= LEAST_REPEATED and said in self._earlier:
            return "repeat"
        self._earlier += f" | {said}"
        return ""
