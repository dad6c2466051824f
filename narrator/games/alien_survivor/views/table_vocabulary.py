"""A table's phrases, and the lists that only they use."""

from functools import lru_cache

from pydantic import JsonValue

from narrator.core.vocabulary import Guess, Phrase
from narrator.english.entries import ledger_lists
from narrator.english.nouns import head, plural, short_forms, without_article
from narrator.english.numbers import PLURALS
from narrator.games.alien_survivor.content import Content
from narrator.games.alien_survivor.rules.sheets import locked_tags
from narrator.games.alien_survivor.state import State

Lists = dict[str, dict[str, JsonValue]]
_ALL = ("them", "them all", "all of them", "foes", "enemies", "rest of them")


def table_phrases(state: State) -> tuple[Phrase, ...]:
    """Of two that read a line equally well, the earlier wins."""
    content = state.content
    files = (content.phrases.table, content.table.expanded, content.ledger.expanded)
    return tuple(phrase for file in files for phrase in file.values())


def table_guesses(state: State) -> tuple[Guess, ...]:
    return (*state.content.table.guesses.values(), *state.content.ledger.guesses.values())


def table_lists(state: State) -> Lists:
    obstacle = state.obstacle
    standing = obstacle.standing if obstacle else []
    groups: dict[str, list[JsonValue]] = {}
    for foe in standing:
        for word in dict.fromkeys(
            (state.plural(foe), f"{state.content.foes[foe.kind].side}s", *_ALL)
        ):
            groups.setdefault(word, []).append(foe.id)
    if len(levels := {foe.difficulty for foe in standing}) > 1:
        weakest: list[JsonValue] = [foe.id for foe in standing if foe.difficulty == min(levels)]
        groups |= dict.fromkeys(("little ones", "small ones"), weakest)
    forms = {
        form: name for form, name in short_forms(groups).items() if form not in ("ones", "rest")
    }
    named = [obstacle.piece.name] if obstacle and obstacle.piece and obstacle.piece.name else []
    living: JsonValue = [member.id for member in state.living]
    is_hurdle = obstacle is not None and not obstacle.foes
    return {
        **ledger_lists(state.fiction),
        **_written(state.content),
        "pack": {form: groups[name] for form, name in forms.items() if len(groups[name]) > 1},
        "one-of": {form: groups[name][-1] for form, name in forms.items() if name not in _ALL},
        "crew": dict.fromkeys(("everyone", "everybody", "they", "crew", "whole crew"), living),
        "hurdle": {word: [] for word in (*short_forms(named), "obstacle") if is_hurdle},
        "it": {word: [] for word in ("it", "that", "this") if is_hurdle or len(standing) == 1},
        "locked": {tag: tag for member in state.living for _, tag in locked_tags(state, member)},
    }


@lru_cache(maxsize=4)
def word_classes(content: Content) -> dict[str, frozenset[str]]:
    words = content.table.words
    kinds = (word for foe in content.foes.values() for word in (foe.name, *foe.aliases))
    nouns = {
        "being": (*words.get("people", ()), *words.get("creatures", ()), *map(head, kinds)),
        "barrier": words.get("obstacles", ()),
    }
    forms = {name: frozenset((*each, *map(plural, each))) for name, each in nouns.items()}
    return content.ledger.words | forms


def _written(content: Content) -> Lists:
    aliases = [
        (alias, name, kind) for name, kind in content.kinds.items() for alias in kind.aliases
    ]
    goals = (content.map.goal, content.map.destination, *content.table.words.get("goal", ()))
    return {
        "plural": dict(PLURALS),
        "vehicle": {alias: name for alias, name, kind in aliases if "drive" in kind.routes},
        "fixed": {alias: name for alias, name, kind in aliases if kind.sides == ("turret",)},
        "goal": {without_article(goal): goal for goal in goals},
    }
