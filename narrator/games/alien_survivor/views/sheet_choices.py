"""Choices that belong to one character, alone or at a table."""

from narrator.core.text import listed
from narrator.core.view import Choice
from narrator.games.alien_survivor.rules import commands as do
from narrator.games.alien_survivor.rules.death import BLAST, is_cyborg
from narrator.games.alien_survivor.rules.secrets import implicated, keeps_a_secret
from narrator.games.alien_survivor.rules.sheets import locked_tags, traits_of
from narrator.games.alien_survivor.state import HUNTED, Member, State
from narrator.games.alien_survivor.views.travel_choices import choice


def last_choices(state: State, member: Member) -> list[Choice]:
    """For the dying player's eyes only."""
    seat, found = member.id, []
    if keeps_a_secret(state, member):
        for other in implicated(state, seat):
            name, command = state.name(other), do.RevealSecret(favour=other)
            label = f"With your last breath, tell {name} your secret"
            found.append(choice(label, seat, command, f"everyone hears; {name} advances", name))
        found = found or [choice("Tell your secret with your last breath", seat, do.RevealSecret())]
    if is_cyborg(state, seat):
        found += [_leaving_the_head(state, member, other) for other in state.living]
        hint = f"a blast: everyone else loses {BLAST} Health"
        found.append(choice("Self-destruct", seat, do.Detonate(), hint, "self-destruct", "blow up"))
    return [*found, choice("Die with nothing more to say", seat, do.Die(), "", "say nothing")]


def _leaving_the_head(state: State, member: Member, carrier: Member) -> Choice:
    name = state.name(carrier.id)
    traits = tuple(
        choice(
            f"{trait} ({', '.join(tag for tag, barred in tags.items() if not barred)})",
            member.id,
            do.LeaveHead(carrier=carrier.id, trait=trait),
        )
        for trait, tags in traits_of(state, member).items()
    )
    return Choice(
        f"Leave your head to {name}",
        traits[0].moves,
        f"it talks on: {name} can roll one of your traits",
        question=f"Which trait can {name} use, with its tags?",
        then=traits,
    )


def unlocking(state: State, member: Member, who: str = "") -> list[Choice]:
    tags = locked_tags(state, member) if member.advances and member.alive else []
    verb = f"{who} unlocks" if who else "Unlock"
    return [
        choice(f"{verb} {tag}", member.id, do.Unlock(tag=tag), trait, tag) for trait, tag in tags
    ]


def revealing(state: State, member: Member) -> list[Choice]:
    if not keeps_a_secret(state, member):
        return []
    hint = "an advance, and one die for one roll" if member.alive else ""
    return [
        choice("Reveal your secret", member.id, do.RevealSecret(), hint, "my secret", "confess")
    ]


def secret_die(state: State, member: Member) -> list[Choice]:
    waiting = state.waiting
    if not waiting or waiting.character != member.id or waiting.secret_die or not member.secret_die:
        return []
    return [choice("Add your secret's die", member.id, do.AddSecretDie(), "", "secret die")]


def leaving(state: State, seat: str) -> list[Choice]:
    """The way out of a battle."""
    stuck = [member.id for member in state.living if member.condition(HUNTED)]
    cues = ("run away", "flee", "retreat", "leave", "get out", "way out")
    names = listed([state.name(other) for other in stuck])
    hint = f"it will follow {names}" if stuck else "the battle is left unfinished"
    found = [choice("Break off and run", seat, do.Leave(), hint, *cues)]
    if stuck and seat not in stuck and len(stuck) < len(state.living):
        label = f"Run, and leave {names} to it"
        found.append(choice(label, seat, do.Leave(abandon=True), "they fight on alone", "abandon"))
    return found
