"""A player's ideas with no model: read from cue words, and told from `ideas.toml`."""

import re
from collections.abc import Iterator

from narrator.core.fiction import LONGEST_NAME, Record, Sort
from narrator.core.moves import Command, Idea, Propose, Say
from narrator.core.seats import Seat
from narrator.english.cues import mentions
from narrator.english.sentences import split
from narrator.games.alien_survivor.prose.picker import Picker
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules import ideas
from narrator.games.alien_survivor.rules.commands import Scheme

_DENIALS = ("not afraid", "not scared", "never afraid", "no fear", "can't promise", "won't promise")
_THING = re.compile(
    r"\b(?:an?|the|some|his|her|their|\w+['’]s) .+?"
    r"(?= (?:and|then|from|off|out|with|to|for|in|on|at|as|so|before)\b|[,.!]|$)",
    re.IGNORECASE,
)
_SORTS: dict[str, Sort] = {"fear": "fear", "promise": "promise", "hope": "hope", "name": ""}


def read_into(picker: Picker, seat: Seat, command: Command) -> list[Command]:
    """The command with the aim that its words show, and whatever they leave to remember."""
    written = picker.prose.ideas
    if isinstance(command, Propose) and command.idea is None:
        aims = (aim for aim, prose in written.aims.items() if mentions(command.action, prose.cues))
        aim = next(aims, None)
        return [command.model_copy(update={"idea": Idea(aim=aim)}) if aim else command]
    if not isinstance(command, Say):
        return [command]
    if command.deed and not picker.state.obstacle and picker.state.crew[seat].alive:
        for goal, scheme in written.schemes.items():
            if mentions(command.text, scheme.cues):
                return [Scheme(goal=goal, approach=scheme.approach, action=command.text)]
    return [command, *_notes(picker, seat, command)]


def _notes(picker: Picker, seat: Seat, said: Say) -> Iterator[Record]:
    """A question is never kept, and only a deed picks anything up."""
    state = picker.state
    for sentence in split(said.text):
        if "?" in sentence or mentions(sentence, _DENIALS):
            continue
        kinds = [k for k, cues in state.content.memory_cues.items() if mentions(sentence, cues)]
        text = sentence.strip(' "“”')[:LONGEST_NAME]
        if kinds and kinds[0] in _SORTS:
            named = (other for other in state.crew if mentions(text, [state.name(other)]))
            whom = (said.to or next(named, "")) if kinds[0] == "promise" else ""
            yield Record(kind="fact", name=text, sort=_SORTS[kinds[0]], holder=whom)
        elif kinds and said.deed and state.crew[seat].alive and (thing := _THING.search(text)):
            yield Record(kind="thing", name=thing[0], holder=seat)


def foe_after(picker: Picker, hit: ev.FoeHit) -> str:
    """Empty where the blow is told as any other."""
    prose = picker.prose.ideas.aims.get(hit.aim)
    if not (prose and hit.hits):
        return ""
    turn = picker.count(ev.FoeHit, lambda past: past.aim == hit.aim)
    cast = picker.cast(hit.character, foe=hit.foe)
    return picker.tell(turn, cast, prose.worn if hit.difficulty else prose.beaten)


def side_roll(picker: Picker, roll: ev.Rolled) -> str:
    """A scheme, or pressure on a crewmate. A secret that comes out is told by its own event."""
    told, turn = picker.prose.ideas.told, picker.state.scene.number
    assert roll.idea
    if roll.idea.aim == ideas.PREPARE:
        pool = told.prepared if roll.passed else told.botched
        return picker.tell(turn, picker.cast(roll.character), pool)
    if roll.passed and roll.idea.goal in picker.state.content.secrets:
        return ""
    cast = picker.cast(roll.character, roll.idea.goal)
    return picker.tell(turn, cast, told.clean if roll.passed else told.silent)


def favour(picker: Picker, event: ev.FavourAsked) -> str:
    told, turn = picker.prose.ideas.told, picker.state.scene.number
    speech = picker.pick(turn, told.obliges if event.agreed else told.declines)
    return picker.quote(event.to, speech, event.character, turn)
