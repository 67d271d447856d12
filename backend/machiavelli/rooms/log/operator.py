"""What an operator does to a room from outside any server, whether or not one is running."""

import contextlib

from machiavelli.engine.refusal import Refusal
from machiavelli.rooms.decide.tokens import give_back
from machiavelli.rooms.log.journal import Journal
from machiavelli.rooms.model.state import RoomState
from machiavelli.rooms.model.tokens import hash_token, new_token
from machiavelli.store.errors import ConflictError
from machiavelli.store.store import Store


async def look_at(store: Store, room: str) -> RoomState:
    """Raises RoomError."""
    journal = Journal(store, room)
    await journal.load(to_serve=False)
    return journal.state


async def new_seat_token(store: Store, room: str, player: int) -> str | Refusal:
    """One more token for a player's seat. Raises RoomError."""
    journal, token = Journal(store, room), new_token()
    await journal.load(to_serve=False)
    while not isinstance(added := give_back(journal.state, player, hash_token(token)), Refusal):
        with contextlib.suppress(ConflictError):
            await journal.append(added)
            return token
        await journal.catch_up()
    return added
