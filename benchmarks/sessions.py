"""Games opened for measuring."""

import sys

from narrator.content.loader import load_content, load_prompts
from narrator.core.setup import Setup
from narrator.saves.factory import new_table
from narrator.session.session import Session

NARRATOR_COMMAND = [sys.executable, "-m", "narrator"]


def opened(game="alien-survivor", mode="solo", seed=1, path=None, **options):
    setup = Setup(mode=mode, seed=seed, options=options)
    session = Session(new_table(load_content(game), setup, path), load_prompts(game))
    session.open()
    return session
