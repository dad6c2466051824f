"""Plain table lines with gaps, as a grammar that a small model cannot leave."""

import re
from collections.abc import Iterator, Mapping, Sequence

from narrator.core.view import View
from narrator.core.vocabulary import Vocabulary
from narrator.gm.assistant.jobs import literal

_GAP = re.compile(r"\b([A-Z]+)\b")
_FREE = {"N": "[0-9] [0-9]?", "NAME": "[^\\n;:,0-9]+", "TEXT": "[^\\n;]+"}

Gaps = Mapping[str, Sequence[str]]


def gaps_of(view: View, vocabulary: Vocabulary) -> dict[str, list[str]]:
    """What can stand for each word in capitals, apart from N, NAME and TEXT."""
    public = [entry for entry in view.fiction if not entry.audience]
    terms = [
        term
        for roller in vocabulary.rollers
        for trait in roller.traits
        for term in (trait.term, *trait.tags)
    ]
    foes = [foe.name for foe in view.foes] if vocabulary.foes else []
    return {
        **{name.upper(): list(words) for name, words in vocabulary.lists.items()},
        **{
            kind.upper(): [entry.name for entry in public if entry.kind == kind]
            for kind in ("person", "thing", "edge")
        },
        "WHO": [figure.name for figure in view.characters],
        "FOE": foes,
        "HURDLE": [] if foes else [foe.name for foe in view.foes],
        "TRAIT": [trait.term.name for roller in vocabulary.rollers for trait in roller.traits],
        "TAG": [term.name for term in terms if not term.usable],
    }


def usable(forms: Sequence[str], gaps: Gaps) -> Iterator[tuple[str, list[str]]]:
    """Each form that can be filled now, as GBNF, with the gaps that it has."""
    for form in forms:
        parts = _GAP.split(form)
        names = parts[1::2]
        if all(name in _FREE or gaps.get(name) for name in names):
            pieces = (
                f"gap-{part.lower()}" if place % 2 else literal(part)
                for place, part in enumerate(parts)
                if part
            )
            yield " ".join(pieces), names


def form_rules(forms: Sequence[str], gaps: Gaps) -> str:
    """GBNF that defines `form`. It is empty if none can be filled."""
    found = list(usable(forms, gaps))
    rules = [f"form ::= {' | '.join(rule for rule, _ in found)}"] * bool(found)
    for name in dict.fromkeys(name for _, names in found for name in names):
        rule = _FREE.get(name) or " | ".join(map(literal, dict.fromkeys(gaps[name])))
        rules.append(f"gap-{name.lower()} ::= {rule}")
    return "\n".join(rules)
