"""Prose for what a roll came to: the attempt, the foe and the wound."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from narrator.core.moves import Event
from narrator.english.cues import mentions
from narrator.games.alien_survivor.content import Content
from narrator.games.alien_survivor.content_shapes import SCOUT
from narrator.games.alien_survivor.prose import idea_lines
from narrator.games.alien_survivor.prose.picker import Picker
from narrator.games.alien_survivor.prose.shapes import Attempt, Pool
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.ideas import PREPARE, PRESS

FAILING = 3  # Health at which a crewmate starts to say goodbye


def outcome(picker: Picker, roll: ev.Rolled, effects: Sequence[Event]) -> list[str]:
    """`picker` holds the state before the roll."""
    hit = next((effect for effect in effects if isinstance(effect, ev.FoeHit)), None)
    wounds = [wound(picker, effect) for effect in effects if isinstance(effect, ev.Hurt)]
    if roll.test == "duel":
        return wounds
    if roll.idea and roll.idea.aim in (PREPARE, PRESS):
        return [idea_lines.side_roll(picker, roll)]
    if hit and (as_aimed := idea_lines.foe_after(picker, hit)):
        return [as_aimed, *wounds]
    *earlier, (_, told) = _shares(picker, roll)
    attempt = _attempt(picker, roll, earlier) if told.attempt else ""
    if not (hit and roll.test == "battle"):
        return [attempt, _interception(picker, roll), *wounds, _way_after(picker, roll)]
    named = picker.state.the_foe(hit.foe) in attempt.lower()
    return [attempt, _foe_after(picker, roll, hit, earlier, named) if told.foe else "", *wounds]


def upshot(picker: Picker, roll: ev.Rolled, effects: Sequence[Event]) -> list[str]:
    """The attempt and its result, for a roll that is told without those that led up to it."""
    *earlier, _ = _shares(picker, roll)
    hit = next((effect for effect in effects if isinstance(effect, ev.FoeHit)), None)
    if not (hit and roll.test == "battle"):
        return [_way_after(picker, roll)]
    cast = picker.cast(roll.character, foe=hit.foe)
    attempt = picker.tell(picker.state.scene.number, cast, _attempt_lines(picker, roll))
    return [attempt, _foe_after(picker, roll, hit, earlier, cast.foe in attempt.lower())]


class Share(NamedTuple):
    """Which parts of a roll are told, beside its wound."""

    attempt: bool
    foe: bool


def _shares(picker: Picker, latest: ev.Rolled) -> list[tuple[ev.Rolled, Share]]:
    """Of every roll so far. The player's gets three sentences at most, and a crewmate's two."""
    shares, pair = [], None
    for event in (*picker.earlier, latest):
        if isinstance(event, ev.ObstaclePlaced):
            pair = None
        elif isinstance(event, ev.Rolled):
            if event.character == picker.state.player:
                landed = event.test == "battle" and event.hits > 0
                # A player's own words are not followed by some other deed.
                share = Share(attempt=landed and bool(event.approach), foe=True)
            else:
                opening = pair != (event.character, event.foe)
                share = Share(attempt=opening, foe=not (opening and event.damage and event.hits))
            shares.append((event, share))
            pair = (event.character, event.foe)
    return shares


def approach_of(roll: ev.Rolled, content: Content) -> str:
    """The approach that the roll's tags, its trait and the player's words point to most."""
    if roll.approach:
        return roll.approach

    def fit(approach_id: str) -> int:
        approach = content.approaches[approach_id]
        tags = len(set(approach.tags) & set(roll.tags))
        return 2 * tags + (roll.trait in approach.traits) + 3 * mentions(roll.action, approach.cues)

    return max(content.approaches, key=fit, default="")


def _style(picker: Picker, roll: ev.Rolled) -> Attempt:
    approach = approach_of(roll, picker.state.content)
    fitting = (each for each in picker.prose.attempts.values() if approach in each.approaches)
    return next(fitting, Attempt())


def _attempt_lines(picker: Picker, roll: ev.Rolled) -> Pool:
    """The player has said what they do, so they hear only how it goes."""
    lines, far = _style(picker, roll), picker.prose.foe(roll.foe_kind).far
    if roll.test != "battle":
        return lines.hurdle
    if roll.character == picker.state.player:
        return lines.works_far if far else lines.works
    return lines.far if far else lines.close


def _attempt(picker: Picker, roll: ev.Rolled, earlier: Sequence[tuple[ev.Rolled, Share]]) -> str:
    """Left out rather than repeated, unless a listed flight or ruse would read as a blow."""
    pool = _attempt_lines(picker, roll)
    turn = sum(told.attempt and _attempt_lines(picker, past) is pool for past, told in earlier)
    foe = roll.foe_kind if roll.test == "battle" else None
    if turn >= len(pool) and not (
        roll.character == picker.state.player and _style(picker, roll).indirect
    ):
        return ""
    return picker.tell(turn, picker.cast(roll.character, foe=foe), pool)


def _foe_after(
    picker: Picker,
    roll: ev.Rolled,
    hit: ev.FoeHit,
    earlier: Sequence[tuple[ev.Rolled, Share]],
    just_named: bool,
) -> str:
    own, common = picker.prose.foe(hit.foe_kind), picker.prose.telling.any_foe
    cast = picker.cast(hit.character, foe=hit.foe)
    if just_named:
        cast = replace(cast, foe=picker.pick(len(earlier), own.nouns) or cast.foe)
    fights = [past for past, told in earlier if told.foe and past.test == "battle"]
    if not hit.hits:
        turn = sum(not past.hits for past in fights)
        return picker.tell(turn, cast, picker.prose.telling.beats.untouched)
    turn = sum(
        (past.foe_kind, past.passed) == (hit.foe_kind, roll.passed) for past in fights if past.hits
    )
    if hit.difficulty:
        return picker.tell(turn, cast, own.weakened, common.weakened)
    return picker.tell(turn, cast, own.beaten, common.beaten)


def _interception(picker: Picker, roll: ev.Rolled) -> str:
    """A dash is against no foe in particular, so one must turn up before it can wound."""
    if not (roll.damage and roll.foe_kind):
        return ""
    cast = picker.cast(roll.character, foe=roll.foe_kind)
    return picker.tell(picker.state.scene.number, cast, picker.prose.telling.beats.intercepted)


def _way_after(picker: Picker, roll: ev.Rolled) -> str:
    obstacle, piece, beats = picker.state.obstacle, picker.piece, picker.prose.telling.beats
    cast, turn = (
        picker.cast(roll.character),
        picker.count(ev.Rolled, lambda past: past.test == roll.test),
    )
    passed = bool(roll.hits) if roll.test == "drive" else bool(roll.passed)
    if obstacle is None or (obstacle.shakes_off and passed):
        return ""
    if obstacle.kind == SCOUT:
        return picker.tell(turn, cast, beats.scouted if passed else beats.unscouted)
    if roll.test == "dash":
        return picker.tell(turn, cast, beats.dashed)
    own = (piece.passed if passed else piece.failed) if piece and not obstacle.shakes_off else ""
    if own and (passed or not obstacle.failures) and not picker.take % 2:
        return picker.tell(0, cast, (own,))
    return picker.tell(turn, cast, beats.passed if passed else beats.failed)


def wound(picker: Picker, hurt: ev.Hurt) -> str:
    if hurt.cause == "blast":
        return ""
    if hurt.cause == "duel":
        turn = picker.count(ev.Hurt, lambda past: past.cause == "duel")
        return picker.tell(turn, picker.cast(hurt.character), picker.prose.telling.beats.struck)
    own, common = picker.prose.foe(hurt.by), picker.prose.telling.any_foe
    cast = picker.cast(hurt.character, foe=hurt.by)
    if not hurt.health:
        turn = picker.count(ev.Hurt, lambda past: past.by == hurt.by and not past.health)
        return picker.tell(turn, cast, own.kills, common.kills)
    size = min(hurt.damage, 3)
    turn = picker.count(ev.Hurt, lambda past: past.by == hurt.by and min(past.damage, 3) == size)
    return picker.tell(turn, cast, own.blows(size), common.blows(size))


def cry(picker: Picker, hurt: ev.Hurt) -> str:
    """What a crewmate says of a bad wound."""
    seat = hurt.character
    past = [each for each in picker.past(ev.Hurt) if each.character == seat]
    if not hurt.health or hurt.cause == "blast":
        return ""
    if hurt.health <= FAILING:
        turn = sum(each.health <= FAILING for each in past)
        return picker.speak(seat, turn, lambda voice: voice.failing, None)
    turn = sum(each.damage > 1 for each in past)
    return picker.speak(seat, turn, lambda voice: voice.hurt, None) if hurt.damage > 1 else ""
