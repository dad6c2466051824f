"""The English of a dice request.

Patterns run over a line of `words`, in which NAME stands for a character, TERM for a trait or tag,
LEVEL for a difficulty word, FOE and STANCE for those, and WORD for any word not known here.
"""

import re

HOMOPHONES = {"to": 2, "too": 2, "for": 4, "fore": 4, "won": 1, "tree": 3, "free": 3}
FILLER = (
    "um|umm|uh|uhh|uhm|er|erm|eh|ah|oh|ooh|hm|hmm|mm|ok|okay|k|so|well|like|alright|right|yeah|yep"
    "|yes|yup|sure|fine|hey|yo|please|thanks|thank you|thx|ty|cheers|narrator|now|then|the|a|an|my"
    "|his|her|their|your|our|own|both|obviously|of course|definitely|basically|really|kindly|again"
    "|i guess|i think|i suppose|i reckon|you know|let s see|let me see|go ahead and|go ahead|here"
)
_ASIDES = (
    "(?:(?:is|are|as|for) (?:the |his |her |my |a )?)?(?:traits?|tags?|skills?)(?: is| are| of| being)?"
    "|character|applies|apply|counts?|all right|come on|go for it|here (?:we go|goes)|let s go(?! with)"
    "|do it|for me|for (?:this|that|it)(?: 1)?|on (?:this|that|it)(?: 1)?|this time|on top|in there"
    "|good luck|fingers crossed|(?:that s|that is) (?:it|all)|nothing else|and go$|go$|lol|why not"
    "|(?:if|when) (?:you|he|she|they|i) (?:would|can|could|please|like|do not mind|are ready)(?= [,.?]|$)"
    "|what the (?:hell|heck)|guys|folks|mate|dude|man|buddy|next|up(?= [,.])|turn|as usual|no worries"
)
_WHOSE = "(?:my|his|her|their|your|our|the)"
_DICE = "(?:dice|die|d 6|d|points?)"
_EXTRA = "(?:more|extra|additional|bonus|less|fewer)"
_FROM = "(?:from|out of|off of|off|of|in)"
_POOL = f"(?:{_WHOSE} |NAME (?:s )?)?(?:(?:own|personal|dice|entire|whole) )*pool(?: dice| die)?"
_NOT_POOL = rf"(?! (?:{_EXTRA} )?(?:{_DICE}|{_FROM} (?:{_POOL}|{_WHOSE} own|NAME)|pool(?! (?:, )?\d+(?! (?:difficulty(?! \d)|hits)))|extra|more)\b)"
_N = r"(?P<n>\d+)"
_NAMES = "NAME(?:(?:(?: ,)? NAME){0,5}(?: ,)? (?:and|plus)(?: also| from)? NAME| NAME){0,5}"
_HELPERS = f"(?:{_NAMES}|i)"
_HELP = "(?:help|assistance|assists?|aid|support|backup|backing|hand|boost)"
_HELPS = "(?:helps?|helping|assists?|assisting|aids?|aiding|supports?|supporting)"
_WILL = "(?: (?:s|is|are|am|will|can|would|also|both|all|each|now|does|wants? to|going to|offers? to|decides to|tries to|there to|in to|(?:steps?|jumps?|comes?) in (?:to|and)|to|not|do|no longer))*"
_HIM = "(?: (?:him|her|them|me|you|us))?"
_ONE_DIE = f"(?:(?:an?|1|another|{_WHOSE})(?: (?:help|helping|helper|pool|extra))? (?:die|dice)|1(?! {_DICE}))(?: each)?(?: {_FROM} (?:his|her|their|my) (?:own )?pools?)?"
_GIVES = "(?:gives?|giving|lends?|lending|adds?|adding|offers?|offering|donates?|donating|contributes?|contributing|hands?|handing|passes|loans?|spares?|tosses|(?:throws?|throwing|tosses|tossing|kicks?|kicking|chips?|chipping|pitch|pitches|pitching|puts?) in)"
_DIFFICULTY = "(?:difficulty|diff|dif|dc|dl|tn|level|lvl|target|rating|rated|obstacle|threshold)"
_SPENDS = "(?:spends?|spending|burns?|burning|(?:throws?|throwing|toss|tosses|tossing|puts?|putting|kicks?|kicking|chucks?|chucking|dumps?) in)"
_ENDS = "(?! (?:WORD|FOE|of))"

