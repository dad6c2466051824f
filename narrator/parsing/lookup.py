"""Finds the rule that answers a question, or the nearest topics."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from math import log

from narrator.core.aids import Rule
from narrator.core.moves import MAX_LINE
from narrator.core.text import listed
from narrator.english.sentences import split
from narrator.english.spelling import slips
from narrator.english.words import stem, word_set, words

_MOST_TOPICS = 3
_CLEAR_LEAD = 1.25  # times the runner-up's score
_NEAR = 0.55  # of the best score
_IDLE = word_set(
    """a able about actually allowed am an and any anyone anything are as at be been but by can
    could did do does exactly explain for from game get gets go happen happens has have he her his
    how i i'm if in into is it just many me mean means much my of ok okay on or our please really
    rule rules she should so some someone still tell than that the their them then there they this
    to um us was we what whats when where which who why will with work worked works would you
    your"""
)
_ASKS = re.compile(r"(so |and |wait )?(whats?|how|when|why|can|do|does|is|are|explain|rules?)\b")
# A frame that asks how the game works, whatever it goes on to name.
_HOW_IT_WORKS = re.compile(
    r"\b(works?|means?|allowed|explain|what happens (if|when|on|at|after|to)|what counts"
    r"|how (do(?! we)|does|can(?! we)|often|many)|when (can|do|does)|what (do|does) .+ do)\b"
    r"|^(what|whats)( is| are)? (?!the\b)"
)
# Words that point at the scene, at somebody's state or at somebody to answer.
_POINTS = re.compile(
    r"\b(here|now|next|this|that|these|those|it|him|her|them|he|she|they|your|left|where|did|should"
    r"|am i|around (me|us)|are (you|we)|is (there|anyone)"
    r"|(what|whats|how)( is| are)? (my|our)|(i|we) (have|see)$|i got"
    r"|(?<!how )(?<!when )(do|can|could|will|would) you)\b"
)


@dataclass(frozen=True, slots=True)
class Found:
    """With neither a rule nor topics, the rulebook does not know."""

    rule: Rule | None = None
    topics: tuple[Rule, ...] = ()

    def __str__(self) -> str:
        if self.rule:
            return str(self.rule)
        if not self.topics:
            return 'I don\'t know a rule for that. "rules" lists the topics.'
        if len(self.topics) == 1:
            return f"This is the nearest rule. {self.topics[0]}"
        ways = listed([f'"rules {rule.title.lower().rstrip("!")}"' for rule in self.topics], "or")
        return f"I am not sure which rule answers that. The nearest: {ways}."


@dataclass(frozen=True, slots=True)
class _Entry:
    rule: Rule
    title: frozenset[str]
    names: tuple[frozenset[str], ...]  # the title, and each side of its "and"
    cues: tuple[frozenset[str], ...]
    questions: tuple[frozenset[str], ...]  # the cues that end in "?"
    known: frozenset[str]


def look_up(question: str, rulebook: Sequence[Rule], names: Collection[str] = ()) -> Found | None:
    """None for a question about the scene, or one that holds any of the people's `names`."""
    said = words(question[:MAX_LINE])
    line = " ".join(said)
    if not (_ASKS.match(line) or question.rstrip().endswith("?")):
        return None
    if re.search(r"\brules?\b(?! out)", line):
        return find_rule(question, rulebook)
    if any(word in said for name in names for word in words(name)):
        return None
    entries = [_entry(rule) for rule in rulebook]
    asked = _asked(line, entries)
    defines = bool(re.search(r"\b(means?|works?)$", line))
    line = line.replace("this game", "")
    # In "if I fail, do I get it back" a pronoun points within the question.
    if not asked or (_POINTS.search(re.sub(r"\b(if|when) .*", "", line)) and not defines):
        return None
    terms = {word for entry in entries for name in entry.names if len(name) == 1 for word in name}
    is_listed = any(asked in entry.questions for entry in entries)
    is_titled = any(asked in entry.names for entry in entries)
    if not (is_listed or defines):
        things = {stem(word) for word in re.findall(r"\bthe (\w+)", line) if word not in _IDLE}
        titled = frozenset().union(*(entry.title for entry in entries))
        asks_what = is_titled and line.startswith("what")
        names_a_term = len(asked) > 1 and asked & (terms | {stem("dice"), "roll"})
        if things - titled or not (_HOW_IT_WORKS.search(line) or asks_what or names_a_term):
            return None
    found = _best(asked, entries)
    known = frozenset().union(*(entry.known for entry in entries if entry.rule in found.topics))
    share = 2 / 3 if _HOW_IT_WORKS.search(line) else 1
    is_near = asked & terms and len(asked & known) >= share * len(asked)
    return found if found.rule or is_near else None


