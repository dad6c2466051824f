"""How alike two pieces of English sound, judged from their spelling.

A sound is one character. Consonants are themselves, with S for sh, C for ch, T for th and N for
ng. The vowels are a e i o u (short), A E I O U (as in the alphabet), W (how), R (her), Q (saw).
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_IRREGULAR = {
    "a": "u", "the": "Tu", "of": "uv", "to": "tU", "do": "dU", "is": "iz", "has": "haz",
    "one": "wun", "two": "tU", "eight": "At", "seven": "sevun", "zero": "zErO", "eye": "I",
    "give": "giv", "gives": "givz", "have": "hav", "from": "frum", "some": "sum", "are": "or",
    "against": "ugenst", "pull": "pUl", "full": "fUl", "roll": "rOl", "rolls": "rOlz",
    "through": "TrU", "though": "TO", "who": "hU", "get": "get", "gets": "gets",
    "vs": "vRsus", "i": "I", "busy": "bizE", "easy": "EzE",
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
    "lr lw rw wU wO yE lO lU hp hf hk ht vw vm rv",
    0.9: "IQ",  # or "fire" would be nearer to "four" than to "five"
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
_PLACES = 4096  # more sounds than 30 seconds hold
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
def weight(sounds: str) -> float:
    """The distance from silence."""
    return float(_DROP[_numbered(sounds)].sum())


def _numbered(sounds: str) -> list[int]:
    return list(sounds.encode().translate(_INDEX))


class Spotter:
    """Looks for many words at once, by an edit distance in which like sounds are cheap to swap."""

    def __init__(self, meant: Sequence[str]) -> None:
        self.weights = np.array([weight(sounds) for sounds in meant], np.float32)
        # The longest come first, so that those that are done can be cut off the end.
        self._order = np.argsort([-len(sounds) for sounds in meant], kind="stable")
        longest_first = [meant[index] for index in self._order]
        self._steps = [
            np.array(_numbered("".join(sounds[at : at + 1] for sounds in longest_first)))
            for at in range(max(map(len, meant), default=0))
        ]

    def spot(
        self, heard: str, starts: Sequence[int]
    ) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
        """For each place in `heard` and each word that might end there: its distance and start."""
        sounds = _numbered(heard)
        # The start rides in a cost's low bits, so that taking the minimum keeps track of it.
        swap, drop = (np.rint(20 * each).astype(np.int32) * _PLACES for each in (_SWAP, _DROP))
        skipped = np.cumsum([0, *drop[sounds]], dtype=np.int32)[:, None]
        opening = np.full(len(sounds) + 1, 2**30, np.int32)
        opening[list(starts)] = starts
        opening = np.minimum.accumulate(opening - skipped[:, 0])
        costs = np.repeat(opening[:, None] + skipped, len(self._order), axis=1)
        swap = swap[sounds]
        for step in self._steps:
            live = costs[:, : len(step)]
            swapped = live[:-1] + swap[:, step]
            live += drop[step]
            np.minimum(live[1:], swapped, out=live[1:])
            live[:] = np.minimum.accumulate(live - skipped, axis=0) + skipped
        costs[:, self._order] = costs.copy()
        return (costs // _PLACES / 20).astype(np.float32), costs % _PLACES


@lru_cache(maxsize=4096)
def likeness(heard: str, meant: str) -> float:
    """From 0 to 1, for two pieces of text."""
    one, other = (
        run_together([sounds_of(w) for w in re.split(r"[\s-]+", text)]) for text in (heard, meant)
    )
    if not one or not other:
        return 0.0
    distances, _ = Spotter([other]).spot(one, [0])
    return max(0.0, 1 - float(distances[-1, 0]) / max(weight(one), weight(other)))
