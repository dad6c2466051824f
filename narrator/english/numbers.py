"""Numbers written as words."""

from functools import lru_cache

from text_to_num import text2num

CARDINALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth"),
    *("seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
)
PLURALS = {"ones": 1, "twos": 2, "threes": 3, "fours": 4, "fives": 5, "sixes": 6}
AMOUNTS = {"single": 1, "couple": 2, "pair": 2, "dozen": 12}


@lru_cache(maxsize=4096)
def number_of(words: str) -> int | None:
    """The value of "twenty one", or None for words that are no number."""
    if words in ("o", "oh", "and"):
        return None
    try:
        return int(text2num(words, "en"))
    except ValueError:
        return None
