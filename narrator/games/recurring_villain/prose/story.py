"""A turn as it is shown, and as a model is briefed on it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from narrator.core import journal
from narrator.core.fiction import known_to
from narrator.core.moves import Asked, Command, Event
from narrator.core.phrasing import capital
from narrator.core.seats import Seat
from narrator.core.situation import Situation
from narrator.core.story import Line, Run, Script
from narrator.core.text import counted, listed
from narrator.english.words import words
from narrator.games.recurring_villain.content import Content, Moment
from narrator.games.recurring_villain.prose import script
from narrator.games.recurring_villain.prose.narration import Teller
from narrator.games.recurring_villain.prose.reports import out_of_reach, report
from narrator.games.recurring_villain.prose.script import Told
from narrator.games.recurring_villain.rules import events as e
from narrator.games.recurring_villain.rules import sheet
from narrator.games.recurring_villain.rules.events import apply
from narrator.games.recurring_villain.state import VILLAIN, State
from narrator.games.recurring_villain.views.choices import awaited


class Story:
    def __init__(self, content: Content) -> None:
        self._content = content

    def lines(self, run: Run[State]) -> Sequence[Line]:
        return [line for _, _, lines in self._told(run) for line in lines]

    def script(self, run: Run[State]) -> Script:
        return script.script(self._told(run))

    def _told(self, run: Run[State]) -> Iterator[Told]:
        before, events, take = run.before, run.events, run.take
        states = list(accumulate(events, apply, initial=before))
        pending = _pending_threat(events, states[-1])
        for index, event in enumerate(events):
            state, after = states[index : index + 2]
            numbers = list(report(state, event, after))
            told = Teller(self._content, after if isinstance(event, e.SceneOpened) else state, take)
            prose = [] if index == pending else [*told.lines(event), *self._reply(told, event)]
            lines = numbers + prose if isinstance(event, e.Rolled) else prose + numbers
            if isinstance(event, e.RoundBegan | e.SceneOpened):
                lines += _warnings(after)
            if index != pending:
                yield Teller(self._content, state, take), event, lines

    def _reply(self, teller: Teller, event: Event) -> Iterator[Line]:
        state, told = teller.state, self._content.narration.told
        if state.mode != "solo":
            return
        turn = teller.count("said", "asked")
        if isinstance(event, Asked) and event.outside:
            yield Line("aside", "Noted. Nothing moves until you say so.")
        elif isinstance(event, Asked) and not _to_the_villain(state, event.text):
            yield Line("prose", self._situation(teller))
        elif isinstance(event, e.Said | Asked) and state.villain.present:
            yield Line("prose", teller.speech("talk", turn), speaker=VILLAIN)
        elif isinstance(event, e.Said):
            yield Line("prose", teller.say(told.silence, turn))
        elif isinstance(event, e.GameEnded):
            yield Line(
                "prose", teller.say(told.after_victory if state.villain.out else told.after_defeat)
            )

    def closing(self, run: Run[State]) -> Sequence[Line]:
        before, events, take = run.before, run.events, run.take
        states = list(accumulate(events, apply, initial=before))
        news = any(isinstance(event, e.SceneOpened | e.Rolled | e.Threatened) for event in events)
        if before.mode != "solo" or states[-1].ending or not news:
            return []
        teller = Teller(self._content, states[-1], take)
        asked = [_question(teller)]
        if (pending := _pending_threat(events, states[-1])) is not None:
            threat = Teller(self._content, states[pending], take).lines(events[pending])
            asked = [*(line.text for line in threat), *asked]
        lines = list(_close(teller, events))
        if not lines and pending is None:
            lines = [
                Line("prose", teller.detail(teller.count("round_began") // 2 + teller.state.scene))
            ]
        return [*lines, Line("question", " ".join(asked))]

    def situation(self, state: State) -> Situation:
        return script.situation(Teller(self._content, state, 0))

    def read_into(self, state: State, seat: Seat, command: Command) -> Sequence[Command]:
        return [command]

    def recap(self, state: State, seat: Seat) -> Sequence[Line]:
        teller, story = Teller(self._content, state, 0), self._content.setups[state.setup]
        if state.ending:
            return list(teller.lines(e.GameEnded(ending=state.ending)))
        if not state.scene:
            return []
        lines = [
            Line("heading", f"Scene {state.scene}: {capital(teller.say(['{place}']))}"),
            Line("prose", teller.say([story.opening])),
            Line("prose", self._situation(teller)),
        ]
        known = known_to(state.fiction, seat, state.scene)
        lines += [Line("rule", text) for text in journal.in_lines(known, state.names)]
        return [*lines, *_warnings(state), Line("question", _question(teller))]

    def _situation(self, teller: Teller) -> str:
        state, villain = teller.state, teller.state.villain
        if not state.place:
            return "The story has not begun."
        health = f"carries {counted(villain.wounds, 'Wound')}" if villain.wounds else "is unhurt"
        wounds = f"{capital(villain.name)} {health}"
        if not state.foes:
            return f"{teller.say(['{place} is quiet now.'])} {wounds} and is still at large."
        place = self._content.place(state)
        needs = [
            f"a margin of {sheet.margin_to_wound(foe, state.quick)} wounds {foe.name}"
            for foe in state.foes
        ]
        reach = f"Within reach in {place.name}: {listed(place.props)}."
        return f"{teller.say([place.text])} {reach} {wounds}. {capital(listed(needs))}."


def _pending_threat(events: Sequence[Event], after: State) -> int | None:
    """The attack that the player must now meet is told last, beside the question."""
    threats = [index for index, event in enumerate(events) if isinstance(event, e.Threatened)]
    return threats[-1] if threats and after.threat and after.mode == "solo" else None


def _to_the_villain(state: State, question: str) -> bool:
    said, name = set(words(question)), words(state.villain.name)[-1]
    return state.villain.present and name in said and bool({"you", "your"} & said)


def _warnings(state: State) -> Iterator[Line]:
    if sheet.heroes_attack(state.round):
        for hero in [state.player] if state.mode == "solo" else state.standing:
            if warning := out_of_reach(state, hero):
                yield Line("rule", warning)


def _question(teller: Teller) -> str:
    state, told = teller.state, teller.content.narration.told
    if state.ending:
        return ""
    if not state.round:
        return teller.say(told.ask_onward, state.scene)
    if state.threat:
        foe = state.fighters[state.threat.foe]
        return teller.say(told.ask_defend, teller.count("threatened"), awaited(state), foe)
    turn = teller.count("attack_wound", "attack_graze", "attack_miss")
    return teller.say(told.ask_attack, turn, awaited(state), state.foes[0])


def _close(teller: Teller, events: Sequence[Event]) -> Iterator[Line]:
    """The villain's word on the turn, if any, and the quiet after a scene."""
    state = teller.state
    if any(isinstance(event, e.SceneEnded) for event in events):
        if any(isinstance(event, e.Left) and event.who == VILLAIN for event in events):
            yield Line(
                "prose", teller.speech("flee", teller.count("villain_left")), speaker=VILLAIN
            )
        yield Line("prose", teller.say(teller.content.narration.told.rest, state.scene))
    elif occasion := _occasion(teller, events):
        moment, turn, hero = occasion
        yield Line("prose", teller.speech(moment, turn, state.fighters[hero]), speaker=VILLAIN)


def _occasion(teller: Teller, events: Sequence[Event]) -> tuple[Moment, int, Seat] | None:
    state, villain = teller.state, teller.state.villain
    for event in events:
        if isinstance(event, e.Left) and event.who == VILLAIN:
            return "flee", teller.count("villain_left"), state.player.id
    if not villain.present:
        return None
    for event in events:
        match event:
            case e.SceneOpened() if villain.grudge:
                return "again", villain.meetings, villain.grudge.hero
            case e.SceneOpened():
                return "first", villain.meetings, state.player.id
            case e.Wounded(who="villain"):
                return "hurt", villain.meetings, event.by
            case e.Wounded() if state.fighters[event.who].side == "hero":
                return "gloat", teller.count("hero_wounded"), event.who
            case e.Rolled(stance="attack") if event.outcome != "wound":
                return "scorn", teller.count("attack_graze", "attack_miss"), event.character
    return None
