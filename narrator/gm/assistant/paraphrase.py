"""A narrator's loose line, put into plain ones for the grammar to read and the rules to judge."""

import re
import threading

from narrator.core.text import plain
from narrator.core.view import View
from narrator.core.vocabulary import Vocabulary
from narrator.gm.assistant.jobs import AssistantPrompts, reply
from narrator.gm.assistant.line_forms import form_rules, gaps_of
from narrator.llm.model import Model

NOTHING = "nothing"
LONGEST = 400  # characters of the line; each token that a local model has not seen is a wait


def fixed_values(prompts: AssistantPrompts, model: Model) -> dict[str, str]:
    """A small model is held to the forms by a grammar, which is quicker than reading them."""
    held = model.embedded and not model.large
    return {"choices": "" if held else "\n".join((*prompts.game.forms, NOTHING))}


def reworded(
    model: Model,
    prompts: AssistantPrompts,
    line: str,
    view: View,
    vocabulary: Vocabulary,
    card_waits: bool,
    cancel: threading.Event,
) -> list[str]:
    """No lines for talk that asks for nothing. Raises ModelError."""
    gaps = gaps_of(view, vocabulary) | {"ACCEPT": ["accept"] * card_waits}
    crew = [
        f"{each.name} ({', '.join(mark.partition(':')[0].lower() for mark in each.marks)})"
        if each.marks
        else each.name
        for each in view.characters
    ]
    values = fixed_values(prompts, model) | {
        "cast": ", ".join(crew),
        "foe": ", ".join(foe.name for foe in view.foes),
        "fiction": ", ".join(
            name for kind in ("PERSON", "THING", "EDGE") for name in gaps[kind][-4:]
        ),
        "now": "An idea card is on offer." * card_waits,
        "words": line[:LONGEST],
    }
    grammar = f'root ::= "{NOTHING}" | form ("; " form){{0,2}}\n'
    grammar += form_rules(prompts.game.forms, gaps)
    text = reply(model, prompts.rewording, values, cancel, grammar)
    lines = dict.fromkeys(plain(part).strip("-*`. ") for part in re.split(r"[;\n]", text))
    return [each for each in lines if each and each.lower() != NOTHING]
