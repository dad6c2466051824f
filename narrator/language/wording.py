"""The English that tells a request from talk, and every word that the grammar knows."""

import re

from narrator.language.patterns import MARKS

# Said anywhere, these hold the dice back.
HOLD = (
    "(?:not|never|stop|no need to|before(?: \\w+)?|nobody|no 1)"
    "(?: (?:want|going|to|need|have|you|ready|actually|be|NAME))* (?:roll|rolls|rolling|throw|toss)"
    "|not (?:think|sure|believe|reckon) (?:that )?(?:NAME|i|we|you|he|she) "
    "(?:should|can|could|needs?|has|have|gets?|ought|will|would|wants?)"
    "|(?:no point|refuses? to|nobody (?:asked|said|told)|forgot to)"
    "(?: [^ ,.]+){0,3} (?:roll|rolling)"
    "|(?:skips?|skipping) (?:the|this|that|his|her) (?:TERM )?roll|hold your horses"
    "|last time (?:it|that) was NAME"
    "|no (?:roll|rolls|rolling)|no dice(?! (?:from|out of|off))|not (?:just )?yet|not now"
    "|hold (?:off|that|the (?:roll|dice))|wait (?:to|until|before|for)"
    "|in (?:a|1) (?:minute|moment|second|sec|bit)|hypothetically|for example"
    "|for instance|how many dice (?:would|is|does|do)|what would (?:i|NAME) get"
    "|will roll(?: [^ ,.]+){1,6} (?:when|if|once|after)"
    "|(?<!against the )odds|chances|probability"
    "|(?:never mind|cancel(?: that| it)?|(?:forget|scratch|scrap) (?:it|that)|wait|hold on|hang on"
    "|no|do not|later|kidding|joking)(?: [,.])?$"
)
# Said in the clause that names the roll, these make it talk about a roll.
MUSING = (
    "rolled|used(?! to (?:do|be|WORD))|spent|tried(?= TERM)"
    "|had(?! better| enough)|(?<!difficulty )was|were|did|failed"
    "|passed|missed|helped(?! by| out by)|might"
    "|(?:would|could|should) have(?! been)|could(?! you| i| we| NAME)|earlier|ago|yesterday"
    "|(?:last|next|every) (?:time|round|scene|session|turn|game|week)|tomorrow|later|usually|always"
    "|never(?! mind)|thinking (?:about|of)|considering|wonder|wondering|whether|(?<!i )suppose"
    "|imagine|remember|unlocks?|unlocked(?! tags)|means|explain|loves?|hates?|likes|favorite"
    "|favourite|useless|best (?:roll|trait|tag)"
)
# These do too, unless the line is a whole request: "Zoe does her best, navigator, difficulty 3".
REMARKING = (
    "locked|left(?= [,.]|$)|best|(?<!had )(?<!would )better(?! make| (?:, )?TERM (?:, |with )?TERM)"
)
UNSURE = "maybe|perhaps|would be|would give"
ASKING = (
    "what|which|who|whose|why|how(?! about)|where|when|if|unless|once|should(?! be| have been)"
    "|(?:is|are|was|does|did|has) (?:NAME|TERM|that|it|this|there|he|she|you|we|the|my|his|her)"
    "|(?:do|am|have) (?:i|we|you|they)|tell me"
)
POLITE = "(?:can|could|would|will|may|shall) (?:i|we|you|NAME|TERM|he|she)|how about|mind"

# Words of sentences that are never part of a list of tags.
_SMALL = (
    "i me he him she they them we us you it this that these those there to at in into on onto of "
    "off out up down over under through across behind past around away back by from for as but "
    "because while before after than all some any will would can could should may must be been do "
    "does get gets got go goes going let try tries trying want wants need needs make makes give "
    "gives see say says said time way very still even much myself himself herself itself though "
    "enough since until about against first second other something someone"
)
# These open a sentence as often as they name something on a sheet.
EXCLAMATIONS = frozenset(["cool", "great", "perfect", "good", "shit", "damn", "nice", "sweet"])
NOUN_OPENERS = frozenset(["the", "a", "an", "my", "his", "her", "their", "your", "our"])
URGINGS = frozenset(["quick", "quickly", "fast", "careful", "steady", "notice"])
HESITATIONS = frozenset(["um", "umm", "uh", "uhh", "uhm", "er", "erm", "hm", "hmm", "mm"])


def _words_in(*patterns: str) -> frozenset[str]:
    source = re.sub(r"\\\w|\?P<\w+>", " ", " ".join(patterns))
    return frozenset([*re.findall(r"[a-z]+", source), *re.findall(r"([a-z]+)[a-z]\?", source)])


COMMON = _words_in(
    *(source for _, source in MARKS),
    *(HOLD, MUSING, REMARKING, UNSURE, ASKING, POLITE, _SMALL, *HESITATIONS),
) - {"quick"}
# Distinct enough that a slip of the keys is unlikely to make another word.
KEYWORDS = (
    "difficulty", "against", "versus", "pool", "helps", "helping", "assists", "rolls", "rolling",
    "using", "actually", "instead", "without", "three", "please", "spending", "gives", "dice",
)  # fmt: skip
