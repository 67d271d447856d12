"""A profile's seats as their rooms last listed them. No room is loaded, and none is renewed."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from sqlalchemy import Row, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.profiles.caller import Caller
from machiavelli.rooms.log.faults import RoomError
from machiavelli.rooms.log.journal import Journal
from machiavelli.rooms.log.listing import Listed, body_of, read_listing
from machiavelli.store.errors import UnavailableError
from machiavelli.store.listings import Listing
from machiavelli.store.profile_tables import listings, seats
from machiavelli.store.store import Store
from machiavelli.store.tables import rooms

# A row of the table `seats`.
Seat: TypeAlias = Row[*tuple[Any, ...]]

_SEATS = (
    select(seats, rooms.c.last_seq, listings.c.body)
    .add_columns((listings.c.seq >= rooms.c.last_seq).label("is_current"))
    .outerjoin(rooms, rooms.c.id == seats.c.room)
    .outerjoin(listings, listings.c.room == rooms.c.id)
    .where(seats.c.profile == bindparam("profile"))
)


@dataclass(frozen=True, slots=True)
class ListedSeat:
    """`row` is the profile's own. `listed` is None for a room that is gone or cannot be read."""

    row: Seat
    listed: Listed | None

    @property
    def is_held(self) -> bool:
        return self.listed is not None and self.row.hold in self.listed["holds"]


async def listed_seats(caller: Caller) -> list[ListedSeat]:
    async def read(connection: AsyncConnection) -> Sequence[Seat]:
        return (await connection.execute(_SEATS, {"profile": caller.profile})).all()

    found = []
    for row in await caller.read(read):
        listed = read_listing(row.body)
        # A hold that has ended never comes back, so an old listing is enough to tell of that.
        is_enough = listed and (row.is_current or row.hold not in listed["holds"])
        if row.last_seq is not None and not is_enough:
            listed = await _listed_again(caller.store, row.room)
        found.append(ListedSeat(row, listed))
    return found


async def _listed_again(store: Store, room: str) -> Listed | None:
    """Needed once for a room that was restored, or whose listing is damaged."""
    journal = Journal(store, room)
    try:
        await journal.load(to_serve=False)
    except RoomError:
        return None
    listing = Listing(room, journal.seq, body_of(room, journal.state))
    with contextlib.suppress(UnavailableError):
        await store.database.run(lambda c: store.listings.put(c, [listing]), commit=True)
    return read_listing(listing.body)
