"""What a player says of the dice on the table: "I got three hits", "2, 4, 4, 5"."""

import re
from collections.abc import Sequence

from narrator.core.moves import Refusal, Roll
from narrator.core.view import Proposal
from narrator.core.vocabulary import Vocabulary
from narrator.language.lexicon import Fit
from narrator.language.marks import pattern
from narrator.language.mentions import closest, lexicon_of
from narrator.language.patterns import FILLER
from narrator.language.results import Doubt, Entered
from narrator.language.words import PAUSES

_LEAD = (
    rf"(?:(?:{FILLER}|i|we|he|she|they|it|that|s|is|are|was|have|has|got|gets?|rolled|scored"
    "|makes?|just|only|dice|die|faces?|shows?|showing|says?|came|comes?|up|with|reads?"
    "|results?|ugh"
    r"|damn|nice|wow|yay|and|looks) )*"
)
_TAIL = rf"(?: (?:{FILLER}|total|in all|only|out of \d+(?: dice)?|on \d+ dice|for me|damn|ugh))*"
_HIT = "(?:hits?|success|successes|evens?)"
_FIX = "(?:(?:no|wait|sorry|actually|i mean|make that|make it) )+"
_HITS = (
    rf"(?:(?:\d+|no) (?:{_HIT} )?{_FIX}(?=\d))?(?P<n>\d+|no|not a|not 1|a) {_HIT}"
    rf"(?: {_FIX}(?P<fixed>\d+)(?: {_HIT})?)?|{_HIT} (?P<m>\d+)"
)
_NO_HITS = "all (?:odds?|miss|misses|missed)|nothing|none"
_RESULT_WORDS = frozenset(["hit", "hits", "success", "successes", "evens"])
_PLURALS = {"ones": 1, "twos": 2, "threes": 3, "fours": 4, "fives": 5, "sixes": 6}
_ROLL_IT = (
    f"(?:(?:{FILLER}|let s|just|i|can you) )*(?:roll|throw) (?:it|them|em|that|(?:the |those "
    f"|my )?dice)(?: (?:{FILLER}|for me))*"
)


def read_physical(
    words: Sequence[str], vocabulary: Vocabulary, waiting: Proposal | None
) -> Entered | Doubt | Refusal | None:
    if "?" in words or not (waiting or _RESULT_WORDS.intersection(words)):
        return None
    words = [word for word in words if word not in PAUSES]
    if waiting and pattern(_ROLL_IT).fullmatch(" ".join(words)):
        return Entered(Roll())
    name = lexicon_of(vocabulary).at(words, 0)
    seats = closest(name, "character") if name and name.fit <= Fit.TYPO else []
    line = " ".join(words[name.length :] if name and seats else words)
    roll = _hits(line) or (waiting and _faces(line, waiting.dice))
    if not roll:
        return None
    if waiting is None:
        return Refusal("No roll is waiting for those dice.", "First say who rolls, and with what.")
    if seats and waiting.character not in seats:
        names = {roller.id: roller.term.name for roller in vocabulary.rollers}
        whose = names.get(waiting.character, waiting.character)
        return Refusal(f"The waiting roll is {whose}'s.", "Enter its dice, or cancel it.")
    return roll if isinstance(roll, Doubt) else Entered(roll)


def _hits(line: str) -> Roll | None:
    if match := pattern(f"{_LEAD}(?:{_HITS}){_TAIL}").fullmatch(line):
        count = match["fixed"] or match["n"] or match["m"]
        return Roll(hits=int(count) if count.isdecimal() else int(count == "a"))
    said_so = pattern("got|rolled|all").search(line)
    return Roll(hits=0) if said_so and pattern(f"{_LEAD}(?:{_NO_HITS})").fullmatch(line) else None


def _faces(line: str, dice: int) -> Roll | Doubt | None:
    def spelled_out(match: re.Match[str]) -> str:  # "two sixes"
        face = _PLURALS.get(match[2]) or match[2][0]
        return " ".join([str(face)] * (2 if match[1] == "double" else int(match[1])))

    line = pattern(rf"(\d|double) ({'|'.join(_PLURALS)}|\d s)").sub(spelled_out, line)
    match = pattern(rf"{_LEAD}(\d+(?:(?: and| an?| another)* \d+)*){_TAIL}").fullmatch(line)
    if match is None:
        return None
    faces = re.findall(r"\d+", match[1])
    if len(faces) == 1 and len(faces[0]) == dice > 2:
        faces = list(faces[0])  # "2446"
    if len(faces) > 1:
        return Roll(faces=tuple(map(int, faces)))
    if not pattern("got|rolled|scored|came|shows").search(line):
        return None  # a lone number picks a choice
    if dice == 1 and (int(faces[0]) > 1 or pattern("a|rolled").search(line)):
        return Roll(faces=(int(faces[0]),))
    return Doubt(f"Is that {faces[0][:9]} hits? If not, say every face.", (f"{faces[0][:9]} hits",))
