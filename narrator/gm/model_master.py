"""The game master with a model. Whatever it cannot deliver falls to the written one."""

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from narrator.core.game import Files
from narrator.core.moves import Move
from narrator.core.story import Line, Passage, PassageKind
from narrator.core.tools import Tool
from narrator.english.address import called
from narrator.gm import label_ruling, tool_loop
from narrator.gm.assistant.jobs import AssistantPrompts, assistant_prompts
from narrator.gm.briefs import fixed_values, scene_values
from narrator.gm.drafts import Drafts, inert
from narrator.gm.master import Context, Ruling
from narrator.gm.prompts import Prompts, read_prompts
from narrator.gm.prose import Writer
from narrator.gm.written import WrittenMaster
from narrator.llm.model import Model, ModelError
from narrator.parsing.answers import reply_in

# By whether there is danger.
_LIKELY: dict[bool, tuple[PassageKind, ...]] = {True: ("answer",), False: ("answer", "deed")}


class ModelMaster:
    def __init__(self, model: Model, prompts: Files, notify: Callable[[str], None]) -> None:
        self.model = model
        self.drafts = Drafts(model)
        self._files = prompts
        self._notify = notify
        self._written = WrittenMaster()

    @cached_property
    def prompts(self) -> Prompts:
        return read_prompts(self._files)

    @cached_property
    def assistant(self) -> AssistantPrompts:
        return assistant_prompts(self._files)

    @cached_property
    def writer(self) -> Writer:
        return Writer(self.drafts, self.prompts)

    @property
    def directs(self) -> bool:
        return self.model.large

    def rule(self, line: str, context: Context) -> Ruling:
        self.drafts.drop()
        if reply_in(line) == "roll":  # with none waiting, it sets up the likeliest
            return self._written.rule(line, context)
        ruling: Ruling = ()
        with self.reporting(context.ahead):
            if self.model.large:
                ruling = tool_loop.ruling(self.model, self.prompts, line, context)
            else:
                ruling = label_ruling.ruling(self.drafts, self.prompts, line, context)
        return ruling or self._written.rule(line, context)

    def writes(self, passage: Passage) -> bool:
        if self.model.large:
            return True
        match passage.kind:
            case "memory" if not passage.speaker:
                return False
            case "aside" if passage.result:  # a small model garbles figures
                return False
            case "talk" if passage.result and not called(passage.words, [passage.speaker]):
                return False  # and takes words about someone for words to them
        return self.prompts.small_job(passage.kind) is not None

    def tell(self, passage: Passage, context: Context) -> Iterator[Line]:
        told = False
        with self.reporting(context.ahead):
            for line in self.writer.lines(passage, context) if self.model.ready else ():
                told = True
                yield line
        if not (told or context.cancel.is_set()):
            yield from self._written.tell(passage, context)

    def study(self, context: Context) -> None:
        """A small model reads slowly, so it reads the scene into the likeliest forms now."""
        values = scene_values(context, self.prompts)
        for kind in () if self.model.large else _LIKELY[context.situation.danger]:
            if job := self.prompts.small_job(kind):
                self.model.warm(inert(job.begun(values)), cancel=context.cancel)

    def direct(self, tool: Tool, context: Context) -> Sequence[Move]:
        with self.reporting(context.ahead):
            return tool_loop.direction(self.model, self.prompts, tool, context)
        return ()

    def warm(self, setting: str, cancel: threading.Event) -> None:
        """Have the fixed start of each prompt read, those that a game needs first going first."""
        prompts = self.prompts
        jobs = [prompts.large.telling]
        if not self.model.large:
            told = filter(None, map(prompts.small_job, prompts.small.passages))
            sets = (prompts.readings.danger, prompts.readings.backing, prompts.readings.calm)
            first, *later = map(prompts.reading_job, filter(None, sets))
            jobs = [first, *islice(told, 1), prompts.small.check, *later, *told]
        for job in jobs:
            prefix = job.prefix(fixed_values(prompts, setting))
            self.model.warm(inert(prefix), cancel=cancel)

    @contextlib.contextmanager
    def reporting(self, quietly: bool = False) -> Iterator[None]:
        """A failure of the model ends the block, and gets one line."""
        try:
            yield
        except ModelError as error:
            if not quietly:
                self._notify(str(error))
