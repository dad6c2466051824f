"""The narrator's preparation, dealt as cards where it fits."""

from collections.abc import Collection
from pathlib import Path

from narrator.content.preparation import Prepared, read_preparation
from narrator.core.aids import Card
from narrator.core.fiction import LONGEST_NAME, find
from narrator.core.seats import NARRATOR
from narrator.core.setup import as_typed
from narrator.core.tabletop import sentence
from narrator.english.nouns import head
from narrator.english.sentences import split
from narrator.english.steer import Steer
from narrator.english.tokens import bare
from narrator.english.words import stems
from narrator.session.own_cards import entry_moves, rulings_in, scene_moves
from narrator.session.turn_runner import TurnRunner

# The kinds of card that each sort of entry can stand for.
_KINDS = {"scene": ("obstacle",), "person": ("person",), "clue": ("clue", "truth")}


class Preparation:
    def __init__(self, runner: TurnRunner) -> None:
        self.path: Path | None = None
        self._runner = runner

    def read(self, path: Path) -> None:
        self._runner.table.set_preparation(read_preparation(path))
        self.path = path

    @property
    def entries(self) -> tuple[Prepared, ...]:
        return self._runner.table.chronicle.prepared

    @property
    def unused(self) -> list[Prepared]:
        """Judged from the game itself, so that undoing and resuming need no list of their own."""
        if not self.entries:
            return []
        lines = self._runner.safety.story(NARRATOR)
        titles = {as_typed(x.text.partition(":")[2]) for x in lines if x.kind == "heading"}
        fiction = self._runner.view(NARRATOR).fiction
        return [
            entry
            for entry in self.entries
            if self._runner.safety.allows(f"{entry.name} {entry.text}")
            and as_typed(entry.name.partition(",")[0] or "?") not in titles - {""}
            and not find(fiction, _written_as(entry))
        ]

    def fitting(self) -> list[Prepared]:
        """People and clues that name the place, or a person or foe who is in it."""
        view = self._runner.view(NARRATOR)
        met = (e.name for e in view.fiction if e.scene == view.scene and e.kind == "person")
        here = stems(" ".join(map(head, [view.place, *(foe.name for foe in view.foes), *met])))
        return [e for e in self.unused if e.sort != "scene" and here & stems(f"{e.name} {e.text}")]

    def card(self, kind: str | None, words: str, usual: str, dealt: Collection[str]) -> Card | None:
        """`usual` is the kind that would be dealt without a preparation."""
        steer, fitting = Steer(words), self.fitting()
        left = [e for e in self.unused if not steer.bars(f"{e.name} {e.text}")]
        if kind:
            left = [entry for entry in left if kind in _KINDS[entry.sort]]
        if steer.wanted:
            fits = {entry: steer.fit(entry.name, entry.text) for entry in left}
            left = sorted((e for e in left if fits[e]), key=lambda entry: -fits[entry])
        else:
            left = [e for e in left if kind or e in fitting or usual in _KINDS[e.sort]]
            left.sort(key=lambda entry: entry not in fitting)
        cards = (self._card(entry) for entry in left)
        return next((card for card in cards if card.text not in dealt), None)

    def _card(self, entry: Prepared) -> Card:
        text = " ".join(map(sentence, filter(None, (entry.name, entry.text))))
        shown = f"Prepared: {text}"
        if entry.sort == "clue":
            return Card("clue", shown, "", (), entry_moves("fact", _written_as(entry)))
        if entry.sort == "person":
            return Card("person", shown, "", (), entry_moves("person", entry.name, entry.text))
        story, rulings = [], []
        for each in split(entry.text):
            # Terms are sentences with a number. "Difficulty 4" is the scene's own.
            numbered = any(word.isdecimal() for word in bare(each))
            own = bare(each)[:1] == ("difficulty",)
            line = f"obstacle: {entry.name}, {each}" if own else each
            moves = rulings_in(self._runner.table, line) if numbered else []
            rulings += moves
            story += [] if moves else [each]
        return Card("obstacle", shown, "", (), scene_moves(entry.name, " ".join(story), rulings))


def _written_as(entry: Prepared) -> str:
    whole = ": ".join(filter(None, (entry.name, entry.text)))
    return (whole if entry.sort == "clue" else entry.name)[:LONGEST_NAME]
