"""Helps with a narrator's line that the grammar could not read whole."""

import threading
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice

from narrator.core.view import View
from narrator.core.vocabulary import Vocabulary
from narrator.english.odds import is_closed, odds_in
from narrator.english.tokens import bare
from narrator.parsing.assistant import beside_story, meta_command_in, names_a_trait
from narrator.parsing.hunches import guesses
from narrator.parsing.line import Line
from narrator.parsing.lookup import look_up
from narrator.parsing.reader import Reading, read
from narrator.parsing.results import Context, Doubt, Spoken
from narrator.session.exchange import Exchange
from narrator.session.meta_commands import MetaCommands
from narrator.session.offers import Answer, Offers
from narrator.session.steps import Steps
from narrator.session.turn_runner import TurnRunner

_KEEPING: dict[tuple[str, ...], dict[str, object]] = {
    ("narrate", "that"): {"type": "narrate"},
    ("note", "that"): {"type": "record", "kind": "fact"},
    ("note", "that", "privately"): {"type": "record", "kind": "fact", "private": True},
}
_MOST_OFFERED = 3
_ABOUT_A_CARD = ("accept", "another", "discard")


class Assistant:
    def __init__(
        self, runner: TurnRunner, steps: Steps, meta_commands: MetaCommands, offers: Offers
    ) -> None:
        self._runner, self._steps, self._meta_commands, self._offers = (
            runner,
            steps,
            meta_commands,
            offers,
        )
        self._unread = ""  # the last line that nothing came of

    def keeps(self, exchange: Exchange, text: str) -> bool:
        """ "Note that" and "narrate that" keep the last line that was not understood."""
        fields = _KEEPING.get(bare(text))
        if not (fields and self._unread):
            return False
        words = {"text" if fields["type"] == "narrate" else "name": self._unread}
        self._steps.play(exchange, [Spoken(None, fields | words)], text)
        self._unread = ""
        return True

    def helps(self, exchange: Exchange, text: str, view: View, reading: Reading) -> bool:
        """Talk around a microphone is only searched for meta commands."""
        vocabulary = self._runner.game.views.vocabulary(self._runner.table.state)
        context = self._steps.context(exchange, view)
        if self._meta_command(exchange, text, vocabulary):
            return True
        if exchange.heard:
            return False
        self._unread = text
        if self._meta_commands.answer_rule(exchange, text) or self._chance(
            exchange, text, vocabulary, context
        ):
            return True
        readings = beside_story(text, vocabulary, context)
        steps = next((each for each in readings if self._steps.allows(exchange, each)), None)
        if steps and all(step.sure for step in steps):
            self._steps.play(exchange, steps, text)
            return True
        # A doubt about a roll is the grammar's to put: it knows the sheets.
        if (
            isinstance(reading, Doubt)
            and not reading.loose
            and names_a_trait(text, vocabulary, context)
        ):
            return False
        if offered := self._suggestions(exchange, text, view, vocabulary, context):
            first = dict(islice(offered.items(), _MOST_OFFERED))
            self._offers.ask(exchange, f'Do you mean "{next(iter(first))}"?', first, drop="No")
        elif steps:
            self._steps.play(exchange, steps, text)
        else:
            return reading is None and self._meta_commands.cards.deal_named(exchange, text)
        return True

    def _suggestions(
        self, exchange: Exchange, text: str, view: View, vocabulary: Vocabulary, context: Context
    ) -> dict[str, Answer]:
        """A guess is right more often than a small model, which is asked only if there is none."""

        def allowed(suggested: Iterable[Sequence[str]]) -> dict[str, Answer]:
            deeds = ((each, self._deed(exchange, each, vocabulary, context)) for each in suggested)
            return {"; ".join(lines): deed for lines, deed in deeds if deed}

        guessed = allowed(guesses(text, vocabulary, context))
        master = self._runner.masters.model_master if self._runner.masters.has_model else None
        if not master or (guessed and not master.model.large):
            return guessed
        from narrator.gm.assistant.paraphrase import reworded

        waits, lines = self._meta_commands.cards.card is not None, []
        with master.reporting():
            lines = reworded(
                master.model, master.assistant, text, view, vocabulary, waits, exchange.cancel
            )
        return allowed([lines]) | guessed

    def _meta_command(self, exchange: Exchange, text: str, vocabulary: Vocabulary) -> bool:
        line = meta_command_in(text, vocabulary)
        if line.startswith(_ABOUT_A_CARD) and self._meta_commands.cards.card is None:
            return False
        if not line and odds_in(text) is not None and (is_closed(text) or "?" in text):
            line = f"oracle {text}"
        return bool(line) and self._meta_commands.handle(exchange, line)

    def _chance(
        self, exchange: Exchange, text: str, vocabulary: Vocabulary, context: Context
    ) -> bool:
        """A closed question goes to the oracle, unless a person or the books can answer it."""
        line = Line(text, vocabulary, context)
        personal = {"i", "you", "we", "me", "us", "my", "your", "someone", "everyone"} & {
            *line.words
        }
        if not (text.endswith("?") and is_closed(text)) or personal or line.people:
            return False
        return self._meta_commands.handle(exchange, f"oracle {text}")

    def _deed(
        self, exchange: Exchange, lines: Sequence[str], vocabulary: Vocabulary, context: Context
    ) -> Answer | None:
        """What plain lines do: a meta command, or rulings that are allowed. They roll nothing."""
        if len(lines) == 1 and self._meta_commands.knows(exchange, lines[0]):
            return partial(self._meta_commands.handle, text=lines[0])
        readings = [read(line, vocabulary, context) for line in lines]
        steps = [
            step for each in readings for step in (each if isinstance(each, tuple) else [None])
        ]
        spoken = [step for step in steps if isinstance(step, Spoken)]
        if not steps or spoken != steps or not self._steps.allows(exchange, spoken):
            return None
        return partial(self._steps.play, steps=spoken, words="; ".join(lines), ask=False)

    def warm_up(self, vocabulary: Vocabulary) -> None:
        line = "give me a door and two of them at four, they meet the first one"
        meta_command_in(line, vocabulary)
        list(guesses(line, vocabulary, Context()))
        look_up(line, self._runner.game.aids.rulebook, ())

    def warm_model(self, cancel: threading.Event) -> None:
        """Have the model read the fixed start of each job."""
        from narrator.gm.assistant.paraphrase import fixed_values
        from narrator.gm.drafts import inert

        if master := self._runner.masters.model_master:
            prompts, setting = (
                master.assistant,
                self._runner.game.aids.setting(self._runner.table.state),
            )
            master.model.warm(
                inert(prompts.rewording.prefix(fixed_values(prompts, master.model))), cancel=cancel
            )
            for job in (prompts.scene, prompts.jobs.line) if master.model.embedded else ():
                master.model.warm(inert(job.prefix({"setting": setting})), cancel=cancel)
