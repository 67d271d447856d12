"""Knowing a resent command that carries no move number."""

from machiavelli.rooms.model.apply_seats import KEPT_RECEIPTS
from machiavelli.rooms.model.events import Event, Receipt
from machiavelli.rooms.model.state import RoomState


class Receipts:
    """A command that changes nothing is not worth an entry, but resent after a change it might.

    So its receipt waits here, and is saved with the room's next entry.
    """

    def __init__(self) -> None:
        self._waiting: tuple[tuple[int, str, str], ...] = ()

    def has(self, state: RoomState, receipt: Receipt) -> bool:
        member = state.members[receipt.seat]
        saved = receipt.mark in member.recent.get(receipt.command, ())
        return saved or (member.id, receipt.command, receipt.mark) in self._waiting

    def hold(self, state: RoomState, receipt: Receipt) -> None:
        held = (state.members[receipt.seat].id, receipt.command, receipt.mark)
        self._waiting = (*self._waiting, held)[-KEPT_RECEIPTS:]

    def waiting(self, state: RoomState) -> list[Event]:
        return [
            Receipt(seat, command, mark)
            for member, command, mark in self._waiting
            if (seat := state.seat_of(member)) is not None
        ]

    def saved(self) -> None:
        self._waiting = ()
