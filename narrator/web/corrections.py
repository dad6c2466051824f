"""The narrator's plus and minus buttons. Each says a sentence that could have been typed."""

from narrator.core.view import Figure, Meter
from narrator.core.vocabulary import Vocabulary
from narrator.language.phrases import read_phrase
from narrator.language.results import Spoken

WORDINGS = ("{name} has {value} {label}", "set {name} {label} to {value}", "set {name} to {value}")


class Corrections:
    def __init__(self) -> None:
        self._understood: dict[tuple[str, str, str], str | None] = {}

    def sentence(self, vocabulary: Vocabulary, figure: Figure, meter: Meter, value: int) -> str:
        """Empty when the value is off the meter, or the game has no words for setting it."""

        def worded(wording: str) -> str:
            return wording.format(name=figure.name, label=meter.label, value=value)

        if not 0 <= value <= meter.most:
            return ""
        key = (figure.id, figure.name, meter.label)
        if key not in self._understood:
            known = (w for w in WORDINGS if isinstance(read_phrase(worded(w), vocabulary), Spoken))
            self._understood[key] = next(known, None)
        return worded(self._understood[key] or "")
