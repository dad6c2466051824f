"""A described action as words and stems, and the places in it where a cue is found."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from rapidfuzz import process
from rapidfuzz.distance import OSA
from Stemmer import Stemmer

from narrator.core.moves import MAX_LINE

STOPS = frozenset('.,?"')
DETERMINERS = frozenset({"the", "a", "an", "that", "this", "those", "these", "some", "my"})
MAX_GAP = 2  # "kick the door open" holds "kick open"


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _pairs(text: str) -> dict[str, str]:
    return {k: v.replace("-", " ") for k, _, v in (pair.partition(":") for pair in text.split())}


_SHORT_FORMS = _pairs("""
im:i-am ive:i-have imma:i-will ima:i-will lets:let-us gonna:going-to wanna:want-to gotta:have-to
lemme:let-me gimme:give-me dont:do-not doesnt:does-not didnt:did-not cant:can-not cannot:can-not
wont:will-not isnt:is-not arent:are-not aint:is-not wasnt:was-not whats:what-is wheres:where-is
hows:how-is whos:who-is thats:that-is theres:there-is theyre:they-are youre:you-are hes:he-is
shes:she-is u:you ur:your r:are wat:what wut:what wht:what hw:how teh:the pls:please plz:please
thx:thanks thru:through tho:though cuz:because em:them ya:you n:and towards:toward ok:okay
""")
_ENDINGS = _pairs("m:am re:are ve:have ll:will d:would")
_TAKES_IS = word_set("it he she that there what where who how here everyone everybody")
_SAME = _pairs("""
shot:shoot ran:run hid:hide hidden:hide threw:throw thrown:throw drove:drive crept:creep dove:dive
snuck:sneak broke:break broken:break swung:swing struck:strike fought:fight fled:flee leapt:leap
held:hold took:take told:tell thought:think slid:slide tore:tear knives:knife went:go got:get
his:my her:my its:my our:my their:my your:my himself:myself herself:myself ourselves:myself
""")
_NEGATIONS = word_set("not never no without instead rather nobody neither nor except")
_ENDS_NEGATION = STOPS | word_set("i we and but so then just let")


def split(text: str) -> list[str]:
    """Lower-case words with contractions written out, and the marks in STOPS."""
    text = unicodedata.normalize("NFKD", text[:MAX_LINE]).casefold()
    text = re.sub("[\u0300-\u036f]", "", text).replace("’", "'").replace("‘", "'")
    text = re.sub(r"[“”]|(?<!\w)'(?=\w.*\S'(?!\w))|(?<=[.,!?])'(?!\w)", '"', text)
    text = re.sub(r"[!;…]|\.+", ".", re.sub(r"[:—–()]|--| - ", ",", text))
    return [word for part in re.findall(r'[.,?"]|\w+(?:\'\w+)?', text) for word in _written(part)]


def _written(word: str) -> list[str]:
    first, _, ending = word.partition("'")
    if (short := first + ending) in _SHORT_FORMS:
        return _SHORT_FORMS[short].split()
    if ending == "t":
        return [first.removesuffix("n"), "not"]
    if ending == "s" and first in _TAKES_IS:
        return [first, "is"]
    return [first, _ENDINGS[ending]] if ending in _ENDINGS else [first]


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    # A Stemmer is cheap to make, and may not be shared between threads.
    return str(Stemmer("english", 0).stemWord(_SAME.get(word, word)))


@lru_cache(maxsize=8192)
def stems(phrase: str) -> tuple[str, ...]:
    words = phrase.split("-") if re.fullmatch("[a-z]+(-[a-z]+)*", phrase) else split(phrase)
    return tuple(stem(word) for word in words if word not in STOPS)


def mended(typed: str, known: Collection[str]) -> str:
    """The known word behind a slip of the finger; else the word as typed."""
    if len(typed) < 3 or typed in known or stem(typed) in known:
        return typed
    near = process.extract(typed, known, scorer=OSA.distance, score_cutoff=1, limit=None)
    return min((word for word, _, _ in near if _is_slip(typed, word)), default=typed)


def _is_slip(typed: str, word: str) -> bool:
    """Only the slips that seldom make another real word: "night" is no "fight"."""
    if len(typed) == len(word):
        return sorted(typed) == sorted(word) or typed.replace("ee", "ea") == word or len(word) > 6
    undoubled = {re.sub(r"(.)\1", r"\1", each) for each in (typed, word)}
    same_ends = (typed[0], typed[-1]) == (word[0], word[-1])
    return len(typed) > 3 and (
        len(undoubled) == 1 or (same_ends and max(len(typed), len(word)) > 4)
    )


@dataclass(frozen=True, slots=True)
class Words:
    """A line, split. Places count from 0 and include the marks."""

    typed: tuple[str, ...]
    stems: tuple[str, ...]
    denied: frozenset[int]  # the places just after "not", "instead of" and the like

    @classmethod
    def of(cls, words: Sequence[str]) -> "Words":
        return cls(tuple(words), tuple(map(stem, words)), frozenset(_denied(words)))

    def find(self, phrase: Sequence[str]) -> Iterator[tuple[int, ...]]:
        """The places of a phrase's stems, wherever it is said and not denied."""
        if not phrase or phrase[0] not in self.stems:
            return
        for start, first in enumerate(self.stems):
            if first == phrase[0] and start not in self.denied:
                places = self._follow(start, phrase)
                if len(places) == len(phrase):
                    yield places

    def has(self, phrase: str) -> bool:
        return any(self.find(stems(phrase)))

    def _follow(self, start: int, phrase: Sequence[str]) -> tuple[int, ...]:
        places = [start]
        spare = 0 if phrase[-1] in DETERMINERS or phrase[0] in _ENDS_NEGATION else MAX_GAP
        if start and self.stems[start - 1] in DETERMINERS:
            spare = 0  # a noun: "swing the fire axe at it" does not say "fire at"
        for place in range(start + 1, len(self.stems)):
            if len(places) == len(phrase) or self.stems[place] in STOPS:
                break
            if self.stems[place] == phrase[len(places)]:
                places.append(place)
            elif (spare := spare - 1) < 0 or self.stems[place] in ("and", "to"):
                break
        return tuple(places)


def _denied(words: Sequence[str]) -> Iterator[int]:
    reach = 0
    for place, word in enumerate(words):
        before = words[place - 1] if place else ""
        if word in _ENDS_NEGATION and not (word == "let" and before in _NEGATIONS):
            reach = 0
        elif reach:
            reach -= 1
            yield place
        if word in _NEGATIONS and before != "why":
            reach = 2 if word == "no" else 5
