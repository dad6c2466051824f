"""The public words of this moment."""

from collections.abc import Mapping

from pydantic import JsonValue

from narrator.core.vocabulary import Roller, Term, TraitTerm, Vocabulary
from narrator.english.nouns import short_forms
from narrator.english.numbers import ORDINALS
from narrator.games.alien_survivor.content import Content
from narrator.games.alien_survivor.content_shapes import REST, SHAKE_OFF
from narrator.games.alien_survivor.rules.approaches import foe_at_hand
from narrator.games.alien_survivor.rules.sheets import traits_of
from narrator.games.alien_survivor.rules.zone import STEPS
from narrator.games.alien_survivor.state import Foe, Member, Obstacle, State
from narrator.games.alien_survivor.views.table_vocabulary import (
    table_guesses,
    table_lists,
    table_phrases,
    word_classes,
)


def vocabulary(state: State) -> Vocabulary:
    phrases = state.content.phrases
    rollers = tuple(_roller(state, member) for member in state.crew.values())
    if state.terms.mode == "dice":
        return Vocabulary(rollers, difficulties=phrases.difficulties, even_hits=True)
    obstacle = state.obstacle
    return Vocabulary(
        rollers=rollers,
        foes=tuple(_foe(state, obstacle, foe) for foe in obstacle.standing) if obstacle else (),
        stances=_routes(state),
        difficulties=phrases.difficulties,
        phrases=tuple(phrases.solo.values()) if state.solo else table_phrases(state),
        lists={**_lists(state), **({} if state.solo else table_lists(state))},
        replies=tuple(state.content.replies.values()) if state.solo else (),
        classes={} if state.solo else word_classes(state.content),
        guesses=() if state.solo else table_guesses(state),
        even_hits=True,
    )


def _named(table: Mapping[str, tuple[str, ...]], name: str) -> tuple[str, ...]:
    return table.get(name) or next((v for k, v in table.items() if k.lower() == name.lower()), ())


def _roller(state: State, member: Member) -> Roller:
    character, cues = state.content.characters[member.id], state.content.cues
    aliases = state.content.phrases.aliases
    traits = tuple(
        TraitTerm(
            Term(name, aliases.get(name, ()), _named(cues.traits, name)),
            tuple(
                Term(tag, aliases.get(tag, ()), _named(cues.tags, tag), usable=not barred)
                for tag, barred in tags.items()
            ),
        )
        for name, tags in traits_of(state, member).items()
    )
    ghost = () if member.alive else (f"{character.name}'s ghost", f"ghost of {character.name}")
    return Roller(
        member.id,
        Term(character.name, (*character.aliases, *ghost), spoken=character.spoken),
        traits,
        pool=member.pool,
        pronoun=character.pronoun,
    )


def _foe(state: State, obstacle: Obstacle, foe: Foe) -> Term:
    """A bare word means the foe at hand, if it is of that sort, and else the first that stands."""
    at_hand = foe_at_hand(obstacle)
    standing = sorted(obstacle.standing, key=lambda each: each is not at_hand)
    words = {each.id: _words_for(state, each) for each in obstacle.foes}
    aliases = []
    for word in words[foe.id]:
        place = [each.id for each in obstacle.foes if word in words[each.id]].index(foe.id)
        aliases += [
            *(f"{nth} {word}" for nth in ORDINALS[place : place + 1]),
            f"{word} {place + 1}",
        ]
        if foe is next(each for each in standing if word in words[each.id]):
            aliases.append(word)
    others = [each.difficulty for each in standing if each is not foe]
    sizes = ["other"] if len(others) == 1 and foe is not at_hand else []
    if foe.difficulty > max(others, default=foe.difficulty):
        sizes += ["big", "biggest", "strongest", "toughest"]
    if foe.difficulty < min(others, default=foe.difficulty):
        sizes += ["small", "little", "weak", "weakest"]
    aliases += [f"{size} {word}" for size in sizes for word in ("one", words[foe.id][0])]
    return Term(foe.id, tuple(dict.fromkeys(aliases)))


def _words_for(state: State, foe: Foe) -> tuple[str, ...]:
    kind, noun = state.content.foes[foe.kind], state.noun(foe)
    others = () if foe.name else (*kind.aliases, kind.side)
    return tuple(dict.fromkeys((noun, *short_forms([noun]), *others)))


def _routes(state: State) -> tuple[Term, ...]:
    """Only by their full labels, as a bare id such as "fight" is everyday talk."""
    obstacle = state.obstacle
    if not obstacle or len(obstacle.routes) < 2:
        return ()
    routes = {name: state.route(obstacle, name) for name in obstacle.routes}
    return tuple(Term(name, (r.label,), r.cues) for name, r in routes.items() if r.label)


def _lists(state: State) -> dict[str, dict[str, JsonValue]]:
    content = state.content
    return {
        "direction": {way: way for way in STEPS},
        "condition": {
            word.lower(): name
            for name, kind in content.conditions.items()
            for word in (kind.name, *kind.aliases)
        },
        "reserve": {word.lower(): True for word in ("reserve", *_reserve_names(state))},
        "creature": _creatures(content),
        "kind": {
            word.lower().rstrip("!"): name
            for name, kind in content.kinds.items()
            for word in (kind.name, *kind.aliases)
            if name not in (REST, SHAKE_OFF)
        },
    }


def _reserve_names(state: State) -> tuple[str, ...]:
    sheet = state.content.characters.get(state.reserve or "")
    return (sheet.name, *sheet.aliases) if sheet else ()


def _creatures(content: Content) -> dict[str, JsonValue]:
    return {
        word.lower(): name
        for name, foe in content.foes.items()
        for word in (foe.name, foe.plural or f"{foe.name}s", *foe.aliases)
    }
