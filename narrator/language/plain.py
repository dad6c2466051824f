"""Rolls that need no sheet: "3d6+1", "give me a twenty-sided die"."""

import re
from collections.abc import Mapping, Sequence

from narrator.core.moves import Refusal
from narrator.language import wording
from narrator.language.marks import pattern
from narrator.language.patterns import FILLER
from narrator.language.results import Doubt, PlainRoll

MOST_DICE = 100
MOST_SIDES = 1000
MOST_MODIFIER = 1_000_000

_KIND = (
    "(?: (?:fair|standard|regular|normal|ordinary|plain|virtual|random|more|extra|x|of (?:the"
    "|those|these|your)))*"
)
_SIDES = "(?:sided|sides?|faced|faces|siders?)"
_DICE = (
    rf"(?:(?P<count>\d+)(?: (?:1 )?(?:that has|with)(?= \d+ {_SIDES}))?{_KIND}"
    rf"(?: ,(?= \d+ {_SIDES}))? )?"
    rf"(?:(?:d|dee) (?P<d>\d+|percentile)(?: s)?(?: dice| die)?"
    rf"|(?P<sided>\d+) {_SIDES}{_KIND}(?: dice| die| 1(?= [,.]|$))?"
    "|(?P<percent>percentile)(?: dice| die)?|dice"
    r"|(?<!i )(?<!to )(?<!we )(?<!they )(?<!you )(?<!him )(?<!it )(?<!or )die|bones|(?<=\d )d)"
)
_RANGE = r"(?:random )?number (?:between|from) 1 (?:and|to|through|,) (?P<sides>\d+)"
_VERB = "roll|rolls|rolling|throw|throwing|toss|tossing|cast|shoot|flip|shake|spin|chuck|simulate"
_WANTS = "give|get|need|want|like|have|do|try|make|generate|pick|provide|how about|time for"
_PASSIVE = r"(?:need|needs|want|like|have|get|be)(?: \S+){0,6} (?:rolled|thrown|tossed)|be rolled"
_OUTCOME = (
    r"(?:what|how much|which)(?: \S+){0,4} (?:get|land|lands|come up|comes up|roll)"
    "|results?|outcome|(?:number|value) (?:from|on|using|with|by)"
)
_TALK = (
    "average|what if|was|were|had|said|already|yesterday|earlier|later|tomorrow|might|maybe"
    "|right [?]|takes|deals?|suffers?|buy|means?|song|in (?:spanish|french|german)"
)
_TALK_BEFORE = (
    "how (?:do|does|to|many|can|would|should)|why|where|who|whose|did|should (?:i|we)|stop"
    r"|(?:has|supposed) to|(?:you|they) have to|could (?!you|i|we|please|roll)\w+|i could"
    "|rules? (?:is|says?)|(?:it|that) s like"
    "|(?<!can )(?<!let s )(?:do|am) (?:i|we)"
)
# Whatever leads up to an order is no question about it: "who goes first, roll a d6".
_PURPOSE = r"^.* , (?=(?:so )?roll )|(?:to|let s) (?:see|find out|decide) .* (?=roll )"
_NEED = (
    "(?:(?:i|we) (?:will |just )?(?:need|want|would like) |^(?:narrator |okay |so |, )*)"
    r"(?:an? )?DICE (?:for the|to see)(?!.* (?:is|are|would)\b(?<!who is))"
)
_ACTION = (
    "i (?:will |am going to )?(?:throw|toss|cast|shoot|flip|shake|spin|chuck)(?! (?:an? )?DICE$)"
)
_COMMAND = (
    rf"(?:{_VERB})(?: (?:an?|the|me|us|some|that|those|these|this|them|my|your|of|out|up|another"
    r"|\S+(?= (?:\S+ )?DICE)(?<!let)(?<!and)(?<!watch)(?<!to)(?<!it)(?<!him)))* DICE"
    r"|DICE (?:\S+ )?(?:roll|throw|toss)(?! \S+ \S+ \S+ \S+ \S+)|let the DICE fly"
    rf"|DICE (?:and|,) (?:\S+ ){{0,3}}(?:{_VERB})"
    "|(?:hit me with|give (?:me|us)|let (?:me|s) (?:get|have))(?: like| just| an?| quick)* DICE"
    "|DICE (?:, )?(?:so |and |now )?roll (?:it|them|that)(?= [,.]|$| please)"
    r"|^(?:\S+ ){0,3}(?:check|test|roll) (?:, )?(?:an? )?DICE(?= [.]|$)"
)
_CHANGES = (
    r"\d+(?:\.\d+)?|advantage|disadvantage|highest|lowest|drop|keep|reroll|explode|exploding"
    "|add|plus"
    "|minus|double|half|few|several|handful|bunch|or|each"
)
_IDLE = frozenset(
    re.findall(
        r"[a-z,.?]+",
        f"{FILLER}|{_VERB}|{_WANTS}|, . ? i we me us it them those these that this some can could"
        " would will to for and with of just plain regular normal single quick"
        " am going s be another dice die take",
    )
)
_CORRECTION = "no|wait|sorry|actually|i mean|rather|make (?:it|that)|scratch that|instead"
_MODIFIER = (
    f"(?P<fix>(?:(?:{_CORRECTION}) (?:, )?)+)?"
    "(?:(?:modifier|bonus) (?:of |is )?)?"
    "(?:(?P<sign>plus|add|adding|minus|subtract|subtracting|take away|take off|less) "
    r"|(?<=modifier of )|(?<=bonus of ))(?P<n>\d+)(?: modifier| bonus)?"
)
_SECOND_THOUGHT = (
    rf"(plus|minus|difficulty) \d+(?: ,)?(?: (?:{_CORRECTION})(?: ,)?)+(?= \d+(?: [,.]|$))"
)
_DIFFICULTY = (
    "(?:(?:at |against )?(?:a )?(?:difficulty|diff|target(?: number)?)(?: of| is| s)?|against|vs"
    r"|versus|needs?|needing|looking for)(?: at least)?(?: an?)? (\d+)(?: hits?| successes)?"
    r"|(\d+) (?:(?:hits|successes) )?(?:to (?:pass|beat|succeed)|needed)"
)


