"""A model's stream, cut into the sentences that are checked and shown."""

import re
from collections.abc import Iterable, Iterator

from narrator.core.text import plain
from narrator.english.words import straight

# Thinking, tool calls and code can hold sentences that look like narration.
_BLOCK = re.compile(
    r"<(?P<tag>think\w*|thought\w*|reason\w*|analysis|reflection|scratchpad|tool\w*|function\w*)"
    r"\b[^>]*>.*?(?:</(?P=tag)\s*>|\Z)"
    r"|\[THINK\].*?(?:\[/THINK\]|\Z)"
    r"|<\|channel\|>analysis.*?(?:<\|channel\|>final<\|message\|>|\Z)"
    r"|```.*?(?:```|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_END = re.compile(r"[.!?…]+[\"'*_)]*(?=\s+[^\sa-z])|\n")
_ABBREVIATION = re.compile(r"\b(?:Mrs?|Ms|Dr|St|Lt|Sgt|Cpl|Capt|Prof|No|vs|[A-Z])\.$")
_ONLY_SPEECH = re.compile(r'\s*"[^"]*"\s*')
_EMPHASIS = re.compile(r"(?<!\w)(\*{1,3}|_)(?=\S)([^*_]+)\1(?!\w)")
MAX_REPLY = 20_000  # characters, thinking included


def sentences(pieces: Iterable[str], paragraphs: bool = False) -> Iterator[str]:
    """A quotation stays whole and with the words that say whose it is.

    With `paragraphs`, an empty text stands for each line end.
    """
    reply, done = "", 0
    for piece in pieces:
        reply += piece
        text = _BLOCK.sub("\n", reply)
        while end := _first_end(straight(text[done:])):
            if sentence := _tidy(text[done : done + end]):
                yield sentence
            if paragraphs and text[done + end - 1] == "\n":
                yield ""
            done += end
        if len(reply) > MAX_REPLY:
            return
    if rest := _tidy(_BLOCK.sub("\n", reply)[done:]):
        yield rest


def split(text: str) -> list[str]:
    return list(sentences([text]))


def _first_end(text: str) -> int:
    for mark in _END.finditer(text):
        so_far = text[: mark.end()]
        if (
            mark[0] == "\n"
            or not (
                so_far.count('"') % 2
                or _ABBREVIATION.search(so_far)
                or _ONLY_SPEECH.fullmatch(so_far)
                # The same speaker goes on: "Wait," Brace says. "Look."
                or (
                    so_far.count('"') == 2
                    and mark[0] == "."
                    and text[mark.end() :].startswith(' "')
                )
            )
        ):
            return mark.end()
    return 0


def _tidy(sentence: str) -> str:
    return plain(_EMPHASIS.sub(r"\2", sentence))
