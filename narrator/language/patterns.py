"""The English of a dice request, as patterns.

They run over a line of `words` in which NAME stands for a character, TERM for a trait or tag, LEVEL
for a difficulty word, FOE and STANCE for those, and WORD for any word that is not used here.
"""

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
    "|1 more time"
    "|in there|good luck|fingers crossed|for luck|for good measure|(?:that s|that is) (?:it|all)"
    "|nothing else|(?:and )?go(?= [.]|$)|lol|why not|what the (?:hell|heck)|guys|folks"
    "|mate|dude|man|buddy|next|up(?= [,.])|turn|as usual|no worries|for sure|etc|whatever"
    "|(?:if|when) (?:you|he|she|they|i|that|it) (?:would|can|could|please|like|do not mind"
    "|are ready|(?:s|is) (?:ok|okay|alright|allowed))(?= [,.?]|$)"
)
_WHOSE = "(?:my|his|her|their|your|our|the)"
_DICE = "(?:dice|die|d 6|d|points?)"
_EXTRA = "(?:more|extra|additional|bonus|less|fewer)"
_FROM = "(?:from|out of|off of|off|of|in)"
_POOL = (
    f"(?:{_WHOSE} |NAME (?:s )?)?(?:(?:own|personal|dice|entire|whole|remaining) )*"
    "pool(?: dice| die)?"
)
# In "against 4 pool 2" the 4 is no pool, while in "pool 2 difficulty 4" neither number moves.
_NOT_POOL = (
    f"(?! (?:{_EXTRA} )?(?:{_DICE}|{_FROM} (?:{_POOL}|{_WHOSE} own|NAME)|extra|more"
    r"|pool(?! (?:, )?\d+(?! (?:difficulty(?! \d)|hits))))\b)"
)
_NO_NOUN = "(?! (?:WORD|FOE|of))"
_N = r"(?P<n>\d+)"
_SPENDS = (
    "(?:spends?|spending|burns?|burning|risks?|risking|bets?|betting|wagers?|invests?|commits?"
    "|committing|pays?|blows?|blowing|(?:throws?|throwing|toss|tosses|tossing|puts?|putting|kicks?"
    "|kicking|chucks?|chucking|dumps?|dumping|cashes|cashing|chips?|chipping|pitch|pitches"
    "|pitching) in)"
)
_TAKES = (
    "(?:takes?|taking|pulls?|pulling|grabs|grabbing|draws?|drawing|puts?|putting|throws?|throwing"
    "|dumps?|dumping|boosted|boosting|pushing|dips?|dipping|digs?|digging|reaching)"
)
_THEY = "(?:i|we|he|she|they|you)"
_WILL = (
    "(?: (?:s|is|are|am|will|can|would|also|both|all|each|now|does|wants? to|going to|offers? to"
    "|decides to|agrees to|tries to|would like to|there to|in to|to|not|do|no longer"
    "|(?:steps?|stepping|jumps?|jumping|comes?|coming) in (?:to|and)))*"
)

_NAMES = "NAME(?:(?:(?: ,)? NAME){0,5}(?: ,)? (?:and|plus)(?: also| from)? NAME| NAME){0,5}"
_HELPERS = f"(?:{_NAMES}|i)"
_HELP = "(?:help|assistance|assists?|aid|support|backup|backing|hand|boost|cover)"
_HELPS = "(?:helps?|helping|assists?|assisting|aids?|aiding|supports?|supporting)"
_HIM = "(?: (?:him|her|them|me|you|us))?"
_ONE_DIE = (
    f"(?:(?:an?|1|another|{_WHOSE})(?: (?:help|helping|helper|pool|extra))? (?:die|dice)"
    f"|1(?: pool)?(?! {_DICE}))(?: each)?(?: {_FROM} {_WHOSE} (?:own )?(?:pools?|dice))?"
)
_GIVES = (
    "(?:gives?|giving|lends?|lending|offers?|offering|donates?|donating|contributes?|contributing"
    "|hands?|handing|passes|passing|loans?|spares?|shares?|provides?|providing|slides?|slips?"
    "|tosses|tossing)(?: over| up| in)?"
)
_DIFFICULTY = "(?:difficulty|diff|dif|dc|dl|tn|level|lvl|target|rating|rated|obstacle)"
_IT_IS = "(?:(?:it|that|this|this 1) (?:s|is|will be|s going to be) |call (?:it|that|this) )"
_AGAINST = "(?:(?:up )?against|versus|vs|v|at)"

