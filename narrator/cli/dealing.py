"""`narrator improv`: each card at once, then whatever a configured model adds."""

import json
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from narrator.content.loading import Content, load_prompts
from narrator.core.aids import Card
from narrator.core.limits import StorySettings
from narrator.llm.settings import OFFLINE, ModelSettings
from narrator.session.dealer import Dealer
from narrator.terminal.printout import card_text, paragraph, to_stderr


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
    with _embellisher(content, model, limits, agreed=shown == "json") as embellish:
        for number in range(count):
            card = dealer.deal(kind, steer, None, limits)
            if shown == "json":
                fields = {"kind": card.kind, "text": card.text, "question": card.question}
                more = {"difficulties": list(card.difficulties), "addition": embellish(card)}
                more["missed"] = list(card.missed)
                print(json.dumps(fields | more), flush=True)
                continue
            print(("\n" if number else "") + card_text(card, shown == "plain"), flush=True)
            if card.missed:
                print(paragraph(card.apology), flush=True)
            if addition := embellish(card):
                print(paragraph(addition), flush=True)


@contextmanager
def _embellisher(
    content: Content, settings: ModelSettings, limits: StorySettings, agreed: bool
) -> Iterator[Callable[[Card], str]]:
    if settings.name == OFFLINE:
        yield lambda _: ""
        return

    from narrator.gm.cards import addition
    from narrator.gm.model_master import ModelMaster
    from narrator.llm.factory import open_model

    def agree(question: str) -> bool:
        return agreed or (sys.stdin.isatty() and input(f"{question} [y/N] ").lower()[:1] == "y")

    with ExitStack() as stack:

        @cache
        def master() -> ModelMaster | None:
            prompts = load_prompts(content.game.id, content.own_prompts)
            model = open_model(settings, agree=agree, notify=to_stderr, wait=True, prompts=prompts)
            if model:
                stack.callback(model.close)
            return ModelMaster(model, prompts, to_stderr) if model else None

        def embellish(card: Card) -> str:
            return addition(ready, card, limits, threading.Event()) if (ready := master()) else ""

        yield embellish
