"""`narrator improv`: each card at once, then a configured model's own."""

import json
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from narrator.content.loader import Content
from narrator.core.aids import Card
from narrator.core.limits import StorySettings
from narrator.core.setup import Setup
from narrator.llm.settings import OFFLINE, ModelSettings
from narrator.session.dealer import Dealer
from narrator.terminal.printout import card_text, paragraph


def deal_cards(
    content: Content,
    words: str,
    count: int,
    seed: int,
    model: ModelSettings,
    limits: StorySettings,
    shown: str,
) -> None:
    dealer = Dealer(content.game, seed)
    kind, steer = dealer.split(words)
    with _inventor(content, seed, model, limits, agreed=shown == "json") as invent:
        for number in range(count):
            card = dealer.deal(kind, steer, None, limits)
            if shown == "json":
                fields = {"kind": card.kind, "text": card.text, "question": card.question}
                more = {"difficulties": list(card.difficulties), "addition": invent(card, steer)}
                more["missed"] = list(card.missed)
                print(json.dumps(fields | more), flush=True)
                continue
            print(("\n" if number else "") + card_text(card, shown == "plain"), flush=True)
            if card.missed:
                print(paragraph(card.apology), flush=True)
            if addition := invent(card, steer):
                print(paragraph(addition), flush=True)


@contextmanager
def _inventor(
    content: Content, seed: int, settings: ModelSettings, limits: StorySettings, agreed: bool
) -> Iterator[Callable[[Card, str], str]]:
    """The model is started only after the first written card has been shown."""
    if settings.name == OFFLINE:
        yield lambda *_: ""
        return

    from narrator.cli.model_access import opened_master
    from narrator.saves.factory import new_table
    from narrator.session.own_cards import invented

    # The rules check a model's card by trying it on a table that nobody sits at.
    table = new_table(content, Setup(mode="table", seed=seed))
    table.commit([], lambda *_: [])
    with ExitStack() as stack:
        master = cache(
            lambda: stack.enter_context(opened_master(content, settings, limits, agreed))
        )

        def invent(card: Card, words: str) -> str:
            ready = master()
            own = ready and invented(ready, table, card, words, limits, threading.Event())
            return f"{own.text} {own.question}".strip() if own else ""

        yield invent
