"""The names, cue words and phrases that the game understands."""

import re

from pydantic import JsonValue

from narrator.core.vocabulary import Roller, Term, TraitTerm, Vocabulary
from narrator.english.entries import ledger_lists
from narrator.games.recurring_villain.content import OWN, Content, Knack
from narrator.games.recurring_villain.rules import sheet
from narrator.games.recurring_villain.state import Fighter, State, Trait

STANCES = (
    Term("attack", ("attacks", "attacking", "offense", "offence")),
    Term("defend", ("defends", "defending", "defense", "defence")),
)


def knack_of(content: Content, fighter: Fighter, trait: Trait) -> Knack:
    """A trait in a player's own words takes the style that those words suggest."""
    if knack := content.sheet_of(fighter).traits(trait.stance).get(trait.name):
        return knack
    own = [word for word in re.findall(r"\w+", trait.name.lower()) if len(word) > 2]
    forms = {*own, *(re.sub("(s|ing)$", "", word) for word in own)}
    style = next((name for name, cues in content.styles.items() if forms & set(cues)), None)
    return Knack(style=style, cues=tuple(own))


def vocabulary(content: Content, state: State) -> Vocabulary:
    foes = {foe.id: _foe_names(content, foe) for foe in (state.villain, *state.minions)}
    if len(minions := [foe for foe in state.foes if foe.side == "minion"]) == 1:
        foes[minions[0].id] += ("minion", "minions")
    anyone: dict[str, JsonValue] = {name: key for key, names in foes.items() for name in names}
    anyone |= {name: hero.id for hero in state.heroes for name in _hero_names(content, hero)}
    fighters = state.fighters.values() if state.mode == "table" else state.heroes
    traits: dict[str, JsonValue] = {t.name: t.name for f in fighters for t in f.traits}
    stats: dict[str, JsonValue] = {"offense": "offense", "defense": "defense"}
    stats |= {"offence": "offense", "defence": "defense"}
    phrases = [*content.phrases.get("any", {}).values()] if state.mode != "dice" else []
    if state.mode == "table":
        phrases += content.phrases.get("table", {}).values()
    books = (content.table, content.ledger) if state.mode == "table" else ()
    phrases += (phrase for book in books for phrase in book.expanded.values())
    return Vocabulary(
        rollers=tuple(_roller(content, state, hero) for hero in state.heroes),
        foes=tuple(Term(k, names, usable=state.fighters[k].present) for k, names in foes.items()),
        stances=STANCES,
        phrases=tuple(phrases),
        classes=content.ledger.words if books else {},
        guesses=tuple(g for book in books for g in book.guesses.values()),
        lists={
            **(_table_lists(state) if state.mode == "table" else {}),
            "anyone": anyone,
            "trait": traits,
            "stat": stats,
            "value": {**stats, **traits, "wounds": "wounds"},
            "place": {place.name: key for key, place in content.places_of(state.setup).items()},
        },
    )


def _table_lists(state: State) -> dict[str, dict[str, JsonValue]]:
    heroes: JsonValue = [hero.id for hero in state.standing]
    return {
        **ledger_lists(state.fiction),
        "everyone": dict.fromkeys(
            ("everyone", "everybody", "heroes", "all heroes", "they"), heroes
        ),
        "next": {str(state.round + 1): state.round + 1},
    }


def _foe_names(content: Content, foe: Fighter) -> tuple[str, ...]:
    written, name = content.foes[foe.sheet], foe.name.removeprefix("the ")
    others = written.aliases if written.name == foe.name else name.split()[-1:]
    return tuple(dict.fromkeys((name, foe.id, *others)))


def _hero_names(content: Content, hero: Fighter) -> tuple[str, ...]:
    return (hero.name, *(content.characters[hero.sheet].aliases if hero.sheet != OWN else ()))


def _roller(content: Content, state: State, hero: Fighter) -> Roller:
    def term(trait: Trait) -> TraitTerm:
        knack = knack_of(content, hero, trait)
        cues = (*knack.cues, *content.styles.get(knack.style or "", ()))
        in_turn = not state.round or sheet.heroes_attack(state.round) == (trait.stance == "attack")
        return TraitTerm(Term(trait.name, cues=cues, usable=in_turn and not trait.used))

    name, *aliases = _hero_names(content, hero)
    return Roller(hero.id, Term(name, tuple(aliases)), tuple(map(term, hero.traits)))
