"""Chance, for the person who narrates: yes or no, a name, or one of several."""

import re
from random import Random

from narrator.core.dice import stream
from narrator.core.phrasing import capital
from narrator.core.seats import NARRATOR
from narrator.english.odds import odds_in
from narrator.english.words import words
from narrator.session.exchange import Exchange, MetaCommand
from narrator.session.turn_runner import TurnRunner

_SEXES = {
    **dict.fromkeys(("woman", "girl", "female", "her", "she", "lady"), "woman"),
    **dict.fromkeys(("man", "boy", "male", "him", "his", "he", "guy"), "man"),
}


def _options(text: str) -> list[str]:
    listing = text.rpartition(":")[2]
    marks = r"\s*(?:,\s*(?:or |and )?|/|\||;|\bor\b)\s*"
    parts = re.split(marks, listing) if re.search(marks, listing) else listing.split(" and ")
    parts += parts.pop().split(" and ") if "," in listing and " or " not in listing else []
    return [option for part in parts if (option := part.strip(" ?."))]


class OracleCommands:
    """Each answer has a stream of its own, so none changes a later roll or card."""

    def __init__(self, runner: TurnRunner) -> None:
        self._runner = runner
        self._table = runner.table
        self._asked = 0
        self._names: list[str] = []

    def meta_commands(self) -> list[MetaCommand]:
        def several(text: str) -> bool:
            return len(_options(text)) > 1

        return [
            MetaCommand("oracle [odds] QUESTION", "yes or no", "oracle", self._ask, "narrator"),
            MetaCommand("name [for ...]", "make one up", "name", self._name, "narrator"),
            MetaCommand(
                "pick someone", "of the crew, at random", "pick-someone", self._who, "narrator"
            ),
            MetaCommand(
                "pick one of A, B", "at random", "pick-one", self._one_of, "narrator", several
            ),
        ]

    def _ask(self, exchange: Exchange, question: str) -> None:
        odds = odds_in(question)
        odds = 0.5 if odds is None else odds
        answer = self._runner.game.aids.oracle.answer(odds, self._chance(), self._crew())
        exchange.aside(f"The oracle, at {odds:.0%}: {answer}", aloud=True)

    def _name(self, exchange: Exchange, wanted: str) -> None:
        sex = next((_SEXES[word] for word in words(wanted) if word in _SEXES), "")
        known = [entry.name for entry in self._runner.view(NARRATOR).fiction]
        name = self._runner.game.aids.oracle.name(self._chance(), sex, [*known, *self._names])
        self._names.append(name)
        exchange.aside(f"A name: {name}.", aloud=True)

    def _who(self, exchange: Exchange, _: str) -> None:
        exchange.aside(f"Picked: {self._chance().choice(self._crew() or ['nobody'])}.", aloud=True)

    def _one_of(self, exchange: Exchange, text: str) -> None:
        exchange.aside(f"Picked: {capital(self._chance().choice(_options(text)))}.", aloud=True)

    def _crew(self) -> list[str]:
        return [each.name for each in self._runner.view(NARRATOR).characters if not each.out]

    def _chance(self) -> Random:
        self._asked += 1
        return stream(self._table.header.setup.seed, "oracle", self._table.version, self._asked)
