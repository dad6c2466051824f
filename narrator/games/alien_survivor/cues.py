"""Reads the words of a command into its other fields, so that the rules read no English."""

from typing import Any

from narrator.core.moves import Command, Move, Propose, Say
from narrator.core.seats import Seat
from narrator.core.text import plain
from narrator.english.cues import mentions
from narrator.english.nouns import head, singular, without_article
from narrator.english.words import stems
from narrator.games.alien_survivor.director.threads import recalled_by
from narrator.games.alien_survivor.rules.advancement import unused_bullets
from narrator.games.alien_survivor.rules.battle import is_battle
from narrator.games.alien_survivor.rules.commands import Attempt, CreditBullet, PlaceObstacle
from narrator.games.alien_survivor.rules.ideas import PARLEYS
from narrator.games.alien_survivor.rules.placement import own_piece
from narrator.games.alien_survivor.rules.refresh import companions, listener_of
from narrator.games.alien_survivor.rules.table_commands import Award, Bring, ChangeFoes
from narrator.games.alien_survivor.state import Member, State

Fields = dict[str, Any]


def read(state: State, move: Move) -> Move:
    fields = _fields(state, move.seat, move.command)
    return Move(move.seat, move.command.model_copy(update=fields)) if fields else move


def _fields(state: State, seat: Seat, command: Command) -> Fields:
    match command:
        case Say():
            return _talk(state, seat, command)
        case Propose() if not (command.stance or command.difficulty):
            return _route(state, "stance", command.action, command.idea.aim if command.idea else "")
        case Attempt():
            return _route(state, "route", command.action, command.aim)
        case PlaceObstacle() if state.fiction and not command.recalls:
            piece = state.content.pieces.get(command.piece or "")
            shown = own_piece(state, command, piece) or piece
            return {"recalls": recalled_by(state, shown.cues if shown else ())}
        case CreditBullet(bullet=str(words)) if command.character in state.crew:
            return {"bullet": _bullet(state, command.character, words) or words}
        case Award() if command.character in state.crew:
            return {"place": _bullet(state, command.character, command.bullet)}
        case Bring():
            return _brought(state, command)
        case ChangeFoes() if command.name:
            several = len(command.foes or (state.obstacle.standing if state.obstacle else ())) > 1
            name = without_article(plain(command.name))
            return {"name": singular(name) if several else name}
    return {}


def _talk(state: State, seat: Seat, said: Say) -> Fields:
    """Whom the solo player names, and which bullet point their words bring into play."""
    crew, sheets = state.crew, state.content.characters
    if said.deed or seat != state.player or len(state.living) < 2 or not crew[seat].alive:
        return {}
    if said.to and said.to not in crew:
        return {}
    named = (
        other.id
        for other in companions(state, seat)
        if mentions(said.text, (sheets[other.id].name, *sheets[other.id].aliases))
    )
    to = said.to or next(named, None)
    asks = "?" in said.text or mentions(said.text, ["your"])
    theirs = asks and _topic(state, listener_of(state, seat, to), said.text)
    return {"to": to, "topic": theirs or _topic(state, crew[seat], said.text)}


def _topic(state: State, member: Member, text: str) -> str:
    bullets = state.content.characters[member.id].bullets
    unused = (bullets[place] for place in unused_bullets(state, member))
    return next((bullet.text for bullet in unused if mentions(text, bullet.cues)), "")


def _route(state: State, field: str, action: str, aim: str) -> Fields:
    if not (action and state.obstacle) or aim in PARLEYS:
        return {}
    routes = {name: state.route(state.obstacle, name) for name in state.obstacle.routes}
    return next(({field: name} for name in routes if mentions(action, routes[name].cues)), {})


def _bullet(state: State, seat: Seat, words: str) -> int | None:
    """The one that shares most words, counted from 1."""
    said = stems(words)
    shared = [
        len(said & stems(" ".join((bullet.text, bullet.topic, *bullet.cues))))
        for bullet in state.content.characters[seat].bullets
    ]
    return shared.index(max(shared)) + 1 if any(shared) else None


def _brought(state: State, command: Bring) -> Fields:
    name = without_article(plain(command.name))
    if _sort(state, name, command) == "obstacle":
        return {"sort": "obstacle", "name": name}
    kind, own = _kind(state, name, command.number)
    return {"sort": "foe", "kind": kind, "name": own}


def _sort(state: State, name: str, command: Bring) -> str:
    if not command.guess:
        return command.sort
    nouns, word = state.content.table.words, singular(head(name))
    foes = state.content.foes.values()
    if word in (*nouns.get("people", ()), *nouns.get("creatures", ())) or any(
        word in (f.name, *f.aliases) for f in foes
    ):
        return "foe"
    if word in nouns.get("obstacles", ()):
        return "obstacle"
    fighting = state.obstacle and is_battle(state, state.obstacle)
    return "foe" if command.count > 1 or fighting else command.sort


def _kind(state: State, name: str, count: int) -> tuple[str, str]:
    """The kind of foe that it fights as, and its own name if it has one."""
    foes, one = state.content.foes, singular(name) if count > 1 else name
    for foe in state.obstacle.foes if state.obstacle else ():
        if state.noun(foe).casefold() == one.casefold() or not name:
            return foe.kind, foe.name
    for key, kind in foes.items():
        if {one.casefold(), name.casefold()} & {kind.name.casefold(), kind.plural.casefold()} - {
            ""
        }:
            return key, ""
    named = [key for key, kind in foes.items() if mentions(one, (kind.name, *kind.aliases))]
    side = (
        "militia"
        if singular(head(name)) in state.content.table.words.get("people", ())
        else "alien"
    )
    alike = sorted(foes, key=lambda key: (foes[key].side != side, not foes[key].generic))
    return (named or alike)[0], one[:1].lower() + one[1:] if count > 1 else one
