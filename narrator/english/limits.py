"""Whether a text stays within the players' limits."""

import re
from functools import lru_cache

from narrator.core.limits import StorySettings
from narrator.english.words import stems, straight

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
        "child kid baby infant toddler boy girl crib",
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
_SENTENCE = re.compile(r'"?[A-Z].* .* .*[.!?…]"?')
_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w+|^[A-Z]\w+(?=,|'s)")
_SHARED_WITH_CROSSED_OUT = 2


def allows(text: str, limits: StorySettings) -> bool:
    lower = text.casefold()
    if limits.graphic != "full" and _GORE.search(lower):
        return False
    if limits.graphic == "mild" and _BLOOD.search(lower):
        return False
    return not any(_touches(text, avoided) for avoided in limits.avoid)


def is_topic(avoided: str) -> bool:
    """As against a sentence that got the X-card."""
    return not _SENTENCE.fullmatch(straight(avoided).strip())


def _touches(text: str, avoided: str) -> bool:
    banned, telling = _kept_out(avoided)
    used = stems(text)
    return (
        bool(used & banned)
        # A compound, such as "spiderweb".
        or any(word.startswith(root) for root in banned if len(root) > 4 for word in used)
        or len(used & telling) >= _SHARED_WITH_CROSSED_OUT
        or text.strip().casefold() == avoided.strip().casefold()
    )


@lru_cache(maxsize=512)
def _kept_out(avoided: str) -> tuple[frozenset[str], frozenset[str]]:
    """Words that are out alone, and words that are out together."""
    if is_topic(avoided):
        named = stems(avoided) - _FRAMING or stems(avoided)
        return named.union(*(group for group in _KINDRED if group & named)), frozenset()
    # Nobody has to say what upset them, so whatever commonly does is taken to be it.
    named = stems(_NAME.sub("", straight(avoided)))
    return frozenset().union(*(group for group in _KINDRED if group & named)), named
