"""The narrator's plus and minus buttons. Each says a sentence that could have been typed."""

from narrator.core.view import Figure, Meter, View
from narrator.core.vocabulary import Vocabulary
from narrator.language.phrases import read_phrase
from narrator.language.results import Spoken

WORDINGS = ("{name} has {value} {label}", "set {name} {label} to {value}", "set {name} to {value}")

Steps = tuple[str, ...]  # the sentences for one less and one more; empty where there is none


class Corrections:
    def __init__(self) -> None:
        self._understood: dict[tuple[str, str, str], str] = {}

    def offered(self, view: View, vocabulary: Vocabulary) -> dict[Figure, tuple[Steps, ...]]:
        """For each meter of each figure."""
        return {
            figure: tuple(self._steps(vocabulary, figure, meter) for meter in figure.meters)
            for figure in (*view.characters, *view.foes)
        }

    def _steps(self, vocabulary: Vocabulary, figure: Figure, meter: Meter) -> Steps:
        def worded(wording: str, value: int) -> str:
            return wording.format(name=figure.name, label=meter.label, value=value)

        def understood(wording: str) -> bool:
            return isinstance(read_phrase(worded(wording, meter.value), vocabulary), Spoken)

        key = (figure.id, figure.name, meter.label)
        if key not in self._understood:
            self._understood[key] = next(filter(understood, WORDINGS), "")
        return tuple(
            worded(self._understood[key], value) if 0 <= value <= meter.most else ""
            for value in (meter.value - 1, meter.value + 1)
        )
