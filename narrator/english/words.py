"""English words, whatever form they take."""

import re
from functools import lru_cache

import Stemmer

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
_PLAIN_MARKS = str.maketrans("’‘“”„«»", '\'\'"""""')


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


COMMON = word_set(
    """a about above across after again against ahead all along already also always am an and
    another any anyone anything are around as at away back be because been before behind being
    below beneath beside between beyond both but by can can't could did didn't do does doesn't
    don't down each either else even ever every for from get gets go goes going got had has have he
    her here hers herself him himself his how i i'd i'll i'm i've if in inside into is isn't it its
    itself just let like may me might more most much must my myself near next no nobody nor not
    nothing now of off on once one only onto or other our out over own past shall she should so
    some someone something somewhere still such than that the their them then there these they
    they're this those though through to too toward towards try under until up upon us very was we
    we'll we're were what when where whether which while who whom whose why will with within
    without won't would yet you you'll you're you've your yours yourself"""
)

# A word, then the forms that no rule gives.
_FORMS = """bite bit bitten, bleed bled, blow blew blown, break broke broken,
    burn burnt, catch caught, child children, choose chose chosen, come came, die dying,
    dig dug, draw drew drawn, drive drove driven, fall fell fallen, feel felt, find found,
    flee fled, fly flew flown, foot feet, get got, give gave given, go goes went gone,
    gunman gunmen, creep crept, dive dove, fight fought, hide hid hidden, sneak snuck,
    hang hung, hear heard, hold held, keep kept, knife knives, know knew,
    leap leapt, leave left, lie lay lying, lose lost, louse lice, make made, man men,
    militiaman militiamen, henchman henchmen, mouse mice, rise rose risen, run ran, say said,
    see saw seen, shake shook, shoot shot, sink sank sunk, sit sat, slay slew slain, slide slid,
    speak spoke, spring sprang, stand stood, stick stuck, strike struck, swear swore,
    swing swung, take took taken, tear tore torn, tell told, think thought, throw threw thrown,
    tooth teeth, wake woke, weep wept, win won, wolf wolves, woman women"""
_IRREGULAR = {base: forms for base, *forms in map(str.split, _FORMS.split(","))}
_BASES = {form: base for base, forms in _IRREGULAR.items() for form in forms}


def straight(text: str) -> str:
    """With typewriter quotation marks."""
    return text.translate(_PLAIN_MARKS)


def words(text: str, whole: bool = False) -> list[str]:
    """In lower case. Unless they are wanted `whole`, "Ann's" is "ann"."""
    found = _WORD.findall(straight(text).casefold())
    return found if whole else [word.removesuffix("'s") for word in found]


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    # A stemmer cannot be shared between threads. The last step joins "bloody" to "blood".
    root: str = Stemmer.Stemmer("english", 0).stemWord(_BASES.get(word, word))
    return root.removesuffix("i") if len(root) > 4 else root


def stems(text: str) -> frozenset[str]:
    """Of the words that carry meaning."""
    return frozenset(stem(word) for word in words(text) if word not in COMMON)


def any_of(phrases: str) -> str:
    """A pattern for any phrase of a list with commas, its first word in any form."""
    patterns = []
    for phrase in phrases.split(","):
        first, *rest = phrase.split()
        patterns.append(" ".join([_forms(first), *rest]))
    return rf"\b(?:{'|'.join(patterns)})\b"


def _forms(word: str) -> str:
    if word.endswith("e"):
        regular = f"{word[:-1]}(?:e|es|ed|e?ing)"
    elif re.search("[^aeiou]y$", word):
        regular = f"{word[:-1]}(?:y|ies|ied|ying)"
    else:
        regular = f"{word}(?:e?s|{word[-1]}?(?:ed|ing))?"
    return f"(?:{'|'.join([regular, *_IRREGULAR.get(word, ())])})"
