"""The mover's table in progress."""

from typing import NamedTuple

import orjson

from machiavelli.engine.cards import Table, as_table
from machiavelli.store.writes import SetDraft


class Draft(NamedTuple):
    """It holds while `number` is the state's `draft_number`."""

    number: int
    table: Table
    made_at: float
    saved: bool = False

    def as_row(self, room: str) -> SetDraft:
        return SetDraft(room, self.number, orjson.dumps(self.table).decode(), self.made_at)

    @classmethod
    def from_row(cls, row: SetDraft) -> "Draft":
        return cls(row.number, as_table(orjson.loads(row.body)), row.made_at, saved=True)
