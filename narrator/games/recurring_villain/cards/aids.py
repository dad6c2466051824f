"""Cards, advice and the rulebook, for a person who narrates."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from narrator.core.aids import Card, Rule
from narrator.core.data import UserError
from narrator.core.dice import stream
from narrator.core.mistakes import nearest
from narrator.core.moves import Event, Move
from narrator.core.oracle import Oracle
from narrator.core.phrasing import capital, deal
from narrator.core.seats import NARRATOR
from narrator.core.story import Line
from narrator.english.sizes import sizes_in
from narrator.english.steer import Steer
from narrator.english.templates import filled
from narrator.english.threads import open_threads
from narrator.games.recurring_villain.content import OWN, Content, Deck
from narrator.games.recurring_villain.director import leads
from narrator.games.recurring_villain.prose.reports import out_of_reach
from narrator.games.recurring_villain.prose.tale import tale
from narrator.games.recurring_villain.rules import sheet
from narrator.games.recurring_villain.rules.commands import OpenScene
from narrator.games.recurring_villain.state import FIRST_STAT, MOST_WOUNDS, State

FILLER = ("villain", "card", "idea", "give", "want", "need", "please", "thing")


def _cues(name: str, deck: Deck) -> str:
    return " ".join((name, *deck.cues))


def _best(options: Sequence[str], steer: Steer, text: Callable[[str], str]) -> list[str]:
    allowed = [option for option in options if not steer.bars(text(option))] or options
    best = max(steer.fit(text(option)) for option in allowed)
    return [option for option in allowed if steer.fit(text(option)) == best]


def _steered(card: Card, steer: Steer) -> Card:
    return replace(card, missed=steer.missed(f"{card.text} {card.question} {card.about}"))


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
        decks, wanted = self._content.decks, Steer(steer, FILLER)
        if kind is not None and kind not in decks:
            raise UserError(f'There is no card called "{kind}". {nearest(kind, decks)}')
        state = state if state and state.mode != "dice" else None
        steered = (name for name, deck in decks.items() if wanted.fit(_cues(name, deck)))
        moment = "twist" if state and state.round and "twist" in decks else "obstacle"
        kind = kind or next(steered, moment)
        places = self._places(kind, wanted, state)
        texts = _best(decks[kind].texts, wanted, str)
        return (
            _steered(self._card(kind, deal(places, n, seed), texts, n, seed, state), wanted)
            for n in count()
        )

    def _places(self, kind: str, wanted: Steer, state: State | None) -> list[str]:
        """Those that fit the steering words best."""
        content = self._content
        if state and state.place and kind != "obstacle":
            return [state.place]
        if state and not (wanted.wanted or wanted.unwanted):
            return leads.leads(content, state)
        places = content.places_of(state.setup) if state else content.places
        best = _best(list(places), wanted, self._about)
        return [key for key in best if places[key].setup != OWN] or best

    def _about(self, key: str) -> str:
        place = self._content.places[key]
        story = self._content.setups[place.setup]
        about = (story.title, story.genre, self._content.foes[story.villain].name)
        return " ".join((place.name, place.lead, place.text, *place.props, *about))

    def _card(
        self, kind: str, key: str, texts: Sequence[str], turn: int, seed: int, state: State | None
    ) -> Card:
        content, chance = self._content, stream(seed, "card", turn)
        here = state and state.title and kind != "obstacle"
        place, deck = (
            content.place(state) if state and here else content.places[key],
            content.decks[kind],
        )
        story = content.setups[state.setup if state else place.setup]
        minions = [m.id for m in state.minions if sheet.may_return(m)] if state else story.minions
        if state:
            sent = [f.id for f in state.foes] if state.round else leads.cast(state, key, True, 1)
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
        text = filled(deal(texts, turn, seed), words, capitals=True)
        question = filled(deal(deck.questions, turn, seed), words, capitals=True)
        about = f"{_cues(kind, deck)} {self._about(key)}"
        if kind != "obstacle":
            return Card(kind, text, question, about=about)
        opening = OpenScene(place=key, villain=True, minions=min(1, len(minions)))
        # Rolls are opposed, so a foe's Defense is the nearest thing to a difficulty.
        defenses = (FIRST_STAT,) * (1 + bool(minions))
        if state:
            foes = leads.cast(state, key, True, opening.minions)
            defenses = tuple(state.fighters[foe].defense for foe in foes)
        moves = (Move(NARRATOR, opening),) if state and not state.round else ()
        text = f"{capital(place.name)}. {filled(place.text, words, capitals=True)} {text}"
        return Card(kind, text, question, defenses, moves, about=about)

    def changed(self, card: Card, words: str, state: State) -> Card | None:
        """Only who is there can change: "two minions", "no minions", "without the villain"."""
        opening = card.moves[0].command if card.moves else None
        steer, asked = Steer(words, ("make", "minion", "alone")), sizes_in(words)
        if not isinstance(opening, OpenScene) or set(steer.missed("villain")) - {
            *asked.words,
            "no villain",
        }:
            return None
        fields: dict[str, object] = {"villain": False} if "villain" in steer.unwanted else {}
        if "minion" in steer.unwanted or "alone" in steer.wanted:
            fields["minions"] = 0
        elif "minion" in steer.wanted and (number := asked.count or asked.level):
            fields["minions"] = number
        move = Move(NARRATOR, opening.model_copy(update=fields))
        return replace(card, moves=(move,)) if fields else None

    @property
    def oracle(self) -> Oracle:
        return self._content.oracle

    def setting(self, state: State) -> str:
        pitch = self._content.setups[state.setup].pitch * (state.setup != OWN)
        return f"{capital(state.genre)}. {pitch} The villain is {state.villain.name}."

    def tale(self, before: State, events: Sequence[Event]) -> list[Line]:
        return list(tale(before, events))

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
        if leads.could_be_last(state):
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
        advice += open_threads(state.fiction, state.scene, state.names)
        return advice or [f"Ask what each trait looks like, and let {villain.name} talk back."]
