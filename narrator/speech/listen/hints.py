"""What Whisper is told to expect. A short hint in whole sentences does better than a long list."""

from collections.abc import Iterable

from narrator.core.text import listed
from narrator.core.vocabulary import Vocabulary
from narrator.speech.match.heard_words import words_of
from narrator.speech.match.readings import Mended
from narrator.speech.speak.pronunciation import pronounced

_MOST_TRAITS = 2


def first_hint(vocabulary: Vocabulary, wake_word: str) -> str:
    """The words of the dice, and the names."""
    names = [roller.term.name for roller in vocabulary.rollers]
    helping = [f"{name} {verb}" for name, verb in zip(names, ("helps", "assists"), strict=False)]
    request = [wake_word.capitalize(), "roll two dice from the pool", "difficulty four"]
    sentences = (", ".join(filter(None, request)), ", ".join(helping), listed(names[2:]))
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def sheet_hint(vocabulary: Vocabulary, readings: Iterable[Mended], wake_word: str) -> str:
    """Also the tags of the traits that the readings point to, or else their character's traits."""
    entries = (match.entry for reading in readings for match in reading.matches if match.entry)
    meant = list(dict.fromkeys((entry.owner, entry.trait) for entry in entries if entry.term))
    traits = [pair for pair in meant if pair[1]][:_MOST_TRAITS]
    lists = [
        [trait.term.name, *(tag.name for tag in trait.tags if tag.usable)]
        for roller in vocabulary.rollers
        for trait in roller.traits
        if (roller.id, trait.term.name) in traits
    ] or [
        [trait.term.name for trait in roller.traits]
        for roller in vocabulary.rollers
        if (roller.id, "") in meant[:1]
    ]
    sentences = (f"{pronounced(', '.join(names)).capitalize()}." for names in lists)
    return " ".join([*sentences, first_hint(vocabulary, wake_word)])


def echoes(text: str, hint: str) -> bool:
    """Whisper may answer a murmur with a piece of its hint."""
    said, hinted = (" ".join(word.text for word in words_of(each)) for each in (text, hint))
    return " " in said and f" {said} " in f" {hinted} "


def prose_hint(vocabulary: Vocabulary, wake_word: str) -> str:
    words = [wake_word.capitalize(), "X-card", "undo", *(r.term.name for r in vocabulary.rollers)]
    return f"{', '.join(filter(None, words))}."
