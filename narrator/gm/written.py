"""The game master with no model. Its prose is the game's written text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from narrator.core.fiction import Record
from narrator.core.moves import Ask, Command, Help, Move, Propose, Refusal, Say
from narrator.core.seats import NARRATOR
from narrator.core.story import Line, Passage
from narrator.core.text import listed
from narrator.core.tools import Tool
from narrator.core.view import View
from narrator.gm.master import Context, Ruling
from narrator.parsing.intents import read_line
from narrator.parsing.suggestions import suggest


class WrittenMaster:
    directs = False

    def rule(self, line: str, context: Context) -> Ruling:
        view = context.view
        reading = read_line(line, view, context.game.views.vocabulary(context.state))
        if reading.choice:
            return in_own_words(view.choices[reading.choice - 1].moves, line)
        if reading.kind in ("question", "ooc"):
            return [Move(view.seat, Ask(text=line, outside=reading.kind == "ooc"))]
        if reading.kind == "continue":
            return Refusal("The story is waiting for you.", "Pick a choice, or say what you do.")
        if reading.kind == "move":
            return no_way(view)
        if reading.kind == "unknown":
            return Refusal("I did not follow that.", 'Pick a choice, or say what you do: "I ...".')
        said = Say(text=line, to=reading.to, deed=reading.kind != "talk")
        return _read_into(reading.propose or said, context)

    def writes(self, passage: Passage) -> bool:
        return False

    def tell(self, passage: Passage, context: Context) -> Iterator[Line]:
        return (line for line in passage.lines if line.kind in ("prose", "aside"))

    def study(self, context: Context) -> None:
        """Written text is always ready."""

    def direct(self, tool: Tool, context: Context) -> Sequence[Move]:
        return ()


def _read_into(command: Command, context: Context) -> list[Move]:
    seat = context.view.seat
    if isinstance(command, Propose) and not (command.trait or context.view.foes):
        command = Say(text=command.action, deed=True)
    first, *more = context.game.story.read_into(context.state, seat, command)
    moves = [Move(seat, first)]
    return with_extras(
        moves, [Move(NARRATOR if isinstance(c, Record) else seat, c) for c in more], context
    )


def with_extras(moves: Sequence[Move], extras: Sequence[Move], context: Context) -> list[Move]:
    """Each extra rides along only where the rules allow it."""
    kept = list(moves)
    for extra in extras:
        if context.allows([*kept, extra]):
            kept.append(extra)
    return kept


def with_own_pool(tool: Tool, line: str, context: Context) -> Tool:
    """Pool dice are read from the player's words, and never taken from a model."""
    if not (tool.words and "pool" in tool.command.model_fields):
        return tool
    pool = suggest(line, context.view, context.game.views.vocabulary(context.state)).pool
    return replace(tool, fixed={**tool.fixed, "pool": pool or 0})


def in_own_words(moves: Sequence[Move], line: str) -> list[Move]:
    def worded(command: Command) -> Command:
        return Help(detail=line) if isinstance(command, Help) and command.give else command

    return [Move(move.seat, worded(move.command)) for move in moves]


def spends(moves: Sequence[Move]) -> bool:
    """Only the player rolls, or spends their pool."""
    return any(m.command.type == "roll" or getattr(m.command, "pool", 0) for m in moves)


def no_way(view: View) -> Refusal:
    if standing := [foe.name for foe in view.foes if not foe.out]:
        return Refusal(
            f"You cannot leave yet. Still in the way: {listed(standing)}.", "Say how you get past."
        )
    return Refusal("You cannot go that way now.", "Pick one of the choices.")
