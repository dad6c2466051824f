import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """Keep tests away from the user's saves, settings and hosted services."""
    for name in list(os.environ):
        if name.startswith(("NARRATOR_", "OPENAI_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("NARRATOR_HOME", str(tmp_path / "home"))
