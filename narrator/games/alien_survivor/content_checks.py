"""Mistakes that the shapes let through: blanks, namesakes, dangling ids, unknown placeholders."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import get_args

from narrator.core.mistakes import ContentMistakes, Key, Mistake, blanks, namesakes, nearest
from narrator.core.seats import NARRATOR, TABLE
from narrator.core.vocabulary import Phrase
from narrator.english.templates import gaps
from narrator.games.alien_survivor.content import Content
from narrator.games.alien_survivor.content_shapes import REST, SCOUT, SHAKE_OFF, Labels
from narrator.games.alien_survivor.place_names import Ground
from narrator.games.alien_survivor.referee import COMMANDS
from narrator.games.alien_survivor.setup import CREW

_FILES = (
    *("characters", "secrets", "foes", "approaches", "kinds", "pieces", "conditions"),
    *("truth", "paces", "cues", "memory_cues", "phrases", "map", "table", "ledger", "replies"),
)


def check_content(content: Content) -> None:
    mistakes: list[Mistake] = []
    for part in _FILES:
        try:
            getattr(content, part)
        except ContentMistakes as found:
            mistakes += [mistake for mistake in found.mistakes if mistake not in mistakes]
    if not mistakes:
        checks = (_blanks, _characters, _secrets, _kinds, _pieces, _labels_everywhere, _phrases)
        mistakes = [mistake for check in checks for mistake in check(content)]
    if mistakes:
        raise ContentMistakes(mistakes)


def _known(key: Key, names: Iterable[str], known: Collection[str]) -> Iterator[Mistake]:
    for name in names:
        if name not in known:
            yield Mistake(key, f'"{name}" is unknown. {nearest(name, known)}')


def _placeholders(key: Key, text: str, allowed: str) -> Iterator[Mistake]:
    for name in gaps(text):
        if name != allowed:
            yield Mistake(key, f"{{{name}}} is not filled in here. Use {{{allowed}}}.")


def _labels(content: Content, key: Key, labels: Labels) -> Iterator[Mistake]:
    yield from _known(key, labels, content.approaches)
    for way, label in labels.items():
        if not label.strip():
            yield Mistake((*key, way), "write how the choice reads.")
        yield from _placeholders((*key, way), label, "foe")


def _blanks(content: Content) -> Iterator[Mistake]:
    files: dict[Key, object] = {
        ("characters",): content.characters,
        ("secrets", "secrets"): content.secrets,
        ("secrets", "facts"): content.facts,
        ("foes",): content.foes,
        ("approaches",): content.approaches,
        ("kinds",): content.kinds,
        ("obstacles",): content.pieces,
        ("conditions",): content.conditions,
        ("truth",): content.truth,
    }
    for key, written in files.items():
        yield from blanks(key, written)


def _characters(content: Content) -> Iterator[Mistake]:
    if len(content.characters) < CREW.least:
        yield Mistake(("characters",), "a crew needs at least two characters. Add some.")
    yield from namesakes("characters", {seat: content.name(seat) for seat in content.characters})
    for seat, character in content.characters.items():
        if seat in (NARRATOR, TABLE) or not re.fullmatch(r"[\w-]+", seat):
            yield Mistake(("characters", seat), "this cannot be an id. Use one plain word.")
        for name, trait in character.traits.items():
            tags = [tag.casefold() for tag in (*trait.tags, *trait.locked)]
            if len(set(tags)) < len(tags):
                yield Mistake(
                    ("characters", seat, "traits", name), "a tag is listed twice. Keep one."
                )
    if not content.paces:
        yield Mistake(("pacing",), "add a length of game, such as [standard].")


def _secrets(content: Content) -> Iterator[Mistake]:
    """A secret whose owner is not among the characters is simply never dealt."""
    written = content.files.get("secrets", {}).get("secrets", {})
    everyone = {*content.characters, *content.secrets}
    for seat in written:
        secret, key = content.secrets[seat.lower()], ("secrets", "secrets", seat)
        if seat.lower() not in content.characters and _near_miss(content, seat):
            yield from _known(key, [seat], content.characters)
        yield from _known((*key, "facts"), secret.facts, content.facts)
        yield from _known((*key, "implicates"), secret.implicates, everyone)
        yield from _known((*key, "protects"), filter(None, [secret.protects]), everyone)
    for stage, truth in content.truth.items():
        yield from _known(("truth", stage, "facts"), truth.facts, content.facts)


def _near_miss(content: Content, seat: str) -> bool:
    return nearest(seat, content.characters).startswith("Did")


def _kinds(content: Content) -> Iterator[Mistake]:
    sides = {foe.side for foe in content.foes.values() if not foe.generic}
    for needed in (REST, SCOUT, SHAKE_OFF):
        if needed not in content.kinds:
            yield Mistake(("kinds", needed), "the rules need this kind. Add it.")
    for name, kind in content.kinds.items():
        yield from _known(("kinds", name, "sides"), kind.sides, sides)
        if name != REST and all(route.parley for route in kind.routes.values()):
            yield Mistake(("kinds", name, "routes"), 'add a route, such as over.test = "hurdle".')
        if not kind.sides and any(route.test == "battle" for route in kind.routes.values()):
            yield Mistake(("kinds", name, "sides"), "a battle needs foes. Name their side.")
        if kind.difficulty.least < 2 or kind.difficulty.most > 5:
            yield Mistake(("kinds", name, "difficulty"), "keep this within 2 to 5.")
        if kind.foes.least < 1 or kind.foes.most > 8:
            yield Mistake(("kinds", name, "foes"), "keep this within 1 to 8.")
    if content.map.standalone and "alien" not in sides:
        yield Mistake(("foes",), 'the crew needs something to flee. Add a foe with side = "alien".')
        return
    for ground in get_args(Ground):
        if not any(k.is_fight and k.weights.get(ground) for k in content.kinds.values()):
            yield Mistake(("kinds",), f"give some battle a weight for {ground}.")
    if len(content.conditions) < 3:
        yield Mistake(("conditions",), "a failure needs three conditions to choose from.")


def _pieces(content: Content) -> Iterator[Mistake]:
    kinds = [name for name in content.kinds if name != SHAKE_OFF]
    for name, piece in content.pieces.items():
        key = ("obstacles", name)
        yield from _known((*key, "kind"), [piece.kind], kinds)
        yield from _known((*key, "foes"), piece.foes, content.foes)
        yield from _known((*key, "conditions"), piece.conditions, content.conditions)
        yield from _labels(content, (*key, "approaches"), piece.approaches)
        for condition, note in piece.conditions.items():
            if len(note) > 80:
                yield Mistake((*key, "conditions", condition), "keep this within 80 characters.")


def _labels_everywhere(content: Content) -> Iterator[Mistake]:
    for name, foe in content.foes.items():
        yield from _labels(content, ("foes", name, "approaches"), foe.approaches)
    for name, kind in content.kinds.items():
        for route_id, route in kind.routes.items():
            key = ("kinds", name, "routes", route_id, "approaches")
            yield from _labels(content, key, route.approaches)
    for name, condition in content.conditions.items():
        yield from _labels(content, ("conditions", name, "approaches"), condition.approaches)
        yield from _placeholders(("conditions", name, "shake_off"), condition.shake_off, "name")
        if any(len(note) > 80 for note in condition.notes):
            yield Mistake(("conditions", name, "notes"), "keep each within 80 characters.")
    for name, approach in content.approaches.items():
        yield from _placeholders(("approaches", name, "help"), approach.help, "name")
    for place, haunting in enumerate(content.phrases.hauntings):
        yield from _placeholders(("phrases", "hauntings", place), haunting, "name")


def _phrases(content: Content) -> Iterator[Mistake]:
    modes: Mapping[str, Mapping[str, Phrase]] = {
        "solo": content.phrases.solo,
        "table": content.phrases.table,
    }
    for mode, phrases in modes.items():
        for name, phrase in phrases.items():
            key, kind = ("phrases", mode, name), str(phrase.command.get("type"))
            yield from _known((*key, "command", "type"), [kind], COMMANDS)
            if kind in COMMANDS:
                slots = [s for line in phrase.sentences for s in gaps(line)]
                fields = [*phrase.command, *(slot.rpartition(":")[2] for slot in slots)]
                fields = [name for name in fields if not name.startswith(("then.", "_"))]
                yield from _known(
                    key, dict.fromkeys(fields), ["seat", *COMMANDS[kind].model_fields]
                )
