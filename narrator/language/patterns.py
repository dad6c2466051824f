"""The English of a dice request, as patterns.

They run over a line of `words` in which NAME stands for a character, TERM for a trait or tag, LEVEL
for a difficulty word, FOE and STANCE for those, and WORD for any word that is not used here.
"""

from narrator.language.fragments import (
    AMOUNT,
    DICE,
    EXTRA,
    FROM,
    HELPS,
    NAMES,
    NO_NOUN,
    NOT_POOL,
    POOL,
    SPENDS,
    TAKES,
    THEY,
    WHOSE,
    WILL,
)
from narrator.language.helping import HELP_MARKS

HOMOPHONES = {"to": 2, "too": 2, "for": 4, "fore": 4, "won": 1, "tree": 3, "free": 3}
FILLER = (
    "eh|ah|oh|ooh|ok|okay|k|so|well|like|alright|right|yeah|yep|yes|yup|sure|fine|hey|yo|please"
    "|thanks|thank you|thx|ty|cheers|narrator|gm|now|then|the|a|an|my|his|her|their|your|our|own"
    "|both|obviously|of course|definitely|basically|really|kindly|again|anyway|naturally|probably"
    "|i guess|i think|i suppose|i reckon|you know|let s see(?: if)?|let me see(?: if)?"
    "|let s say|go ahead and"
    "|go ahead|here"
)
_ASIDES = (
    "(?:(?:is|are|as|for) (?:the |his |her |my |a )?)?(?:traits?|tags?|skills?)(?: is| are| being)?"
    "|character|char|training|applies|apply|counts?|all right|come on|go for it|here (?:we go|goes)"
    "|let s go(?! with)|do it|for me|(?:for|on) (?:this|that|it)(?: 1)?(?! WORD)|this time|on top"
    "|1 (?:more time|(?:more |last )?(?:shot|try|go|attempt))|(?:and )?leave it at that"
    "|(?:plain|straight|bare|basic|simple|pure|flat|regular)(?: old| up)?(?= TERM)"
    "|(?:i|we) (?:will |would )?say|(?:had|d) better|over to(?= NAME)|i am thinking(?= TERM| NAME)"
    "|ta|ever so|(?<=the TERM )1(?= [,.]|$| with| and)|(?:normal|standard)(?= difficulty \\d)"
    "|nothing else (?:from|on|off) (?:the|my|his|her) (?:sheet|card)"
    "|(?:when|whenever|if) (?:you are|we are|everyone s) ready"
    "|why do not (?:we|you|i)(?: have)?"
    "|(?:and )?(?:let s |we will )?see (?:what happens|how it goes)"
    "|in there|good luck|fingers crossed|for luck|for good measure|(?:that s|that is) (?:it|all)"
    "|nothing else|(?:and )?go(?= [.]|$)|lol|why not|what the (?:hell|heck)|guys|folks"
    "|mate|dude|man|buddy|next|up(?= [,.])|turn|as usual|no worries|for sure|etc|whatever"
    "|(?:if|when) (?:you|he|she|they|i|that|it) (?:would|can|could|please|like|do not mind"
    "|are ready|(?:s|is) (?:ok|okay|alright|allowed))(?= [,.?]|$)"
)
_DIFFICULTY = "(?:difficulty|diff|dif|dc|dl|tn|level|lvl|target|rating|rated|obstacle)"
_IT_IS = "(?:(?:it|that|this|this 1) (?:s|is|will be|s going to be) |call (?:it|that|this) )"
_AGAINST = "(?:(?:up )?against|versus|vs|v|at)"

