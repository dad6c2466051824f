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
from narrator.games.recurring_villain.prose.picker import Picker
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
            told = Picker(self._content, after if isinstance(event, e.SceneOpened) else state, take)
            prose = [] if index == pending else [*told.lines(event), *self._reply(told, event)]
            lines = numbers + prose if isinstance(event, e.Rolled) else prose + numbers
            if isinstance(event, e.RoundBegan | e.SceneOpened):
                lines += _warnings(after)
            if index != pending:
                yield Picker(self._content, state, take), event, lines

    def _reply(self, picker: Picker, event: Event) -> Iterator[Line]:
        state, told = picker.state, self._content.narration.told
        if state.mode != "solo":
            return
        turn = picker.count("said", "asked")
        if isinstance(event, Asked) and event.outside:
            yield Line("aside", "Noted. Nothing moves until you say so.")
        elif isinstance(event, Asked) and not _to_the_villain(state, event.text):
            yield Line("prose", self._situation(picker))
        elif isinstance(event, e.Said | Asked) and state.villain.present:
            yield Line("prose", picker.speech("talk", turn), speaker=VILLAIN)
        elif isinstance(event, e.Said):
            yield Line("prose", picker.say(told.silence, turn))
        elif isinstance(event, e.GameEnded):
            yield Line(
                "prose", picker.say(told.after_victory if state.villain.out else told.after_defeat)
            )

    def closing(self, run: Run[State]) -> Sequence[Line]:
        before, events, take = run.before, run.events, run.take
        states = list(accumulate(events, apply, initial=before))
        news = any(isinstance(event, e.SceneOpened | e.Rolled | e.Threatened) for event in events)
        if before.mode != "solo" or states[-1].ending or not news:
            return []
        picker = Picker(self._content, states[-1], take)
        asked = [_question(picker)]
        if (pending := _pending_threat(events, states[-1])) is not None:
            threat = Picker(self._content, states[pending], take).lines(events[pending])
            asked = [*(line.text for line in threat), *asked]
        lines = list(_close(picker, events))
        if not lines and pending is None:
            lines = [
                Line("prose", picker.detail(picker.count("round_began") // 2 + picker.state.scene))
            ]
        return [*lines, Line("question", " ".join(asked))]

    def situation(self, state: State) -> Situation:
        return script.situation(Picker(self._content, state, 0))

    def read_into(self, state: State, seat: Seat, command: Command) -> Sequence[Command]:
        return [command]

    def recap(self, state: State, seat: Seat) -> Sequence[Line]:
        picker, story = Picker(self._content, state, 0), self._content.setups[state.setup]
        if state.ending:
            return list(picker.lines(e.GameEnded(ending=state.ending)))
        if not state.scene:
            return []
        lines = [
            Line("heading", f"Scene {state.scene}: {capital(picker.say(['{place}']))}"),
            Line("prose", picker.say([story.opening])),
            Line("prose", self._situation(picker)),
        ]
        known = known_to(state.fiction, seat, state.scene)
        lines += [Line("rule", text) for text in journal.in_lines(known, state.names)]
        return [*lines, *_warnings(state), Line("question", _question(picker))]

    def _situation(self, picker: Picker) -> str:
        state, villain = picker.state, picker.state.villain
        if not state.place:
            return "The story has not begun."
        health = f"carries {counted(villain.wounds, 'Wound')}" if villain.wounds else "is unhurt"
        wounds = f"{capital(villain.name)} {health}"
        if not state.foes:
            return f"{picker.say(['{place} is quiet now.'])} {wounds} and is still at large."
        place = self._content.place(state)
        needs = [
            f"a margin of {sheet.margin_to_wound(foe, state.quick)} wounds {foe.name}"
            for foe in state.foes
        ]
        reach = f"Within reach in {place.name}: {listed(place.props)}."
        return f"{picker.say([place.text])} {reach} {wounds}. {capital(listed(needs))}."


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


def _question(picker: Picker) -> str:
    state, told = picker.state, picker.content.narration.told
    if state.ending:
        return ""
    if not state.round:
        return picker.say(told.ask_onward, state.scene)
    if state.threat:
        foe = state.fighters[state.threat.foe]
        return picker.say(told.ask_defend, picker.count("threatened"), awaited(state), foe)
    turn = picker.count("attack_wound", "attack_graze", "attack_miss")
    return picker.say(told.ask_attack, turn, awaited(state), state.foes[0])


def _close(picker: Picker, events: Sequence[Event]) -> Iterator[Line]:
    """The villain's word on the turn, if any, and the quiet after a scene."""
    state = picker.state
    if any(isinstance(event, e.SceneEnded) for event in events):
        if any(isinstance(event, e.Left) and event.who == VILLAIN for event in events):
            yield Line(
                "prose", picker.speech("flee", picker.count("villain_left")), speaker=VILLAIN
            )
        yield Line("prose", picker.say(picker.content.narration.told.rest, state.scene))
    elif occasion := _occasion(picker, events):
        moment, turn, hero = occasion
        yield Line("prose", picker.speech(moment, turn, state.fighters[hero]), speaker=VILLAIN)


def _occasion(picker: Picker, events: Sequence[Event]) -> tuple[Moment, int, Seat] | None:
    state, villain = picker.state, picker.state.villain
    for event in events:
        if isinstance(event, e.Left) and event.who == VILLAIN:
            return "flee", picker.count("villain_left"), state.player.id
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
                return "gloat", picker.count("hero_wounded"), event.who
            case e.Rolled(stance="attack") if event.outcome != "wound":
                return "scorn", picker.count("attack_graze", "attack_miss"), event.character
    return None
