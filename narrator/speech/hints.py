"""What Whisper is told to expect.

Only words, never a whole request: with an example in the hint, noise comes back as that example.
Whisper copies the hint's style, and takes a third longer when it writes commas, so requests are
hinted without any.
"""

from collections.abc import Iterable

from narrator.core.vocabulary import Vocabulary
from narrator.speech.costs import Rarity
from narrator.speech.readings import Mended
from narrator.speech.words import words_of

_DICE_WORDS = (
    "2 pool dice",
    "spending 4",
    "against a 3",
    "needs 2 hits",
    "4 from the pool",
    "difficulty 5",
    "helps",
)
_MOST_TRAITS = 24


def first_hint(vocabulary: Vocabulary, rarity: Rarity, wake_word: str) -> str:
    """The names, and those traits that Whisper would not think of by itself."""
    traits = [trait.term.name for roller in vocabulary.rollers for trait in roller.traits]
    odd = [name for name in traits if any(rarity(word.text) == 1 for word in words_of(name))]
    return _hint([wake_word, *odd[:_MOST_TRAITS]], vocabulary)


def sheet_hint(vocabulary: Vocabulary, readings: Iterable[Mended], wake_word: str) -> str:
    """The tags of the traits that the first hearing pointed to."""
    entries = (match.entry for reading in readings for match in reading.matches if match.entry)
    meant = list(
        dict.fromkeys((e.owner, e.trait) for e in entries if e.trait or e.kind == "roller")
    )
    sheets = [pair for pair in meant if pair[1]][:3] or meant[:1]
    terms = [
        term.name
        for roller in vocabulary.rollers
        for trait in roller.traits
        if {(roller.id, trait.term.name), (roller.id, "")}.intersection(sheets)
        for term in (trait.term, *trait.tags)
    ]
    return _hint([wake_word, *terms], vocabulary)


def prose_hint(vocabulary: Vocabulary, wake_word: str) -> str:
    """Punctuated, since a question mark matters in free speech."""
    words = [wake_word.capitalize(), "X-card", "undo", *(r.term.name for r in vocabulary.rollers)]
    return f"{', '.join(filter(None, words))}."


def _plainly(name: str) -> str:
    words = name.replace("w/", "with ").replace(",", "").split()
    return " ".join(word if word.isupper() else word.lower() for word in words)


def _hint(terms: list[str], vocabulary: Vocabulary) -> str:
    said = [_plainly(term) for term in terms if term]
    return " ".join([*said, *_DICE_WORDS, *(roller.term.name for roller in vocabulary.rollers)])