_RESULTS = (
    (
        "hits",
        f"(?:(?:{THEY}|and) )?(?:got|gets|rolled|scored|scores) "
        r"(?P<n>\d+|no) (?:hits?|successes|success)",
    ),
    (
        "faces",
        f"(?:(?:{THEY}|and) )?(?:got|rolled|faces|dice show|came up)"
        r"(?:(?: ,| and| a)* \d+){2,}",
    ),
    (
        "total",
        r"(?:(?:that|which) (?:s|is|makes|gives \S+|should be)|so"
        r"|for(?= \d+ dice(?! from))|making|total)"
        rf"(?: a total)?(?: of)? \d+ dice(?: total| in all| in total| altogether)?"
        f"(?! {FROM})"
        r"|(?:for )?a total of \d+(?: dice)?|\d+ dice (?:total|in all|in total|altogether)",
    ),
)
_NOTHING = (
    (
        "alone",
        "(?:no|without(?: any)?) (?:help|helpers?|assistance)(?! (?:from|of))"
        f"|(?:nobody|no 1)(?: else)?{WILL} {HELPS}|helpers? (?:, )?none"
        "|alone|unaided|unassisted|solo|on (?:my|his|her|their) own|by (?:himself|herself|myself)",
    ),
    (
        "no_trait",
        "(?:no|without(?: using)?|(?:(?:does|do|is|s|am) )?not (?:have|use|using)|has no)"
        "(?: a| any)? traits?(?: (?:or|and no|and) tags?)?|untrained"
        "|(?:has )?nothing (?:that )?(?:fits|applies)"
        "|(?:base|bare|basic|straight|flat|raw|plain) (?:die|roll)(?! (?:of |on |with )?TERM)",
    ),
    (
        "no_tags",
        "(?:no|(?:without|(?:(?:is|s|am|does|do) )?not)(?: use| using| adding| taking)?(?: any)?"
        "|(?:drop|skip) (?:all )?the) tags?|tags? (?:, )?none",
    ),
    (
        "all_tags",
        rf"(?:all|every|each)(?: \d+| 1)?(?: of)?(?: {WHOSE}| it s)?(?: \d+)?"
        "(?: open| unlocked| available)?(?: tags?|(?= (?:NAME s )?TERM tags?))",
    ),
    (
        "pool",
        f"(?:{THEY}{WILL} )?(?:(?:do|does|will|is|s) )?(?:without|not|saves?|saving|keeps?"
        "|keeping|drop|skip|forget)(?: (?:want|going|need|to|uses?|using|spend|spending|adding|any"
        f"|waste|wasting|burn|burning|bother|with"
        f"|anything|dice|from|of|touch|touching|dipping|into))* {POOL}(?! \\d+(?! difficulty))"
        f"|(?:{THEY}{WILL} |is |s )?not spending(?: any(?: dice)?| anything)(?! {FROM})"
        f"|(?:leave|leaves|leaving) {POOL} (?:alone|untouched|out of it)"
        "|pool (?:, )?none|none(?: at all)?(?= [,.]|$)",
    ),
)
_POOL_DICE = (
    # Counting the dice aloud spends none: "one for Navigator, plus one for Zoe helping".
    (
        "filler",
        "(?:(?:that|it) (?:s|is|will be) )?(?:plus )?(?:1|a die|1 die|1 more|another) "
        f"(?:for(?= (?:{WHOSE} )?TERM| NAME (?:s )?{HELPS}| NAME (?:, )?1 for)|from(?= TERM))",
    ),
    (
        "pool",
        rf"(?:all|every|everything|rest|max)(?: (?P<n>\d+))?(?: {DICE})?"
        f"(?: left)?(?: {FROM})? {POOL}"
        f"|(?:{WHOSE} )?(?:whole|entire|full) pool|(?:empties|empty|emptying) {POOL}"
        "|(?:going |goes )?all in(?! all)",
    ),
    (
        "die",
        "(?:an?|1) (?:die |dice )?(?:from|of) NAME (?:s )?(?:pool(?: dice)?|dice)(?: as help)?",
    ),
    (
        "pool",
        rf"(?P<n>\d+|no|none|nothing|(?:last|final)(?= (?:pool )?die)|another(?: \d+)?"
        f"|an?(?= (?:{EXTRA} )?(?:pool )?(?:die|dice))"
        f"|(?:to|too|won|tree|free|for|fore)(?= from| pool dice))(?: {EXTRA})?(?: x)?(?: {DICE})?"
        f"(?: {EXTRA})?(?: back| in|(?: (?:are|is|will))? (?:coming|comes?|taken|spent|drawn))?"
        f"(?:(?: {FROM}| back to| back in)? {POOL}"
        f"| from {WHOSE} pull)",
    ),
    (
        "help",
        "(?:(?:an?|1|another) (?:(?:help|helping|helper|extra|more|bonus) )?(?:die |dice )?"
        f"(?:each )?|(?:help )?(?:dice|die) )(?:from|off(?: of)?) (?:each of |both )?{NAMES}"
        "(?: each)?",
    ),
    (
        "pool",
        f"{AMOUNT}(?: {DICE})? (?:from NAME|(?:of|from) (?:my|his|her|their|your)"
        "(?: own)?(?: dice)?"
        rf"(?! WORD)|(?:of|from) (?:mine|hers)|from me(?= and)|"
        rf"(?:own|personal) {DICE}|pd|p(?! \d)|back)",
    ),
    (
        "pool",
        f"(?:{FROM} |into )?(?:{POOL}|p)(?: (?:,|of|is|to|at|x|for|plus|by|up|down|takes?"
        f"|spends?|let s say|{THEY} (?:will |would )?"
        "(?:takes?|spends?|uses?|adds?|like|want)))* "
        f"{AMOUNT}{NOT_POOL}(?: {DICE})?",
    ),
    (
        "pool",
        rf"(?P<n>\d+|an|another)(?: {DICE})? {EXTRA}(?: {DICE})?{NO_NOUN}(?! times?)"
        r"|another (?:die|(?P<m>\d+)(?: dice)?)",
    ),
)
_DIFFICULTIES = (
    (
        "difficulty",
        f"(?:{_AGAINST} )?(?:an? |the )?{_DIFFICULTY}(?: (?:level|rating|number|[,.]|of|is|s|at|to"
        "|will|should|be|set|goes|up|down|now|here|on|for|this(?: 1(?= is| s))?|that|it|an?|like"
        f"|say|let|was|going|about|around|maybe|just|only))* "
        f"(?:{AMOUNT}{NOT_POOL}|LEVEL)(?: hits)?",
    ),
    (
        "difficulty",
        "(?:difficulty(?: of)?|against a) (?P<n>to|too|for|fore|tree|free)"
        r"(?= [,.]|$| \d+ (?:from|pool)| with| and| NAME help)"
        rf"|(?:LEVEL(?: ,(?= \d+(?: [,.]|$)))?|d(?= [1-5]\b)) (?P<m>\d+){NOT_POOL}",
    ),
    (
        "difficulty",
        f"(?:{_AGAINST}|needs?|needing|requires?|beat|beating|looking for|going for"
        f"|(?:has|have|got) to (?:get|score|make|hit))(?: [.])?"
        f"(?: (?:to get|to beat|to hit|at least|like))*(?: an? {AMOUNT}| (?P<m>\\d+){NO_NOUN})"
        f"{NOT_POOL}(?: hits?| successes)?",
    ),
    (
        "difficulty",
        rf"(?:an? )?{AMOUNT} (?:(?:difficulty|diff)(?! (?:of |is )?\d+(?! pool| from))"
        r"|(?:hits?|successes) (?:needed|required|to \w+)|to (?:beat|pass|succeed)"
        r"|(?:is|s|for|as) the difficulty(?! (?:of |is )?\d))",
    ),
    ("difficulty", f"(?:{_IT_IS}|on |for )?an? {AMOUNT}{NOT_POOL}"),
    (
        "level",
        f"(?:{_IT_IS}|{_AGAINST} |on )?(?:an? |pretty |fairly )?LEVEL"
        r"(?: difficulty(?! \d)| 1(?= [,.]| difficulty \d| so| NAME|$)| obstacle| task| level)?",
    ),
    (
        "pool",
        f"(?:{SPENDS}|adds?|adding|plus|(?:uses?|using)(?= \\d+ (?:dice|die)))(?: in)? "
        rf"(?:{AMOUNT}(?!(?: {DICE})? (?:pool|from|out of|to the|more|extra|p\b))(?: {DICE})?"
        f"{NO_NOUN}|a die(?! {FROM}))",
    ),
)
_CHANGES = (
    ("filler", "(?:is|does|do|will) not (?:it|he|she|they|we|you)(?= [,.?]| so| for| NAME|$)"),
    ("drop", "never mind(?= NAME(?! (?:, )?TERM)| the (?:TERM|help))"),
    ("swap", "swap|swaps|switch|replace|change|trade|exchange"),
    ("not", "instead of|rather than|in place of"),
    ("instead", "instead"),
    (
        "fix",
        "no (?:it|that) (?:is|s) not(?= [,.]| it s)|or no(?! \\d+ from| pool| help| tags?)"
        "|(?:or )?(?:(?:no|nope|nah)(?= [,.]| (?:wait|no|sorry|actually|i mean|make|just|only"
        "|not|use"
        "|it s)\\b)|wait|sorry|actually|i meant?|rather|(?:scratch|strike|forget|cancel|scrap) that"
        "|never mind|correction|oops|whoops|my bad|my mistake|hang on|hold on|nope|nah"
        "|what am i (?:saying|thinking|talking about)"
        "|on second thoughts?|(?:i )?changed my mind|(?:better |let s )?make (?:it|that)"
        "|(?:that |it )?should (?:be|have been)"
        r"|go on then(?= (?:, )?\d)"
        "|(?:bump|drop|lower|raise|up|changed?) (?:it|that)(?: up| down)? to)",
    ),
    (
        "retract",
        f"(?:no )?(?:he|she|they) (?:does|do|is|s|are|will|can) not"
        f"(?: {HELPS}| here| there)?(?= [,.]|$| okay| so)",
    ),
    ("no", "no"),
    (
        "dropped",
        "(?:does|do|will) not (?:apply|count|fit)|(?:is |s )?(?:out|off)(?= [,.]|$)"
        "|(?:backs|drops|sits|stays) (?:this 1 )?out",
    ),
    (
        "not",
        f"(?:{THEY} )?(?:(?:do|does|will|can|is|am|are|s|but) )?not(?! forget)"
        "(?: (?:want|going|need|to|any|counting|count|bother|add|adding|include))*",
    ),
    (
        "drop",
        "without|except|minus|drops?|dropping|removes?|lose|skip|skipping|forget(?: about)?|ditch"
        "|scratch|scrap|nix|(?:take|leave|leaving) (?:off|out|away|back)|get rid of",
    ),
    ("only", "just|only"),
    (
        "add",
        "adds?|adding|also|too|as well(?! as)|(?:i )?forgot(?: about)?|include|including"
        f"|{SPENDS}|do not forget",
    ),
)
_GLUE = (
    (
        "roll",
        "(?:rolls?|rolling|checks?|test)(?: (?:the |some )?dice| it)?"
        "(?: (?:for|to(?= TERM)|on|me|us))?",
    ),
    ("filler", _ASIDES),
    (
        "with",
        "(?:(?:goes|go|going) )?with|uses?|using|via|invokes?|invoking|(?:give|get) (?:me|us)"
        "|(?:leans?|leaning|relies|relying|calls?|calling|draws?|drawing|back) on"
        "|(?:takes?|taking|tagging|applying|picks?|brings?|bringing|try|tries|trying|goes|going|do"
        "|does|doing|makes?|making|keep|on|as|for|from|under|of|gets?|claims?|claiming)"
        "(?= (?:in |an? |his |her |my |your |the )?TERM)(?: in)?",
    ),
    ("aim", f"(?:{_AGAINST}|on)(?= (?:the |an? |that )?FOE)"),
    ("and", "and|plus|as well as|along with|together with"),
    (
        "filler",
        f"{FILLER}|let s|{THEY}(?: (?:s|am|is|are|will|would|can|want|wants|like|need|going|to))*"
        "(?= (?:just |also )?(?:rolls?|rolling|uses?|using|adds?|adding|go with|going with"
        f"|{TAKES}|{SPENDS})\\b)",
    ),
    (
        "filler",
        "(?:(?:s|is|will|would|can|wants|like|needs|has|gets|should|going|to) ){1,4}"
        "(?=roll|use|using|make|spend|add|take|go with)",
    ),
    ("filler", rf"{TAKES}(?= (?:\d+|a die|another|into {POOL}|{FROM} {POOL}))"),
    ("be", "(?:is|are|am|has|have|s)(?: got| being)?|(?:will|would) be"),
    (
        "vague",
        f"{POOL}|{HELPS}|helpers?|helped|difficulty|hard|harder|easier|extremely|impossible"
        "|normal|standard|average|moderate|double|twice|half|advantage|disadvantage|bonus|or|either"
        r"|everything|(?:some|few|more|extra) dice|a die|\d+\.\d+",
    ),
    ("number", rf"{AMOUNT}(?: dice| die)?"),
)
# Tried in this order at each word; the first that fits makes a mark of its kind.
MARKS = (*_RESULTS, *_NOTHING, *_POOL_DICE, *HELP_MARKS, *_DIFFICULTIES, *_CHANGES, *_GLUE)
