"""A turn as it is shown, and as a model is briefed on it."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from narrator.core import journal
from narrator.core.fiction import known_to
from narrator.core.moves import Event
from narrator.core.phrasing import capital
from narrator.core.seats import Seat
from narrator.core.story import Facts, Line, Passage
from narrator.core.text import counted, listed
from narrator.games.recurring_villain import events as e
from narrator.games.recurring_villain import sheet
from narrator.games.recurring_villain.choices import awaited
from narrator.games.recurring_villain.content import Content, Moment
from narrator.games.recurring_villain.folding import apply
from narrator.games.recurring_villain.reports import out_of_reach, report
from narrator.games.recurring_villain.state import VILLAIN, State
from narrator.games.recurring_villain.telling import Teller

OUTCOMES = {
    "attack_wound": "{hero} wounds {foe}.",
    "attack_graze": "{hero} drives {foe} back but does no harm.",
    "attack_miss": "{hero} attacks {foe} and fails.",
    "defend_wound": "{foe} wounds {hero}.",
    "defend_graze": "{foe} drives {hero} back but does no harm.",
    "defend_miss": "{hero} fends off {foe}.",
}
LEAVINGS = {"fled": "escapes", "died": "is destroyed", "out": "is beaten for good"}


class Story:
    def __init__(self, content: Content) -> None:
        self._content = content

    def lines(self, before: State, events: Sequence[Event], take: int = 0) -> Sequence[Line]:
        lines: list[Line] = []
        states = list(accumulate(events, apply, initial=before))
        pending = _pending_threat(events, states[-1])
        for index, event in enumerate(events):
            state, after = states[index : index + 2]
            numbers = list(report(state, event, after))
            told = after if isinstance(event, e.SceneOpened) else state
            prose = [] if index == pending else [*Teller(self._content, told, take).lines(event)]
            lines += numbers + prose if isinstance(event, e.Rolled) else prose + numbers
            if isinstance(event, e.RoundBegan | e.SceneOpened):
                lines += _warnings(after)
        return lines

    def passage(self, before: State, events: Sequence[Event], take: int = 0) -> Passage | None:
        told = (e.SceneOpened, e.Rolled, e.Said, e.Threatened)
        if before.mode != "solo" or not any(isinstance(event, told) for event in events):
            return None
        states = list(accumulate(events, apply, initial=before))
        teller = Teller(self._content, states[-1], take)
        kind, written = _close(teller, events)
        if (pending := _pending_threat(events, states[-1])) is not None:
            threat = Teller(self._content, states[pending], take).lines(events[pending])
            written = " ".join([written, *(line.text for line in threat)]).strip()
        written = written or teller.detail(teller.count("round_began") // 2 + teller.state.scene)
        return self._passage(teller, kind, written, before, events, _own_words(before, events))

    def answer(self, state: State, seat: Seat, question: str, take: int = 0) -> Passage:
        teller = Teller(self._content, state, take)
        words, name = re.findall(r"\w+", question.lower()), state.villain.name.lower()
        if state.villain.present and {"you", "your"} & {*words} and name.split()[-1] in words:
            return self._passage(teller, "talk", teller.speech("talk", 0), state, (), question)
        return self._passage(teller, "answer", self._situation(teller), state, (), question)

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

    def _passage(
        self,
        teller: Teller,
        kind: str,
        written: str,
        before: State,
        events: Sequence[Event],
        action: str,
    ) -> Passage:
        state = teller.state
        story, villain = self._content.setups[state.setup], state.villain
        speaks = villain.present
        background = [f"The story is {state.genre}.", teller.say([story.opening])]
        if state.place:
            background.append(teller.say([self._content.places[state.place].text]))
        if villain.grudge:
            hero = state.fighters[villain.grudge.hero]
            background.append(teller.say(["{hero} last hurt {villain} at {then}."], hero=hero))
        return Passage(
            kind=kind,
            written=written,
            question=_question(teller),
            brief=tuple(_brief(teller, before, events)),
            action=action,
            speaker=villain.name if speaks else "",
            voice=self._content.foes[villain.sheet].voice if speaks else "",
            memory=tuple(entry.name for entry in state.fiction),
            facts=_facts(self._content, before, events, state),
            background=tuple(background),
        )


def _pending_threat(events: Sequence[Event], after: State) -> int | None:
    """The attack that the player must now meet is told last, beside the question."""
    threats = [index for index, event in enumerate(events) if isinstance(event, e.Threatened)]
    return threats[-1] if threats and after.threat and after.mode == "solo" else None


def _own_words(before: State, events: Sequence[Event]) -> str:
    words = before.waiting.action if before.waiting else ""
    for event in events:
        if isinstance(event, e.Said):
            return event.text
        if isinstance(event, e.Proposed):
            words = event.action
        if isinstance(event, e.Rolled):
            break
    return words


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


def _close(teller: Teller, events: Sequence[Event]) -> tuple[str, str]:
    """The kind of passage, and the villain's word on the turn, if any."""
    state, told = teller.state, teller.content.narration.told
    villain = state.villain
    if state.ending:
        return "ending", teller.say(told.after_victory if villain.out else told.after_defeat)
    if any(isinstance(event, e.Said) for event in events):
        turn = teller.count("said")
        return "talk", teller.speech("talk", turn) if villain.present else teller.say(
            told.silence, turn
        )
    kind = "scene" if any(isinstance(event, e.SceneOpened) for event in events) else "outcome"
    if any(isinstance(event, e.SceneEnded) for event in events):
        fled = any(isinstance(event, e.Left) and event.who == VILLAIN for event in events)
        parting = teller.speech("flee", teller.count("villain_left")) + " " if fled else ""
        return kind, parting + teller.say(told.rest, state.scene)
    if occasion := _occasion(teller, events):
        moment, turn, hero = occasion
        return kind, teller.speech(moment, turn, state.fighters[hero])
    return kind, ""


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


