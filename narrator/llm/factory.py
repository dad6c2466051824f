"""From settings to a model."""

import contextlib
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from narrator.content.text_files import data_folder, read_toml
from narrator.core.game import Files
from narrator.core.mistakes import validated
from narrator.llm.model import ModelError
from narrator.llm.settings import OFFLINE, ModelSettings

if TYPE_CHECKING:
    from narrator.llm.client import ServedModel
    from narrator.llm.rounds import Wording


def open_model(
    settings: ModelSettings,
    *,
    agree: Callable[[str], bool],
    notify: Callable[[str], None],
    wait: bool = False,
    downloads: bool = True,
    prompts: Files | None = None,
) -> "ServedModel | None":
    """None when offline, declined or impossible here. `notify` may be called from any thread.

    The embedded model is fetched and started in the background, unless `wait` is set.
    """
    if settings.name == OFFLINE:
        return None
    from narrator.llm.client import ServedModel
    from narrator.llm.embedded import Embedded
    from narrator.llm.selection import choose
    from narrator.llm.service import Service

    wording = tool_wording(prompts)
    if settings.base_url:
        service = Service(settings)

        def prepare() -> None:
            with contextlib.suppress(ModelError):  # the first request meets it again
                service.prepare()

        threading.Thread(target=prepare, daemon=True).start()
        return ServedModel(service, settings, wording)
    try:
        sources = choose(settings.name, agree)
    except ModelError as error:
        notify(f"No model can be run: {error}.")
        return None
    sources = [source for source in sources if downloads or source.kept()]
    if not sources:
        return None
    host = Embedded(sources, settings, notify)
    try:
        # In short waits, since Windows lets no Ctrl-C into a long one.
        while wait and not host.settled.wait(0.2):
            pass
    except KeyboardInterrupt:
        host.close()
        raise
    return ServedModel(host, settings, wording)


def tool_wording(prompts: Files | None = None) -> "Wording":
    from narrator.llm.rounds import Wording

    files = prompts or {"tools": read_toml(data_folder("prompts") / "tools.toml")}
    return validated(files, "tools", Wording)