# Tried in order at each word; the first that fits makes a mark of its kind.
MARKS = (
    ("hits", rf"(?:(?:i|he|she|they|we|and) )?(?:got|gets|rolled|scored|scores) (?P<n>\d+|no) (?:hits?|successes|success)"),
    ("faces", r"(?:(?:i|he|she|they|and) )?(?:got|rolled|faces|dice show|came up)(?: ,)?(?P<faces>(?:(?: ,| and| a)* \d+){2,})"),
    ("total", rf"(?:(?:that|which) (?:s|is|makes)|so|making|for a total of|total(?: of)?) \d+ dice(?: total| in all| in total)?(?! {_FROM})|\d+ dice (?:total|in all|in total|altogether)"),
    ("alone", f"(?:no|without(?: any)?) (?:help|helpers?|assistance)(?! (?:from|of))|(?:nobody|no 1)(?: else)?{_WILL} {_HELPS}|alone|unaided|solo|on {_WHOSE} own|by (?:him|her|my)self"),
    ("no_trait", "(?:no|without(?: a| any)?) traits?(?: applies)?|untrained|(?:base|bare|basic) (?:die|roll)"),
    ("no_tags", "(?:no|without(?: any)?|drop (?:all )?the) tags?"),
    ("all_tags", f"(?:all|every)(?: of)?(?: {_WHOSE}| it s)?(?: \\d+)?(?: open| unlocked)? tags?"),
    ("pool", rf"(?P<n>all|every|everything|rest|whatever s left)(?: \d+)?(?: {_DICE})?(?: left)?(?: {_FROM})? {_POOL}|(?:{_WHOSE} )?(?:whole|entire|full) pool|(?:empties|empty|emptying) {_POOL}"),
    ("pool", rf"(?P<n>\d+|no|none|nothing|another(?: \d+)?|an?(?= (?:{_EXTRA} )?(?:die|dice|pool die|pool dice))|(?:to|too|won|tree|free|for|fore)(?= from| pool di))(?: {_EXTRA})?(?: x)?(?: {_DICE})?(?: {_EXTRA})?(?: back)?(?:(?: {_FROM}| back to| back in)? {_POOL}| from {_WHOSE} pull)"),
    ("help", f"(?:(?:an?|1|another) (?:(?:help|helping|helper|extra|more) )?(?:die |dice )?(?:each )?|(?:help )?dice )from {_NAMES}(?: each)?"),
    ("pool", rf"{_N}(?: {_DICE})? (?:from NAME|(?:of|from) {_WHOSE}(?: own)?(?: dice)?(?! WORD)|of mine|(?:own|personal) {_DICE}|pd|p(?! \d))"),
    ("pool", rf"(?:{_FROM} |into )?(?:{_POOL}|p)(?: (?:,|of|is|to|at|x|for|plus|by|up|down|takes?|spends?))* {_N}{_NOT_POOL}(?: {_DICE})?"),
    ("pool", rf"(?:saves?|saving|keeps?|keeping) {_POOL}"),
    ("pool", rf"(?P<n>\d+|an|another)(?: {_DICE})? {_EXTRA}(?: {_DICE})?{_ENDS}|another (?:die|\d+(?: dice)?)"),
    ("gift", rf"NAME{_WILL} (?:gives?|giving|lends?|lending|donates?|helps? with){_HIM}(?: NAME)? (?:[2-9]|\d\d+)(?= dice| [,.]|$)"),
    ("help", f"{_HELPERS}{_WILL} {_HELPS}(?! (?:from|by|of) NAME)(?! (?:, )?NAME(?: and NAME)?$){_HIM}(?: out)?(?: (?:with|for|by giving|and gives){_HIM} {_ONE_DIE})?"),
    ("help", f"{_HELPERS}{_WILL} {_HELPS}(?= NAME$)"),
    ("help", f"{_HELPERS}{_WILL} {_GIVES}{_HIM}(?: (?P<to>NAME))? (?:(?:a |some |his |her )?(?:helping )?{_HELP}(?: die)?|{_ONE_DIE})(?: to help)?"),
    ("help", f"{_HELPERS}{_WILL} (?:{_SPENDS}|uses) {_ONE_DIE} to (?:help|assist)"),
    ("help", f"{_HELPERS}{_WILL} (?:(?:chips?|chipping|pitch|pitches|pitching|joins?|joining) in|(?:backs?|backing){_HIM}(?: (?P<to>NAME))? up|(?:has|s got|has got) {_WHOSE} back|(?:as|for|on|is|are) (?:a |the |his |her |my )?(?:helpers?|{_HELP}))"),
    ("help", f"NAME(?: s)?(?: and NAME(?: s)?)? (?:(?:help|helping|helper) die|die(?! from)|{_HELP}(?! from)|helpers?(?! (?:, )?NAME))|NAME , (?:helping|helps|assisting|helper|help|assist)(?= [,.]|$)(?! , NAME)"),
    ("help", f"(?<!to )(?:(?:an? |some |a little )?{_HELP}(?: die| dice)?|helped|assisted|aided|supported|backed(?: up)?|helpers?|helping(?= ,| is| are))(?: (?:,|from|by|of|is|are|out|coming))* {_NAMES}"),
    ("difficulty", rf"{_DIFFICULTY}(?: (?:level|rating|number|,|of|is|s|at|to|will|should|be|set|goes|up|down|now|here|on|for|this(?: 1(?= is| s))?|that|it|an?|um|uh|like|say|let|was))* (?:{_N}{_NOT_POOL}|LEVEL)(?: hits)?"),
    ("difficulty", rf"(?:difficulty(?: of)?|against a) (?P<n>to|too|for|fore|tree|free)(?= [,.]|$| \d+ (?:from|pool)| with| and)|(?:LEVEL|d(?= [1-5]\b)) (?P<m>\d+){_NOT_POOL}"),
    ("difficulty", rf"(?:against|versus|vs|v|needs?|needing|requires?|beat|beating|looking for|at)(?: \.)?(?: (?:to get|to beat|at least|um|uh|like))*(?: an? {_N}| (?P<m>\d+){_ENDS}){_NOT_POOL}(?: hits?| successes)?"),
    ("difficulty", rf"(?:an? )?{_N} (?:(?:difficulty|diff)(?! (?:of |is )?\d+(?! pool| from))|(?:hits?|successes) (?:needed|required|to \w+)|to (?:beat|pass|succeed))"),
    ("difficulty", rf"(?:(?:it|that|this|this 1) (?:s|is|will be) |call (?:it|that|this) |on |for )?an? {_N}{_NOT_POOL}"),
    ("level", "(?:(?:it|that|this|this 1) (?:s|is|will be) |call (?:it|that|this) |(?:at|on|against|vs|versus) )?(?:an? |pretty )?LEVEL(?: difficulty(?! \\d)| 1(?= [,.]|$))?"),
    ("pool", rf"(?:{_SPENDS}|adds?|adding|plus)(?: in)? (?:(?P<n>\d+)(?!.{{0,12}} (?:pool|from|to the|more|extra|p\b))(?: {_DICE})?{_ENDS}|(?P<m>a) die(?! {_FROM}))"),
    ("swap", "swap|swaps|switch|replace|change|trade|exchange"),
    ("not", "instead of|rather than|in place of"),
    ("instead", "instead"),
    ("fix", "(?:no|nope|nah)(?= [,.]| wait| no| sorry| actually| i mean| make| just| only| not| use| it s)|wait|sorry|actually|i meant?|or rather|rather|(?:scratch|strike|forget|cancel|scrap) that|never mind|correction|oops|whoops|my bad|my mistake|hang on|hold on|on second thoughts?|(?:better |let s )?make (?:it|that)|(?:that |it )?should (?:be|have been)|bump (?:it|that)(?: up)? to"),
    ("fix", "(?:(?:drop|lower|raise) (?:it|that)|up it) to"),
    ("no", "no"),
    ("dropped", "(?:does|do|will) not (?:apply|count|fit)|(?:is |s )?(?:out|off)(?= [,.]|$)|(?:backs|drops|sits|stays) (?:this 1 )?out"),
    ("not", "(?:(?:do|does|will|can|is|am|are|s|but) )?not(?: (?:want|going|need|to|any|touching|touch|counting|count|bother))*"),
    ("drop", "without|except|minus|drops?|dropping|removes?|lose|skip|skipping|forget(?: about)?|ditch|scratch|scrap|nix|(?:take|leave|leaving) (?:off|out|away|back)|get rid of"),
    ("only", "just|only"),
    ("add", f"adds?|adding|also|too|as well(?! as)|(?:i )?forgot(?: about)?|include|including|{_SPENDS}|do not forget"),
    ("roll", "(?:rolls?|rolling|checks?|test)(?: (?:the |some )?dice| it)?(?: (?:for|to(?= TERM)|on|me|us))?"),
    ("filler", _ASIDES),
    ("with", "(?:(?:goes|go|going) )?with|uses?|using|via|under(?= TERM)|(?:leans?|leaning|relies|relying|calls?|calling|draws?|drawing) on|invokes?|invoking|(?:give|get) (?:me|us)|(?:takes?|taking|tagging|applying|picks?|brings?|bringing|try|tries|trying|goes|going|do|does|doing|makes?|making|keep|on|as|for|from|by way of)(?= (?:in |an? |his |her |my |the )?TERM)(?: in)?"),
    ("and", "and|plus|as well as|along with|together with"),
    ("filler", f"{FILLER}|let s|(?:i|we|he|she|they|you)(?: (?:s|am|is|are|will|would|can|want|wants|like|need|going|to))*(?= (?:just |also )?(?:rolls?|rolling|uses?|using|adds?|adding|take|takes|taking|go with|going with|{_SPENDS})\\b)"),
    ("filler", "(?:(?:s|is|will|would|can|wants|like|needs|has|gets|should|going|to) ){1,4}(?=roll|use|using|make|spend|add|take|go with)(?:\\w+(?= (?:an? )?(?:TERM )?(?:roll|check)))??"),
    ("filler", rf"(?:takes?|taking|pulls?|pulling|grabs|draws?|puts?)(?= (?:\d+|a die|another))"),
    ("be", "(?:is|are|am|has|have|s)(?: got)?"),
    ("vague", f"{_POOL}|{_HELPS}|helpers?|helped|difficulty|hard|harder|easier|extremely|impossible|normal|standard|average|moderate|double|twice|half|advantage|disadvantage|bonus|or|either|everything|\\d+\\.\\d+"),
    ("number", rf"{_N}(?: (?:dice|die))?"),
)  # fmt: skip

