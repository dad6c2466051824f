"""What `help` says to one seat: how to play, and what can be typed in this game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from narrator.core.seats import NARRATOR
from narrator.core.view import Guide, View
from narrator.core.vocabulary import Vocabulary
from narrator.session.dice_requests import example_request
from narrator.session.exchange import MetaCommand


@dataclass(frozen=True)
class HelpPage:
    steps: tuple[str, ...]
    terms: tuple[tuple[str, str], ...]
    examples: tuple[str, ...]  # whole lines, as they could be typed now
    commands: tuple[tuple[str, str], ...]  # the usage and the purpose of each

    def paragraphs(self) -> Iterator[str]:
        yield "How to play"
        yield from (f"{number}. {step}" for number, step in enumerate(self.steps, 1))
        yield "You can say: " + ", ".join(f'"{example}"' for example in self.examples) + "."
        yield from (f"{usage}: {purpose}" for usage, purpose in self.commands)


def help_page(
    view: View,
    guide: Guide,
    vocabulary: Vocabulary,
    meta_commands: Sequence[MetaCommand],
    card_kinds: Sequence[str],
) -> HelpPage:
    dice = example_request(vocabulary, view.seat)
    narrates = view.seat == NARRATOR
    examples = [dice, *([f"ready {dice}"] if narrates else []), "roll 2d6", *guide.examples]
    commands = [(e.usage, e.purpose) for e in meta_commands if e.usage != "map" or view.map]
    if narrates:
        commands.append(("ready ROLL", 'see its odds first; then say "roll"'))
        commands.append(("Kinds of card", ", ".join(card_kinds)))
    return HelpPage(guide.steps, guide.terms, tuple(examples), tuple(commands))
