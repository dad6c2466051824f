"""Puts the roundabout wordings of speech into the plain ones that `patterns` reads.

These work on the words as said, so a word used here stays free to be a name or a tag elsewhere.
"""

from collections.abc import Sequence

from narrator.language.fragments import WHOSE
from narrator.language.marks import pattern

_HITS = "(?:hits?|successes|success)"
_OWN = "(?:my|his|her|your|their)"
_NO_DICE = r"(?! (?:dice|die|d|from|of|out|pool|more|extra)\b)"
# Where a number counts nothing that follows it, as it does in "three or more guards".
_ENDS = r"(?= [,.?]|$| (?:and|with|so|to|on|for|hits|successes|\d+)\b)"
_A_GUESS = "(?:(?:at least|about|like|maybe|say|an?) )*"

# Each is a few words of which one must be in the line, a pattern, and what it comes to.
_CHATTER = (
    ("know dunno", r"(?<=. )(?:i do not know|i dunno|dunno)(?: ,)?(?= \d)", ""),
    ("or", "or (?:whatever|something(?: like that)?)(?= [,.]|$| difficulty| and| with)", ""),
    ("else", "(?<=. )what else(?: [,?])?(?= [a-z])(?! (?:can|do|does|is|could|should) )", ""),
    ("sort kind", "(?<!what )(?<!which )(?<!a )(?<!the )(?<!some )(?:sort|kind) of", ""),
    ("works fits", "(?<!it )(?<!that )(?:works|fits)(?= as well| too| here)", "counts"),
    ("might may", "(?:(?:i|we|he|she) )?(?:might|may) as well", ""),
    ("where", "^(?:so |okay |, )*where (?:was i|were we)(?: [,?])?", ""),
    ("get catch", "(?<=. )(?:did|do) you (?:get|catch|hear) (?:all )?that(?: [.?])?$", ""),
    ("hold hang", "(?<=hold )on to|(?<=hang )on to", "onto"),
    ("from", "(?<=help )(?:, )?(?:it|that) s (?:coming )?from", "from"),
    ("plus minus", r"(plus|minus) ,(?= \d)", r"\1"),
    ("dice d", "^all right|here (?:we go|goes)(?: [.])?$", "okay"),
    (
        "side background instincts",
        f"({_OWN} (?:[a-z]+ ){{1,2}})(?:side|background|instincts)(?= [,.]| with|$)",
        r"\1",
    ),
    (
        "they",
        "(?<=. )(?:, )?they (?=(?:are |will |can )?(?:both |all )?help(?:ing)?"
        "(?: [,.]|$| out| difficulty))",
        "",
    ),
    (
        "not",
        "(?<!it )(?<!that )(?<!this )(?:does|do|will|would|is|s|are) not"
        "(?: really| quite| even| exactly| going to)* "
        "(?:apply|count|fit|work(?! on| against| with)|matter"
        "|relevant|applicable|make sense|come into it)(?: here)?",
        "does not apply",
    ),
    ("from", r"(?<=\d )(?:, )?(?:down|up) from \d+(?= [,.]|$)", ""),
    (
        "god heaven lord",
        "(?:god|heaven|lord) help (?:us|me|him|her)(?: all)?|(?:oh |my |dear |thank )+god",
        "oh",
    ),
    ("sense", "(?<!not )makes sense(?= [,.]|$| so| and| here| too)", "counts"),
    ("those these", "so (?:those|these) [2-4](?= [,.]|$| difficulty)", ""),
    ("luck", "for luck", "please"),
    ("real", "real (?:quick|quickly)", ""),
    ("thanks thank", "(?:thanks|thank you) (?:a lot|a bunch|so much|very much)", "thanks"),
    (
        "what",
        "what (?:i|we) (?:am going to|are going to|will|want to|would like to) do is(?: have)?",
        "",
    ),
    ("if", "if (?:nobody|no 1) (?:objects|minds)", ""),
    ("same", "^same (?:thing |roll )?as (?:last time|before)", ""),
    ("easy", "easy (?:now|there|does it)(?: ,)?(?: easy)?|(?:take it|go|going) easy", ""),
    ("wrong", "(?:that s|that is|i got that|i had that) wrong", "sorry"),
    ("friend buddy pal", f"(?:(?<=from )|(?<=by )){_OWN} (?:good |old )?(?:friend|buddy|pal)", ""),
    (
        "courtesy thanks compliments",
        "(?:(?<=die )|(?<=help ))(?:, )?(?:courtesy of|compliments of|thanks to)",
        "from",
    ),
    (
        "or",
        r"\d+ or \d+(?: ,)? (?:let s (?:go|say|do)(?: with)?|(?:let s )?(?:make|call) it)(?= \d)",
        "",
    ),
)
_DIFFICULTIES = (
    ("got", r"(?:s|has|have) got to(?= (?:get|score|hit|beat) (?:an? )?\d)", "has to"),
    ("low high base", "(?:low|high|base) difficulty", "difficulty"),
    ("number", r"(\d+) is the (?:magic )?number(?: to beat)?(?! of)", r"difficulty \1"),
    (
        "difficulty",
        r"difficulty (?:for|on|of) (?:this|that|the) [a-z]+(?= (?:is|s|will|should|would)\b)",
        "difficulty",
    ),
    ("difficulty", r"difficulty(?: [a-z]+){0,3} from \d+(?: up| down)? to(?= \d)", "difficulty"),
    (
        "difficulty",
        "difficulty (?:(?:has|ought|needs) to be|must be|comes to|stays|remains|equals|becomes"
        r"|(?:has|s) (?:gone|risen|dropped)"
        r"|drops|rises|jumps|(?:goes|is) back|being|is still)(?=(?: [a-z]+){0,2} \d)",
        "difficulty",
    ),
    (
        "number score threshold bar goal",
        "(?:the|your|his|her) (?:(?:number|score) "
        "(?:to (?:beat|hit|get|reach)|(?:you|he|she) needs?)"
        rf"|magic number|threshold|bar|goal) (?:is|s|will be)(?= {_A_GUESS}\d+{_ENDS})",
        "difficulty",
    ),
    (
        "hits hit successes success",
        "(?:(?:it|that|this) (?:(?:s|is) going to |will |would )?takes?"
        "|(?:aiming|aims|hoping|trying|asking) for|(?:wants?|is after|s after|must (?:get|score)))"
        rf" {_A_GUESS}(\d+)(?: or more)? {_HITS}",
        r"needing \1 hits",
    ),
    (
        "or",
        rf"(?:(?:needs?|needing) )?(?:an? )?(\d+)(?: {_HITS})? or (?:better|more|higher|above)"
        f"(?: {_HITS}|{_ENDS})",
        r"needs \1 hits",
    ),
)
_POOL_DICE = (
    ("total", rf"a total of(?= \d+ (?:dice )?(?:from|out of) {WHOSE} pool)", ""),
    ("no", "no (?:extra|more|bonus|additional) dice(?! from| out)", "no pool dice"),
    ("anything", "not adding anything(?! else| more)", "not spending anything"),
    ("roll check", r"(?:1 more|another)(?= (?:roll|check)\b)", "a"),
    ("deduct", r"deduct(?= \d)", "spend"),
    (
        "pool",
        rf"((?:plus|add|spend|take) \d+|more dice|extra dice) , "
        rf"(from {WHOSE} pool)(?! (?:, )?\d)",
        r"\1 \2",
    ),
    ("mean", "(?<=pool )(?:, )?i mean(?: [.])?$", ""),
    (
        "reserve reserves stash supply pile stack bank stock",
        rf"(\d+ (?:dice|die) (?:from|out of|off) {WHOSE}(?: own| personal)?) "
        r"(?:reserves?|stash|supply|pile|stack|bank|stock)",
        r"\1 pool",
    ),
    ("reserve reserves", rf"(\d+ (?:from|out of) {_OWN}) reserves?", r"\1 pool"),
    (
        "dice pool",
        rf"(\d+) (?:out )?of ({WHOSE}) (?:remaining |last )?\d+ (?:remaining )?"
        f"(?:pool dice|dice(?: in {WHOSE} pool)?|in {WHOSE} pool)",
        r"\1 from \2 pool",
    ),
    (
        "pool",
        r"(?:(?:i|he|she) )?(?:still |only )?(?:have|has|s(?= got))(?: got)? \d+(?: dice)?"
        f"(?: left)? in ({WHOSE}) pool(?: ,)?(?: and| so| but)? (?:(?:i|he|she) )?"
        "(?:will |am |s |is )?(?:going to )?(?:spend|use|take|add|burn|spending|using|taking)s? "
        r"(\d+)(?: of (?:them|those))?",
        r"\2 from \1 pool",
    ),
    ("grab", r"(?:(?<=will )|(?<=i )|(?<=to ))grab(?= \d+ (?:\w+ ){0,4}pool)", "take"),
    ("later", f"((?:sav|keep)[a-z]* {WHOSE} (?:pool|dice|pool dice)) for later", r"\1"),
    (
        "makes gives",
        r"(?:(?<=pool )|(?<=pool , )|(?<=pool dice )|(?<=pool dice , ))(?:that |which )?"
        rf"(?:makes|gives (?:me|him|her)) (\d+)(?: total| in all| altogether)?{_NO_DICE}",
        r"that makes \1 dice",
    ),
)
_PARAPHRASES = tuple(
    (frozenset(clues.split()), source, meant)
    for clues, source, meant in (*_CHATTER, *_DIFFICULTIES, *_POOL_DICE)
)


def plainly(words: Sequence[str]) -> list[str]:
    said = list(words)
    for clues, source, meant in _PARAPHRASES:
        # Compiling patterns is most of a launch, and few lines need any of these.
        if not clues.isdisjoint(said):
            said = pattern(source).sub(meant, " ".join(said)).split()
    return said
