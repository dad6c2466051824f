"""The base of everything that is read from a file, a request or a model."""

from pydantic import BaseModel, ConfigDict


class Data(BaseModel):
    # Validators are built on first use, which keeps launch quick.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class UserError(Exception):
    """Something the user can mend. The message names the cause and is shown with no traceback."""


class Finding(Data):
    """One line of `narrator doctor`."""

    topic: str
    works: bool
    detail: str
    mend: str = ""
