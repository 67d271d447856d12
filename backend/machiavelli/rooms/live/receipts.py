"""Knowing a resent command that carries no move number."""

from machiavelli.rooms.model.apply_seats import KEPT_RECEIPTS
from machiavelli.rooms.model.events import Event, Receipt
from machiavelli.rooms.model.state import RoomState

_SAVED_ALONE_PER_SEAT = 3


class Receipts:
    """A command that changes nothing might, if it were resent after a change. So it has a receipt.

    A seat's first few since the last change are saved at once. The rest of a flood wait here, and
    are saved with the room's next entry.
    """

    def __init__(self) -> None:
        self._waiting: tuple[tuple[int, str, str], ...] = ()
        self._saved_alone: tuple[int, ...] = ()

    def has(self, state: RoomState, receipt: Receipt) -> bool:
        member = state.members[receipt.seat]
        saved = receipt.mark in member.recent.get(receipt.command, ())
        return saved or (member.id, receipt.command, receipt.mark) in self._waiting

    def is_worth_an_entry(self, receipt: Receipt) -> bool:
        return self._saved_alone.count(receipt.seat) < _SAVED_ALONE_PER_SEAT

    def hold(self, state: RoomState, receipt: Receipt) -> None:
        held = (state.members[receipt.seat].id, receipt.command, receipt.mark)
        self._waiting = (*self._waiting, held)[-KEPT_RECEIPTS:]

    def waiting(self, state: RoomState) -> list[Event]:
        return [
            Receipt(seat, command, mark)
            for member, command, mark in self._waiting
            if (seat := state.seat_of(member)) is not None
        ]

    def saved(self, events: list[Event]) -> None:
        last = events[-1]
        self._waiting = ()
        self._saved_alone = (*self._saved_alone, last.seat) if isinstance(last, Receipt) else ()
