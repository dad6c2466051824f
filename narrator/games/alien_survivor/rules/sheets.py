"""Which traits and tags a character can use."""

from collections.abc import Iterable

from narrator.core.text import listed
from narrator.games.alien_survivor.rules.refusing import Refused
from narrator.games.alien_survivor.state import Member, State
from narrator.games.alien_survivor.words import mentions

LOCKED = "locked"

Tags = dict[str, str]  # each tag, and why it cannot be used; empty when it can


def traits_of(state: State, member: Member) -> dict[str, Tags]:
    """Their own, and the trait of a head that they carry."""
    traits = {name: _tags(state, member, name) for name in _sheet(state, member)}
    if member.head:
        owner, trait = member.head
        tags = _tags(state, state.crew[owner], trait)
        traits.setdefault(trait, {tag: "" for tag, barred in tags.items() if not barred})
    for tag, why in tapped_tags(state, member).items():
        for tags in traits.values():
            if tags.get(tag) == "":
                tags[tag] = why
    return traits


def _sheet(state: State, member: Member) -> Iterable[str]:
    return state.content.characters[member.id].traits


def _tags(state: State, member: Member, name: str) -> Tags:
    trait = state.content.characters[member.id].traits[name]
    tags = dict.fromkeys(trait.tags, "")
    for tag in trait.locked:
        tags[tag] = "" if (name, tag) in member.unlocked else LOCKED
    return tags


def tapped_tags(state: State, member: Member) -> Tags:
    """Those that need what a condition's note says is missing."""
    return {
        tag: held.note
        for held in member.conditions
        for lack in state.content.conditions[held.id].lacks.values()
        if mentions(held.note, lack.cues)
        for tag in lack.tags
    }


def locked_tags(state: State, member: Member) -> list[tuple[str, str]]:
    traits = state.content.characters[member.id].traits
    every = [(name, tag) for name, trait in traits.items() for tag in trait.locked]
    return [pair for pair in every if pair not in member.unlocked]


def as_printed(word: str, names: Iterable[str]) -> str | None:
    wanted = word.strip().casefold()
    return next((name for name in names if name.casefold() == wanted), None)


def trait_and_tags(
    state: State, member: Member, trait: str | None, tags: tuple[str, ...]
) -> tuple[str | None, tuple[str, ...]]:
    """One trait and open tags of that trait, as printed. No trait, no tags."""
    name, traits = state.name(member.id), traits_of(state, member)
    own = f"{name} can use {listed(list(traits), 'or')}."
    if trait is None:
        if tags:
            if home := _where(tags[0], traits):
                raise Refused("A tag adds a die only with its trait.", home)
            raise Refused(f"{name} has no tag {tags[0]}.", f"{_owners(state, tags[0])} {own}")
        return None, ()
    if (printed := as_printed(trait, traits)) is None:
        raise Refused(f"{name} has no trait {trait}.", f"{_owners(state, trait)} {own}")
    usable = [tag for tag, barred in traits[printed].items() if not barred]
    instead = f"{printed} can use {listed(usable, 'or')}." if usable else ""
    chosen = []
    for tag in tags:
        if (found := as_printed(tag, traits[printed])) is None:
            reason = f"{tag} is not a tag of {name}'s {printed}."
            raise Refused(reason, f"{_where(tag, traits) or _owners(state, tag)} {instead}")
        if (barred := traits[printed][found]) == LOCKED:
            raise Refused(f"{found} is locked for {name} until an advance opens it.", instead)
        if barred:
            raise Refused(f"{name} cannot use {found}: {barred}.", instead)
        chosen.append(found)
    return printed, tuple(dict.fromkeys(chosen))


def _where(tag: str, traits: dict[str, Tags]) -> str:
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
