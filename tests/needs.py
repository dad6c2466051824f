import os

import pytest


def need(present, reason):
    """Skip when a system package or a model is missing; in CI that is a failure."""
    if present:
        return
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
