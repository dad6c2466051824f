"""Names of things that a narrator makes up: their number, their article and their short forms."""

import re
from collections.abc import Iterable

from narrator.english.words import COMMON, word_set, words

_TAIL = re.compile(
    r"\s+(?:of|with|in|on|from|at|to|behind|across|over|under|that|who|full)\s.*|,.*"
)
_PLURALS = (
    (r"(?i)(\w*)man$", r"\1men"),
    (r"(?i)child$", "children"),
    (r"(?i)person$", "people"),
    (r"(?i)(wol|thie)f$", r"\1ves"),
    (r"(?i)(s|x|z|ch|sh)$", r"\1es"),
    (r"(?i)([^aeiou])y$", r"\1ies"),
    (r"$", "s"),
)
_SINGULARS = (
    (r"(?i)men$", "man"),
    (r"(?i)children$", "child"),
    (r"(?i)people$", "person"),
    (r"(?i)(wol|thie)ves$", r"\1f"),
    (r"(?i)(ss|x|zz|ch|sh)es$", r"\1"),
    (r"(?i)(zombie|rookie|cookie)s$", r"\1"),
    (r"(?i)([^aeiou])ies$", r"\1y"),
    (r"(?i)([^su])s$", r"\1"),
)
_NO_ARTICLE = word_set("a an the some his her their they we he she it")
_TITLES = ("dr", "mr", "mrs", "ms", "old", "young", "captain", "sergeant", "father", "doctor")


def core_of(phrase: str) -> str:
    """ "Wall of fire" is a wall."""
    return _TAIL.sub("", phrase)


def head(phrase: str) -> str:
    return "".join(words(core_of(phrase))[-1:])


def _inflected(phrase: str, rules: Iterable[tuple[str, str]]) -> str:
    core = core_of(phrase)
    changed = (re.sub(old, new, core, count=1) for old, new in rules if re.search(old, core))
    return next(changed, core) + phrase[len(core) :]


def plural(phrase: str) -> str:
    return phrase + "s" if head(phrase) == "human" else _inflected(phrase, _PLURALS)


def singular(phrase: str) -> str:
    return _inflected(phrase, _SINGULARS)


def without_article(phrase: str) -> str:
    return re.sub(r"(?i)^(?:an?|the|some) +", "", phrase)


def _is_bare(phrase: str) -> bool:
    """A common noun that could take an article, unlike "Teo", "her coat" or "they rig it"."""
    return phrase[:1].islower() and phrase.split()[0] not in _NO_ARTICLE


def definite(phrase: str) -> str:
    """With "the", unless it is a proper name."""
    bare = without_article(phrase)
    return bare if bare == phrase and not _is_bare(phrase) else f"the {bare}"


def indefinite(phrase: str) -> str:
    if not _is_bare(phrase) or singular(phrase) != phrase:
        return phrase
    return f"{'an' if phrase[:1] in 'aeiou' else 'a'} {phrase}"


def short_forms(names: Iterable[str]) -> dict[str, str]:
    """Each name, and each ending or capitalised word of it that no other name shares."""
    meanings: dict[str, set[str]] = {}
    names = list(names)
    for name in names:
        parts = without_article(core_of(name)).split()
        endings = [" ".join(parts[start:]) for start in range(len(parts))]
        own = [
            part for part in parts if part[0].isupper() and part.lower().strip(".") not in _TITLES
        ]
        for form in (*endings, *own, without_article(name)):
            if set(words(form)) - COMMON:
                meanings.setdefault(form.casefold(), set()).add(name)
    forms = {form: name for form, [name, *others] in meanings.items() if not others}
    return forms | {name.casefold(): name for name in names}
