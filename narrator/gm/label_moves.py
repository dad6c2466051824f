"""A small model's label for a line becomes the same commands as a large one's calls."""

from collections.abc import Iterator
from typing import Any

from narrator.core.fiction import LONGEST_NAME, Record, of_kind
from narrator.core.moves import Move, Refusal
from narrator.core.seats import NARRATOR
from narrator.core.tools import Tool
from narrator.english.address import called
from narrator.english.sentences import split
from narrator.english.words import stems, words
from narrator.gm import tools as calls
from narrator.gm import transcript
from narrator.gm.labels import PEOPLE, crew_named
from narrator.gm.master import Context, Ruling
from narrator.gm.prompts import Label
from narrator.gm.written import with_extras, with_own_pool
from narrator.parsing.suggestions import suggest


class LabelledLine:
    def __init__(
        self,
        label: Label,
        slots: dict[str, str],
        line: str,
        context: Context,
        names: tuple[str, ...],
    ) -> None:
        self._label, self._slots, self._line = label, slots, line
        self._context, self._situation, self._names = context, context.situation, names
        self._scene = transcript.exchanges(transcript.this_scene(context.story))

    def moves(self, tools: dict[str, Tool]) -> Ruling:
        context, label, moves = self._context, self._label, []
        if label.rather in tools and isinstance(other := calls.move(tools[label.rather], {}), Move):
            return [other]
        if label.before and isinstance(first := calls.move(tools[label.before], {}), Move):
            if isinstance(played := context.trial([first]), Refusal):
                return played
            moves = [first]
            tools = tools | {tool.name: tool for tool in context.game.rules.tools(played[0])}
        if (tool := tools.get(label.tool)) is None:
            return []
        arguments: dict[str, Any] = {**label.given, **self._slots}
        for field in set(PEOPLE) & set(label.slots):
            whom, met = self._person(self._slots.get(field, ""))
            if field in tool.options and whom not in tool.options[field]:
                tool, field = tools["say"], "to"  # only a crewmate can be ordered or pressed
            arguments[field] = whom
            moves += met
        if label.names:
            arguments[label.names] = self._new_name()
        made = self._with_dice(tool, arguments, moves)
        if isinstance(made, Refusal):
            return []
        # Someone whose own roll the player takes over is not being asked to help.
        calls_out = called(self._line, crew_named(self._line, self._situation))
        asks = calls_out and tool.name == "attempt" and "hold_back" not in tools
        helpers = self.helpers(tools) if asks else ()
        extras = [*helpers, *self._kept(arguments.get("to", ""))]
        return with_extras([*moves, made], extras, context)

    def is_to_a_foe(self) -> bool:
        whom, _ = self._person(self._slots.get("to", ""))
        return any(each.id == whom and not each.crew for each in self._situation.cast)

    def _with_dice(
        self, tool: Tool, arguments: dict[str, Any], before: list[Move]
    ) -> Move | Refusal:
        """The trait, tags, target and pool dice are read from the words, as with no model."""
        context = self._context
        if "trait" in tool.options:
            dice = suggest(self._line, context.view, context.game.views.vocabulary(context.state))
            read = {"trait": dice.trait, "tags": list(dice.tags), "foe": dice.foe}
            arguments |= {key: value for key, value in read.items() if key in tool.options}
            tool = with_own_pool(tool, self._line, context)
        used = arguments.pop("edge", "")
        if "edge" in tool.free and (edge := self._edge(used)):
            eased = calls.move(tool, arguments | {"edge": edge}, self._line)
            if isinstance(eased, Move) and context.allows([*before, eased]):
                return eased
        return calls.move(tool, arguments, self._line)

    def _edge(self, thing: str) -> str:
        """One that the line names, or the thing used if the scene or the fiction has it."""
        situation, said = self._situation, stems(self._line)
        carried = [e for e in situation.fiction if e.holder == situation.player.id and not e.sort]
        for edge in (*of_kind(situation.fiction, "edge"), *of_kind(tuple(carried), "thing")):
            if stems(edge.name) & said:
                return edge.name
        answers = [each.told for each in self._scene if "?" in each.said and not each.speaker]
        granted = [s for told in answers for s in split(told) if "no" not in words(s)]
        things = [entry.name for entry in of_kind(situation.fiction, "thing")]
        # With no foe, what the scene describes is the hurdle itself.
        scenery = [situation.description] * situation.fight
        known = stems(" ".join([*scenery, *situation.props, *things, *granted]))
        head = stems(" ".join(words(thing)[-1:])) - stems(situation.now)
        return thing if head and head <= known & said else ""

    def _person(self, phrase: str) -> tuple[str, list[Move]]:
        """Who is spoken to, and the record of them if they are new."""
        situation, people = self._situation, of_kind(self._situation.fiction, "person")
        met = {p.name: f"{p.name} {p.note}" for p in people if p.scene == situation.scene}
        here = {each.id: each.name for each in situation.cast} | met
        names = {each.name: each.id for each in situation.cast} | {name: name for name in met}
        if name := called(self._line, names):
            return names[name], []
        wanted = stems(phrase)
        if alike := [key for key in here if stems(here[key]) & wanted]:
            return max(alike, key=lambda key: len(stems(here[key]) & wanted)), []
        elsewhere = stems(" ".join([*situation.dead, *(f"{p.name} {p.note}" for p in people)]))
        foes = [each.id for each in situation.cast if not each.crew]
        if wanted - elsewhere and not (foes or crew_named(self._line, situation)):
            new = self._new_name()
            return new, [Move(NARRATOR, Record(kind="person", name=new, note=phrase))]
        last = next((each.speaker for each in reversed(self._scene) if each.speaker in here), None)
        return next(iter([*foes, *filter(None, [last]), *list(met)[-1:], *here]), ""), []

    def _new_name(self) -> str:
        situation = self._situation
        taken = {*situation.names.values(), *(entry.name for entry in situation.fiction)}
        start = self._context.dice.roll(("names",), 1, len(self._names))[0]
        names = [*self._names[start:], *self._names[:start]]
        return next((name for name in names if name not in taken), names[0])

    def helpers(self, tools: dict[str, Tool]) -> Iterator[Move]:
        """A crewmate who is named in the line is asked to help with it."""
        if ask := tools.get("ask_help"):
            named = crew_named(self._line, self._situation)
            for speaker in self._situation.cast:
                asked = calls.move(ask, {"of": speaker.id})
                if speaker.name in named and isinstance(asked, Move):
                    yield asked

    def _kept(self, whom: str) -> Iterator[Move]:
        """A question is never kept as a promise or a fact."""
        keeps, player = self._label.keeps, self._situation.player
        told = " ".join(s for s in split(self._line) if "?" not in s)[:LONGEST_NAME]
        if keeps == "thing" and (thing := self._slots.get("thing")):
            yield Move(NARRATOR, Record(kind="thing", name=thing, holder=player.id))
        elif keeps == "wish":
            wish = Record(kind="fact", name=self._line[:LONGEST_NAME], sort="wish", private=True)
            yield Move(NARRATOR, wish)
        elif keeps == "fact" and told:
            yield Move(NARRATOR, Record(kind="fact", name=f"{player.name}: “{told[:120]}”"))
        elif keeps in ("promise", "hope", "fear") and told:
            holder = whom if keeps == "promise" else ""
            yield Move(NARRATOR, Record(kind="fact", name=told, sort=keeps, holder=holder))
