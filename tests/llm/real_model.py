"""The real embedded server with the smallest SmolLM2, downloaded on first use.

Import the fixture by name: `from tests.llm.real_model import small_model  # noqa: F401`.
"""

from contextlib import closing, contextmanager

import pytest

from narrator.core.data import UserError
from narrator.llm.factory import open_model
from narrator.llm.settings import ModelSettings
from tests.needs import need

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@contextmanager
def opened(notices=None, **changes):
    notices = [] if notices is None else notices
    # One thread, since tests run side by side.
    settings = ModelSettings(**{"name": SMALL, "threads": 1, "timeout": 120} | changes)
    try:
        model = open_model(settings, agree=lambda question: True, notify=notices.append, wait=True)
    except UserError as error:
        need(False, str(error))
    need(model, f"The small model cannot be had: {notices}")
    with closing(model):
        need(model.ready, f"The small model cannot be run: {notices}")
        yield model


@pytest.fixture(scope="module")
def small_model():
    with opened() as model:
        yield model
