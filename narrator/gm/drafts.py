"""Requests for text. One that was made ahead of its turn is taken up, finished or not."""

import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from narrator.english.sentences import sentences
from narrator.gm.prompts import Job
from narrator.llm.model import Message, Model, ModelError

POLL_SECONDS = 0.02
YES_OR_NO = 'root ::= "Yes" | "No"'
# A chat template's own marks, such as <|im_end|>, must not be written by a player.
_INERT = str.maketrans("<>", "‹›")
_UNQUOTED = str.maketrans("", "", '"“”')


@dataclass(frozen=True)
class Request:
    job: Job
    messages: tuple[Message, ...]
    grammar: str = ""
    speech: bool = False  # the reply is only what someone says


def inert(messages: list[Message]) -> list[Message]:
    return [
        {"role": message["role"], "content": message["content"].translate(_INERT)}
        for message in messages
    ]


def request(
    job: Job,
    values: Mapping[str, str],
    grammar: str = "",
    speech: bool = False,
) -> Request:
    return Request(job, tuple(inert(job.messages(values))), grammar, speech)


class _Draft:
    def __init__(self, asked: Request) -> None:
        self.asked = asked
        self.stop = threading.Event()
        self.sentences: list[str] = []
        self.error: ModelError | None = None
        self.done = False
        self.news = threading.Condition()

    def write(self, model: Model) -> None:
        asked, job = self.asked, self.asked.job
        try:
            pieces = model.stream(
                asked.messages,
                max_tokens=job.max_tokens,
                temperature=job.temperature,
                cancel=self.stop,
                grammar=asked.grammar,
            )
            bare = (piece.translate(_UNQUOTED) for piece in pieces) if asked.speech else pieces
            for sentence in sentences(bare, paragraphs=True):
                with self.news:
                    self.sentences.append(sentence)
                    self.news.notify_all()
                if sum(map(bool, self.sentences)) == job.sentences:
                    break
        except ModelError as error:
            self.error = error
        finally:
            with self.news:
                self.done = True
                self.news.notify_all()

    def read(self, cancel: threading.Event) -> Iterator[str]:
        taken = 0
        while not (cancel.is_set() or self.stop.is_set()):
            with self.news:
                if taken == len(self.sentences):
                    if self.done:
                        break
                    self.news.wait(POLL_SECONDS)
                    continue
            yield self.sentences[taken]
            taken += 1
        if self.error:
            raise self.error


class Drafts:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._ahead: list[_Draft] = []
        self._lock = threading.Lock()

    def sentences(
        self, asked: Request, cancel: threading.Event, ahead: bool = False
    ) -> Iterator[str]:
        """An empty one marks the end of a paragraph. Raises ModelError."""
        with self._lock:
            if cancel.is_set():
                return
            draft = next((d for d in self._ahead if d.asked == asked and not d.error), None)
            if draft is None:
                draft = _Draft(asked)
                if ahead:
                    self._ahead.append(draft)
                else:
                    self._drop()  # two requests at once would share the processor
                threading.Thread(target=draft.write, args=(self.model,), daemon=True).start()
        try:
            yield from draft.read(cancel)
        finally:
            if not (ahead or draft.done):
                draft.stop.set()

    def answer(self, asked: Request, cancel: threading.Event, ahead: bool = False) -> str:
        return " ".join(filter(None, self.sentences(asked, cancel, ahead)))

    def drop(self) -> None:
        with self._lock:
            self._drop()

    def _drop(self) -> None:
        for draft in self._ahead:
            draft.stop.set()
        self._ahead = []
