"""Text as it should be said."""

import re

from narrator.core.vocabulary import Vocabulary
from narrator.english.sentences import split

# Applied in order. Synthesisers read plain numbers well, but not the signs around them.
_REWRITES = [
    (re.compile(pattern), words)
    for pattern, words in (
        (r"https?://\S+", "a link"),
        (r"\b([Ww])/o\b", r"\1ithout"),
        (r"\b([Ww])/\s*", r"\1ith "),
        (r"\b([A-Z])&([A-Z])\b", r"\1 and \2"),
        (r"&", " and "),
        (r"\b[Pp][Vv][Pp]\b", "PVP"),
        (r"\b[Vv]s\b\.?", "versus"),
        (r"\bDr\.(?= [A-Z])", "Doctor"),
        (r"\bLt\.(?= [A-Z])", "Lieutenant"),
        (r"\bSgt\.(?= [A-Z])", "Sergeant"),
        (r"\bMr\.(?= [A-Z])", "Mister"),
        (r"\be\.g\.", "for example"),
        (r"(?<=\d)[dD](?=\d)", " D "),
        (r"\b[dD](?=\d)", "D "),
        (r"(?<=\d)\s*/\s*(?=\d)", " of "),
        (r"(?<=\d)\s*(?:–|->|→)\s*(?=\d)", " to "),
        (r"(?<![A-Za-z])[-−](?=\d)|−", " minus "),
        (r"\+", " plus "),
        (r"=", " makes "),
        (r"%", " percent"),
        (r"#(?=\d)", "number "),
        (r"\s*(?:—|–|·|\||->|→|\s-\s|[(\[])\s*", ", "),
        (r"[)\]](?=\s+\w)", ","),
        (r"’", "'"),
        (r"[^\w\s.,;:!?'$-]|_", " "),
        (r"\s+(?=[.,;:!?])", ""),
        (r"(?<=[.,;:!?]),", ""),
    )
]
_CAPITALS = re.compile(r"\b[A-Z]{2,}\b")


def pronounced(text: str) -> str:
    shouted = text.isupper() and " " in text
    for pattern, words in _REWRITES:
        text = pattern.sub(words, text)
    text = text.capitalize() if shouted else _CAPITALS.sub(_spelled, text)
    return " ".join(text.split()).strip(", ")


def with_spoken_names(text: str, vocabulary: Vocabulary) -> str:
    for term in (roller.term for roller in vocabulary.rollers if roller.term.spoken):
        text = term.spoken.join(re.split(rf"\b{re.escape(term.name)}\b", text))
    return text


def sentences(text: str) -> list[str]:
    return [s for s in split(pronounced(text)) if any(c.isalnum() for c in s)]


def _spelled(match: re.Match[str]) -> str:
    """SOP and RFID are initials; STOP and DANGER are a sign on a wall."""
    word = match[0]
    sayable = re.fullmatch(r"(?:[^AEIOU]?|S[^AEIOU]+|[^AEIOU][HLRW])[AEIOUY].*", word)
    if (len(word) > 3 and sayable) or word in ("NO", "GO", "DO", "RUN", "OUT", "NOT", "THE"):
        return word.lower()
    return "-".join(word)
