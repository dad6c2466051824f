"""Personal pronouns."""

from typing import NamedTuple


class Forms(NamedTuple):
    subject: str
    object: str
    possessive: str
    reflexive: str


PRONOUNS = {
    "he": Forms("he", "him", "his", "himself"),
    "she": Forms("she", "her", "her", "herself"),
    "they": Forms("they", "them", "their", "themself"),
    "you": Forms("you", "you", "your", "yourself"),
}
GENDERED = ("he", "she")