def read_plain(
    words: Sequence[str], difficulties: Mapping[str, int]
) -> PlainRoll | Doubt | Refusal | None:
    line = " ".join(words)
    if not pattern(r"d|dee|dice|die|bones|sided|siders?|percentile|number|roll \d+").search(line):
        return None
    line = re.sub(r"^((?:please )?roll(?: me)? \d+)(?= please|$| \.| against)", r"\1 dice", line)
    line = pattern(
        rf"not (?:an? )?(?:{_DICE})(?: 1)?|add (?:them|it) (?:up|together)|not \d+$"
    ).sub("", line)
    line = re.sub(r"(?<=roll )1(?= for| [,.?]|$)", "it", " ".join(line.split()))
    rest, fields, clash = _take_dice(line)
    if not fields:
        return None
    rest = _take_extras(rest, fields, difficulties)
    if not _is_request(line, rest):
        return None
    roll = PlainRoll(**fields)
    if refusal := _beyond_limits(roll):
        return refusal
    if clash:
        return Doubt("One kind of die at a time: which first?", tuple(clash))
    if unplaced := pattern(_CHANGES).search(rest, rest.rfind(".", 0, rest.index("DICE")) + 1):
        question = f'I cannot place "{unplaced.group()[:40]}". Do you mean this?'
        return Doubt(question, (f"roll {_notation(roll)}",))
    return roll


def _take_dice(line: str) -> tuple[str, dict[str, int], list[str]]:
    """The line without its dice, what they come to, and the rival kinds if there are several."""
    fields: dict[str, int] = {}
    kinds: list[str] = []
    end = 0
    for match in pattern(f"{_RANGE}|{_DICE}").finditer(line):
        sides = match["sides"] or match["d"] or match["sided"] or match["percent"]
        said = {"count": int(match["count"])} if match["count"] else {}
        if sides:
            said["sides"] = 100 if sides == "percentile" else int(sides)
        if pattern(_CORRECTION).search(line[end : match.start()]):
            kinds.clear()
        elif any(fields.get(name, value) != value for name, value in said.items()) or (
            "sides" in said and "sides" in fields and not match["sides"]
        ):
            kinds += [f"roll {_notation(PlainRoll(**each))}" for each in (fields, said)]
        fields = {"count": 1, **said} if not fields and not said else {**fields, **said}
        end = match.end()
    rest = pattern(f"{_RANGE}|{_DICE}").sub("DICE", line)
    return rest, fields, list(dict.fromkeys(kinds))


