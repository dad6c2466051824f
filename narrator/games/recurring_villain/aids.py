"""Cards, advice and the rulebook, for a person who narrates."""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from narrator.core.aids import Card, Rule
from narrator.core.data import UserError
from narrator.core.dice import stream
from narrator.core.mistakes import nearest
from narrator.core.moves import Move
from narrator.core.phrasing import capital
from narrator.core.seats import NARRATOR
from narrator.games.recurring_villain import director, sheet
from narrator.games.recurring_villain.commands import OpenScene
from narrator.games.recurring_villain.content import OWN, Content, Place
from narrator.games.recurring_villain.reports import out_of_reach
from narrator.games.recurring_villain.state import FIRST_STAT, MOST_WOUNDS, State
from narrator.games.recurring_villain.wording import deal, fill

COMMON_WORDS = {
    "the",
    "and",
    "with",
    "are",
    "they",
    "for",
    "has",
    "into",
    "that",
    "from",
    "villain",
}


def _words(*texts: str) -> set[str]:
    found = re.findall(r"\w{3,}", " ".join(texts).lower())
    return {word.removesuffix("s") for word in found if word not in COMMON_WORDS}


class Aids:
    def __init__(self, content: Content) -> None:
        self._content = content

    @property
    def card_kinds(self) -> tuple[str, ...]:
        return tuple(sorted(self._content.decks, key=lambda kind: kind != "obstacle"))

    @property
    def rulebook(self) -> Sequence[Rule]:
        return list(self._content.rulebook.values())

    def cards(self, kind: str | None, steer: str, seed: int, state: State | None) -> Iterator[Card]:
        decks, wanted = self._content.decks, _words(steer)
        if kind is not None and kind not in decks:
            raise UserError(f'There is no card called "{kind}". {nearest(kind, decks)}')
        state = state if state and state.mode != "dice" else None
        steered = (name for name, deck in decks.items() if wanted & _words(name, *deck.cues))
        moment = "twist" if state and state.round and "twist" in decks else "obstacle"
        kind = kind or next(steered, moment)
        places = self._places(kind, wanted, state)
        return (self._card(kind, deal(places, turn, seed), turn, seed, state) for turn in count())

    def _places(self, kind: str, wanted: set[str], state: State | None) -> list[str]:
        """Those that fit the steering words best."""
        content = self._content
        if state and state.place and kind != "obstacle":
            return [state.place]
        if state and not wanted:
            return director.leads(content, state)
        places = content.places_of(state.setup) if state else content.places

        def fit(place: Place) -> tuple[int, bool]:
            story = content.setups[place.setup]
            about = (story.title, story.genre, content.foes[story.villain].name)
            shared = wanted & _words(place.name, place.lead, place.text, *place.props, *about)
            return len(shared), place.setup != OWN

        best = max(map(fit, places.values()))
        return [key for key, place in places.items() if fit(place) == best]

    def _card(self, kind: str, key: str, turn: int, seed: int, state: State | None) -> Card:
        content, chance = self._content, stream(seed, "card", turn)
        place, deck = content.places[key], content.decks[kind]
        story = content.setups[state.setup if state else place.setup]
        minions = [m.id for m in state.minions if sheet.may_return(m)] if state else story.minions
        if state:
            sent = [f.id for f in state.foes] if state.round else director.cast(state, key, True, 1)
            minions = [minion for minion in sent if minion in minions] or minions
        villain = state.villain.name if state else content.foes[story.villain].name
        words = {
            "hero": chance.choice(state.standing or state.heroes).name if state else "a hero",
            "foe": content.foes[chance.choice(minions)].name if minions else "a hired hand",
            "villain": villain,
            "trait": "an old trick",
            "place": place.name,
            "then": place.name,
            "prop": chance.choice(place.props),
            "genre": state.genre if state else story.genre,
        }
        text = fill(deal(deck.texts, turn, seed), words)
        question = fill(deal(deck.questions, turn, seed), words)
        if kind != "obstacle":
            return Card(kind, text, question)
        opening = OpenScene(place=key, villain=True, minions=min(1, len(minions)))
        # Rolls are opposed, so a foe's Defense is the nearest thing to a difficulty.
        defenses = (FIRST_STAT,) * (1 + bool(minions))
        if state:
            foes = director.cast(state, key, True, opening.minions)
            defenses = tuple(state.fighters[foe].defense for foe in foes)
        moves = (Move(NARRATOR, opening),) if state and not state.round else ()
        text = f"{capital(place.name)}. {fill(place.text, words)} {text}"
        return Card(kind, text, question, defenses, moves)

    def advice(self, state: State) -> Sequence[str]:
        if state.ending or not state.scene:
            return []
        villain = state.villain
        advice = [warning for hero in state.standing if (warning := out_of_reach(state, hero))]
        advice += [
            f"One more Wound puts {hero.name} out. Say so before the next defense."
            for hero in state.standing
            if hero.wounds + 1 == MOST_WOUNDS
        ]
        if director.could_be_last(state):
            advice.append(f"{capital(villain.name)} can fall in one scene now. Make it a finale.")
        if state.round >= sheet.MOST_ROUNDS - 2:
            advice.append(f"The scene ends after round {sheet.MOST_ROUNDS}. Prepare a way out.")
        if villain.grudge and not state.round:
            hero = state.fighters[villain.grudge.hero].name
            advice.append(f"{hero} dealt the last Wound. Have {villain.name} bring it up.")
        if waiting := sheet.heroes_attack(state.round) and sheet.yet_to_attack(state):
            advice.append(f"Yet to attack: {', '.join(hero.name for hero in waiting)}.")
        if villain.scene_wounds == 1 and villain.present:
            advice.append(f"A lone Wound heals after the scene. {capital(villain.name)} needs two.")
        return advice or [f"Ask what each trait looks like, and let {villain.name} talk back."]
