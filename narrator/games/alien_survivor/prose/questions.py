"""The question that closes a turn, put to the solo player by name."""

from dataclasses import replace

from narrator.core.seats import Seat
from narrator.games.alien_survivor.content_shapes import SCOUT
from narrator.games.alien_survivor.prose.crew_lines import bullet_question
from narrator.games.alien_survivor.prose.picker import Picker
from narrator.games.alien_survivor.prose.shapes import Pool
from narrator.games.alien_survivor.prose.templates import addressed
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.state import CORNERED, Obstacle, Waiting


def question(picker: Picker) -> str:
    state, asks = picker.state, picker.prose.telling.questions
    if state.over or state.player is None:
        return ""
    player = state.crew[state.player]
    if player.dying:
        return _ask(picker, asks.dying, len(state.deaths))
    if state.fate == "undecided":
        return _ask(picker, asks.fate)
    if state.reserve_offered:
        return _ask(picker, asks.reserve, other=state.reserve)
    if state.duel and state.duel.up == player.id:
        return _ask(picker, asks.duel, picker.count(ev.DuelBegan))
    if state.waiting and state.waiting.character != player.id:
        return _watching(picker, state.waiting, player.alive)
    if player.advances and player.alive:
        return _ask(picker, asks.advance, len(player.unlocked))
    if state.obstacle:
        return _facing(picker, state.obstacle)
    return _resting(picker, player.id) or _moving(picker)


def _ask(
    picker: Picker, pool: Pool, turn: int = 0, other: Seat | None = None, foe: str | None = None
) -> str:
    player = picker.state.player
    cast = replace(
        picker.cast(player, other, foe), name=picker.state.name(player) if player else ""
    )
    return addressed(picker.pick(turn, pool), cast)


def _watching(picker: Picker, waiting: Waiting, alive: bool) -> str:
    state, asks = picker.state, picker.prose.telling.questions
    foe = waiting.request.foe or (state.obstacle.threat if state.obstacle else None)
    answers = (ev.Helped, ev.HeldBack, ev.SteppedIn)
    turn = picker.count(ev.Cancelled) + sum(
        isinstance(past, answers) and past.character == state.player for past in picker.earlier
    )
    fighting = waiting.test in ("battle", "dash") and foe
    if fighting and (waiting.difficulty or 0) >= state.crew[waiting.character].health:
        pool = asks.lethal if alive else asks.sparing
    else:
        pool = (asks.watching if fighting else asks.backing) if alive else asks.haunting
    return _ask(picker, pool, turn, waiting.character, foe)


def _facing(picker: Picker, obstacle: Obstacle) -> str:
    state, asks = picker.state, picker.prose.telling.questions
    standing = obstacle.standing
    foe = obstacle.threat or (standing[0].id if standing else None)
    if obstacle.failures:
        return _ask(picker, asks.failed, picker.count(ev.ObstacleFailed))
    if obstacle.shakes_off:
        return _ask(picker, asks.shaking_off, state.scene.number, obstacle.shakes_off[0])
    if obstacle.way_out:
        return _ask(picker, asks.way_out, picker.count(ev.WayOutOffered), foe=foe)
    if picker.piece and picker.piece.question and not obstacle.rolls and not picker.take % 2:
        return _ask(picker, (picker.piece.question,), foe=foe)
    turn = state.crew[state.player].rolls if state.player else 0
    if obstacle.kind == SCOUT:
        return _ask(picker, asks.scouting, turn)
    return _ask(picker, asks.threatened if foe else asks.obstacle, turn, foe=foe)


def _resting(picker: Picker, player: Seat) -> str:
    state, asks = picker.state, picker.prose.telling.questions
    scene, member = state.scene, state.crew[player]
    in_company = scene.partner and state.crew[scene.partner].alive
    if not member.alive or not scene.rest or (scene.refreshed and not in_company):
        return ""
    if not scene.refreshed:
        return _ask(
            picker,
            (picker.piece.question,) if picker.piece and picker.piece.question else asks.rest,
        )
    bullets = range(len(state.content.characters[player].bullets))
    unused = [bullet for bullet in bullets if bullet not in member.bullets_used]
    if unused and member.advanced_in != scene.number and not scene.exchanges:
        return bullet_question(picker, player, unused[picker.take % len(unused)])
    return _ask(
        picker, asks.talk, picker.count(ev.Answered) + picker.count(ev.TagUnlocked), scene.partner
    )


def _moving(picker: Picker) -> str:
    state, asks = picker.state, picker.prose.telling.questions
    if cornered := next((member for member in state.living if member.condition(CORNERED)), None):
        return _ask(picker, asks.stuck, other=cornered.id)
    pool = asks.leap if state.scene.leap else asks.deeper if state.aboard else asks.onward
    ghost = state.fate != "playing" and not state.aboard
    turn = (
        picker.count(ev.LeapEarned)
        if state.scene.leap
        else state.scene.number + picker.count(ev.Said)
    )
    return _ask(picker, asks.drifting if ghost else pool, turn)
