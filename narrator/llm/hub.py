"""Files from the model hub, resumed after an interruption and checked before they count.

`hf_hub_download` starts again from nothing in a new process, so the transfer is done here.
"""

import hashlib
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx2
import huggingface_hub as hub
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

from narrator.llm.model import ModelError

LOOKUP_SECONDS = 20
TRIES_WITHOUT_PROGRESS = 3


class Unavailable(ModelError):
    """The hub has answered no, so there is no use in asking again."""


class Interrupted(ModelError):
    """The network failed; what has arrived is kept."""


@dataclass(frozen=True, slots=True)
class RemoteFile:
    name: str
    url: str
    size: int
    digest: str

    def partial(self, folder: Path) -> Path:
        # Named by content, so that the halves of two versions are never joined.
        return folder / f"{hashlib.sha256(self.digest.encode()).hexdigest()[:16]}.part"

    def missing(self, folder: Path) -> int:
        if (folder / self.name).is_file():
            return 0
        partial = self.partial(folder)
        return self.size - (partial.stat().st_size if partial.is_file() else 0)


def file_names(repository: str) -> list[str]:
    with _asking():
        found = hub.HfApi(_endpoint()).model_info(repository, timeout=LOOKUP_SECONDS)
    return [file.rfilename for file in found.siblings or ()]


def locate(repository: str, name: str) -> RemoteFile:
    with _asking():
        url = hub.hf_hub_url(repository, name, endpoint=_endpoint())
        found = hub.get_hf_file_metadata(url, timeout=LOOKUP_SECONDS, endpoint=_endpoint())
    if found.size is None or not found.etag:
        raise Interrupted("the model hub gave no size or checksum")
    return RemoteFile(name.rpartition("/")[2], url, found.size, found.etag)


def download(file: RemoteFile, folder: Path, progress: Callable[[], None]) -> None:
    """The file gets its own name only once it is whole."""
    if (folder / file.name).is_file():
        return
    partial = file.partial(folder)
    tries = 0
    while (missing := file.missing(folder)) > 0:
        try:
            _transfer(file, partial, progress)
        except Interrupted:
            if tries >= TRIES_WITHOUT_PROGRESS:
                raise
        if tries > TRIES_WITHOUT_PROGRESS:
            raise Interrupted("the model hub sends nothing")
        tries = tries + 1 if file.missing(folder) >= missing else 0
    if not _whole(file, partial):
        partial.unlink()
        raise Interrupted("the download arrived damaged")
    settle(partial, folder / file.name)


def settle(partial: Path, target: Path) -> None:
    """Rename only what is on the disk, or a power cut could leave a whole name on half a file."""
    with partial.open("r+b") as written:
        os.fsync(written.fileno())
    partial.replace(target)


def _transfer(file: RemoteFile, partial: Path, progress: Callable[[], None]) -> None:
    with partial.open("ab") as kept, _asking():
        headers = build_hf_headers() | {"Accept-Encoding": "identity"}
        if kept.tell():
            headers["Range"] = f"bytes={kept.tell()}-"
        timeout = hub.constants.HF_HUB_DOWNLOAD_TIMEOUT
        with hub.get_session().stream(
            "GET", file.url, headers=headers, timeout=timeout, follow_redirects=True
        ) as response:
            hub.hf_raise_for_status(response)
            if response.status_code != httpx2.codes.PARTIAL_CONTENT:
                kept.truncate(0)
            for piece in response.iter_bytes():
                kept.write(piece)
                progress()


def _whole(file: RemoteFile, partial: Path) -> bool:
    if partial.stat().st_size != file.size:
        return False
    # The hub tags large files with their SHA-256. Of the small ones, the size must do.
    if not re.fullmatch("[0-9a-f]{64}", file.digest):
        return True
    with partial.open("rb") as kept:
        return hashlib.file_digest(kept, "sha256").hexdigest() == file.digest


def _endpoint() -> str:
    return os.environ.get("HF_ENDPOINT", "").rstrip("/") or hub.constants.ENDPOINT


@contextmanager
def _asking() -> Iterator[None]:
    hub.logging.set_verbosity_error()  # type: ignore[no-untyped-call]
    try:
        yield
    except HfHubHTTPError as error:
        status = error.response.status_code
        if status in (401, 403, 404):
            raise Unavailable(f"the model hub does not offer it (HTTP {status})") from None
        raise Interrupted(f"the model hub answered HTTP {status}") from None
    except (httpx2.HTTPError, ConnectionError):
        raise Interrupted("the model hub cannot be reached") from None
    except hub.errors.HFValidationError:
        raise Unavailable("that is no file, and no repository's name") from None
