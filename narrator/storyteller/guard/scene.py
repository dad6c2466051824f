"""What is known as a passage is told."""

import re
from collections.abc import Iterable, Sequence

from narrator.core.story import Passage
from narrator.english.words import COMMON, stems, straight, word_set, words

# Who a clause is about, where it is not a character's name.
FOE = "<foe>"  # whichever foe is here
STANDING = "<standing>"
BEATEN = "<beaten>"
GROUP = "<group>"
SOMEONE = "<someone>"
FOES = (FOE, STANDING, BEATEN)

FOE_WORDS = word_set(
    "foe foes enemy enemies attacker attackers assailant assailants opponent opponents creature "
    "creatures beast beasts monster monsters thing predator brute"
)
_GROUP_WORDS = ("crew", "group", "team", "party", "everyone", "everybody", "others")


class Scene:
    def __init__(self, passage: Passage, shown: Sequence[str]) -> None:
        self.passage = passage
        self.facts = facts = passage.facts
        self.gone = {*facts.dead, *facts.died}
        self.people = {name for name in (facts.player, *facts.living, *self.gone) if name}
        self.has_foes = bool(facts.foes_standing or facts.foes_beaten)
        # The game's own words for this turn. A player's words prove nothing, so they stay apart.
        self.told = straight(" ".join([*passage.brief, passage.written, passage.question]))
        known = [self.told, *passage.background, *passage.memory, *self.people, passage.speaker]
        self.known = stems(" ".join([*known, *facts.foes_standing, *facts.foes_beaten]))
        self.seen = self.known | stems(" ".join(shown))
        self.briefed = stems(" ".join(passage.brief))
        self.action = stems(passage.action)
        self.roles = self._roles()
        longest_first = sorted(self.roles, key=len, reverse=True)
        self.mention = re.compile(rf"\b(?:{'|'.join(map(re.escape, longest_first))})\b")

    def _roles(self) -> dict[str, str]:
        standing = _callings(self.facts.foes_standing, last_word=True)
        beaten = _callings(self.facts.foes_beaten, last_word=True)
        roles = dict.fromkeys(_GROUP_WORDS, GROUP)
        roles |= dict.fromkeys(FOE_WORDS if self.has_foes else (), FOE)
        roles |= {word: person for person in self.people for word in _callings([person])}
        roles |= dict.fromkeys(standing, STANDING) | dict.fromkeys(beaten, BEATEN)
        roles |= dict.fromkeys(standing & beaten, FOE)
        return roles | {person.casefold(): person for person in self.people}

    def is_down(self, who: str) -> bool:
        """Dead or beaten beyond doubt."""
        unopposed = who == FOE and not self.facts.foes_standing
        return who in self.gone or who == BEATEN or unopposed

    def may_be_down(self, who: str) -> bool:
        return (
            self.is_down(who)
            or (who == FOE and bool(self.facts.foes_beaten))
            or (who == SOMEONE and bool(self.facts.died or self.facts.foes_beaten))
        )


def _callings(names: Iterable[str], *, last_word: bool = False) -> set[str]:
    """What someone may be called: "Ada Quill" is also "Ada", and "leaping beast" is "beast"."""
    callings = set()
    for name in names:
        whole = re.sub(r"^(?:the|an?) ", "", straight(name).casefold())
        parts = [word for word in words(name) if word not in COMMON and word.isalpha()]
        callings |= {whole, *(part for part in parts if part.title() in name)}
        if last_word and parts:
            head = parts[-1]
            callings |= {head, f"{head}s", head.removesuffix("s")}
            callings |= {re.sub("men$", "man", head), re.sub("man$", "men", head)}
    return callings - {""}
