"""How alike two pieces of English sound, judged from their spelling.

A sound is one character. Consonants are themselves, with S for sh, C for ch, T for th and N for
ng. The vowels are a e i o u (short), A E I O U (as in the alphabet), W (how), R (her), Q (saw).
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

_Whole = NDArray[np.intp]

_IRREGULAR = {
    "a": "u", "the": "Tu", "of": "uv", "to": "tU", "do": "dU", "is": "iz", "has": "haz",
    "one": "wun", "two": "tU", "eight": "At", "seven": "sevun", "zero": "zErO", "eye": "I",
    "give": "giv", "gives": "givz", "have": "hav", "from": "frum", "some": "sum", "are": "or",
    "against": "ugenst", "pull": "pUl", "full": "fUl", "roll": "rOl", "rolls": "rOlz",
    "through": "TrU", "though": "TO", "who": "hU", "get": "get", "gets": "gets",
    "vs": "vRsus", "i": "I",
}  # fmt: skip
_LETTERS = "A bE sE dE E ef jE AC I jA kA el em en O pE kyU or es tE yU vE dubulyU eks wI zE"
_C = "[bcdfgklmnprstvz]"

# The first rule that matches at a place in the word gives its sounds.
_RULES = (
    (r"^kn|^gn|gn(?=$|ed|s)", "n"), (r"^wr", "r"), (r"^ps", "s"), (r"mb$", "m"), (r"^x", "z"),
    (r"(?:ss|[tsc])i(?=[oae][nul])", "S"), (r"t(?=ure|un[ia])", "C"), (r"tch", "C"), (r"sch", "sk"),
    (r"ch(?=[nrl])", "k"), (r"ch", "C"), (r"sh", "S"), (r"th", "T"), (r"ph", "f"), (r"wh", "w"),
    (r"ck", "k"), (r"que$", "k"), (r"qu", "kw"), (r"x", "ks"), (r"dg", "j"),
    (r"ng(?!e)", "N"), (r"cc(?=[ei])", "ks"), (r"s?c(?=[eiy])", "s"), (r"cc?|q", "k"),
    (r"g(?=e[sdn]?$|en|il|y|i[cn]g?\B)", "j"), (r"^gu(?=[aeiy])", "g"),
    (r"(?<=[trn])ough$", "uf"), (r"augh|ough", "Q"), (r"eigh", "A"), (r"igh", "I"), (r"\Bgh", ""),
    (r"ous$", "us"), (r"[aeo]a?re$|air", "er"), (r"ear|eer", "Er"),
    (r"(?<=[a-z]{3})ou?r(?=s?$)", "R"), (r"a(?=tor|tion|sion)", "A"), (r"oo?r+|our|oar", "Qr"),
    (r"(?<=[a-z]{3})ar$|[eiu]r(?![aeiouyr])|er(?=ed$|ing$)", "R"), (r"ar(?![aeiouyr])", "or"),
    (r"(?<=^.)ia|(?<=^..)ia", "Iu"),
    (r"al(?=m)", "o"), (r"ee|ea|ie(?=..)|ey$", "E"), (r"ai|ay|ei|ey", "A"), (r"oo|ew|ue$|ui", "U"),
    (r"oa|oe$|ow(?=s?$)|oh", "O"), (r"ou|ow", "W"), (r"au|aw|a(?=ll|lk)", "Q"), (r"oi|oy", "QE"),
    (r"ie(?=[sd]?$)|ye(?=[sd]?$)", "I"), (r"(?<=[bcdfgkpstz])le(?=[sd]?$)", "ul"),
    (r"i(?=ve$)(?<=[a-z]{5})", "i"),
    *((rf"{v}(?={_C}(?:e[sdr]?|ing)$)", v.upper()) for v in "aeiou"),
    (r"(?<=[td])ed$", "id"), (r"(?<=[scgzh])es$", "iz"), (r"(?<=[a-z]{2}[^aeiou])e(?=[sd]?$)", ""),
    (r"(?<=^[aeiou].)e$", ""), (r"^y|y(?=[aeou])", "y"),
    (r"(?<=^[^aeiou])y$|(?<=^[^aeiou]{2})y$", "I"),
    (r"[eiy]$", "E"), (r"y", "i"), (r"o$", "O"),
    (r"ah(?![aeiou])|(?<=^[^aeiou]{2})a$", "o"), (r"a$|(?<=[aeiou])h(?![aeiou])", "u"),
)  # fmt: skip
_RULE = re.compile("|".join(f"({pattern})" for pattern, _ in _RULES))

_VOWELS = "aeiouAEIOUWRQ"
_SOUNDS = _VOWELS + "bdfghjklmnprstvwyzSCTN"
_CLOSE = {
    0.15: "sz iE oQ uR uo ui ue ua ae Ae OQ ao WQ nN",
    0.3: "pb td kg fv Cj SC fT mn AE AI OU OW Uu Rr aI ie oI",
    0.5: "pt pk tk bd bg dg pf bv sT tT dT sS sf tC dj zj "
    "lr lw rw wU wO yE lO lU hp hf hk ht vw vm",
}


def _tables() -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    vowel = np.array([sound in _VOWELS for sound in _SOUNDS])
    swap = np.where(vowel[:, None] == vowel, np.where(vowel, 0.45, 0.9), 1.3).astype(np.float32)
    for cost, pairs in _CLOSE.items():
        for one, other in ([_SOUNDS.index(sound) for sound in pair] for pair in pairs.split()):
            swap[one, other] = swap[other, one] = cost
    np.fill_diagonal(swap, 0)
    drop = [0.4 if sound in "uRh" else 0.55 if sound in "iaeoQwyrtd" else 0.8 for sound in _SOUNDS]
    return swap, np.array(drop, np.float32)


_SWAP, _DROP = _tables()
_OUTLINE = str.maketrans(_VOWELS + "bdgvTzSCjmNw", "a" * len(_VOWELS) + "ptkffssssnnl")
_INDEX = bytes.maketrans(_SOUNDS.encode(), bytes(range(len(_SOUNDS))))


@lru_cache(maxsize=4096)
def sounds_of(word: str) -> str:
    letters = re.sub("[^A-Za-z]", "", unicodedata.normalize("NFKD", word))
    lower = letters.lower()
    if lower in _IRREGULAR:
        return _IRREGULAR[lower]
    if len(letters) == 1 or (letters.isupper() and len(letters) < 5):
        return "".join(_LETTERS.split()[ord(letter) - ord("a")] for letter in lower)
    return run_together([_RULE.sub(lambda m: _RULES[(m.lastindex or 1) - 1][1], lower)])


def run_together(sounds: Sequence[str]) -> str:
    """A doubled sound is said once, across words too."""
    return re.sub(r"(.)\1+", r"\1", "".join(sounds))


@lru_cache(maxsize=4096)
def outline(sounds: str) -> str:
    """Like sounds made the same, for a quick first comparison."""
    return run_together([sounds.translate(_OUTLINE)])


@lru_cache(maxsize=4096)
def weight(sounds: str) -> float:
    """The distance from silence."""
    return float(_DROP[list(sounds.encode().translate(_INDEX))].sum())


def distances(heard: Sequence[str], meant: Sequence[str]) -> NDArray[np.float32]:
    """Pair by pair, an edit distance in which like sounds are cheap to swap."""
    if not heard:
        return np.zeros(0, np.float32)
    # The longest come first, so that those that are done can be cut off the end.
    order = np.argsort([-len(sounds) for sounds in heard], kind="stable")
    (rows, row_ends), (columns, column_ends) = _packed(heard, order), _packed(meant, order)
    skipped = np.pad(np.cumsum(_DROP[columns], axis=0), ((1, 0), (0, 0)))
    costs = skipped.copy()
    for done, sounds in enumerate(rows):
        left = int((row_ends > done).sum())
        sound, height = sounds[:left], column_ends[:left].max(initial=0)
        live, skips = costs[: height + 1, :left], skipped[: height + 1, :left]
        swapped = live[:-1] + _SWAP.take(sound * len(_SOUNDS) + columns[:height, :left])
        live += _DROP[sound]
        np.minimum(live[1:], swapped, out=live[1:])
        live -= skips
        for above, below in pairwise(live):
            np.minimum(above, below, out=below)
        live += skips
    result = np.empty(len(heard), np.float32)
    result[order] = costs[column_ends, np.arange(len(heard))]
    return result


def likeness(heard: str, meant: str) -> float:
    """From 0 to 1, for two pieces of text."""
    one, other = (
        run_together([sounds_of(w) for w in re.split(r"[\s-]+", text)]) for text in (heard, meant)
    )
    if not one or not other:
        return 0.0
    return max(0.0, 1 - float(distances([one], [other])[0]) / max(weight(one), weight(other)))


def _packed(texts: Sequence[str], order: _Whole) -> tuple[_Whole, _Whole]:
    """One text to a column, and their lengths."""
    lengths = np.array([len(text) for text in texts])
    width = max(1, int(lengths.max()))
    data = "".join(text.ljust(width, "u") for text in texts).encode().translate(_INDEX)
    table = np.frombuffer(data, np.uint8).reshape(-1, width)[order]
    return np.ascontiguousarray(table.T, np.intp), lengths[order]
