"""A grammar that the embedded server holds the start of a sentence to while it is being written.

Left free, a small model has the prop fall down or explode. Its last phrase is left free, since a
list of words would have it finish "foot" as "footsteps"; `marking` looks at that phrase afterward.
"""

import json
import random
import re
from collections.abc import Iterable, Sequence

from narrator.storyteller.prompts import Shape

CHOICES = 3  # of verbs: given them all, the model takes the same one every time
_POSSESSIVES = {"he": "his", "she": "her", "they": "their"}
_LINKS = """above, across, against, along, around, at, behind, beneath, between, down, from, in,
    inside, into, off, on, onto, out of, over, past, through, to, under, up"""


def grammar(shape: Shape, thing: str, pronoun: str, recent: str, lot: int) -> str:
    """In llama.cpp's GBNF, for all that follows the opening."""
    joint = " and" if shape.joined else ","
    choices = {
        "verb": _drawn(phrases(shape.verbs), " {} ", recent, lot),
        "then": _drawn(phrases(shape.then), joint + " {} ", recent, lot),
        "link": phrases(_LINKS),
        "owner": [_POSSESSIVES.get(pronoun, "one")],
    }
    rules = [f"{name} ::= {_either(each)}" for name, each in choices.items()]
    named = "link " if shape.linked else ""
    if thing:
        named += _either([thing, re.sub("^an? ", "the ", thing)])
    if shape.where:
        named += f" link owner {_either(shape.where.split())}"
    word = "[A-Za-z] [a-z'-]*" if shape.joined else "[a-z'-]+"  # a second deed may name someone
    return "\n".join([f'root ::= verb {named} "{joint}" then (" " {word})+ "."', *rules])


def phrases(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split(",")]


def _drawn(choices: Sequence[str], form: str, recent: str, lot: int) -> list[str]:
    """By lot, with those that were used lately last."""
    shuffled = random.Random(lot).sample(choices, len(choices))
    return sorted(shuffled, key=lambda choice: recent.rfind(form.format(choice)))[:CHOICES]


def _either(choices: Iterable[str]) -> str:
    spaced = sorted({f" {phrase}" for phrase in choices})
    return f"({' | '.join(json.dumps(phrase, ensure_ascii=False) for phrase in spaced)})"