# Said anywhere, these hold the dice back.
HOLD = (
    r"(?:not|never|stop|no need to|before (?:\w+ )?|nobody|no 1)(?: (?:want|going|to|need|have|you|ready|actually|be|NAME))* ?(?:roll|rolls|rolling|throw|toss)"
    r"|no (?:roll|rolls|rolling|dice(?! from))|not (?:just )?yet|not now|hold (?:off|that|the (?:roll|dice))|wait (?:to|until|before|for)"
    r"|in (?:a|1) (?:minute|moment|second|sec|bit)|hypothetically|for example|odds|chances|probability"
    r"|(?:never mind|cancel(?: that| it)?|(?:forget|scratch|scrap) (?:it|that)|wait|hold on|hang on|no|do not|later)(?: [,.])?$"
)
# Said in the clause that names the roll, these make it talk about a roll.
MUSING = (
    "rolled|used|spent|had|was|were|did|failed|passed|missed|helped(?! by| out by)|said|says|told|might|maybe"
    "|perhaps|(?:would|could|should) have(?! been)|(?:last|next|every) (?:time|round|scene|session|turn|game|week)"
    "|earlier|ago|yesterday|tomorrow|later|usually|always|never(?! mind)|thinking (?:about|of)|considering"
    "|wonder|wondering|whether|suppose(?! [,.])|imagine|remember|locked|unlocks?|unlocked|means|explain"
    "|left(?= [,.]|$)|loves?|hates?|likes|best|favou?rite|better(?! make)|useless"
)
ASKING = (
    "what|which|who|whose|why|how(?! about)|where|when|if|unless|once|should(?! be| have been)"
    "|(?:is|are|was|does|did|has)(?= (?:NAME|TERM|that|it|this|there|he|she|you|we|the|my|his|her|\\d+)\\b)"
    "|(?:do|am|have) (?:i|we|you|they)|tell me"
)
POLITE = "(?:can|could|would|will|may|shall) (?:i|we|you|NAME|TERM|he|she)|how about|mind"

