"""The game as a model is briefed on it: what the player knows, and the passages of a turn."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from narrator.core.fiction import described, known_to
from narrator.core.moves import Asked, Event
from narrator.core.phrasing import capital
from narrator.core.situation import Situation, Speaker
from narrator.core.story import Line, Passage
from narrator.core.text import listed
from narrator.games.recurring_villain.prose.picker import Picker
from narrator.games.recurring_villain.rules import events as e
from narrator.games.recurring_villain.state import MOST_WOUNDS, VILLAIN, Fighter

Told = tuple[Picker, Event, Sequence[Line]]  # the picker holds the state before the event

_OUTCOMES = {
    "attack_wound": "{hero} succeeds. {hero} wounds {foe}.",
    "attack_graze": "{hero} half succeeds. {hero} drives {foe} back but does no harm.",
    "attack_miss": "{hero} fails. {foe} is untouched.",
    "defend_wound": "{hero} fails. {foe} wounds {hero}.",
    "defend_graze": "{hero} half succeeds. {foe} drives {hero} back but does no harm.",
    "defend_miss": "{hero} succeeds. {hero} is untouched.",
}
# A Wound by an aim that draws no blood.
_SETBACKS = {
    "outwit": "{hero} succeeds. {foe} is fooled, and loses ground for it, though unhurt.",
    "talk down": "{hero} succeeds. {foe} is shaken by the words, and loses heart, though unhurt.",
    "disable": "{hero} succeeds. {foe} is hampered, and fights worse for it, though unhurt.",
}
_LEAVINGS = {"fled": "escapes", "died": "is out of the fight", "out": "is beaten for good"}


def situation(picker: Picker) -> Situation:
    state, content = picker.state, picker.content
    story, place = content.setups[state.setup], content.places.get(state.place)
    villain, known = state.villain, [picker.say([story.opening])]
    if grudge := villain.grudge:
        hero = state.fighters[grudge.hero]
        known.append(picker.say(["{hero} last hurt {villain} at {then}, with {trait}."], hero=hero))
    if not villain.present and not villain.out:
        known.append(f"{capital(villain.name)} is at large, and not here.")
    if spent := [trait.name for trait in state.player.traits if trait.used]:
        known.append(f"Used, and so closed until the next scene: {listed(spent)}.")
    if state.round and state.improvised:
        known.append("This scene has given its one edge. Only one held from before can add a die.")
    others = [hero for hero in state.standing if hero is not state.player]
    return Situation(
        scene=state.scene,
        place=capital(place.name) if place else "",
        description=picker.say([place.text]) if place else "",
        now=_now(picker),
        player=_speaker(picker, state.player),
        danger=bool(state.round),
        fight=bool(state.round),
        setting=f"A hero meets the same villain again and again. The story is {state.genre}.",
        props=place.props if place else (),
        cast=tuple(_speaker(picker, fighter) for fighter in (*others, *state.foes)),
        known=tuple(known),
        fiction=known_to(state.fiction, state.player.id, state.scene),
        names=state.names,
    )


def _now(picker: Picker) -> str:
    state = picker.state
    if threat := state.threat:
        hero, foe = state.fighters[threat.hero], state.fighters[threat.foe]
        return f"{capital(foe.name)} is attacking {hero.name}, with {threat.trait or 'all it has'}."
    if state.foes and not state.ending:
        return f"{state.player.name} faces {listed([foe.name for foe in state.foes])}."
    return "The story is ending." if state.ending else "The fight is over for now."


def _speaker(picker: Picker, fighter: Fighter) -> Speaker:
    sheet, hero = picker.content.sheet_of(fighter), fighter.side == "hero"
    wounds = ("unhurt", "hurt", "badly hurt")[min(2, -(-3 * fighter.wounds // (MOST_WOUNDS + 2)))]
    pronoun = f" ({sheet.pronoun})" if sheet.pronoun and sheet.name == fighter.name else ""
    knacks = listed([trait.name for trait in fighter.traits])
    if hero:
        role = picker.content.characters[fighter.sheet].role
        return Speaker(
            fighter.id, fighter.name, f"{role}{pronoun}. Uses {knacks}", state=wounds, crew=True
        )
    written = picker.content.foes[fighter.sheet]
    about = f"The {fighter.side}{pronoun}. {picker.say([written.looks], foe=fighter)}"
    return Speaker(fighter.id, fighter.name, about, written.voice, state=f"{wounds}, and an enemy")


def script(told: Iterable[Told]) -> list[Line | Passage]:
    parts: list[Line | Passage] = []
    for picker, event, lines in told:
        last, opened = parts[-1] if parts else None, _passage(picker, event, tuple(lines))
        if isinstance(last, Passage) and _goes_on(last, event, opened):
            notes = opened.result if opened else ()
            parts[-1] = replace(last, lines=(*last.lines, *lines), result=(*last.result, *notes))
        elif opened and not isinstance(event, e.Threatened):
            parts.append(opened)
        else:
            parts += [*lines, *_memory(picker, event)]
    return parts


def _goes_on(passage: Passage, event: Event, opened: Passage | None) -> bool:
    if passage.kind == "memory" or isinstance(event, e.SceneOpened | e.GameEnded):
        return False
    if passage.kind == "events":
        return opened is None or opened.kind == "events"
    return opened is None or isinstance(event, e.Left)


def _passage(picker: Picker, event: Event, lines: tuple[Line, ...]) -> Passage | None:
    state = picker.state
    match event:
        case Asked():
            return Passage("aside" if event.outside else "answer", lines, event.text)
        case e.Said():
            speaker = event.to or (state.foes[0].id if state.foes else "")
            talks = speaker and not event.deed
            return Passage("talk" if talks else "deed", lines, event.text, speaker=speaker)
        case e.Rolled():
            return _roll(picker, event, lines)
        case e.Left():
            news = f"{capital(state.fighters[event.who].name)} {_LEAVINGS[event.how]}."
            return Passage("events", lines, result=(news,))
        case e.Threatened() | e.GameEnded():
            notes = tuple(line.text for line in lines if line.kind == "prose")
            return Passage("events", lines, result=notes)
    return None


def _roll(picker: Picker, roll: e.Rolled, lines: tuple[Line, ...]) -> Passage:
    state = picker.state
    hero, foe = state.fighters[roll.character], state.fighters[roll.opposed.foe]
    setback = roll.outcome == "wound" and _SETBACKS.get(state.waiting.aim if state.waiting else "")
    told = picker.say([setback or _OUTCOMES[f"{roll.stance}_{roll.outcome}"]], hero=hero, foe=foe)
    means = f"{capital(foe.name)} uses {roll.opposed.trait}." * bool(roll.opposed.trait)
    words = state.waiting.action if state.waiting else ""
    if not words or hero is not state.player:
        tried = f"{hero.name} {roll.stance}s with {roll.trait or 'bare nerve'}."
        return Passage("events", lines, result=(f"{tried} {means} {told}",))
    edge = (
        f"{capital(state.waiting.edge)} plays a part."
        if state.waiting and state.waiting.edge
        else ""
    )
    struck = foe if roll.stance == "attack" else hero
    doubts = ((f"Is {struck.name} hit or hurt?", roll.outcome == "wound"),) * (not setback)
    result = tuple(filter(None, (edge, means, told)))
    return Passage("outcome", lines, words, result, foe=_speaker(picker, foe).about, doubts=doubts)


def _memory(picker: Picker, event: Event) -> Iterator[Passage]:
    state = picker.state
    threads = [entry for entry in state.fiction if entry.may_return]
    if isinstance(event, e.SceneOpened) and threads:
        fresh = threads[-1].scene == state.scene
        thread = threads[-1] if fresh else threads[state.scene % len(threads)]
        speaker = VILLAIN * (VILLAIN in event.foes)
        yield Passage("memory", (), thread=described(thread, state.names), speaker=speaker)
