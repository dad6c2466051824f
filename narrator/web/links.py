"""The unguessable part of each link: the same after a restart, and not to be had from a save."""

import hmac
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Callable

from narrator.content.places import saves_folder

KEY_BYTES = 32
TOKEN_BYTES = 18


def load_key(notify: Callable[[str], None]) -> bytes:
    path, fresh = saves_folder().with_name("links.key"), secrets.token_bytes(KEY_BYTES)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.exists():
            path.touch(mode=0o600)
        if len(kept := path.read_bytes()) == KEY_BYTES:
            return kept
        path.write_bytes(fresh)
    except OSError as error:
        notify(f"{path} cannot be kept ({error.strerror}), so a restart will change the links.")
    return fresh


def token_for(key: bytes, *names: str) -> str:
    digest = hmac.digest(key, repr(names).encode(), "sha256")
    return urlsafe_b64encode(digest[:TOKEN_BYTES]).decode()
