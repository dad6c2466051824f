"""A grammar that the embedded server holds a sentence to while it is being written.

Left free, a small model ends on a simile, or on a thing that is not in the scene.
"""

import json
import re
from collections.abc import Iterable

from narrator.storyteller.prompts import Shape, Wordbook
from narrator.storyteller.words import stems

LEAST_CHOICES = 4  # of verbs, however many were used lately
_ARTICLE = re.compile(r"^an? ")


def grammar(shape: Shape, book: Wordbook, *, thing: str, recent: str) -> str:
    """In llama.cpp's GBNF, for all that follows the opening."""
    # Steered from word to word, a gesture comes out as "offering it with a small grime".
    word = '" " [a-z]+' if shape.gesture else f"link | {_either(_allowed(shape, book))}"
    named = f"link{{0,2}} {_either([thing, _ARTICLE.sub('the ', thing)])}" if thing else ""
    if shape.where:
        named += f" link word {_either(shape.where.split())}"
    return "\n".join(
        [
            f'root ::= verb {named} "," then word{{2,10}} "."',
            f"verb ::= {_either(_unworn(shape.verbs, ' {} ', recent))}",
            f"then ::= {_either(_unworn(shape.then, ', {} ', recent))}",
            f"link ::= {_either(book.links.split())}",
            f"word ::= {word}",
        ]
    )


def strays(sentence: str, shape: Shape, book: Wordbook) -> bool:
    """Ends with a word that the wordbook does not hold, in any form."""
    known = " ".join([*_allowed(shape, book), book.gestures, shape.then])
    return bool(stems(sentence.partition(",")[2]) - stems(known))


def _allowed(shape: Shape, book: Wordbook) -> list[str]:
    return [*book.words.split(), *shape.words.split()]


def _unworn(listed: str, form: str, recent: str) -> list[str]:
    """Or the model would have everything leave a trail."""
    verbs = [verb.strip() for verb in listed.split(",")]
    fresh = [verb for verb in verbs if form.format(verb) not in recent]
    return fresh if len(fresh) >= LEAST_CHOICES else verbs


def _either(phrases: Iterable[str]) -> str:
    spaced = sorted({f" {phrase}" for phrase in phrases})
    return f"({' | '.join(json.dumps(phrase, ensure_ascii=False) for phrase in spaced)})"
