"""Reads the words of a command into its other fields, so that the rules read no English."""

from narrator.core.moves import Move
from narrator.core.text import plain
from narrator.english.nouns import definite
from narrator.games.recurring_villain.rules.commands import Bring, ChangeFoe


def read(move: Move) -> Move:
    """A narrator's "a giant eel" is called "the giant eel" from then on."""
    command = move.command
    if isinstance(command, Bring | ChangeFoe) and (name := plain(command.name)):
        return Move(move.seat, command.model_copy(update={"name": definite(name)}))
    return move
