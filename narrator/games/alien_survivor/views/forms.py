"""The forms of a human narrator."""

from collections.abc import Iterator

from narrator.core.forms import Blank, Form, numbers, one_of
from narrator.english.cues import mentions
from narrator.games.alien_survivor.content_shapes import ConditionKind
from narrator.games.alien_survivor.rules import commands as do
from narrator.games.alien_survivor.rules import table_commands as own
from narrator.games.alien_survivor.rules.advancement import may_advance, unused_bullets
from narrator.games.alien_survivor.rules.battle import is_battle
from narrator.games.alien_survivor.rules.roll_setup import HARDEST
from narrator.games.alien_survivor.rules.sheets import locked_tags, traits_of
from narrator.games.alien_survivor.state import Member, State

MOST_AT_ONCE = 6
LOOKS = Blank("note", "What it is like")
HARM = (numbers("value", "Health lost", 1, HARDEST, 1), Blank("note", "What happens"))


def forms(state: State) -> Iterator[Form]:
    if state.over or state.dying:
        return
    difficulty = numbers("difficulties", "Difficulty", 2, HARDEST, 3)
    foe = Blank("name", "What they are", example="hatchling", needed=True)
    count = numbers("count", "How many", 1, MOST_AT_ONCE, 1)
    yield Form("Foes", own.Bring, {"sort": "foe"}, (foe, count, difficulty, LOOKS))
    if not state.obstacle:
        name = Blank("name", "What it is", example="a collapsed bridge", needed=True)
        yield Form("Obstacle", own.Bring, {"sort": "obstacle"}, (name, difficulty, LOOKS))
    yield Form("Harm everyone", own.Adjust, blanks=HARM)
    yield from _in_the_way(state)
    for member in state.living:
        yield from _on_character(state, member)


def _in_the_way(state: State) -> Iterator[Form]:
    if not (obstacle := state.obstacle):
        return
    named = (Blank("name", "New name"), LOOKS)
    if not obstacle.foes or state.route(obstacle).test == "hurdle":
        yield Form("Rename or describe", own.ChangeFoes, blanks=named, about=obstacle.kind)
        yield Form("Remove", do.EndObstacle, about=obstacle.kind)
        return
    whom = one_of("character", "Whom", {m.id: state.name(m.id) for m in state.living})
    how = one_of("gone", "How", {"dead": "It dies", "fled": "It flees", "removed": "It never was"})
    for foe in obstacle.standing:
        yield Form("Threaten someone", do.Threaten, {"foe": foe.id}, (whom,), foe.id)
        yield Form("Rename or describe", own.ChangeFoes, {"foes": foe.id}, named, foe.id)
        yield Form("Remove", own.ChangeFoes, {"foes": foe.id}, (how,), foe.id)


def _on_character(state: State, member: Member) -> Iterator[Form]:
    seat, obstacle, who = member.id, state.obstacle, {"character": member.id}
    if obstacle and is_battle(state, obstacle) and obstacle.facing != seat:
        yield Form("Threaten", do.Threaten, who, about=seat)
        if obstacle.facing:
            yield Form(f"Step in for {state.name(obstacle.facing)}", own.StepIn, {}, (), seat, seat)
    yield Form("Harm", own.Adjust, {"characters": seat}, HARM, seat)
    if may_advance(state, member):
        sheet = state.content.characters[seat]
        texts = [sheet.bullets[place].text for place in unused_bullets(state, member)]
        tags = {tag: f"{tag} ({trait})" for trait, tag in locked_tags(state, member)}
        bullet = one_of("bullet", "For bringing in", {text: text for text in texts})
        tag = one_of("tag", "It unlocks", {"": "The player picks"} | tags)
        yield Form("Award an advance", own.Award, who, (bullet, tag), seat)
    for name, kind in state.content.conditions.items():
        held = who | {"condition": name}
        if member.condition(name):
            yield Form(f"No longer {kind.name}", do.LiftCondition, held, about=seat)
        else:
            note = Blank("note", kind.effect, default=fitting_note(state, member, kind))
            yield Form(kind.name, do.ImposeCondition, held, (note,), seat)


def fitting_note(state: State, member: Member, kind: ConditionKind) -> str:
    """Of a lack, the note that takes most from this character: no gun, no want of bullets."""
    tags = {t for tags in traits_of(state, member).values() for t, why in tags.items() if not why}

    def takes(note: str) -> int:
        lacks = (lack for lack in kind.lacks.values() if mentions(note, lack.cues))
        return sum(len(tags.intersection(lack.tags)) for lack in lacks)

    best = max(kind.notes, key=takes)
    return best if takes(best) or not kind.lacks else kind.notes[-1]
