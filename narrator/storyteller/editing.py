"""Sentences that are true enough but poor: those that ramble, and questions that ask nothing."""

import re
from collections import Counter

from narrator.core.story import Passage
from narrator.english.words import COMMON, stem, stems, straight, words

LEAST_WORDS = 7
MOST_WORDS = 22
_AFTERTHOUGHT = re.compile(
    r",? (?:but|yet|while|until|though|as you|as if|as though|like an?) "
    r"|, (?:and|as|then|which|who|a|his|her|its) |[;—]|, (?=[^,]*,)"
)
_HANGING = re.compile(
    r"\b(?:is|are|an?|the|of|and|with|(?:look|feel|sound|smell|taste)s?"
    r"|an? (?:dark|deep|heavy|cold|wet|small|tiny|long|thin|faint|dull|pale))$"
)
_AFTER_ARTICLE = re.compile(r"\b(?:an?|the|of|your|its) \S+$")  # "a heavy, cold, ..."
_PADDING = re.compile(
    r"\b([Aa]) (?:(?:lone|single|solitary|small(?=,)|faint(?=,)|tiny(?=,)|flickering),? )+(\w)"
)
_VAGUE = re.compile(
    r"\b(?:but|gone|lost|reminder|testament|symbol|sense of|eerie|ominous|seems?|promise of"
    r"|is the one|as (?:silk|ice|glass)|like (?:an?|the)|face (?:is )?a|thing|a thousand"
    r"|something else|making you|ozone|burning rubber|in the darkness"
    r"|(?:is|are) (?:now )?(?:too|an?|still in)|as you|and you|tears|moon|stars|smile)\b"
)
# Texture is safe from a small model. An event that it invents is soon at odds with the next turn.
_EVENT = re.compile(
    r"\b(?:cracks|snaps|shatters|breaks|bursts|explodes|collapses|gives way|rings? out|opens"
    r"|is (?:empty|broken|jammed|missing|torn)|takes flight|walks (?:away|off)|screams?)\b"
)
_IDLE = re.compile(
    r"\b(?:what (?:do|will|would|does|should) \w+ (?:want to |like to )?do|what happens"
    r"|what(?:'s| is) your (?:next )?\w+|are you (?:ready|sure|okay|all right)"
    r"|how do you (?:feel|proceed|respond))(?: now| next)?(?:, \w+)?\?"
)


def trimmed(sentence: str) -> str:
    """A small model's sentence starts better than it ends, so it stops at the first full clause."""
    sentence = _PADDING.sub(lambda found: _article(found[1], found[2]), sentence)
    for turn in _AFTERTHOUGHT.finditer(sentence):
        head, in_a_list = sentence[: turn.start()], turn[0] == ", "
        new_clause = not in_a_list and ("but" in turn[0] or ", " in turn[0])
        hangs = _HANGING.search(head) or (in_a_list and _AFTER_ARTICLE.search(head))
        if len(words(head)) >= LEAST_WORDS - 2 * new_clause and not hangs:
            return head + "."
    return sentence


def addressed(sentence: str, player: str) -> str:
    """In a story that says "you". Empty if the player's name cannot simply be swapped for it."""
    name = re.escape(player)
    sentence = re.sub(rf"(?<= ){name}['’]s\b", "your", sentence)
    sentence = re.sub(
        rf"\b(at|to|toward|on|beside|behind) {name}(?=\.| and\b)", r"\1 you", sentence
    )
    return "" if re.search(rf"\b{name}\b", sentence) else sentence


def _article(article: str, letter: str) -> str:
    return f"{article}{'n' if letter in 'aeiou' else ''} {letter}"


def rambles(sentence: str) -> bool:
    used = Counter(stem(word) for word in words(sentence) if word not in COMMON)
    return (
        len(words(sentence)) > MOST_WORDS
        or '"' in straight(sentence)
        or bool(_HANGING.search(sentence.rstrip(".")))
        or len(used) < 3
        or max(used.values()) > 1
        or bool(_VAGUE.search(sentence) or _EVENT.search(sentence))
    )


def is_hard_question(question: str, passage: Passage) -> bool:
    """Put by name to whoever is awaited, about the choice that the game offers."""
    facts = passage.facts
    names = [name for name in (facts.player, *facts.living, *facts.dead) if name]
    awaited = next((name for name in names if name in passage.question), facts.player)
    about = stems(" ".join([passage.question, *passage.brief])) - stems(" ".join(names))
    about |= stems(passage.question) - stems(awaited)  # a choice may be about a crewmate
    return (
        bool(passage.question)
        and bool(re.search(rf"(?:^|, ){re.escape(awaited)}\s*[,?:—]", question))
        and not _IDLE.search(straight(question).casefold())
        and bool(stems(question) & about)
    )
