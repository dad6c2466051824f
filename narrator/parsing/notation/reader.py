"""Reads a line as a plain roll: what leads up to it, the roll itself, and a label."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from types import MappingProxyType

from narrator.core.moves import Refusal
from narrator.english.spelling import slips
from narrator.english.words import straight
from narrator.parsing.notation.expression import PlainRoll
from narrator.parsing.notation.symbols import Symbol, symbols
from narrator.parsing.results import Doubt

MOST_SYMBOLS = 40
MOST_BRACKETS = 5
_MOST_CHANGES = 6  # each doubles the ways to parse a line
_LONGEST_LABEL = 80
_LONGEST_NUMBER = 20  # digits
_BARE_LABEL = 3  # words, when neither "roll" nor "for" shows that they are a label

# Most lines name no dice, and need not wait for the grammar to load.
_NAMES_DICE = re.compile(
    r"(?<![a-z'])(?:x?d(?:ee|f)?|di[cs]?es?|bones|sided|siders?|percentile|number)(?![a-z'])"
    r"|\ddf|^roll \d+$"
)
_BOT_COMMAND = re.compile(r"^[/!.](?:roll|r)\b")
_DICE = frozenset({"D_SIDES", "DICE", "SIDED", "PERCENTILE", "FATE", "RANGE"})
_IDLE = frozenset({"FILLER", "PAUSE", "ROLL", "ROLLED", "WISH", "OUTCOME"})
_PROSE = frozenset({"WORD", "TALK", "FOR"})
_HARMLESS = _IDLE | _PROSE | {"AND", "HASH", "HITS", "OPEN", "CLOSE"}
_CHANGES = frozenset(
    {"KEEP", "DROP", "KEEP_HIGH", "KEEP_LOW", "DROP_HIGH", "DROP_LOW", "BANG", "EXPLODING"}
    | {"REROLL", "REROLL_ONCE", "FIX", "X"}
)
_NO_COUNT = ("by", "to", "at", "from", "then", "i", "oh")  # "roll to d6" is a misheard number
_WITHDRAWN = re.compile(r"\b(?:not|never|cancel|stop|later|tomorrow|hold|if|dont)\b|n't")


def read_plain(
    text: str,
    difficulties: Mapping[str, int] = MappingProxyType({}),
    reserved: Collection[str] = (),
) -> PlainRoll | Doubt | Refusal | None:
    """None when the line asks for no plain roll. No label may hold a `reserved` word."""
    text = straight(text).strip()
    line = "".join(letter.lower()[0] for letter in text)  # of the same length, for the label
    if not _NAMES_DICE.search(line := _BOT_COMMAND.sub(lambda m: " " * len(m[0]), line)):
        return None
    if re.search(r"\bpool\b", line):  # only a sheet has one
        return None
    if bare := re.fullmatch(r"roll (\d{1,3})", line):
        return Doubt("Which dice?", (f"roll {bare[1]}d6", f"roll 1d{bare[1]}"))
    said = symbols(line, difficulties)
    first = next((at for at, symbol in enumerate(said) if symbol.kind in _DICE), None)
    if first is None:
        return None
    # The roll is the run of known words around the first dice.
    start = max((at + 1 for at in range(first) if said[at].kind in _PROSE), default=0)
    end = next((at for at in range(first, len(said)) if _opens_label(said, at)), len(said))
    lead, body, tail = said[:start], said[start:end], said[end:]
    if not _is_request(lead, body, tail):
        return None
    found = _read_body(body, has_hits=bool(difficulties))
    if not isinstance(found, PlainRoll):
        return found
    if re.search(r"\ban? d\d+!$", line):  # as likely to be high spirits
        return _which([str(found).replace("!", ""), str(found)])
    if not lead and tail and tail[0].kind == "FOR" and has_notation(line):
        reserved = ()  # "2d6 for Saito"
    if stray := _stray(lead, body, tail, reserved):
        return Doubt(_unplaced(stray), (f"roll {found}",))
    named = [text[part[0].start : part[-1].end] for part in (lead, tail) if part]
    label = " ".join(named).strip(" #,.:;!?\"'[]()")
    return replace(found, label=label[:_LONGEST_LABEL])


def has_notation(text: str) -> bool:
    """No roll from a sheet is written with "2d6"."""
    return bool(re.search(r"(?i)(?<![a-z])d\d", text))


def _opens_label(said: Sequence[Symbol], at: int) -> bool:
    return said[at].kind in _PROSE or said[at].kind == "HASH"


def _is_request(lead: Sequence[Symbol], body: Sequence[Symbol], tail: Sequence[Symbol]) -> bool:
    kinds = {symbol.kind for symbol in body}
    words = {symbol.text for symbol in body}
    is_specific = bool(kinds & (_DICE - {"DICE"}))
    ordered = "ROLL" in kinds
    if any(symbol.kind == "TALK" for symbol in lead) and not _stands_apart(body):
        return False
    if tail and tail[0].kind == "TALK" and not ordered:
        return False
    if "ROLLED" in kinds and not ("WISH" in kinds and kinds.isdisjoint({"OUTCOME"})):
        return False
    if words & {"if", "when"} and "you" not in words:
        return False
    is_labelled = not tail or tail[0].kind in ("FOR", "HASH")
    if not is_specific and not is_labelled:  # "I throw the dice at the guard" is a deed
        return "roll" in words and not lead
    if ordered or "ROLLED" in kinds:
        return True
    if lead:  # "damage: 2d6", "attack 1d20+5"
        return "D_SIDES" in kinds and len(lead) <= _BARE_LABEL and "FILLER" not in kinds
    if not is_labelled:
        return "D_SIDES" in kinds and kinds.isdisjoint({"FILLER", "OUTCOME"})
    if kinds & {"OUTCOME", "VAGUE"} or "?" in words:
        return is_specific and ("WISH" in kinds or bool(words & {"can", "could", "+", "-"}))
    if is_specific:
        return next(symbol.kind for symbol in body if symbol.kind not in _IDLE) != "PLUS"
    return "please" in words or ("NUMBER" in kinds and words.isdisjoint({"have", "those", "the"}))


def _stands_apart(body: Sequence[Symbol]) -> bool:
    """Whatever comes before it, ", roll a d6" is an order, and ": 2d6" is a roll."""
    opening = body[0]
    ordered = any(symbol.text in ("roll", "throw", "toss") for symbol in body)
    return opening.kind == "PAUSE" and (ordered or opening.text == ":")


def _stray(
    lead: Sequence[Symbol],
    body: Sequence[Symbol],
    tail: Sequence[Symbol],
    reserved: Collection[str],
) -> Symbol | None:
    """A word outside the roll that may have been meant to change it."""
    for symbol in (*lead, *tail):
        is_sign = symbol.kind == "WORD" and not symbol.text[0].isalpha()
        if symbol.kind not in _HARMLESS or is_sign or _WITHDRAWN.search(symbol.text):
            return symbol
        if symbol.text.removesuffix("'s") in reserved and symbol.kind == "WORD":
            return symbol
    for before, dice in pairwise(body):
        if dice.kind in ("DICE", "D_SIDES") and before.text in _NO_COUNT:
            return before
    ordered = any(symbol.kind == "ROLL" for symbol in body)
    is_put_to_us = ordered and any(symbol.text == "you" for symbol in body)
    if lead and not (_stands_apart(body) or is_put_to_us):
        return lead[-1]
    if tail and tail[0].kind not in ("FOR", "HASH"):
        is_glued = body[-1].end == tail[0].start and body[-1].kind not in ("PAUSE", "OPEN")
        is_talk = any(symbol.kind == "TALK" for symbol in tail)
        is_long = sum(symbol.kind != "PAUSE" for symbol in tail) > _BARE_LABEL and not ordered
        if is_glued or is_talk or is_long or _is_near_a_change(tail):
            return tail[0]
    return None


def _is_near_a_change(tail: Sequence[Symbol]) -> bool:
    """ "advantge" is a slip, and no label."""
    known = ("advantage", "disadvantage", "exploding", "reroll", "highest", "lowest", "twice")
    return any(slips(symbol.text, word) <= len(word) // 4 for symbol in tail for word in known)


def _read_body(body: Sequence[Symbol], has_hits: bool) -> PlainRoll | Doubt | Refusal | None:
    from narrator.parsing.notation.meaning import beyond_limits, meanings

    core = _core(body)
    if any(len(symbol.text) > _LONGEST_NUMBER for symbol in core):
        return Refusal("That number is too large to roll.", "Ask for less.")
    kinds = [symbol.kind for symbol in core]
    changes = sum(kind in _CHANGES for kind in kinds)
    if len(core) > MOST_SYMBOLS or kinds.count("OPEN") > MOST_BRACKETS or changes > _MOST_CHANGES:
        return Refusal("That roll has too many parts.", "Split it into two.")
    if any(symbol.kind == "VAGUE" and symbol.text[-1].isdecimal() for symbol in core):
        return Refusal("Dice take whole numbers.", "Leave out the fraction.")
    found = meanings(core)
    if len(found) > 1:
        return _which([str(roll) for roll in found])
    if found and kinds[0] == "MINUS" and "D_SIDES" in kinds[1:3]:
        # Some dice bots read "-d20" as disadvantage.
        worse = meanings([*core[1:], Symbol("DISADVANTAGE", "dis", 0, 0)])
        return _which([str(roll) for roll in (*worse, *found)]) if worse else found[0]
    if found and "HITS" in kinds and not (has_hits and str(found[0].expression).endswith("d6")):
        return Doubt('Which faces are hits? "5d6>=4" counts the dice that show 4 or more.')
    if found:
        return beyond_limits(found[0]) or found[0]
    return _nearest(core)


def _core(body: Sequence[Symbol]) -> list[Symbol]:
    """The symbols that say what to roll."""
    core: list[Symbol] = []
    for at, symbol in enumerate(body):
        has_dice = any(each.kind in _DICE for each in core)
        ahead = [each.kind for each in body[at + 1 :] if each.kind not in _IDLE]
        if symbol.text in ("need", "needs") and has_dice and ahead:
            core.append(replace(symbol, kind="TARGET"))
        elif symbol.kind == "AND":  # it adds only when more dice follow
            if has_dice and ahead and ahead[0] in ("NUMBER", "D_SIDES", "PERCENTILE"):
                core.append(symbol)
        elif (
            (symbol.kind == "FIX" and not core and symbol.text != "wait")
            or (symbol.kind == "RANGE" and ahead[1:2] == ["SIDED"])
            or (symbol.kind == "OPEN" and not ahead)
        ):
            continue
        elif symbol.kind not in _IDLE:
            core.append(symbol)
    if len(core) > 2 and core[-2].kind == "SIDED" and core[-1].text == "1":
        core.pop()  # "the eight-sided ones"
    return core


def _nearest(core: Sequence[Symbol]) -> Doubt:
    """Offers the roll that is left without one symbol, or else the longest start or end of it."""
    from narrator.parsing.notation.meaning import beyond_limits, meanings

    size = len(core)
    gaps = [(at, at + 1) for at in range(size) if core[at].kind not in ("NUMBER", *_DICE)]
    gaps += [gap for cut in range(1, size) for gap in ((size - cut, size), (0, cut))]
    offers: dict[str, Symbol] = {}
    for start, end in gaps[: 2 * _MOST_CHANGES]:
        for roll in meanings([*core[:start], *core[end:]]):
            if not beyond_limits(roll):
                offers.setdefault(f"roll {roll}", core[start])
        if len(offers) > 1:
            break
    if not offers:
        return Doubt('I cannot read those dice. Write them like "2d6+1" or "4d6kh3".')
    return Doubt(_unplaced(next(iter(offers.values()))), tuple(offers))


def _unplaced(symbol: Symbol) -> str:
    return f'I cannot place "{symbol.text[:40]}". Do you mean this?'


def _which(rolls: Sequence[str]) -> Doubt:
    return Doubt("That can be read in more than one way.", tuple(f"roll {r}" for r in rolls[:3]))
