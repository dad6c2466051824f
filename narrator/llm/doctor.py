"""What `narrator doctor` says about the model. It never downloads."""

import threading
import time
from collections.abc import Iterator
from contextlib import closing

from narrator.core.data import Finding, UserError
from narrator.llm.client import ServedModel
from narrator.llm.factory import open_model, tool_wording
from narrator.llm.failures import Failure
from narrator.llm.model import Message, ModelError
from narrator.llm.pace import LEAST_WRITTEN
from narrator.llm.process import this_machine
from narrator.llm.selection import candidates
from narrator.llm.service import Service, some_of
from narrator.llm.settings import OFFLINE, ModelSettings

WAY_IN_WORDS = {
    "native": "by native tool calls",
    "json_schema": "by answers held to a JSON schema",
    "text": "by JSON in plain text, which is the least reliable way",
}
LIGHTER = "Close other programs, or choose a smaller model or a service."


def examine(settings: ModelSettings) -> Iterator[Finding]:
    if settings.name == OFFLINE:
        yield Finding(topic="Model", works=True, detail="offline: the written text needs none.")
        return
    if not settings.base_url and (lack := _lack(settings.name)):
        yield lack
        return
    notices: list[str] = []
    model = open_model(
        settings, agree=lambda question: False, notify=notices.append, wait=True, downloads=False
    )
    if model is None or not model.ready:
        mend = "If the model's file is damaged, delete it. --model offline needs none."
        yield Finding(topic="Model", works=False, detail=" ".join(notices), mend=mend)
        return
    with closing(model):
        try:
            yield from _try_out(model, settings)
        except Failure as failure:
            mend = _mend(model, failure)
            yield Finding(topic="Model", works=False, detail=failure.cause, mend=mend)
        except ModelError as error:
            yield Finding(topic="Model", works=False, detail=str(error), mend=LIGHTER)


def try_service(settings: ModelSettings) -> str:
    """A line on how the service's model answers. Raises ModelError if it does not."""
    with closing(ServedModel(Service(settings), settings, tool_wording())) as model:
        answers, *rest = _try_out(model, settings)
    if not answers.works:
        raise ModelError(f"{answers.detail} {answers.mend}")
    slow = (f"It is slow: {finding.detail}" for finding in rest if not finding.works)
    return " ".join([answers.detail, *slow])


def _lack(name: str) -> Finding | None:
    """What keeps the embedded server from even being tried."""
    try:
        if any(source.kept() for source in candidates(name)):
            return None
        this_machine()
    except (UserError, ModelError) as error:
        mend = "Mend that, or use --base-url with a service, or --model offline."
        return Finding(topic="Model", works=False, detail=str(error), mend=mend)
    return Finding(
        topic="Model",
        works=False,
        detail="llama.cpp runs here, but the model is not downloaded yet.",
        mend="Start a game and agree to the download. One that was interrupted resumes.",
    )


def _try_out(model: ServedModel, settings: ModelSettings) -> Iterator[Finding]:
    cancel = threading.Event()
    if isinstance(model.host, Service) and model.host.nearby:
        model.host.load()
    messages: list[Message] = [{"role": "user", "content": tool_wording().trial.prose}]
    pieces = model.stream(messages, max_tokens=40, temperature=0, cancel=cancel)
    times = [time.monotonic() for _ in pieces]
    where = settings.base_url or "the embedded server"
    if not times:
        detail = f"{model.name} at {where} answers with no text."
        yield Finding(topic="Model", works=False, detail=detail, mend="Choose a chat model.")
        return
    yield Finding(topic="Model", works=True, detail=f"{model.name} answers at {where}.")
    if model.host.nearby and times[-1] > times[0]:
        speed = model.usage.written / (times[-1] - times[0])
        quick = speed >= LEAST_WRITTEN
        detail = f"{speed:.1f} tokens a second; people read about {LEAST_WRITTEN}."
        yield Finding(
            topic="Model speed", works=quick, detail=detail, mend="" if quick else LIGHTER
        )
    yield Finding(topic="Model tools", works=True, detail=f"{WAY_IN_WORDS[model.way(cancel)]}.")


def _mend(model: ServedModel, failure: Failure) -> str:
    if isinstance(model.host, Service) and "has no model " in failure.cause:
        try:
            names = model.host.chat_models(threading.Event())
            return f"It has {some_of(names)}. Name one with --model."
        except Failure:
            return "Check the name that you gave as --model."
    return failure.mend or "Try again in a while."
