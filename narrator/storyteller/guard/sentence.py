"""A sentence taken apart: who speaks, and who does what in each clause."""

import re
from dataclasses import dataclass

from narrator.english.words import straight
from narrator.storyteller.guard.scene import FOE, FOES, GROUP, SOMEONE, Scene

_QUOTED = re.compile(r'"[^"]*"|(?<![\w.,!?])\'(?=\w).*?[.,!?…—]\'(?!\w)')
_BREAK = re.compile(
    r"([,;:()—–.!?…]| - |\b(?:and|but|yet|so|while|then|when|until|before|after|because|if|unless"
    r"|whether|like|as if|as though|(?<!good )as|or|where|though|that(?= (?:you|he|she|they)\b))\b)"
)
_SUPPOSING = ("if", "unless", "whether", "like", "as if", "as though", "until", "before", "or")
_LEAD = (
    r"(?:(?:\w+ly|now|still|just|even|only|already|also|at last|at once|somehow|again|soon"
    r"|all|both|each|who|which|together|now that|with) )*"
)
_SUBJECT_START = re.compile(
    _LEAD + r"(?:(?:one|two|each|all|both|some|last|rest|the last|the rest) of )?"
    r"(?:(?:the|a|an|that|this|those|these|another|one|poor|dead) (?:[\w-]+ ){0,2}?)?"
)
_PRONOUN = re.compile(
    r"\b(?:you|your|yourself|he|she|him|his|her|it|its"
    r"|they|them|their|i|me|my|we|us|someone|somebody)\b"
)
_GRANTED = re.compile(r"\s*(?:now that|with|since|the|your|his|her|\w+ (?:is|are|has|lies))\b")
_POSSESSIVES = ("your", "his", "her", "its", "their", "my")
_DOUBT = re.compile(
    r"\b(?:not|no|never|nobody|nothing|neither|nor|none|without|almost|nearly|cannot|could|would"
    r"|might|may|will|should|must|can|going to|about to|ready to|refus\w+ to|threaten\w* to"
    r"|tr(?:y|ies|ied|ying) to|wants? to|needs? to|enough to|far from|have to|has to)\b|n't\b|'ll\b"
)


@dataclass(frozen=True, slots=True)
class Mention:
    who: str
    start: int
    end: int
    owns: bool  # "Saito's", "his"


@dataclass(frozen=True, slots=True)
class Clause:
    text: str  # in lower case
    mentions: tuple[Mention, ...]
    subject: str  # carried over from the clause before when this one names nobody first
    owner: str  # whose thing the clause is about, as in "Saito's hand shakes"
    predicate: str  # what follows the subject
    carried: bool
    spoken: bool
    supposed: bool  # a question, a condition or a likeness

    def claims(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """A match that is stated as fact."""
        found = pattern.search(self.text)
        return found if found and self.states(found.start()) else None

    def states(self, position: int) -> bool:
        return not self.supposed and not _DOUBT.search(self.text, 0, position)

    def before(self, position: int) -> str:
        """Who was last named before a position, or else the subject."""
        earlier = [mention.who for mention in self.mentions if mention.end <= position]
        return earlier[-1] if earlier else self.subject

    def after(self, position: int) -> Mention | None:
        """Who is named straight after a position."""
        for mention in self.mentions:
            between = self.text[position : mention.start].lstrip()
            if mention.start >= position and _SUBJECT_START.fullmatch(between):
                return mention
        return None


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str
    narration: str  # what stands outside quotation marks
    speech: str
    speaker: str
    clauses: tuple[Clause, ...]
    latest: str  # whom "he" or "she" would mean next

    @property
    def asks(self) -> bool:
        return self.text.endswith("?")


def parse(text: str, scene: Scene, latest: str) -> Sentence:
    text = straight(text)
    narration = _QUOTED.sub(", ", text)
    speech = " ".join(quote[1:-1] for quote in _QUOTED.findall(text))
    reader = _ClauseReader(scene, latest)
    told = reader.read(narration, speaker="")
    named = [c.owner or c.subject or c.before(len(c.text)) for c in told]
    subjects = [c.subject for c in told if c.subject and not c.carried]
    speaker = next((who for who in [*subjects, *named] if who), "" if told else latest)
    latest = reader.latest
    said = reader.read(speech, speaker=speaker or SOMEONE)
    return Sentence(text, narration, speech, speaker if speech else "", (*told, *said), latest)


class _ClauseReader:
    def __init__(self, scene: Scene, latest: str) -> None:
        self._scene = scene
        self.latest = latest

    def read(self, text: str, speaker: str) -> list[Clause]:
        clauses = []
        for part in re.findall(r"[^.!?]+[.!?]*", text.casefold()):
            subject, asking = "", False
            pieces = ["", *_BREAK.split(part)]
            for link, piece in zip(pieces[::2], pieces[1::2], strict=True):
                if piece.strip():
                    # What a question takes for granted, it states.
                    asking = asking or (part.endswith("?") and not _GRANTED.match(piece))
                    asking = asking and piece.strip() not in self._scene.roles
                    supposed = asking or link in _SUPPOSING
                    clause = self._clause(piece.strip(), subject, speaker, supposed)
                    subject = clause.subject
                    clauses.append(clause)
        return clauses

    def _clause(self, text: str, subject: str, speaker: str, supposed: bool) -> Clause:
        mentions = self._mentions(text, speaker)
        first = mentions[0] if mentions else None
        owner, rest, carried = "", text, True
        if first and _SUBJECT_START.fullmatch(text[: first.start]):
            subject, owner = ("", first.who) if first.owns else (first.who, "")
            rest, carried = text[first.end :].strip(), False
            if subject in FOES:  # a name of several words, such as "alien serpent"
                rest = (
                    self._scene.mention.sub("", rest, 1).strip()
                    if self._scene.mention.match(rest)
                    else rest
                )
        elif re.match(r"(?:the|a|an|something|nothing|there)\b", text):
            subject = ""
        predicate = re.sub(f"^{_LEAD}", "", rest)
        return Clause(text, mentions, subject, owner, predicate, carried, bool(speaker), supposed)

    def _mentions(self, text: str, speaker: str) -> tuple[Mention, ...]:
        found = [*self._scene.mention.finditer(text), *_PRONOUN.finditer(text)]
        mentions: list[Mention] = []
        for match in sorted(found, key=re.Match.start):
            who = self._scene.roles.get(match[0]) or self._meant_by(match[0], speaker)
            if who in self._scene.people and not mentions and not speaker and match[0] != "your":
                self.latest = who
            # After a name, "'s" may also be "is": "Saito's dead".
            marked = re.match(
                r"'s? (?!\w+ing\b|(?:dead|gone|down|hit|hurt|been)\b)", text[match.end() :]
            )
            owns = bool(marked) or (match[0] in _POSSESSIVES and match.end() < len(text))
            if who:
                end = match.end() + (marked.end() if marked else 0)
                mentions.append(Mention(who, match.start(), end, owns))
        return tuple(mentions)

    def _meant_by(self, pronoun: str, speaker: str) -> str:
        foe = FOE if self._scene.has_foes else ""
        match pronoun:
            case "you" | "your" | "yourself":
                return self._scene.facts.player
            case "i" | "me" | "my":
                return speaker
            case "we" | "us":
                return GROUP
            case "it" | "its" | "they" | "them" | "their":
                return foe
            case "someone" | "somebody":
                return SOMEONE
        return foe if speaker and foe else self.latest or foe or SOMEONE
