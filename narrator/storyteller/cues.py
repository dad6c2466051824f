"""What a game's adapter is asked for. It needs no examples, as it was trained on such requests."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from narrator.core.story import Passage
from narrator.storyteller.limits import allows
from narrator.storyteller.patterns import Material, freshest_first, has_material
from narrator.storyteller.prompts import Adapter, Cue, filled
from narrator.storyteller.quoting import as_data, clipped, fitting
from narrator.storyteller.sentences import split
from narrator.storyteller.settings import StorySettings

BRIEF_ROOM, ACTION_ROOM, TOLD_ROOM = 280, 160, 250  # characters, as in its training
WEAR = 2  # ranks


@dataclass(frozen=True, slots=True)
class Call:
    """A cue, filled in for one attempt."""

    adapter: str
    cue: str
    notes: str
    opening: str
    person: str

    @property
    def lead(self) -> str:
        """With no space at its end, since a word's token begins with one."""
        return f"{self.notes} >{' ' * bool(self.opening)}"


def situation(
    adapter: Adapter, passage: Passage, shown: Sequence[str], limits: StorySettings
) -> str:
    """Who the player is, the plain result, their own words, and what is to be reacted to."""
    player = passage.facts.player
    you = filled(
        adapter.ghost if player in passage.facts.dead else adapter.player, {"player": player}
    )
    # A question closed the turn before.
    this_turn = list(takewhile(lambda text: not text.endswith("?"), reversed(shown)))
    needed = any(map(passage.material.get, adapter.reads))  # else it only leads the model astray
    told = [s for text in this_turn if needed for s in reversed(split(text))]
    last = fitting((sentence for sentence in told if allows(sentence, limits)), TOLD_ROOM)
    lines = (
        as_data(" ".join([you, *fitting(passage.brief, BRIEF_ROOM)])),
        filled(adapter.action, {"action": as_data(clipped(passage.action, ACTION_ROOM))}),
        as_data(" ".join(reversed(last))),
    )
    return "\n".join(filter(None, lines))


def calls(
    adapter: Adapter,
    material: Material,
    pronouns: Mapping[str, str],
    recent: str,
    worn: Sequence[str],
    lot: int,
) -> list[Call]:
    """One for each cue that fits, the best first. Those that are `worn` were used lately."""
    apt = [
        (name, cue)
        for name, cue in adapter.cues.items()
        if has_material((cue.says, cue.acts, cue.of), cue.needs, material)
    ]
    start = lot % max(len(apt), 1)
    apt = sorted(
        apt[start:] + apt[:start], key=lambda each: each[1].rank + WEAR * (each[0] in worn)
    )
    fresh = {name: freshest_first(pool, recent, lot) for name, pool in material.items() if pool}
    made = []
    for turn, (name, cue) in enumerate(apt):
        values = {key: pool[turn % len(pool)] for key, pool in fresh.items()}
        made.append(Call(adapter.name, name, *_worded(cue, values, pronouns)))
    return made


def _worded(
    cue: Cue, values: Mapping[str, str], pronouns: Mapping[str, str]
) -> tuple[str, str, str]:
    """The notes, the opening and whose sentence it is."""
    topic = filled(cue.of, values)
    if speaker := filled(cue.says, values):
        return f"{speaker} speaks: {topic}", "“", speaker
    if actor := filled(cue.acts, values):
        return f"{actor} ({pronouns.get(actor, 'they')}): {topic}", actor, actor
    return f"Show: {topic}", "", ""
