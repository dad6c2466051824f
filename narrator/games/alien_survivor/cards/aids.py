"""Alien Survivor's `Aids`. What a lone card does not need is imported late."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from narrator.core.aids import Card, Rule
from narrator.core.data import UserError
from narrator.core.dice import stream
from narrator.core.game import Files
from narrator.core.mistakes import ContentMistakes, nearest, validated
from narrator.core.moves import Event
from narrator.core.oracle import Oracle
from narrator.core.story import Line
from narrator.english.cues import mentions
from narrator.games.alien_survivor.cards import obstacle_cards, prompt_cards
from narrator.games.alien_survivor.cards.card_foes import sizing_words
from narrator.games.alien_survivor.cards.deal import Box, Deal
from narrator.games.alien_survivor.content import Content

if TYPE_CHECKING:
    from narrator.games.alien_survivor.state import State

DECKS: dict[str, Callable[[Deal], Iterator[Card]]] = {
    "obstacle": obstacle_cards.obstacle_cards,
    "alien": prompt_cards.alien_cards,
    "militia": prompt_cards.militia_cards,
    "person": prompt_cards.person_cards,
    "rest": obstacle_cards.rest_cards,
    "detail": prompt_cards.detail_cards,
    "question": prompt_cards.question_cards,
    "condition": prompt_cards.condition_cards,
    "refreshment": prompt_cards.refreshment_cards,
    "flashback": prompt_cards.flashback_cards,
    "death": prompt_cards.death_cards,
    "truth": prompt_cards.truth_cards,
}


class AlienAids:
    def __init__(self, files: Files, content: Content) -> None:
        self._box = Box(files, content)

    @property
    def card_kinds(self) -> tuple[str, ...]:
        return tuple(self._box.parts.names.get(kind, kind) for kind in DECKS)

    @cached_property
    def rulebook(self) -> list[Rule]:
        return list(validated(self._box.files, "rulebook", dict[str, Rule]).values())

    def cards(
        self, kind: str | None, steer: str, seed: int, state: "State | None"
    ) -> Iterator[Card]:
        deal = Deal(self._box, steer.strip(), stream(seed, "cards"), state)
        names = dict(zip(DECKS, self.card_kinds, strict=True))
        kind = next((deck for deck, name in names.items() if name == kind), kind)
        kind = kind or _kind_asked_for(deal) or _kind_for_the_moment(deal)
        if kind not in DECKS:
            hint = nearest(kind, names.values())
            raise UserError(f'There is no kind of card called "{kind}". {hint}')
        for card in DECKS[kind](deal):
            yield replace(card, kind=names[kind], missed=_missed(deal, card))
        raise UserError(f'This content has nothing to make a card of the kind "{kind}" from.')

    def changed(self, card: Card, words: str, state: "State") -> Card | None:
        from narrator.games.alien_survivor.cards.amendments import changed

        return changed(Deal(self._box, words, stream(0), state), card)

    @cached_property
    def oracle(self) -> Oracle:
        return validated(self._box.files, "oracle", Oracle)

    def setting(self, _: "State", /) -> str:
        story = self._box.prose.setting
        return story.setting or " ".join((story.read_aloud or story.opening)[:1])

    def tale(self, before: "State", events: Sequence[Event]) -> list[Line]:
        from narrator.games.alien_survivor.prose.tale import tale

        return list(tale(before, events))

    def advice(self, state: "State") -> list[str]:
        from narrator.games.alien_survivor.cards.advice import advice

        return advice(state)

    def check(self) -> None:
        from narrator.games.alien_survivor.prose.prose_checks import (
            bad_templates,
            dangling,
            misspelt,
        )

        parts, content = self._box.parts, self._box.content
        _ = self.rulebook, self.oracle
        mistakes = [
            *bad_templates(("cards",), parts),
            *misspelt(("cards", "choices"), parts.choices, content.kinds, "kind of obstacle"),
            *misspelt(("cards", "prices"), parts.prices, content.conditions, "condition"),
            *dangling(("cards", "steering", "kinds"), parts.steering.kinds, DECKS, "kind of card"),
            *dangling(("cards", "names"), parts.names, DECKS, "kind of card"),
        ]
        if mistakes:
            raise ContentMistakes(mistakes)


def _missed(deal: Deal, card: Card) -> tuple[str, ...]:
    if not deal.words:
        return ()
    steering = deal.box.parts.steering
    obeyed = [*steering.kinds.get(card.kind, ()), *(sizing_words(deal) * bool(card.difficulties))]
    missed = deal.steer.missed(f"{card.text} {card.question} {card.about} {card.kind}")
    return tuple(word for word in missed if not mentions(" ".join(obeyed), [word, word[:-1]]))


def _kind_asked_for(deal: Deal) -> str | None:
    if not deal.words:
        return None
    conditions = deal.box.content.conditions.values()
    if any(deal.words.lower() == condition.name.lower() for condition in conditions):
        return "condition"
    kinds = deal.box.parts.steering.kinds
    return next((kind for kind, cues in kinds.items() if deal.asks_for(cues)), "obstacle")


def _kind_for_the_moment(deal: Deal) -> str:
    state = deal.state
    if state is None:
        return "obstacle"
    if state.dying or state.scene.mourning:
        return "death"
    if state.obstacle:
        return "condition" if state.obstacle.failures or state.obstacle.price_due else "question"
    square = state.squares.get(state.spot)
    if state.scene.rest and not state.scene.refreshed:
        return "refreshment"
    return "rest" if not state.scene.staged and square and square.kind == "rest" else "obstacle"