def _take_extras(rest: str, fields: dict[str, int], difficulties: Mapping[str, int]) -> str:
    def take(source: str) -> list[re.Match[str]]:
        nonlocal rest
        matches = list(pattern(source).finditer(rest))
        rest = pattern(source).sub("", rest)
        return matches

    for match in take(rf"(?<=DICE )(?:, )?(?:(?:{_CORRECTION}) (?:, )?)+(\d+)"):
        fields["count"] = int(match[1])
    rest = pattern(_SECOND_THOUGHT).sub(r"\1", rest)
    for match in take(_MODIFIER):
        sign = -1 if match["sign"] and match["sign"] not in ("plus", "add", "adding") else 1
        so_far = 0 if match["fix"] else fields.get("modifier", 0)
        fields["modifier"] = so_far + sign * int(match["n"])
    for match in take(r"(\d+) times?|x (\d+)(?!.*DICE)(?<=DICE x \d)|(twice)"):
        fields["count"] = fields.get("count", 1) * int(match[1] or match[2] or 2)
    for match in take(_DIFFICULTY):
        fields["difficulty"] = int(match[1] or match[2])
    for word, level in difficulties.items():
        if take(f"(?:difficulty )?{re.escape(word)}"):
            fields["difficulty"] = level
    take(f"each(?= with| having|$)|(?<=DICE )each|{_CORRECTION}")
    return " ".join(rest.split())


def _is_request(line: str, rest: str) -> bool:
    """`rest` is the line with DICE in place of the dice."""
    if pattern(wording.HOLD).search(line):
        return False
    is_specific = bool(pattern(r"\d+|percentile").search(line))
    sentence = " ".join(part for part in re.split(r"(?<=[.?]) ", rest) if "DICE" in part)
    before = pattern(_PURPOSE).sub("", sentence.partition("DICE")[0])
    if pattern(_TALK).search(sentence) or pattern(_TALK_BEFORE).search(before):
        return False
    unknown = [word for word in rest.split() if word not in _IDLE and word != "DICE"]
    if not unknown and not pattern("that s|it s").search(line):
        if pattern(f"{_VERB}|please|give me|how about").search(rest):
            return True
        return is_specific and (not line.endswith("?") or bool(pattern("can|could").search(line)))
    if pattern(_PASSIVE).search(sentence):
        return not pattern("have (?:not |just )?rolled").search(sentence)
    if pattern("rolled|threw|(?:he|she|they|it) (?:rolls?|throws)").search(sentence):
        return False
    has_verb = bool(pattern(_VERB).search(sentence))
    if pattern(_OUTCOME).search(sentence) and (has_verb or is_specific):
        return True
    if pattern("what|which|when|if|is|are|how(?! about)").search(before):
        return bool(pattern(f"(?:to|you(?: could| can| would)?) (?:{_VERB})").search(before))
    if pattern(_ACTION).search(sentence):
        return False
    if pattern(_COMMAND).search(sentence) or (is_specific and pattern(_NEED).search(sentence)):
        return True
    is_notation = all(pattern(_CHANGES).fullmatch(word) or len(word) < 3 for word in unknown)
    return is_specific and is_notation and not pattern("on|that|it|is|s").search(sentence)


def _beyond_limits(roll: PlainRoll) -> Refusal | None:
    if not 1 <= roll.count <= MOST_DICE:
        return Refusal(f"I roll 1 to {MOST_DICE} dice at a time.", "Ask for a number in between.")
    if not 2 <= roll.sides <= MOST_SIDES:
        return Refusal(f"A die has 2 to {MOST_SIDES:,} sides.", "Ask for a number in between.")
    if abs(roll.modifier) > MOST_MODIFIER:
        return Refusal(f"I add or take away at most {MOST_MODIFIER:,}.", "Ask for less.")
    return None


def _notation(roll: PlainRoll) -> str:
    return f"{roll.count}d{roll.sides}" + (f"{roll.modifier:+}" if roll.modifier else "")
