"""A table's phrases, and the lists that only they use."""

from pydantic import JsonValue

from narrator.core.vocabulary import Phrase
from narrator.english.entries import entry_lists
from narrator.english.nouns import short_forms
from narrator.games.alien_survivor.state import State

_ALL = ("them", "them all", "all of them", "all foes", "all the foes", "the rest")


def table_phrases(state: State) -> tuple[Phrase, ...]:
    content = state.content
    files = (content.phrases.table, content.table.phrases, content.ledger_phrases)
    return tuple(phrase for file in files for phrase in file.values())


def table_lists(state: State) -> dict[str, dict[str, JsonValue]]:
    obstacle = state.obstacle
    groups: dict[str, list[JsonValue]] = {}
    for foe in obstacle.standing if obstacle else ():
        for word in (state.plural(foe), state.content.foes[foe.kind].side + "s", *_ALL):
            groups.setdefault(word, []).append(foe.id)
    plurals = {form: groups[name] for form, name in short_forms(groups).items()}
    hurdle = obstacle.piece.name if obstacle and obstacle.piece and not obstacle.foes else ""
    hurdles = [*short_forms([hurdle] * bool(hurdle)), "obstacle"]
    drives = (k for k in state.content.kinds.values() if "drive" in k.routes)
    return {
        **entry_lists(state.fiction),
        "group": {word: ids for word, ids in plurals.items() if len(ids) > 1},
        "hurdle": {word: [] for word in hurdles if obstacle and not obstacle.foes},
        "vehicle": {word: "drive" for kind in drives for word in kind.aliases},
    }
