"""Speech needs packages that a plain install leaves out."""

from importlib.util import find_spec

from narrator.core.data import UserError


def is_installed(module: str) -> bool:
    return find_spec(module) is not None


def how_to_install(*extras: str) -> str:
    flags = " ".join(f"--extra {extra}" for extra in extras)
    return f'In Narrator\'s folder, run: uv sync {flags}, or: pip install ".[{",".join(extras)}]"'


def require(*modules: str, extra: str = "speech") -> None:
    """Call before importing a part of this package that imports any of `modules`."""
    if missing := [module for module in modules if not is_installed(module)]:
        how = how_to_install(*dict.fromkeys(("speech", extra)))  # uv removes an extra left unnamed
        raise UserError(f"This needs the {extra} extra ({missing[0]} is missing). {how}")
