"""A grammar that the embedded server holds a sentence to while it is being written.

Left free, a small model ends on a simile, or on a thing that is not in the scene.
"""

import json
import re
from collections.abc import Iterable, Sequence

from narrator.storyteller.prompts import Shape, Wordbook

LEAST_CHOICES = 3  # however many were used lately
_POSSESSIVES = {"he": "his", "she": "her", "they": "their"}
_PHRASES = """\
tail ::= (object (ending | place)? | place place?)
place ::= link phrase
object ::= phrase | pronoun
phrase ::= (" a" adjective? thing | owner adjective? (thing | stuff) | adjective? stuff) of?
of ::= " of" adjective? stuff"""


def grammar(shape: Shape, book: Wordbook, *, thing: str, pronoun: str, recent: str) -> str:
    """In llama.cpp's GBNF, for all that follows the opening."""
    owners = ["the", *book.owners.split(), *filter(None, [_POSSESSIVES.get(pronoun)])]
    choices = {
        "verb": _unworn(_listed(shape.verbs), " {} ", recent),
        "then": _unworn(_listed(shape.then), ", {} ", recent),
        "thing": _unworn(book.things.split(), " {}", recent),
        "stuff": book.stuff.split(),
        "adjective": book.adjectives.split(),
        "link": _listed(book.links),
        "ending": _listed(book.endings),
        "pronoun": ["it", "them"],
        "owner": owners,
    }
    rules = [f"{name} ::= {_either(phrases)}" for name, phrases in choices.items()]
    named = f"link? {_either([thing, re.sub('^an? ', 'the ', thing)])}" if thing else ""
    if shape.where:
        named += f" link owner {_either(shape.where.split())}"
    return "\n".join([f'root ::= verb {named} "," then tail "."', _PHRASES, *rules])


def _listed(text: str) -> list[str]:
    return [phrase.strip() for phrase in text.split(",")]


def _unworn(choices: Sequence[str], form: str, recent: str) -> Sequence[str]:
    """Or the model would have everything leave a trail."""
    fresh = [choice for choice in choices if form.format(choice) not in recent]
    return fresh if len(fresh) >= LEAST_CHOICES else choices


def _either(phrases: Iterable[str]) -> str:
    spaced = sorted({f" {phrase}" for phrase in phrases})
    return f"({' | '.join(json.dumps(phrase, ensure_ascii=False) for phrase in spaced)})"
