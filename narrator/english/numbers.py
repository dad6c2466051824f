"""Numbers written as words. The libraries for this have no wheel for every machine."""

CARDINALS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen"),
    "nineteen",
)
ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth"),
    *("seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
)
PLURALS = {"ones": 1, "twos": 2, "threes": 3, "fours": 4, "fives": 5, "sixes": 6}
AMOUNTS = {"single": 1, "couple": 2, "pair": 2, "dozen": 12}

TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = {"million": 1_000_000, "thousand": 1000, "hundred": 100}


def number_of(words: str) -> int | None:
    """The value of "twenty one", or None for words that are no number."""
    said = words.replace("-", " ").split()
    for scale, size in _SCALES.items():
        if scale in said:
            at = said.index(scale)
            after = said[at + 1 + (said[at + 1 : at + 2] == ["and"]) :]
            times = number_of(" ".join(said[:at])) if at else 1
            rest = number_of(" ".join(after)) if said[at + 1 :] else 0
            return times * size + rest if times and rest is not None and rest < size else None
    match said:
        case [word] if word in CARDINALS:
            return CARDINALS.index(word)
        case [tens, *units] if tens in TENS and units in ([], *([u] for u in CARDINALS[1:10])):
            return 20 + 10 * TENS.index(tens) + sum(map(CARDINALS.index, units))
    return None


def in_words(number: int) -> str:
    """As prose has it: up to ten in words, and none as "no"."""
    return "no" if not number else CARDINALS[number] if number <= 10 else str(number)
