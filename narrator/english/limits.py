"""Whether a text stays within the players' limits, and what is left of one that does not."""

import re
from dataclasses import dataclass
from functools import lru_cache

from narrator.core.limits import Limits, StorySettings
from narrator.english.sentences import split
from narrator.english.words import stem, stems, straight, words

GAP = "[…]"

_GORE = re.compile(
    r"\b(?:entrails|viscera|intestines?|innards|disembowel\w*|eviscerat\w*|dismember\w*"
    r"|decapitat\w*|behead\w*|mutilat\w*|flay(?:s|ed|ing)?|gory|(?:of|in|with|and) gore"
    r"|(?:guts|organs|brains?) (?:spill|spray|splatter|spatter|slid|slop|hang|pour|burst|leak)\w*"
    r"|(?:spill|spray|splatter|spatter)\w* (?:\w+ ){0,2}(?:guts|organs|brains)|brain matter"
    r"|severed (?:head|arm|leg|hand|limb|finger)s?|exposed (?:bone|muscle|ribs)"
    r"|bones? (?:jut|poke|stick|show)\w*|(?:chunks?|strips?|ribbons?) of (?:flesh|skin)"
    r"|(?:flesh|skin|face) (?:peel|melt|slough)\w*|eyeballs?|skull (?:burst|split|cave)\w*)\b"
)
_BLOOD = re.compile(
    r"\b(?:blood\w*|bleed\w*|bled|gor(?:e|es|ed|ing)|gash\w*|corpses?|carcass\w*|flesh|guts|ichor"
    r"|mangl\w*|impal\w*|maim\w*|sever(?:s|ed|ing)?|arter\w+|sinews?|pus|agony|open wounds?"
    r"|bones? (?:snap|crack|crunch|splinter)\w*|(?:broken|splintered|shattered) bones?)\b"
)

