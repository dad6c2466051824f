"""What a model adds to a written card."""

import threading

from narrator.core.aids import Card
from narrator.core.limits import StorySettings
from narrator.gm.censor import objection
from narrator.gm.drafts import request
from narrator.gm.model_master import ModelMaster


def addition(
    master: ModelMaster, card: Card, limits: StorySettings, cancel: threading.Event
) -> str:
    """Empty if the model fails or its words do not hold up."""
    with master.reporting():
        asked = request(master.prompts.small.card, {"description": card.text})
        text = master.drafts.answer(asked, cancel)
        return "" if objection(text, (), limits) else text
    return ""
