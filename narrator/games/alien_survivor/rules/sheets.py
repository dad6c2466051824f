"""Which traits and tags a character can use."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from narrator.core.seats import Seat
from narrator.core.text import listed
from narrator.games.alien_survivor.content import Content
from narrator.games.alien_survivor.content_shapes import Character
from narrator.games.alien_survivor.rules.refusals import Refused
from narrator.games.alien_survivor.state import Member, State

LOCKED = "locked"

Tags = Mapping[str, str]  # each tag, and why it cannot be used; empty when it can
Pairs = tuple[tuple[str, str], ...]


class Kit(NamedTuple):
    """All that decides what a character can roll. Worked out once, as it is asked for often."""

    content: Content
    seat: Seat
    unlocked: Pairs
    notes: Pairs  # of their conditions
    head: tuple[Seat, str, Pairs] | None


def kit_of(state: State, member: Member) -> Kit:
    notes = tuple((held.id, held.note) for held in member.conditions)
    head = (*member.head, state.crew[member.head[0]].unlocked) if member.head else None
    return Kit(state.content, member.id, member.unlocked, notes, head)


def traits_of(state: State, member: Member) -> Mapping[str, Tags]:
    return traits_in(kit_of(state, member))


@lru_cache(maxsize=512)
def traits_in(kit: Kit) -> Mapping[str, Tags]:
    """Their own, and the trait of a head that they carry."""
    sheets = kit.content.characters
    traits = {name: _tags(sheets[kit.seat], name, kit.unlocked) for name in sheets[kit.seat].traits}
    if kit.head:
        owner, name, unlocked = kit.head
        tags = _tags(sheets[owner], name, unlocked)
        traits.setdefault(name, {tag: "" for tag, barred in tags.items() if not barred})
    tapped = tapped_tags(kit)
    return {
        name: {tag: barred or tapped.get(tag, "") for tag, barred in tags.items()}
        for name, tags in traits.items()
    }


def _tags(character: Character, name: str, unlocked: Pairs) -> Tags:
    trait = character.traits[name]
    bracketed = {tag: "" if (name, tag) in unlocked else LOCKED for tag in trait.locked}
    return dict.fromkeys(trait.tags, "") | bracketed


def tapped_tags(kit: Kit) -> Tags:
    """Those that need what a condition's note says is missing."""
    return {
        tag: note
        for condition, note in kit.notes
        for tag in kit.content.conditions[condition].tags_barred_by(note)
    }


def locked_tags(state: State, member: Member) -> list[tuple[str, str]]:
    traits = state.content.characters[member.id].traits
    every = [(name, tag) for name, trait in traits.items() for tag in trait.locked]
    return [pair for pair in every if pair not in member.unlocked]


def as_printed(word: str, names: Collection[str]) -> str | None:
    if word in names:
        return word
    wanted = word.strip().casefold()
    return next((name for name in names if name.casefold() == wanted), None)


def trait_and_tags(
    state: State, member: Member, trait: str | None, tags: tuple[str, ...]
) -> tuple[str | None, tuple[str, ...]]:
    """One trait and open tags of that trait, as printed. No trait, no tags."""
    name, traits = state.name(member.id), traits_of(state, member)
    if trait is None and not tags:
        return None, ()
    if trait is None and (home := _where(tags[0], traits)):
        raise Refused("A tag adds a die only with its trait.", home)
    if trait is None or (printed := as_printed(trait, traits)) is None:
        sort, word = ("tag", tags[0]) if trait is None else ("trait", trait)
        instead = f"{_owners(state, word)} {name} can use {listed(list(traits), 'or')}."
        raise Refused(f"{name} has no {sort} {word}.", instead)
    chosen = [_open_tag(state, name, traits, printed, tag) for tag in tags]
    return printed, tuple(dict.fromkeys(chosen))


def _open_tag(state: State, name: str, traits: Mapping[str, Tags], trait: str, tag: str) -> str:
    found = as_printed(tag, traits[trait])
    if found and not traits[trait][found]:
        return found
    usable = [other for other, barred in traits[trait].items() if not barred]
    instead = f"{trait} can use {listed(usable, 'or')}." if usable else ""
    if found is None:
        home = _where(tag, traits) or _owners(state, tag)
        raise Refused(f"{tag} is not a tag of {name}'s {trait}.", f"{home} {instead}")
    if (barred := traits[trait][found]) == LOCKED:
        raise Refused(f"{found} is locked for {name} until an advance opens it.", instead)
    raise Refused(f"{name} cannot use {found}: {barred}.", instead)


def _where(tag: str, traits: Mapping[str, Tags]) -> str:
    homes = [trait for trait, tags in traits.items() if as_printed(tag, tags)]
    return f"It belongs to {homes[0]}." if homes else ""


def _owners(state: State, word: str) -> str:
    """Whose sheets have this trait or tag."""
    owners = [
        f"{character.name}'s"
        for character in state.content.characters.values()
        if any(as_printed(word, (name, *t.tags, *t.locked)) for name, t in character.traits.items())
    ]
    return f"It is {listed(owners)}." if owners else ""