def _own_rolls(before: State, events: Sequence[Event]) -> list[e.Rolled]:
    return [ev for ev in events if isinstance(ev, e.Rolled) and ev.character == before.player.id]


def _brief(teller: Teller, before: State, events: Sequence[Event]) -> Iterator[str]:
    state = teller.state
    yield teller.say(["{hero} is at {place}, near {prop}."], hero=before.player)
    if state.place and not any(isinstance(event, e.Rolled) for event in events):
        yield teller.say([teller.content.places[state.place].lead])
    for roll in sorted(_own_rolls(before, events), key=lambda r: r.outcome != "wound")[:1]:
        foe = state.fighters[roll.opposed.foe]
        yield teller.say([OUTCOMES[f"{roll.stance}_{roll.outcome}"]], hero=before.player, foe=foe)
    left = [event for event in events if isinstance(event, e.Left)]
    for event in sorted(left, key=lambda event: event.how == "died")[:1]:
        yield f"{capital(state.fighters[event.who].name)} {LEAVINGS[event.how]}."
    if state.threat:
        hero, foe = state.fighters[state.threat.hero], state.fighters[state.threat.foe]
        yield teller.say(["Now {foe} is about to strike at {hero}."], hero=hero, foe=foe)
    elif state.foes and not state.ending:
        yield f"{state.player.name} faces {listed([foe.name for foe in state.foes])}."
    elif not state.ending:
        yield "The fight is over for now."


def _facts(content: Content, before: State, events: Sequence[Event], state: State) -> Facts:
    def names(ids: Sequence[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(state.fighters[who].name.removeprefix("the ") for who in ids))

    left = [event for event in events if isinstance(event, e.Left)]
    here = [foe.id for foe in state.foes]
    seen = {*here, *(foe.id for foe in before.foes)}
    won = {(r.outcome == "miss") == (r.stance == "defend") for r in _own_rolls(before, events)}
    return Facts(
        player=before.player.name,
        living=names([f.id for f in (*state.standing, state.villain) if not f.out]),
        dead=names([hero.id for hero in state.heroes if hero.out]),
        absent=names([minion.id for minion in state.minions if minion.id not in seen]),
        hurt=names([event.who for event in events if isinstance(event, e.Wounded)]),
        died=names([event.who for event in left if event.how != "fled"]),
        succeeded=won.pop() if len(won) == 1 else None,
        foes_standing=names(here),
        foes_beaten=names([ev.who for ev in left if ev.how != "fled" and ev.who in seen]),
        pronouns=tuple(
            (who.name, written.pronoun)
            for who in (*state.heroes, state.villain)
            if (written := content.sheet_of(who)).pronoun and written.name == who.name
        ),
        wounded=names([fighter.id for fighter in before.fighters.values() if fighter.wounds]),
    )
