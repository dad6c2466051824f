"""Deals improv cards. A card changes nothing until it is accepted."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from narrator.core.aids import Card
from narrator.core.data import UserError
from narrator.core.game import Game
from narrator.core.limits import StorySettings
from narrator.english.filter import allows_card

MOST_REDRAWS = 200


class Dealer:
    def __init__(self, game: Game, seed: int) -> None:
        self._game = game
        self._seed = seed
        self._dealt: set[str] = set()
        self._deck: Iterator[Card] = iter(())
        self._deck_for: object = None

    def split(self, words: str) -> tuple[str | None, str]:
        """The kind of card that the words start with, if any, and the rest of them."""
        first, _, rest = words.strip().partition(" ")
        kinds = self._game.aids.card_kinds
        kind = next((k for k in kinds if first.lower().rstrip(",:") in (k, f"{k}s")), None)
        # "alien, alley, nasty" is a list of wishes, and not a request for an alien card.
        return (kind, rest) if kind and not first.endswith(",") else (None, words.strip())

    def deal(self, kind: str | None, steer: str, state: Any, limits: StorySettings) -> Card:
        """A card within the limits that has not been dealt yet, for as long as there is one."""
        if self._deck_for != (kind, steer, state):
            self._deck = self._game.aids.cards(kind, steer, self._seed + len(self._dealt), state)
        self._deck_for = None  # a deck that fails is spent
        card = None
        for drawn in islice(self._deck, MOST_REDRAWS):
            if allows_card(drawn, limits) and (card := drawn).text not in self._dealt:
                break
        if card is None:
            raise UserError("Every such card touches a limit. Ask for another kind.")
        self._deck_for = (kind, steer, state)
        self._dealt.add(card.text)
        return card