def find_rule(topic: str, rulebook: Sequence[Rule]) -> Found:
    """For words that are known to be about the rules."""
    entries = [_entry(rule) for rule in rulebook]
    if titled := [rule for rule in rulebook if words(rule.title) == words(topic)]:
        return Found(titled[0])
    return _best(_asked(topic[:MAX_LINE], entries) or _stems("play"), entries)


def bearing_on(line: str, rulebook: Sequence[Rule]) -> list[str]:
    """The texts of the rules that its questions may be about, each one's likeliest first."""
    each = (find_rule(sentence, rulebook) for sentence in split(line) if "?" in sentence)
    ranked = zip_longest(*([found.rule] if found.rule else found.topics for found in each))
    return list(dict.fromkeys(rule.text for rank in ranked for rule in rank if rule))


def _best(asked: frozenset[str], entries: Sequence[_Entry]) -> Found:
    """A rule is sure only if it is named in full, holds every word, and has no close rival."""
    for heads in (lambda e: e.questions, lambda e: (e.title,), lambda e: e.names, lambda e: e.cues):
        if named := [entry.rule for entry in entries if asked in heads(entry)]:
            return Found(named[0]) if len(named) == 1 else Found(None, (*named[:_MOST_TOPICS],))
    spread = Counter(word for entry in entries for word in entry.known)
    ranked = []
    for entry in entries:
        named_by = {word for head in (*entry.names, *entry.cues) if head <= asked for word in head}
        score = sum(
            (1 + 2 * (word in named_by) + (word in entry.title))
            * log(1 + len(entries) / spread[word])
            for word in asked & entry.known
        )
        if named_by or asked & entry.title or asked <= entry.known:
            ranked.append((score * len(asked & entry.known), entry, named_by))
    if not ranked:
        return Found()
    ranked.sort(key=lambda each: -each[0])
    best, entry, named_by = ranked[0]
    is_clear = len(ranked) == 1 or best >= _CLEAR_LEAD * ranked[1][0]
    if named_by and asked <= entry.known and is_clear:
        return Found(entry.rule)
    near = [entry.rule for score, entry, _ in ranked if score >= _NEAR * best]
    return Found(None, tuple(near[:_MOST_TOPICS]))


def _stems(text: str) -> frozenset[str]:
    return frozenset(stem(word) for word in words(text) if word not in _IDLE)


def _asked(text: str, entries: Sequence[_Entry]) -> frozenset[str]:
    """The question's stems, a long word being allowed one slip from a word of a title."""
    known = frozenset().union(*(entry.known for entry in entries))
    titled = sorted(frozenset().union(*(entry.title for entry in entries)))

    def respelled(word: str) -> str:
        if word in known or len(word) < 5:
            return word
        return next((t for t in titled if t[0] == word[0] and slips(word, t) == 1), word)

    return frozenset(map(respelled, _stems(text)))


@lru_cache(maxsize=512)
def _entry(rule: Rule) -> _Entry:
    def each(heads: Sequence[str]) -> tuple[frozenset[str], ...]:
        return tuple(filter(None, map(_stems, heads)))

    return _Entry(
        rule,
        _stems(rule.title),
        each([rule.title, *rule.title.split(" and ")]),
        each(rule.cues),
        each([cue for cue in rule.cues if cue.endswith("?")]),
        _stems(" ".join([rule.title, rule.text, *rule.cues])),
    )