# Words of sentences that are never part of a list of tags.
_SMALL = (
    "i me he him she they them we us you it this that these those there to at in into on onto of "
    "off out up down over under through across behind past around away back by from for as but "
    "because while before after than all some any will would can could should may must be been do "
    "does get gets got go goes going let try tries trying want wants need needs make makes give "
    "gives see say time way very still even much myself himself herself itself though enough"
)
# Exclamations that are also the start of a name on a sheet.
EXCLAMATIONS = frozenset(["cool", "great", "perfect", "good", "shit", "damn", "nice", "sweet"])


def _words_in(*patterns: str) -> frozenset[str]:
    source = re.sub(r"\\\w|\?P<\w+>", " ", " ".join(patterns))
    whole = re.findall(r"[a-z]+", source)
    return frozenset([*whole, *re.findall(r"([a-z]+)[a-z]\?", source)])


COMMON = _words_in(*(pattern for _, pattern in MARKS), HOLD, MUSING, ASKING, POLITE, _SMALL)
# Long enough that a slip of the keys is unlikely to make another word.
KEYWORDS = (
    "difficulty", "against", "versus", "pool", "helps", "helping", "assists", "rolls", "rolling",
    "using", "actually", "instead", "without", "three", "please", "spending",
)  # fmt: skip
