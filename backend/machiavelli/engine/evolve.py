"""`dataclasses.replace` at a tenth of the cost, for the large states that every move copies.

It suits a dataclass with no slots and no checks of its own.
"""

from typing import TYPE_CHECKING

__all__ = ["evolve"]

if TYPE_CHECKING:
    # Under this name the type checker still checks the fields.
    from dataclasses import replace as evolve
else:

    def evolve(original, /, **changes):
        copy = object.__new__(type(original))
        object.__setattr__(copy, "__dict__", original.__dict__ | changes)
        return copy
