"""A model's replies for one passage, which can be read while they are still being written."""

import threading
from collections.abc import Callable, Iterator, Sequence

from narrator.english.sentences import sentences
from narrator.llm.model import Model, ModelError
from narrator.storyteller.briefing import Request

CANCEL_POLL_SECONDS = 0.02


class Draft:
    """Holds unchecked sentences: each reader puts them to a guard of its own."""

    def __init__(
        self, model: Model, requests: Sequence[Request], most: int, notify: Callable[[str], None]
    ) -> None:
        self.requests = requests
        self.stop = threading.Event()
        self.replies: list[list[str]] = []  # one for each attempt that has begun
        self._model = model
        self._most = most  # sentences in a reply
        self._notify = notify
        self._finished = 0
        self._news = threading.Condition()

    def read(self, attempt: int, cancel: threading.Event) -> Iterator[str]:
        """The first reader of an attempt has it written."""
        with self._news:
            if cancel.is_set() or self.stop.is_set():
                return
            if attempt == len(self.replies):
                self.replies.append([])
                threading.Thread(target=self._write, args=(attempt,), daemon=True).start()
        reply, taken = self.replies[attempt], 0
        while not cancel.is_set():
            with self._news:
                if taken == len(reply):
                    if self._finished > attempt:
                        return
                    self._news.wait(CANCEL_POLL_SECONDS)
                    continue
            yield reply[taken]
            taken += 1

    def _write(self, attempt: int) -> None:
        reply, request = self.replies[attempt], self.requests[attempt]
        try:
            for sentence in sentences(self._pieces(request)):
                if self.stop.is_set():
                    break
                with self._news:
                    reply.append(
                        request.exercise.finished(sentence) if request.exercise else sentence
                    )
                    self._news.notify_all()
                if len(reply) == self._most:
                    break
        except ModelError as error:
            self.stop.set()
            self._notify(str(error))
        finally:
            with self._news:
                self._finished += 1
                self._news.notify_all()

    def _pieces(self, request: Request) -> Iterator[str]:
        yield request.opening
        yield from self._model.stream(
            request.prompt,
            max_tokens=request.max_tokens,
            temperature=request.temperature,
            cancel=self.stop,
            grammar=request.grammar,
        )
