"""Events in words, from the written content."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from narrator.core.moves import Event
from narrator.core.phrasing import capital, deal
from narrator.core.story import Line
from narrator.core.tabletop import Narrated, lines_of
from narrator.english.templates import filled
from narrator.games.recurring_villain.content import OWN, Content, Moment
from narrator.games.recurring_villain.rules import events as e
from narrator.games.recurring_villain.rules.events import tallied_as
from narrator.games.recurring_villain.state import Fighter, State
from narrator.games.recurring_villain.views.vocabulary import knack_of

MOUNTING = ("hurt", "flee")  # said in the order written, as the villain's temper frays


@dataclass(frozen=True)
class Picker:
    """Words for one moment. A line is dealt by how often its occasion has come before."""

    content: Content
    state: State
    take: int

    def say(
        self,
        lines: Sequence[str],
        turn: int = 0,
        hero: Fighter | None = None,
        foe: Fighter | None = None,
        trait: str | None = None,
    ) -> str:
        state, content = self.state, self.content
        foe = foe or state.villain
        grudge = foe.grudge
        place = content.place(state)
        then = content.places.get(grudge.place) if grudge else place
        words = {
            "hero": (hero or state.player).name,
            "foe": foe.name,
            "villain": state.villain.name,
            "trait": trait or (grudge.trait if grudge else None) or "sheer nerve",
            "place": place.name,
            "prop": deal(place.props, state.round + len(state.acted), state.seed),
            "genre": state.genre,
            "then": then.name if then else grudge.place if grudge else "",
        }
        return filled(deal(lines, turn + self.take, state.seed), words, capitals=True)

    def count(self, *kinds: str) -> int:
        return sum(self.state.tally.get(kind, 0) for kind in kinds)

    def speech(self, moment: Moment, turn: int, hero: Fighter | None = None) -> str:
        """A villain with no lines for the moment borrows those of the plain villain."""
        foes, plain = self.content.foes, self.content.setups[OWN].villain
        lines = foes[self.state.villain.sheet].says.get(moment) or foes[plain].says.get(moment)
        manner = self.say(self.content.narration.manner.get(moment, ("{villain} speaks.",)), turn)
        if lines and moment in MOUNTING:
            lines = (lines[(turn - 1 + self.take) % len(lines)],)
        return f"{manner} “{self.say(lines, turn, hero)}”" if lines else manner

    def detail(self, turn: int) -> str:
        return self.say(self.content.setups[self.state.setup].details, turn)

    def lines(self, event: Event) -> Iterator[Line]:
        """`state` is the one before the event, but the one after for a scene's opening."""
        state, story = self.state, self.content.setups[self.state.setup]
        if isinstance(event, e.SceneOpened):
            yield from self._scene()
        elif isinstance(event, Narrated):
            yield from lines_of(event, state.scene)
        elif isinstance(event, e.GameEnded):
            yield Line("prose", self.speech("beaten" if state.villain.out else "triumph", 0))
            yield Line("prose", self.say([story.victory if state.villain.out else story.defeat]))
        elif state.mode == "solo" and (text := self._prose(event)):
            yield Line("prose", text)

    def _prose(self, event: Event) -> str:
        fighters, told = self.state.fighters, self.content.narration.told
        turn = self.count(tallied_as(self.state, event))
        match event:
            case e.Threatened():
                hero, foe = fighters[event.character], fighters[event.foe]
                deeds = self._deeds(foe, event.trait, told.threat, turn)
                return self.say(*deeds, hero, foe, event.trait)
            case e.Rolled():
                return self._contest(event, turn)
            case e.Left(how="fled"):
                return self.say([self.content.places[self.state.place].exit])
            case e.Left(how="died"):
                foe = fighters[event.who]
                own = self.content.foes[foe.sheet].death
                return self.say([own] if own and foe.meetings == 1 else told.death, turn, foe=foe)
            case e.Left() if fighters[event.who].side == "hero":
                return self.say(told.hero_out, turn, fighters[event.who])
            case e.Bought(who="villain") if self.state.round == 1:
                return self.say(told.lesson, turn, trait=event.trait)
        return ""

    def _deeds(
        self, who: Fighter, name: str | None, plain: Sequence[str], turn: int
    ) -> tuple[Sequence[str], int]:
        """A trait's own deeds, then those of its style, or else lines that suit any trait."""
        trait = who.trait(name)
        if trait is None:
            return [line for line in plain if "{trait}" not in line] or plain, turn
        knack = knack_of(self.content, who, trait)
        used = self.count(f"{who.id}/{trait.name}")
        if used < len(knack.deeds):
            return knack.deeds, used
        # A trait that a player named is told by its name every other time.
        styled = self.content.narration.styles.get(knack.style or "")
        if styled and (knack.deeds or used % 2):
            return styled, used if knack.deeds else used // 2
        return [line for line in plain if "{trait}" in line] or plain, turn

    def _contest(self, event: e.Rolled, turn: int) -> str:
        state, told = self.state, self.content.narration.told
        hero, foe = state.fighters[event.character], state.fighters[event.opposed.foe]
        sentences = []
        described = state.waiting and state.waiting.action  # then the player has said what is done
        if not described and (event.stance == "attack" or event.outcome == "miss"):
            rolls = self.count(*(f"{event.stance}_{how}" for how in ("wound", "graze", "miss")))
            plain = told.attack if event.stance == "attack" else told.defend
            deeds = self._deeds(
                hero, event.trait, plain, rolls if event.stance == "attack" else turn
            )
            sentences.append(self.say(*deeds, hero, foe, event.trait))
        if event.stance == "attack" and event.outcome == "miss":
            deeds = self._deeds(foe, event.opposed.trait, told.foe_defends, turn)
            sentences.append(self.say(*deeds, hero, foe, event.opposed.trait))
        outcome = getattr(told, tallied_as(state, event))
        return " ".join([*sentences, self.say(outcome, turn, hero, foe, event.trait)])

    def _scene(self) -> Iterator[Line]:
        state, told = self.state, self.content.narration.told
        story, place = self.content.setups[state.setup], self.content.place(state)
        if state.scene == 1:
            yield Line("prose", self.say([story.opening]))
            yield Line("aside", told.primer_quick if state.quick else told.primer)
        yield Line("heading", f"Scene {state.scene}: {state.title or capital(place.name)}")
        again = state.visited.count(state.place) > 1
        if not state.title:
            yield Line("prose", self.say(told.revisit if again else [place.text], state.scene))
        entrances = [self._entrance(foe, order) for order, foe in enumerate(state.foes)]
        if not state.villain.present:
            entrances.insert(0, self.say(told.villain_absent, state.scene))
        yield Line("prose", " ".join(entrances))

    def _entrance(self, foe: Fighter, order: int) -> str:
        told, written = self.content.narration.told, self.content.foes[foe.sheet]
        turn = self.state.scene + order
        if foe.meetings == 1:
            return self.say([written.looks], foe=foe)
        if foe.side == "villain":
            return self.say(told.villain_returns, foe.meetings)
        if not foe.cloned:
            return self.say(told.minion_returns, turn, foe=foe)
        own = written.clone if foe.meetings == 2 else ""
        text = self.say([own] if own else told.clone, turn, foe=foe)
        if foe.grudge:
            text += " " + self.say(told.grudge, turn, self.state.fighters[foe.grudge.hero], foe)
        return text
