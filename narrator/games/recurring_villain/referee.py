"""The game's rules, as a table runs them."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from narrator.core.dice import Dice
from narrator.core.fiction import known_to
from narrator.core.limits import StorySettings
from narrator.core.moves import Command, Event, Move, Refusal, Roll
from narrator.core.seats import NARRATOR, Seat
from narrator.core.setup import Question, Setup
from narrator.core.tools import Tool, common_tools
from narrator.games.recurring_villain import cues, setup
from narrator.games.recurring_villain.content import Content
from narrator.games.recurring_villain.director import tactics
from narrator.games.recurring_villain.director.stand_ins import stand_ins
from narrator.games.recurring_villain.rules import dispatch, sheet
from narrator.games.recurring_villain.rules.commands import (
    COMMANDS,
    Attempt,
    Buy,
    OpenScene,
    Resolve,
    Scheme,
)
from narrator.games.recurring_villain.rules.contests import AIMS
from narrator.games.recurring_villain.rules.events import EVENTS, apply
from narrator.games.recurring_villain.state import Stat, State


class Referee:
    styles = ("sensible", "minions-first", "thrifty")

    def __init__(self, content: Content) -> None:
        self._content = content

    @property
    def commands(self) -> Mapping[str, type[Command]]:
        return {kind.model_fields["type"].default: kind for kind in COMMANDS}

    @property
    def events(self) -> Mapping[str, type[Event]]:
        return EVENTS

    def question(self, asked: Setup, /) -> Question | None:
        return setup.question(self._content, asked)

    def settle(self, asked: Setup, /) -> Setup | Refusal:
        return setup.settle(self._content, asked)

    def start(self, asked: Setup, /) -> State:
        return setup.start(self._content, asked)

    def decide(self, state: State, move: Move, dice: Dice) -> Sequence[Event] | Refusal:
        return dispatch.decide(self._content, state, cues.read(move), dice)

    def apply(self, state: State, event: Event) -> State:
        return apply(state, event)

    def automatic(self, state: State) -> Move | None:
        if state.ending or state.mode == "dice":
            return None
        if not state.round:
            return None if state.scene else Move(NARRATOR, OpenScene())
        if lesson := tactics.lesson(state):
            return lesson
        if state.waiting:
            roller = state.waiting.hero
            return Move(roller, Roll()) if state.resolving or _companion(state, roller) else None
        if not state.threat and not sheet.heroes_attack(state.round):
            return tactics.foe_move(state, sheet.yet_to_attack(state)[0])
        hero = state.fighters[state.threat.hero] if state.threat else sheet.yet_to_attack(state)[0]
        if state.resolving or _companion(state, hero.id):
            return tactics.hero_move(state, hero, buying=_companion(state, hero.id))
        return None

    def tools(self, state: State) -> tuple[Tool, ...]:
        """Tactics are exact and instant, so a model never directs."""
        if state.ending or state.mode != "solo" or self.automatic(state):
            return ()
        hero = state.player
        known = known_to(state.fiction, hero.id, state.scene)
        found = common_tools(hero.id, known, rolling=state.waiting is not None)
        if state.round:
            ready = [trait.name for trait in hero.ready("defend" if state.threat else "attack")]
            foes = [] if state.threat else [foe.id for foe in state.foes]
            options = {"trait": ready} | ({"foe": foes} if len(foes) > 1 else {})
            options |= {} if state.threat else {"aim": list(AIMS)}
            found.append(Tool(Attempt, options, ("edge",), words="action", seat=hero.id))
        else:
            found.append(Tool(Scheme, free=("goal",), words="action", seat=hero.id))
        ranks = {
            "trait": [t.name for t in hero.traits],
            "pay": get_args(Stat),
            "ranks": (1, 2, 3, 4, 5),
        }
        about = "The player says in so many words that they buy ranks. Call it before `attempt`."
        return (*found, Tool(Buy, ranks, needed=("trait",), seat=hero.id, about=about))

    def stand_ins(self, state: State, limits: StorySettings) -> Sequence[Event]:
        return stand_ins(self._content, state, limits)

    def host(self, state: State) -> Seat:
        return state.player.id if state.mode == "solo" else NARRATOR

    def bot(self, state: State, style: str) -> Sequence[Move]:
        if not state.round:
            return [Move(self.host(state), OpenScene())]
        if state.threat or state.waiting:
            return [Move(self.host(state), Resolve())]
        hero = sheet.yet_to_attack(state)[0]
        foe = state.foes[-1 if style == "minions-first" else 0]
        plan = tactics.plan_attack(state, hero, foe, buying=style != "thrifty")
        return tactics.attack_moves(hero, plan, foe)

    def result(self, state: State) -> dict[str, Any] | None:
        if not state.ending:
            return None
        rolls = sum(n for kind, n in state.tally.items() if kind.startswith(("attack_", "defend_")))
        return {
            "scenes": state.scene,
            "rolls": rolls,
            "over": True,
            "ending": state.ending,
            "survivors": [hero.id for hero in state.standing],
        }


def _companion(state: State, hero: Seat) -> bool:
    return state.mode == "solo" and hero != state.player.id
