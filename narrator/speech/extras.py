"""Speech needs packages that a plain install leaves out."""

from importlib.util import find_spec

from narrator.core.data import UserError


def require(*modules: str, extra: str = "speech") -> None:
    """Call before importing a part of this package that imports any of `modules`."""
    if missing := [module for module in modules if find_spec(module) is None]:
        raise UserError(
            f"This needs the {extra} extra ({missing[0]} is missing). In Narrator's folder, run: "
            f'uv sync --extra {extra}, or: pip install ".[{extra}]"'
        )
