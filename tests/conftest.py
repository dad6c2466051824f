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


def pytest_addoption(parser):
    parser.addoption("--unruly-games", type=int, default=4, help="against the server that lies")


def pytest_generate_tests(metafunc):
    if "unruly_seed" in metafunc.fixturenames:
        metafunc.parametrize("unruly_seed", range(metafunc.config.getoption("--unruly-games")))
