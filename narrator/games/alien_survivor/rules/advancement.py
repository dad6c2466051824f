"""Bullet points, advances and locked tags."""

from typing import Literal

from narrator.core.seats import Seat
from narrator.core.text import listed
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.commands import CreditBullet, Unlock
from narrator.games.alien_survivor.rules.refusals import Events, Refused, living
from narrator.games.alien_survivor.rules.sheets import as_printed, locked_tags
from narrator.games.alien_survivor.state import Member, State


def unused_bullets(state: State, member: Member) -> list[int]:
    """Each counts once in a cycle of all three."""
    bullets = state.content.characters[member.id].bullets
    return [place for place in range(len(bullets)) if place not in member.bullets_used]


def may_advance(state: State, member: Member) -> bool:
    """At most once in a scene, and only while a tag is left to unlock."""
    if not member.alive or member.advanced_in == state.scene.number:
        return False
    return len(locked_tags(state, member)) > member.advances + member.owed


def bullet_called(state: State, member: Member, text: str) -> int | None:
    bullets = state.content.characters[member.id].bullets
    return next((n for n in unused_bullets(state, member) if bullets[n].text == text), None)


def bullet_advance(state: State, member: Member, bullet: int | None) -> Events:
    if bullet is None or not may_advance(state, member):
        return []
    return [ev.AdvanceEarned(character=member.id, source="bullet", bullet=bullet)]


def secret_advance(state: State, member: Member, source: Literal["secret", "implicated"]) -> Events:
    """A secret cannot be told twice, so an advance too many for this scene waits for the next."""
    if len(locked_tags(state, member)) <= member.advances + member.owed:
        return []
    deferred = member.advanced_in == state.scene.number
    return [ev.AdvanceEarned(character=member.id, source=source, deferred=deferred)]


def credit_bullet(state: State, _: Seat, command: CreditBullet) -> Events:
    member, name = living(state, command.character), state.name(command.character)
    bullets, unused = state.content.characters[member.id].bullets, unused_bullets(state, member)
    if (bullet := _bullet_meant(state, member, command.bullet)) not in unused:
        left = listed([f"{n + 1} ({bullets[n].text})" for n in unused], "or")
        raise Refused(f"That is no unused bullet point of {name}'s.", f"Use {left}.")
    if member.advanced_in == state.scene.number:
        raise Refused(f"{name} has advanced in this scene already.", "Wait for the next.")
    if not may_advance(state, member):
        raise Refused(f"{name} has no tag left to unlock.")
    return bullet_advance(state, member, bullet)


def _bullet_meant(state: State, member: Member, given: str | int | None) -> int | None:
    if given is None:
        return unused_bullets(state, member)[0]
    if isinstance(given, int):
        return given - 1
    return bullet_called(state, member, given)


def unlock(state: State, seat: Seat, command: Unlock) -> Events:
    member = living(state, seat)
    if not member.advances:
        instead = "Bringing a bullet point into play earns one."
        raise Refused(f"{state.name(seat)} has no advance to spend.", instead)
    traits = {tag: trait for trait, tag in locked_tags(state, member)}
    if (tag := as_printed(command.tag, traits)) is None:
        reason = f"{command.tag} is not one of {state.name(seat)}'s locked tags."
        raise Refused(reason, f"Unlock {listed(list(traits), 'or')}." if traits else "")
    return [ev.TagUnlocked(character=seat, trait=traits[tag], tag=tag)]
