"""A character from a name typed after a command or a flag."""

from narrator.core.data import UserError
from narrator.core.mistakes import nearest
from narrator.core.seats import Seat
from narrator.core.setup import as_typed
from narrator.core.vocabulary import Vocabulary


def character_named(vocabulary: Vocabulary, name: str) -> Seat:
    typed = as_typed(name)
    names = {
        roller.id: [
            as_typed(known) for known in (roller.id, roller.term.name, *roller.term.aliases)
        ]
        for roller in vocabulary.rollers
    }
    matches = [seat for seat, known in names.items() if typed in known] or [
        seat for seat, known in names.items() if any(word.startswith(typed) for word in known)
    ]
    if len(matches) != 1:
        hint = nearest(name, [roller.term.name for roller in vocabulary.rollers])
        raise UserError(f'Nobody here is called "{name}". {hint}' if typed else f"Whose? {hint}")
    return matches[0]