# Naming one word of a group keeps the whole group out.
_KINDRED = tuple(
    stems(group)
    for group in (
        "spider arachnid arachnophobia tarantula cobweb",
        "insect bug maggot larva larvae cockroach roach beetle wasp centipede",
        "snake serpent serpentine viper cobra rattlesnake",
        "rat mouse rodent vermin",
        "dog puppy hound canine",
        "child kid baby infant toddler boy girl crib son daughter newborn grandchildren",
        "blood bleed gore",
        "needle syringe injection hypodermic",
        "burn flame blaze scorch ablaze inferno fire",
        "drown underwater",
        "suffocate suffocation choke strangle strangulation asphyxiate smother throttle",
        "suicide suicidal overdose",
        "torture torment",
        "vomit puke retch nausea",
        "corpse cadaver carcass",
        "parasite parasitic infest",
        "pregnant pregnancy childbirth miscarriage womb",
        "sex sexual rape naked nude",
        "drug narcotic addict overdose",
        "alcohol drunk booze liquor whisky whiskey vodka beer",
        "disease illness plague infection cancer",
        "eye eyeball eyelid",
        "tooth dental fang",
        "tentacle tendril",
        "zombie undead",
        "clown jester",
        "claustrophobia claustrophobic cramped crawlspace",
    )
)
# Words that only frame a topic, as in "harm to children".
_FRAMING = stems(
    "harm hurt violence cruelty abuse injury trauma mention description detail graphic scene "
    "stuff thing topic involving related please"
)
_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w+|^[A-Z]\w+(?=,|'s)")
_LETTERS = re.compile(r"[^\W_]+(?:['’]s\b)?")
_PART = 4  # letters in the shortest part of a compound, as in "snowmelt"


@dataclass(frozen=True)
class _Ban:
    roots: frozenset[str]  # of the topics
    fears: frozenset[str]  # nobody has to say what upset them, so what commonly does is assumed
    quotes: re.Pattern[str] | None  # what was struck, word for word
    gists: tuple[frozenset[str], ...]  # and in other words


def allows(text: str, limits: StorySettings) -> bool:
    """Whether new story may say this."""
    lower, ban = text.casefold(), _ban(limits)
    if limits.graphic != "full" and _GORE.search(lower):
        return False
    if limits.graphic == "mild" and _BLOOD.search(lower):
        return False
    if touches(text, limits) or GAP in text:  # a model may copy a gap from its prompt
        return False
    if not ban.quotes:
        return True
    used = stems(text)
    retold = any(len(used & gist) >= max(2, len(gist) * 0.6) for gist in ban.gists)
    return not (retold or used & ban.fears)


def touches(text: str, limits: StorySettings) -> bool:
    """Whether this names an avoided topic or quotes something struck. No output may do either."""
    ban = _ban(limits)
    if ban.quotes and ban.quotes.search(straight(text)):
        return True
    return bool(ban.roots) and any(_is_out(word, ban.roots) for word in words(text))


def kept(text: str, limits: StorySettings) -> str:
    """New story, less the sentences that are not allowed."""
    if allows(text, limits):
        return text
    return " ".join(sentence for sentence in split(text) if allows(sentence, limits))


def untouched(text: str, limits: StorySettings) -> str:
    """Any text, less the sentences that touch a limit."""
    if not touches(text, limits):
        return text
    return " ".join(sentence for sentence in split(text) if not touches(sentence, limits))


def trimmed(text: str, limits: StorySettings) -> str:
    """A name, a label or a rules line, which must keep its numbers and never comes out empty."""
    if not touches(text, limits):
        return text
    left: list[str] = []
    for sentence in split(text):
        label, colon, note = sentence.partition(": ")
        if not touches(sentence, limits):
            left.append(sentence)
        elif colon and not touches(label, limits) and not re.search(r"\d", note):
            left.append(label + "." * note.endswith("."))
        elif not left or re.search(r"\d", sentence):
            left.append(sentence)
    return masked(" ".join(left) or text, limits)


def masked(text: str, limits: StorySettings) -> str:
    """With a gap for each word that is out. Lines, markup and JSON keep their shape."""
    if not touches(text, limits):
        return text
    ban = _ban(limits)
    if ban.quotes:
        text = ban.quotes.sub(GAP, straight(text))
    return _LETTERS.sub(lambda word: GAP if touches(word[0], limits) else word[0], text)


def for_a_model(text: str, limits: StorySettings) -> str:
    """A prompt, less the sentences that touch a limit. A line that would be emptied gets gaps."""
    if not touches(text, limits):
        return text
    return masked("\n".join(untouched(line, limits) or line for line in text.split("\n")), limits)


def is_common_fear(word: str) -> bool:
    return any(stem(word) in group for group in _KINDRED)


@lru_cache(maxsize=16384)
def _is_out(word: str, roots: frozenset[str]) -> bool:
    own = stem(word)
    if own in roots or (word.endswith("y") and f"{word[:-1]}e" in roots):  # "slimy"
        return True
    for root in (root for root in roots if len(root) >= _PART):
        compound = len(own) >= len(root) + _PART
        if own.startswith(root) and (compound or len(root) > _PART):
            return True
        if compound and own.endswith(root):
            return True
    return False


def _with_kin(named: frozenset[str]) -> frozenset[str]:
    return frozenset().union(*(group for group in _KINDRED if group & named))


@lru_cache(maxsize=64)
def _ban(limits: StorySettings) -> _Ban:
    named = frozenset().union(*(stems(t) - _FRAMING or stems(t) for t in limits.avoid))
    struck = limits.struck if isinstance(limits, Limits) else ()
    quotes = [re.escape(straight(text).strip(' ."!?')) for text in struck if stems(text)]
    gists = tuple(stems(_NAME.sub("", straight(text))) for text in struck)
    return _Ban(
        roots=named | _with_kin(named),
        fears=_with_kin(frozenset().union(*gists)),
        quotes=re.compile(rf"(?<!\w)(?:{'|'.join(quotes)})(?!\w)", re.I) if quotes else None,
        gists=gists,
    )
