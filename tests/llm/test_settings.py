"""Addresses here are only compared. Nothing connects to them."""

import pytest

from narrator.core.data import UserError
from narrator.llm.settings import OPENAI_URL, ModelSettings, choose_model

A, B = "https://a.example/v1", "https://b.example/v1"
ALSO_A = "https://A.example:443/v2"
OPENAI = {"OPENAI_API_KEY": "env"}
OPENAI_AT_A = OPENAI | {"OPENAI_BASE_URL": A}
FILE_AT_A = {"name": "m", "base_url": A, "api_key": "file"}


@pytest.mark.parametrize(
    ("flags", "environment", "file", "chosen"),
    [
        # OpenAI's variables alone choose nothing.
        ({}, OPENAI_AT_A, {}, ("local", "", "")),
        ({"default": "offline"}, OPENAI_AT_A, {}, ("offline", "", "")),
        ({"default": "offline"}, {}, {"name": "local"}, ("local", "", "")),
        # Flags, then the environment, then the file.
        ({"name": "Offline"}, OPENAI, FILE_AT_A, ("offline", "", "")),
        ({"name": "local"}, OPENAI, FILE_AT_A, ("local", "", "")),
        ({}, {"NARRATOR_MODEL": "offline"}, FILE_AT_A, ("offline", "", "")),
        ({"name": "f"}, {"NARRATOR_MODEL": "e"}, FILE_AT_A, ("f", A, "file")),
        ({"base_url": B}, {}, {"name": "local"}, ("", B, "")),
        ({"name": "m", "base_url": f"{B}/chat/completions"}, {}, {}, ("m", B, "")),
        # Files and repositories are for the embedded server, unless there is a service.
        ({"name": "owner/repo"}, OPENAI, {}, ("owner/repo", "", "")),
        ({"name": "owner/repo"}, OPENAI_AT_A, {}, ("owner/repo", A, "env")),
        ({"name": "local:owner/repo"}, OPENAI_AT_A, FILE_AT_A, ("owner/repo", "", "")),
        ({"name": "my.gguf"}, OPENAI_AT_A, FILE_AT_A, ("my.gguf", "", "")),
        ({"name": "my.gguf", "base_url": B}, {}, {}, ("my.gguf", B, "")),
        # A key goes only to the server that stands beside it.
        ({"name": "m"}, OPENAI, {}, ("m", OPENAI_URL, "env")),
        ({}, {}, {"name": "m", "api_key": "file"}, ("m", OPENAI_URL, "file")),
        ({"name": "m", "base_url": A}, OPENAI, {}, ("m", A, "")),
        ({"name": "m", "base_url": B}, OPENAI_AT_A, {}, ("m", B, "")),
        ({"name": "m", "base_url": OPENAI_URL}, OPENAI_AT_A, {}, ("m", OPENAI_URL, "")),
        ({"name": "m", "base_url": ALSO_A}, OPENAI_AT_A, {}, ("m", ALSO_A, "env")),
        ({"base_url": "http://a.example/v1"}, {}, FILE_AT_A, ("m", "http://a.example/v1", "")),
        ({"base_url": B}, {}, FILE_AT_A, ("m", B, "")),
        ({}, {"OPENAI_BASE_URL": B}, FILE_AT_A, ("m", B, "")),
        ({}, OPENAI, FILE_AT_A, ("m", A, "file")),
        ({"base_url": B}, {"NARRATOR_API_KEY": "own\n"}, FILE_AT_A, ("m", B, "own")),
        ({"base_url": B}, {"NARRATOR_API_KEY": "own", "NARRATOR_BASE_URL": A}, {}, ("", B, "")),
    ],
)
def test_which_model_server_and_key(flags, environment, file, chosen):
    settings = choose_model(ModelSettings(**file), environment, **flags)
    found = (settings.name, settings.base_url, settings.api_key.get_secret_value())
    assert found == chosen


@pytest.mark.parametrize(
    ("flags", "environment", "message"),
    [
        ({"name": "ofline"}, {}, 'Did you mean "offline"'),
        ({"name": "gpt"}, {}, "needs --base-url, or OPENAI_API_KEY"),
        ({"name": "local", "base_url": A}, {}, "takes no --base-url"),
        ({"base_url": "localhost:11434"}, {}, "must look like"),
        ({"base_url": "http://a.example:port"}, {}, "must look like"),
        ({"base_url": "https://me:secret@a.example"}, {}, "no password"),
        ({"base_url": "https://a.example?key=secret"}, {}, "no password or query"),
        ({"name": "m"}, {"OPENAI_API_KEY": "secret…"}, "Copy it again"),
    ],
)
def test_a_mistake_is_named_and_no_key_repeated(flags, environment, message):
    with pytest.raises(UserError, match=message) as error:
        choose_model(ModelSettings(), environment, **flags)
    assert "secret" not in str(error.value)


def test_settings_never_show_their_key():
    settings = ModelSettings(api_key="hunter2")
    assert "hunter2" not in repr(settings) + settings.model_dump_json()
