import pytest

from tests.llm.hub_stand_in import HubStandIn
from tests.llm.real_model import small_model  # noqa: F401


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """An empty cache, and a hub on loopback in place of the real one."""
    with HubStandIn() as stand_in:
        monkeypatch.setenv("HF_ENDPOINT", stand_in.url)
        monkeypatch.setenv("NARRATOR_CACHE", str(tmp_path / "cache with spaces"))
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield stand_in
