"""The mechanical TOML. Each file is read when first needed."""

from functools import cached_property
from typing import get_args

from narrator.core.game import Files
from narrator.core.mistakes import validated
from narrator.core.phrasebook import Phrasebook
from narrator.core.vocabulary import Replies
from narrator.games.alien_survivor.content_shapes import (
    Approach,
    Character,
    ConditionKind,
    Cues,
    Fact,
    FoeKind,
    Id,
    Kind,
    MemoryKind,
    Pace,
    Phrases,
    Secret,
    Secrets,
    SetPiece,
    TruthStage,
)
from narrator.games.alien_survivor.place_names import Geography, Ground, geography


class Content:
    def __init__(self, files: Files) -> None:
        self.files = files

    @cached_property
    def characters(self) -> dict[str, Character]:
        written = validated(self.files, "characters", dict[str, Character])
        return {seat.lower(): character for seat, character in written.items()}

    @cached_property
    def _secrets(self) -> Secrets:
        return validated(self.files, "secrets", Secrets)

    @cached_property
    def secrets(self) -> dict[str, Secret]:
        return {seat.lower(): secret for seat, secret in self._secrets.secrets.items()}

    @property
    def facts(self) -> dict[str, Fact]:
        return self._secrets.facts

    @cached_property
    def foes(self) -> dict[str, FoeKind]:
        return validated(self.files, "foes", dict[str, FoeKind])

    @cached_property
    def approaches(self) -> dict[str, Approach]:
        return validated(self.files, "approaches", dict[str, Approach])

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        """A scenario of its own has no fight without foes for it, and no shortcut unwritten."""
        kinds = validated(self.files, "kinds", dict[Id, Kind])
        if not self.map.standalone:
            return kinds
        sides = {foe.side for foe in self.foes.values() if not foe.generic}
        written = {piece.kind for piece in self._pieces.values() if not piece.stand_in}
        return {
            name: kind
            for name, kind in kinds.items()
            if name in written or (sides.issuperset(kind.sides) and not kind.is_shortcut)
        }

    @cached_property
    def _pieces(self) -> dict[str, SetPiece]:
        pieces = validated(self.files, "obstacles", dict[str, SetPiece])
        if not self.map.standalone:
            return pieces
        # With no first scene written apart, any of the scenario's own set-pieces can be it.
        anywhere = {"grounds": tuple(ground for ground in get_args(Ground) if ground != "ship")}
        return {
            name: p if "grounds" in p.model_fields_set else p.model_copy(update=anywhere)
            for name, p in pieces.items()
        }

    @cached_property
    def pieces(self) -> dict[str, SetPiece]:
        written = {piece.kind for piece in self._pieces.values() if not piece.stand_in}
        return {
            name: piece
            for name, piece in self._pieces.items()
            if not piece.stand_in or (piece.kind not in written and piece.kind in self.kinds)
        }

    @cached_property
    def map(self) -> Geography:
        return geography(self.files)

    @cached_property
    def pieces_by_site(self) -> dict[tuple[str, Ground], list[str]]:
        """By kind and ground."""
        sites: dict[tuple[str, Ground], list[str]] = {}
        for piece_id, piece in self.pieces.items():
            for ground in piece.grounds:
                sites.setdefault((piece.kind, ground), []).append(piece_id)
        return sites

    @cached_property
    def conditions(self) -> dict[str, ConditionKind]:
        return validated(self.files, "conditions", dict[str, ConditionKind])

    @cached_property
    def truth(self) -> dict[str, TruthStage]:
        """In the order of telling."""
        return validated(self.files, "truth", dict[str, TruthStage])

    @cached_property
    def paces(self) -> dict[str, Pace]:
        """By length of game."""
        written = validated(self.files, "pacing", dict[str, Pace])
        return {length.lower(): pace for length, pace in written.items()}

    @cached_property
    def cues(self) -> Cues:
        return validated(self.files, "cues", Cues)

    @cached_property
    def memory_cues(self) -> dict[MemoryKind, tuple[str, ...]]:
        return validated(self.files, "memory", dict[MemoryKind, tuple[str, ...]])

    @cached_property
    def phrases(self) -> Phrases:
        return validated(self.files, "phrases", Phrases)

    @cached_property
    def table(self) -> Phrasebook:
        return validated(self.files, "table", Phrasebook)

    @cached_property
    def ledger(self) -> Phrasebook:
        return validated(self.files, "ledger", Phrasebook)

    @cached_property
    def replies(self) -> dict[str, Replies]:
        return validated(self.files, "replies", dict[str, Replies])

    def name(self, seat: str) -> str:
        return self.characters[seat].name

    def told(self, seat: str) -> str:
        """A secret as others learn it. Its owner's own wording says "you", so it is quoted."""
        secret = self.secrets[seat]
        return secret.told or f"What only {self.name(seat)} knew: “{secret.text}”"

    def knowers(self, fact: str) -> frozenset[str]:
        return frozenset(seat for seat, secret in self.secrets.items() if fact in secret.facts)
