"""Which model to use, and which server its key is for."""

import ipaddress
from collections.abc import Mapping
from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field, SecretStr

from narrator.core.data import Data, UserError
from narrator.core.mistakes import nearest

OFFLINE = "offline"
LOCAL = "local"
OPENAI_URL = "https://api.openai.com/v1"
ANTHROPIC_URL = "https://api.anthropic.com/v1"

Way = Literal["native", "json_schema", "text"]


class ModelSettings(Data):
    """The `[model]` table. With a `base_url`, `name` is a model of that service."""

    name: str = LOCAL
    base_url: str = ""
    api_key: SecretStr = SecretStr("")
    timeout: float = Field(30, gt=0, le=3600)  # seconds of silence from a server
    tools: Literal["auto", Way] = "auto"
    size: Literal["auto", "small", "large"] = "auto"  # which set of prompts the model gets
    threads: int = Field(0, ge=0, le=256)  # of the embedded server; 0 lets it choose


def choose_model(
    file: ModelSettings,
    environment: Mapping[str, str],
    *,
    name: str | None = None,
    base_url: str | None = None,
    default: str = LOCAL,
) -> ModelSettings:
    """Lay the flags over the environment over the config file, and keep only a key that fits.

    `default` is the name when the user has chosen no model anywhere.
    """
    openai_url = environment.get("OPENAI_BASE_URL", "").strip()
    own_url = environment.get("NARRATOR_BASE_URL", "").strip()
    file_name = file.name if "name" in file.model_fields_set else ""
    layers = [
        (name or "", base_url or ""),
        (environment.get("NARRATOR_MODEL", ""), own_url),
        (file_name, file.base_url),
    ]
    # The highest layer that says anything decides between a service and this machine.
    top_name, top_url = next(((n.strip(), u) for n, u in layers if n.strip() or u), (default, ""))
    kind, _, embedded = top_name.partition(":")
    if kind.lower() == LOCAL and base_url:
        raise UserError("--model local takes no --base-url. Name one of that server's models.")
    if kind.lower() in (LOCAL, OFFLINE):
        return _with(file, embedded or kind.lower())
    if top_name.lower().endswith(".gguf") and not top_url:
        return _with(file, top_name)

    named = (n.strip() for n, _ in layers if n.strip().lower() not in ("", LOCAL, OFFLINE))
    chosen = next(named, "")
    url = base_url or own_url or openai_url or file.base_url
    if not url and ("/" in chosen or "\\" in chosen):
        return _with(file, chosen)
    address = _checked(url or OPENAI_URL)
    keys = [
        (environment.get("NARRATOR_API_KEY", ""), own_url or address),
        (environment.get("OPENAI_API_KEY", ""), openai_url or OPENAI_URL),
        (file.api_key.get_secret_value(), file.base_url or OPENAI_URL),
    ]
    key = checked_key(
        next((k for k, home in keys if k.strip() and _same_server(home, address)), "")
    )
    if not url and not key:
        guess = nearest(chosen, (LOCAL, OFFLINE))
        raise UserError(
            f'The model "{chosen}" needs --base-url, or OPENAI_API_KEY if it is OpenAI\'s. '
            + (guess if guess.startswith("Did") else "--model local needs neither.")
        )
    return _with(file, chosen, address, key)


def is_named(
    file: ModelSettings, environment: Mapping[str, str], name: str | None, base_url: str | None
) -> bool:
    """Whether a flag, a variable or the config file says which model to use."""
    file_name = file.name if "name" in file.model_fields_set else ""
    variables = (environment.get("NARRATOR_MODEL"), environment.get("NARRATOR_BASE_URL"))
    return any(
        text and text.strip() for text in (name, base_url, *variables, file_name, file.base_url)
    )


def checked_key(key: str) -> str:
    key = key.strip()
    if not (key.isascii() and key.isprintable()):
        raise UserError("The API key holds a character that no key has. Copy it again.")
    return key


def on_this_machine(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _with(file: ModelSettings, name: str, base_url: str = "", key: str = "") -> ModelSettings:
    return file.model_copy(update={"name": name, "base_url": base_url, "api_key": SecretStr(key)})


def _server(url: str) -> tuple[str, str, int] | None:
    try:
        parts = urlsplit(url.strip())
        port = parts.port or {"http": 80, "https": 443}[parts.scheme]
    except (ValueError, KeyError):
        return None
    return (parts.scheme, parts.hostname, port) if parts.hostname else None


def _same_server(one: str, other: str) -> bool:
    return _server(one) == _server(other)


def _checked(url: str) -> str:
    # The address is never repeated here, since a mistaken one may hold a key.
    url = url.strip()
    if not (_server(url) and url.startswith(("http://", "https://")) and url.isprintable()):
        raise UserError("The base URL must look like http://localhost:11434/v1.")
    parts = urlsplit(url)
    if "@" in parts.netloc or parts.query or parts.fragment:
        raise UserError("The base URL must hold no password or query. Use NARRATOR_API_KEY.")
    return url.rstrip("/").removesuffix("/chat/completions")
