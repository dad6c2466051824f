"""The English for giving a die to another's roll, in the symbols of `patterns`."""

from narrator.language.fragments import DICE, FROM, HELPS, NAMES, SPENDS, THEY, WHOSE, WILL

_HELPERS = f"(?:{NAMES}|i)"
_HELP = "(?:help|assistance|assists?|aid|support|backup|backing|hand|boost|cover|leg up)"
_HIM = "(?: (?:him|her|them|me|you|us))?"
_ONE_DIE = (
    f"(?:(?:an?|1|another|{WHOSE})(?: (?:help|helping|helper|pool|extra))? (?:die|dice)"
    f"|1(?: pool)?(?! {DICE})|another(?! \\d| pool))"
    f"(?: each)?(?: {FROM} {WHOSE} (?:own )?(?:pools?|dice))?"
)
_GIVES = (
    "(?:gives?|giving|lends?|lending|offers?|offering|donates?|donating|contributes?|contributing"
    "|hands?|handing|passes|passing|loans?|spares?|shares?|provides?|providing|slides?|slips?"
    "|tosses|tossing)(?: over| up| in)?"
)

# With one of these, "to help" tells of help that is not given.
DECLINING = "too|refuses|refusing|declines|unable|busy|fails|forgets|stops|never|wishes|nothing"

# A word of whatever the helper does: "Zoe covers him with a help die".
_DEED = (
    "(?: (?!(?:NAME|TERM(?! him| her| them| me)|not|no|never|without|with|gets?|getting|needs?"
    r"|rolls?|\d+)\b)\w+)"
)
_HELP_DIE = "(?:an? |1 |his |her |the )?(?:help|helping|helper) (?:die|dice)"

HELP_MARKS = (
    ("name", r"(?<=not )NAME(?= NAME \w+)"),  # "not Zoe Marten helps" lost its comma
    ("name", r"(?<=TERM for )NAME(?= (?:, )?(?:and )?NAME \w+)"),  # no first of two helpers
    (
        "help",
        f"{NAMES}{_DEED}{{1,6}}(?: (?P<to>NAME)(?: up| out)?)? with {_HELP_DIE}(?! from| off)",
    ),
    (
        "gift",
        f"NAME{WILL} (?:gives?|giving|lends?|lending|donates?|helps? with){_HIM}(?: NAME)? "
        r"(?:[2-9]|\d\d+)(?= dice| [,.]|$)",
    ),
    (
        "help",
        f"(?:{NAMES}|i(?!.* help (?:the|a|WORD|TERM))){WILL} {HELPS}(?! (?:from|by|of) NAME)"
        f"(?! (?:, )?NAME(?: and NAME)?$){_HIM}(?: out)?"
        f"(?: (?:with|for|by giving|and gives){_HIM} {_ONE_DIE})?"
        "(?:(?: ,)?(?: so)? (?:that s|which is|for) (?:1 more|an extra|1 extra|another) die)?",
    ),
    ("help", f"{_HELPERS}{WILL} {HELPS}(?= NAME$)|NAME(?: , NAME)+ (?:help|assist|are helping)"),
    (
        "help",
        f"{_HELPERS}{WILL} (?:{_GIVES}|throws?|throwing){_HIM}(?: (?P<to>NAME))? "
        f"(?:(?:a |some |his |her )?(?:helping )?{_HELP}(?: die)?"
        f"|(?<!throws )(?<!throw ){_ONE_DIE})"
        "(?: to help| as help)?",
    ),
    ("help", f"{_HELPERS}{WILL} (?:{SPENDS}|uses|adds?) {_ONE_DIE} (?:to|as) (?:help|assist)"),
    ("die", f"{_HELPERS}{WILL} (?:{SPENDS}|adds?|adding|throws?){_HIM} {_ONE_DIE}(?! more)"),
    (
        "help",
        f"{_HELPERS}{WILL} (?:(?:chips?|chipping|pitch|pitches|pitching|joins?|joining) in(?! \\d)"
        f"|(?:backs?|backing){_HIM}(?: (?P<to>NAME))? up|backing{_HIM}|(?:has|got|has got) {WHOSE}"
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
        f"(?<!to )(?:(?:{THEY}{WILL} )?(?:gets?|getting|has|got|being) )?"
        f"(?:(?:an? |the |1 |some |a little |a bit of )?"
        f"(?:(?:helping )?{_HELP}(?: die| dice)?|help(?:ing|er) (?:die|dice))|helped|assisted"
        "|aided|supported|backed(?: up)?|(?:[1-5] )?helpers?|helping(?= ,| is| are))"
        "(?: (?:,|from|by|of|is|are|out|coming|both|that s from))* "
        f"(?:NAME(?: , NAME)+(?= [,.](?! and)(?! NAME)|$)|{NAMES})",
    ),
    (
        "help",
        r"(?:(?<=TERM [,.] )|(?<=TERM )|(?<=\d [,.] )|(?<=pool [,.] )|(?<=, and ))"
        rf"NAME(?: (?!NAME|not|rolls?|uses?|{DECLINING})\w+){{1,6}} "
        "(?:to (?:help|assist)|and helps)(?: out)?",
    ),
    ("help", f"{NAMES}{WILL} (?:comes?|coming|rushes|runs) to {WHOSE} (?:aid|assistance)"),
    ("die", f"{NAMES}{WILL} (?:jumps?|steps?|comes?|jumping|stepping|coming) in with {_ONE_DIE}"),
    ("die", "NAME (?:(?:kicks|chips|throws|puts) (?:1|a die) in|WORD (?:him|her|them) with a die)"),
    ("same", "(?:so|as) (?:does|do|is|are|will) NAME(?: and NAME)?|same (?:for|with) NAME"),
)
