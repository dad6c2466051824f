"""The commands that a game offers to a model, and those that every game offers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from narrator.core.fiction import THREADS, Fiction, Record, Settle
from narrator.core.moves import Ask, Cancel, Command, Say
from narrator.core.seats import NARRATOR, Seat


@dataclass(frozen=True, slots=True)
class Tool:
    """A command that a model may give right now. `decide` still judges it.

    A model fills the fields in `options` from the values listed and those in `free` with its own
    words. `words` names the field that takes the player's line, and `fixed` supplies the rest.
    """

    command: type[Command]
    options: Mapping[str, Sequence[str | int]] = field(default_factory=dict)
    free: tuple[str, ...] = ()
    needed: tuple[str, ...] = ()  # beside those that the command requires
    words: str = ""
    fixed: Mapping[str, object] = field(default_factory=dict)
    seat: Seat = NARRATOR
    alias: str = ""  # its name, where one command makes several tools
    about: str = ""  # in place of the command's docstring
    brief: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.alias or str(self.command.model_fields["type"].default)


def common_tools(player: Seat, fiction: Fiction, rolling: bool) -> list[Tool]:
    """For talk, questions and the ledger. `rolling`: a roll of the player's own waits."""
    kinds = {"kind": ("person", "thing", "fact"), "sort": (*THREADS, "detail", "wish")}
    free = ("name", "note", "holder", "wants", "standing", "was")
    tools = [
        Tool(
            Say,
            free=("to",),
            needed=("to",),
            words="text",
            seat=player,
            about="The player speaks to someone, with no roll. `to` is whoever will answer.",
        ),
        Tool(
            Say,
            words="text",
            fixed={"deed": True},
            seat=player,
            alias="deed",
            about="The player does something ordinary, which needs no roll and changes no danger.",
        ),
        Tool(Ask, words="text", seat=player, about="The player asks you about the scene."),
        Tool(
            Ask,
            words="text",
            fixed={"outside": True},
            seat=player,
            alias="aside",
            about="The player talks outside the game: a wish about play, or a correction.",
        ),
        Tool(Record, kinds, free),
    ]
    if rolling:
        about = "The player takes back the waiting roll, and wants no other in its place."
        tools.append(Tool(Cancel, seat=player, about=about))
    if names := [entry.name for entry in fiction if entry.sort != "detail"]:
        tools.append(Tool(Settle, {"name": names[-20:]}))
    return tools
