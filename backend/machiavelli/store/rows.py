"""A room as its rows are read, before anything is made of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

Rows: TypeAlias = Sequence[tuple[int, bytes]]

# The `due_at` of a game over days that has just been restored.
RESTORED = 0.0


@dataclass(frozen=True, slots=True)
class Head:
    """A room's own row. A young room has no `snapshot`."""

    snapshot_seq: int
    snapshot: bytes | None
    used_at: float
    due_at: float | None


@dataclass(frozen=True, slots=True)
class Tail:
    """Entries as (seq, body), and the number of the last that was ever written."""

    rows: Rows
    last_seq: int
