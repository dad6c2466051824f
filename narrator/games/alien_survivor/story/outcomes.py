"""Prose for what a roll came to: the attempt, the foe and the wound."""

from collections.abc import Sequence

from narrator.core.moves import Event
from narrator.games.alien_survivor import events as ev
from narrator.games.alien_survivor.content import SCOUT, Content
from narrator.games.alien_survivor.story.pen import Pen
from narrator.games.alien_survivor.story.prose import Attempt
from narrator.games.alien_survivor.words import mentions

FAILING = 3  # Health at which a crewmate starts to say goodbye


def outcome(pen: Pen, roll: ev.Rolled, effects: Sequence[Event]) -> list[str]:
    """`pen` holds the state before the roll."""
    hit = next((effect for effect in effects if isinstance(effect, ev.FoeHit)), None)
    wounds = [wound(pen, effect, roll.foe) for effect in effects if isinstance(effect, ev.Hurt)]
    if roll.test == "duel":
        return wounds
    if hit and roll.test == "battle":
        return [_attack(pen, roll, hit), _foe_after(pen, hit), *wounds]
    return [_try(pen, roll), *wounds, _way_after(pen, roll)]


def approach_of(roll: ev.Rolled, content: Content) -> str:
    """The approach that the roll's tags, its trait and the player's words point to most."""
    if roll.approach:
        return roll.approach

    def fit(approach_id: str) -> int:
        approach = content.approaches[approach_id]
        tags = len(set(approach.tags) & set(roll.tags))
        return 2 * tags + (roll.trait in approach.traits) + 3 * mentions(roll.action, approach.cues)

    return max(content.approaches, key=fit, default="")


def _attempt_of(pen: Pen, roll: ev.Rolled) -> Attempt:
    approach = approach_of(roll, pen.state.content)
    fitting = (each for each in pen.prose.attempts.values() if approach in each.approaches)
    return next(fitting, Attempt())


def _like_attempts(pen: Pen, roll: ev.Rolled) -> int:
    attempt, player = _attempt_of(pen, roll), pen.state.player
    return pen.count(
        ev.Rolled,
        lambda past: (
            past.test == roll.test
            and (past.character == player) == (roll.character == player)
            and _attempt_of(pen, past) is attempt
        ),
    )


def _attack(pen: Pen, roll: ev.Rolled, hit: ev.FoeHit) -> str:
    """The player has said what they do, so they hear only how it goes."""
    attempt, far = _attempt_of(pen, roll), pen.prose.foe(hit.foe_kind).far
    if roll.character != pen.state.player:
        pool = attempt.far if far else attempt.close
    else:
        pool = () if not roll.hits else attempt.works_far if far else attempt.works
    return pen.tell(_like_attempts(pen, roll), pen.cast(roll.character, foe=hit.foe), pool)


def _try(pen: Pen, roll: ev.Rolled) -> str:
    if roll.character == pen.state.player:
        return ""
    pool = _attempt_of(pen, roll).hurdle
    return pen.tell(_like_attempts(pen, roll), pen.cast(roll.character), pool)


def _foe_after(pen: Pen, hit: ev.FoeHit) -> str:
    own, common = pen.prose.foe(hit.foe_kind), pen.prose.telling.any_foe
    cast = pen.cast(hit.character, foe=hit.foe)
    if not hit.hits:
        turn = pen.count(ev.FoeHit, lambda past: not past.hits)
        return pen.tell(turn, cast, pen.prose.telling.beats.untouched)
    turn = pen.count(
        ev.FoeHit,
        lambda past: (
            past.foe_kind == hit.foe_kind
            and past.hits
            and bool(past.difficulty) == bool(hit.difficulty)
        ),
    )
    if hit.difficulty:
        return pen.tell(turn, cast, own.weakened, common.weakened)
    return pen.tell(turn, cast, own.beaten, common.beaten)


def _way_after(pen: Pen, roll: ev.Rolled) -> str:
    obstacle, piece, beats = pen.state.obstacle, pen.piece, pen.prose.telling.beats
    cast, turn = pen.cast(roll.character), pen.count(ev.Rolled, lambda past: past.test == roll.test)
    passed = bool(roll.hits) if roll.test == "drive" else bool(roll.passed)
    if obstacle is None or (obstacle.shakes_off and passed):
        return ""
    if obstacle.kind == SCOUT:
        return pen.tell(turn, cast, beats.scouted if passed else beats.unscouted)
    if roll.test == "dash":
        return pen.tell(turn, cast, beats.dashed)
    own = (piece.passed if passed else piece.failed) if piece and not obstacle.shakes_off else ""
    if own and (passed or not obstacle.failures) and not pen.take % 2:
        return pen.tell(0, cast, (own,))
    return pen.tell(turn, cast, beats.passed if passed else beats.failed)


def wound(pen: Pen, hurt: ev.Hurt, foe: str | None = None) -> str:
    if hurt.cause == "blast":
        return ""
    if hurt.cause == "duel":
        turn = pen.count(ev.Hurt, lambda past: past.cause == "duel")
        return pen.tell(turn, pen.cast(hurt.character), pen.prose.telling.beats.struck)
    own, common = pen.prose.foe(hurt.by), pen.prose.telling.any_foe
    cast = pen.cast(hurt.character, foe=foe)
    if not hurt.health:
        turn = pen.count(ev.Hurt, lambda past: past.by == hurt.by and not past.health)
        return pen.tell(turn, cast, own.kills, common.kills)
    size = min(hurt.damage, 3)
    turn = pen.count(ev.Hurt, lambda past: past.by == hurt.by and min(past.damage, 3) == size)
    return pen.tell(turn, cast, own.blows(size), common.blows(size))


def cry(pen: Pen, hurt: ev.Hurt) -> str:
    """What a crewmate says of a bad wound."""
    seat = hurt.character
    past = [each for each in pen.past(ev.Hurt) if each.character == seat]
    if not hurt.health or hurt.cause == "blast":
        return ""
    if hurt.health <= FAILING:
        turn = sum(each.health <= FAILING for each in past)
        return pen.speak(seat, turn, lambda voice: voice.failing, None)
    turn = sum(each.damage > 1 for each in past)
    return pen.speak(seat, turn, lambda voice: voice.hurt, None) if hurt.damage > 1 else ""