_RESULTS = (
    (
        "hits",
        f"(?:(?:{_THEY}|and) )?(?:got|gets|rolled|scored|scores) "
        r"(?P<n>\d+|no) (?:hits?|successes|success)",
    ),
    (
        "faces",
        f"(?:(?:{_THEY}|and) )?(?:got|rolled|faces|dice show|came up)"
        r"(?:(?: ,| and| a)* \d+){2,}",
    ),
    (
        "total",
        r"(?:(?:that|which) (?:s|is|makes|gives \S+)|so|for(?= \d+ dice(?! from))|making|total)"
        rf"(?: a total)?(?: of)? \d+ dice(?: total| in all| in total)?(?! {_FROM})"
        r"|(?:for )?a total of \d+(?: dice)?|\d+ dice (?:total|in all|in total|altogether)",
    ),
)
_NOTHING = (
    (
        "alone",
        "(?:no|without(?: any)?) (?:help|helpers?|assistance)(?! (?:from|of))"
        f"|(?:nobody|no 1)(?: else)?{_WILL} {_HELPS}|helpers? (?:, )?none"
        "|alone|unaided|unassisted|solo|on (?:my|his|her|their) own|by (?:himself|herself|myself)",
    ),
    (
        "no_trait",
        "(?:no|without(?: a| any)?) traits?|untrained|(?:base|bare|basic|straight|flat|raw) "
        "(?:die|roll)",
    ),
    ("no_tags", "(?:no|without(?: any)?|drop (?:all )?the) tags?|tags? (?:, )?none"),
    ("all_tags", rf"(?:all|every)(?: of)?(?: {_WHOSE}| it s)?(?: \d+)?(?: open| unlocked)? tags?"),
    (
        "pool",
        f"(?:{_THEY}{_WILL} )?(?:(?:do|does|will|is|s) )?(?:without|not|saves?|saving|keeps?"
        "|keeping|drop|skip|forget)(?: (?:want|going|need|to|uses?|using|spend|spending|adding|any"
        f"|anything|dice|from|of|touch|touching|dipping|into))* {_POOL}(?! \\d+(?! difficulty))"
        "|pool (?:, )?none|none(?: at all)?(?= [,.]|$)",
    ),
)
_AMOUNTS_AND_HELP = (
    (
        "pool",
        rf"(?:all|every|everything|rest|max)(?: \d+)?(?: {_DICE})?(?: left)?(?: {_FROM})? {_POOL}"
        f"|(?:{_WHOSE} )?(?:whole|entire|full) pool|(?:empties|empty|emptying) {_POOL}"
        "|(?:going |goes )?all in(?! all)",
    ),
    ("die", "(?:an?|1) (?:die |dice )?(?:from|of) NAME (?:s )?(?:pool(?: dice)?|dice)"),
    (
        "pool",
        rf"(?P<n>\d+|no|none|nothing|another(?: \d+)?|an?(?= (?:{_EXTRA} )?(?:pool )?(?:die|dice))"
        f"|(?:to|too|won|tree|free|for|fore)(?= from| pool dice))(?: {_EXTRA})?(?: x)?(?: {_DICE})?"
        f"(?: {_EXTRA})?(?: back| in)?(?:(?: {_FROM}| back to| back in)? {_POOL}"
        f"| from {_WHOSE} pull)",
    ),
    (
        "help",
        "(?:(?:an?|1|another) (?:(?:help|helping|helper|extra|more|bonus) )?(?:die |dice )?"
        f"(?:each )?|(?:help )?(?:dice|die) )(?:from|off(?: of)?) (?:each of |both )?{_NAMES}"
        "(?: each)?",
    ),
    (
        "pool",
        f"{_N}(?: {_DICE})? (?:from NAME|(?:of|from) (?:my|his|her|their|your)(?: own)?(?: dice)?"
        rf"(?! WORD)|(?:of|from) (?:mine|hers)|(?:own|personal) {_DICE}|pd|p(?! \d)|back)",
    ),
    (
        "pool",
        f"(?:{_FROM} |into )?(?:{_POOL}|p)(?: (?:,|of|is|to|at|x|for|plus|by|up|down|takes?"
        f"|spends?))* {_N}{_NOT_POOL}(?: {_DICE})?",
    ),
    (
        "pool",
        rf"(?P<n>\d+|an|another)(?: {_DICE})? {_EXTRA}(?: {_DICE})?{_NO_NOUN}(?! times?)"
        r"|another (?:die|(?P<m>\d+)(?: dice)?)",
    ),
    (
        "gift",
        f"NAME{_WILL} (?:gives?|giving|lends?|lending|donates?|helps? with){_HIM}(?: NAME)? "
        r"(?:[2-9]|\d\d+)(?= dice| [,.]|$)",
    ),
    (
        "help",
        f"(?:{_NAMES}|i(?!.* help (?:the|a|WORD|TERM))){_WILL} {_HELPS}(?! (?:from|by|of) NAME)"
        f"(?! (?:, )?NAME(?: and NAME)?$){_HIM}(?: out)?"
        f"(?: (?:with|for|by giving|and gives){_HIM} {_ONE_DIE})?",
    ),
    ("help", f"{_HELPERS}{_WILL} {_HELPS}(?= NAME$)|NAME(?: , NAME)+ (?:help|assist|are helping)"),
    (
        "help",
        f"{_HELPERS}{_WILL} (?:{_GIVES}|throws?|throwing){_HIM}(?: (?P<to>NAME))? "
        f"(?:(?:a |some |his |her )?(?:helping )?{_HELP}(?: die)?"
        f"|(?<!throws )(?<!throw ){_ONE_DIE})"
        "(?: to help)?",
    ),
    ("help", f"{_HELPERS}{_WILL} (?:{_SPENDS}|uses|adds?) {_ONE_DIE} (?:to|as) (?:help|assist)"),
    ("die", f"{_HELPERS}{_WILL} (?:{_SPENDS}|adds?|adding|throws?){_HIM} {_ONE_DIE}(?! more)"),
    (
        "help",
        f"{_HELPERS}{_WILL} (?:(?:chips?|chipping|pitch|pitches|pitching|joins?|joining) in(?! \\d)"
        f"|(?:backs?|backing){_HIM}(?: (?P<to>NAME))? up|backing{_HIM}|(?:has|got|has got) {_WHOSE}"
        f" back|(?:as|for|on|is|are) (?:a |the |his |her |my )?(?:helpers?|{_HELP}))",
    ),
    (
        "help",
        f"NAME(?: s)?(?: and NAME(?: s)?)? (?:(?:help|helping|helper) die|die(?! from)"
        f"|{_HELP}(?! from)|helpers?(?! (?:, )?NAME))"
        "|NAME , (?:helping|helps|assisting|helper|help|assist)(?= [,.]|$)(?! , NAME)",
    ),
    (
        "help",
        f"(?<!to )(?:(?:{_THEY}{_WILL} )?(?:gets?|getting|has|got|being) )?"
        f"(?:(?:an? |some |a little |a bit of )?(?:helping )?{_HELP}(?: die| dice)?|helped|assisted"
        "|aided|supported|backed(?: up)?|(?:[1-5] )?helpers?|helping(?= ,| is| are))"
        "(?: (?:,|from|by|of|is|are|out|coming|both))* "
        f"(?:NAME(?: , NAME)+(?= [,.](?! and)(?! NAME)|$)|{_NAMES})",
    ),
    ("help", "(?<=TERM [,.] )NAME(?: (?!NAME|not)\\w+){1,6} to (?:help|assist)(?: out)?"),
    ("die", "NAME (?:(?:kicks|chips|throws|puts) (?:1|a die) in|WORD (?:him|her|them) with a die)"),
    ("same", "(?:so|as) (?:does|do|is|are|will) NAME(?: and NAME)?|same (?:for|with) NAME"),
)
_DIFFICULTIES = (
    (
        "difficulty",
        f"(?:{_AGAINST} )?(?:an? |the )?{_DIFFICULTY}(?: (?:level|rating|number|[,.]|of|is|s|at|to"
        "|will|should|be|set|goes|up|down|now|here|on|for|this(?: 1(?= is| s))?|that|it|an?|like"
        f"|say|let|was|going))* (?:{_N}{_NOT_POOL}|LEVEL)(?: hits)?",
    ),
    (
        "difficulty",
        "(?:difficulty(?: of)?|against a) (?P<n>to|too|for|fore|tree|free)"
        r"(?= [,.]|$| \d+ (?:from|pool)| with| and| NAME help)"
        rf"|(?:LEVEL(?: ,(?= \d+(?: [,.]|$)))?|d(?= [1-5]\b)) (?P<m>\d+){_NOT_POOL}",
    ),
    (
        "difficulty",
        f"(?:{_AGAINST}|needs?|needing|requires?|beat|beating|looking for|going for)(?: [.])?"
        f"(?: (?:to get|to beat|to hit|at least|like))*(?: an? {_N}| (?P<m>\\d+){_NO_NOUN})"
        f"{_NOT_POOL}(?: hits?| successes)?",
    ),
    (
        "difficulty",
        rf"(?:an? )?{_N} (?:(?:difficulty|diff)(?! (?:of |is )?\d+(?! pool| from))"
        r"|(?:hits?|successes) (?:needed|required|to \w+)|to (?:beat|pass|succeed))",
    ),
    ("difficulty", f"(?:{_IT_IS}|on |for )?an? {_N}{_NOT_POOL}"),
    (
        "level",
        f"(?:{_IT_IS}|{_AGAINST} |on )?(?:an? |pretty |fairly )?LEVEL"
        r"(?: difficulty(?! \d)| 1(?= [,.]|$)| obstacle| task| level)?",
    ),
    (
        "pool",
        f"(?:{_SPENDS}|adds?|adding|plus|(?:uses?|using)(?= \\d+ (?:dice|die)))(?: in)? "
        rf"(?:{_N}(?!(?: {_DICE})? (?:pool|from|out of|to the|more|extra|p\b))(?: {_DICE})?"
        f"{_NO_NOUN}|a die(?! {_FROM}))",
    ),
)
_CHANGES = (
    ("swap", "swap|swaps|switch|replace|change|trade|exchange"),
    ("not", "instead of|rather than|in place of"),
    ("instead", "instead"),
    (
        "fix",
        "(?:or )?(?:(?:no|nope|nah)(?= [,.]| (?:wait|no|sorry|actually|i mean|make|just|only"
        "|not|use"
        "|it s)\\b)|wait|sorry|actually|i meant?|rather|(?:scratch|strike|forget|cancel|scrap) that"
        "|never mind|correction|oops|whoops|my bad|my mistake|hang on|hold on|nope|nah"
        "|on second thoughts?|(?:i )?changed my mind|(?:better |let s )?make (?:it|that)"
        "|(?:that |it )?should (?:be|have been)"
        "|(?:bump|drop|lower|raise|up|change) (?:it|that)(?: up| down)? to)",
    ),
    (
        "retract",
        f"(?:no )?(?:he|she|they) (?:does|do|is|s|are|will|can) not(?: {_HELPS})?(?= [,.]|$)",
    ),
    ("no", "no"),
    (
        "dropped",
        "(?:does|do|will) not (?:apply|count|fit)|(?:is |s )?(?:out|off)(?= [,.]|$)"
        "|(?:backs|drops|sits|stays) (?:this 1 )?out",
    ),
    (
        "not",
        f"(?:{_THEY} )?(?:(?:do|does|will|can|is|am|are|s|but) )?not(?! forget)"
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
        f"|{_SPENDS}|do not forget",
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
        f"{FILLER}|let s|{_THEY}(?: (?:s|am|is|are|will|would|can|want|wants|like|need|going|to))*"
        "(?= (?:just |also )?(?:rolls?|rolling|uses?|using|adds?|adding|go with|going with"
        f"|{_TAKES}|{_SPENDS})\\b)",
    ),
    (
        "filler",
        "(?:(?:s|is|will|would|can|wants|like|needs|has|gets|should|going|to) ){1,4}"
        "(?=roll|use|using|make|spend|add|take|go with)",
    ),
    ("filler", rf"{_TAKES}(?= (?:\d+|a die|another|into {_POOL}|{_FROM} {_POOL}))"),
    ("be", "(?:is|are|am|has|have|s)(?: got| being)?|(?:will|would) be"),
    (
        "vague",
        f"{_POOL}|{_HELPS}|helpers?|helped|difficulty|hard|harder|easier|extremely|impossible"
        "|normal|standard|average|moderate|double|twice|half|advantage|disadvantage|bonus|or|either"
        r"|everything|(?:some|few|more|extra) dice|a die|\d+\.\d+",
    ),
    ("number", rf"{_N}(?: dice| die)?"),
)
# Tried in this order at each word; the first that fits makes a mark of its kind.
MARKS = (*_RESULTS, *_NOTHING, *_AMOUNTS_AND_HELP, *_DIFFICULTIES, *_CHANGES, *_GLUE)
