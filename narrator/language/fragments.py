"""Pieces of pattern that several parts of a dice request share."""

WHOSE = "(?:my|his|her|their|your|our|the)"
DICE = "(?:dice|die|d 6|d|points?)"
EXTRA = "(?:more|extra|additional|bonus|less|fewer)"
FROM = "(?:from|out of|off of|off|of|in)"
POOL = (
    f"(?:{WHOSE} |NAME (?:s )?)?(?:(?:own|personal|dice|entire|whole|remaining) )*"
    "pool(?: dice| die)?"
)
# In "against 4 pool 2" the 4 is no pool, while in "pool 2 difficulty 4" neither number moves.
NOT_POOL = (
    f"(?! (?:{EXTRA} )?(?:{DICE}|{FROM} (?:{POOL}|{WHOSE} own|NAME)|extra|more"
    r"|pool(?! (?:, )?\d+(?! (?:difficulty(?! \d)|hits))))\b)"
)
NO_NOUN = "(?! (?:WORD|FOE|of))"
AMOUNT = r"(?P<n>\d+)"
SPENDS = (
    "(?:spends?|spending|burns?|burning|risks?|risking|bets?|betting|wagers?|invests?|commits?"
    "|committing|pays?|blows?|blowing|(?:throws?|throwing|toss|tosses|tossing|puts?|putting|kicks?"
    "|kicking|chucks?|chucking|dumps?|dumping|cashes|cashing|chips?|chipping|pitch|pitches"
    "|pitching) in)"
)
TAKES = (
    "(?:takes?|taking|pulls?|pulling|grabs|grabbing|draws?|drawing|puts?|putting|throws?|throwing"
    "|dumps?|dumping|boosted|boosting|pushing|dips?|dipping|digs?|digging|reaching)"
)
THEY = "(?:i|we|he|she|they|you)"
WILL = (
    "(?:(?: ,)? who)?(?: (?:s|is|are|am|will|can|would|also|both|all|each|now|does|wants? to"
    "|going to|offers? to|decides to"
    "|says (?:he|she|they)|agrees to|tries to|would like to|there to|in to|to|not|do|no longer"
    "|(?:steps?|stepping|jumps?|jumping|comes?|coming) in (?:to|and)))*"
)

NAMES = "NAME(?:(?:(?: ,)? NAME){0,5}(?: ,)? (?:and|plus)(?: also| from)? NAME| NAME){0,5}"
HELPS = "(?:helps?|helping|assists?|assisting|aids?|aiding|supports?|supporting)"
