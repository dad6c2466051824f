"""The nearest readings of a line that has words left over."""

import re
from collections.abc import Iterator, Sequence

from narrator.english.numbers import CARDINALS
from narrator.english.spelling import slips
from narrator.english.tokens import bare
from narrator.english.words import COMMON
from narrator.parsing.chart import IDLE, Match
from narrator.parsing.evidence import weight
from narrator.parsing.grammar import builtin, words
from narrator.parsing.line import Line
from narrator.parsing.results import Unclear

_MOST_LEFT_OVER = 12  # words; beyond that the line is a speech
_MOST_GUESSES = 3
_LOOSE_ENDS = r"(?:\b(?:and|with|plus|using|the|an?|but|then)\b|[\s,.;:])*"


def left_over(matches: Sequence[Match], line: Line) -> Unclear | None:
    """None if what was understood is too little to build on."""
    unknown = [match for match in matches if match.kind == "left_over"]
    heavy = weight(matches, line) + 2 * sum(m.kind == "command" and m.worded for m in matches)
    changes = line.context.waiting and any(
        m.kind in ("pool", "help", "drop", "term") for m in matches
    )
    if not heavy or not 0 < len(unknown) <= _MOST_LEFT_OVER:
        return None
    runs = _runs(matches)
    said = [line.said(start, end) for start, end in runs]
    remark = "?" in line.words or any(
        line.words[m.start] in builtin().words.remarks for m in unknown
    )
    firm = heavy + bool(changes) >= 2 + remark * 2 + (len(unknown) - 1) // 3
    if line.context.solo:
        # A sentence of the player's own is the game master's, however many tags it brushes.
        story = any(match.kind in ("deed", "speaker", "command") for match in matches)
        firm = firm and len(unknown) <= 2 and not story
    (start, end), places = runs[0], [line.span(*run) for run in runs]
    rest = line.text[places[0][1] :]
    for first, last in reversed(places[1:]):
        rest = f"{rest[: first - places[0][1]]} {rest[last - places[0][1] :]}"
    guesses = [*_guesses(start, end, matches, line), ""]
    question = f'I cannot place "{said[0][:60]}".'
    wordings = [f"{guess} {rest}" for guess in guesses]
    if any(match.kind == "command" and match.end <= start for match in matches):
        wordings.append(f": {line.text[places[0][0] :]}")
    return Unclear(question, (places[0][0], len(line.text)), *wordings, loose=not firm)


def _runs(matches: Sequence[Match]) -> list[tuple[int, int]]:
    """Words left over, with any idle ones between them."""
    runs: list[tuple[int, int]] = []
    is_open = False
    for match in matches:
        if match.kind == "left_over":
            runs.append((runs.pop()[0] if is_open else match.start, match.end))
            is_open = True
        elif match.kind not in IDLE or match.kind == "pause":
            is_open = False
    return runs


def _guesses(start: int, end: int, matches: Sequence[Match], line: Line) -> Iterator[str]:
    said = " ".join(line.words[start:end])
    people = line.everyone
    rollers = line.vocabulary.rollers
    for number, word in enumerate(CARDINALS[1:8], start=1):
        if end > start + 1 and _is_near(line.words[start], word):  # "tree from the pool"
            yield f"{number} {line.said(start + 1, end)}"
    if "pool" in line.words[start : end + 1] or line.words[start:end] == ("dice",):
        yield from (f", {count} from the pool," for count in (1, 2, 3))
    if any(word.startswith(("help", "assist")) for word in line.words[start:end]):
        yield from (f", {r.term.name} helps," for r in rollers if r.id not in people)
    if end - start > 2 or said in COMMON:
        return
    known = {w: w for w in words(line.vocabulary) if w[0] == said[0] and slips(said, w) == 1}
    entries = (entry for each in line.vocabulary.lists.values() for entry in each)
    known |= {entry.lower(): entry for entry in entries if entry[:1].lower() == said[0]}
    known |= {roller.term.name.lower(): roller.term.name for roller in rollers}
    for roller in rollers:
        if roller.id in people or not people:
            for term in (t for trait in roller.traits for t in (trait.term, *trait.tags)):
                known |= dict.fromkeys((term.name.lower(), *bare(term.name)), term.name)
    for number, word in enumerate(CARDINALS[1:8], start=1):
        if _is_near(said, word):
            yield from (str(number), f"{number} from the pool", f"difficulty {number}")
    near = sorted((slips(said, word), word) for word in known if _is_near(said, word))
    yield from list(dict.fromkeys(known[word] for _, word in near))[:_MOST_GUESSES]


def _is_near(typed: str, meant: str) -> bool:
    return slips(typed, meant) <= max(1, (max(len(typed), len(meant)) + 1) // 3)


def rewritten(unclear: Unclear, line: Line) -> Iterator[str]:
    """The line with each wording in place of the unclear words."""
    before, after = line.text[: unclear.span[0]], line.text[unclear.span[1] :]
    for wording in unclear.wordings:
        text = " ".join(f"{before}{wording}{after}".split())
        text = re.sub(r"\s*,(?:\s*,|\s*\b(?:and|with)\s*,)*", ",", text).replace(" :", ":")
        yield re.sub(rf"^[\s,.;:]+|(?<![\w'’]){_LOOSE_ENDS}$", "", f"{text} ", flags=re.I).strip(
            " ,"
        )
