"""`dataclasses.replace` at a fifth of its cost, which was a third of a simulated game's."""

from typing import TYPE_CHECKING

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(old, /, **changes):
        new = object.__new__(type(old))
        new.__dict__.update(old.__dict__, **changes)
        return new
