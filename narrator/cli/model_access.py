"""A model for a command that runs no game."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from narrator.content.loader import Content, load_prompts
from narrator.core.limits import StorySettings
from narrator.gm.model_master import ModelMaster
from narrator.llm.factory import open_model
from narrator.llm.settings import ModelSettings
from narrator.session.filtered_model import FilteredModel
from narrator.terminal.printout import to_stderr


@contextmanager
def opened_master(
    content: Content, settings: ModelSettings, limits: StorySettings, agreed: bool
) -> Iterator[ModelMaster | None]:
    """Unless it is `agreed` already, a download is asked about first."""

    def agree(question: str) -> bool:
        return agreed or (sys.stdin.isatty() and input(f"{question} [y/N] ").lower()[:1] == "y")

    prompts = load_prompts(content.game.id, content.own_prompts)
    model = open_model(settings, agree=agree, notify=to_stderr, wait=True, prompts=prompts)
    if model is None:
        yield None
        return
    with closing(model):
        yield ModelMaster(FilteredModel(model, lambda: limits), prompts, to_stderr)
