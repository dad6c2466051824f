"""Words worth completing at the prompt."""

from narrator.core.vocabulary import Vocabulary
from narrator.language.sentences import literals, parse

_GRAMMAR = ("against", "difficulty", "helps", "pool", "roll")
_SHORTEST = 4  # letters; anything shorter is quicker to type


def words(vocabulary: Vocabulary) -> list[str]:
    """Names as printed, which may hold spaces, and the words of requests and phrases."""
    names = [roller.term.name for roller in vocabulary.rollers]
    for roller in vocabulary.rollers:
        for trait in roller.traits:
            names += [term.name for term in (trait.term, *trait.tags)]
    others = [*_GRAMMAR, *vocabulary.difficulties, *(each.name for each in vocabulary.stances)]
    others += [alias for foe in vocabulary.foes for alias in foe.aliases]
    others += [word for entries in vocabulary.lists.values() for word in entries]
    for phrase in vocabulary.phrases:
        others += [word for sentence in phrase.sentences for word in literals(parse(sentence))]
    spellings = {word.casefold(): word for word in others if len(word) >= _SHORTEST}
    spellings |= {name.casefold(): name for name in names}
    return [spellings[key] for key in sorted(spellings)]
