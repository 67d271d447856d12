"""The other servers, as one room sees them: none on SQLite, any number on PostgreSQL."""

import asyncio
from collections.abc import Mapping
from typing import Protocol

import orjson

from machiavelli.rooms.decide.presence import Attendance
from machiavelli.rooms.log.journal import Journal
from machiavelli.store.store import Store
from machiavelli.store.writes import SetDraft, SetPresence


class Peers(Protocol):
    @property
    def informed(self) -> bool:
        """Whether the last `announce` has reached them."""

    def announce(self, attendance: Attendance) -> None:
        """Tell them who is in the room through this server."""

    async def attendances(self) -> Mapping[str, Attendance]:
        """Who is in the room through each of them."""

    async def draft(self) -> SetDraft | None:
        """The latest draft that any server shared."""

    async def catch_up(self, journal: Journal) -> bool:
        """Take in what they have saved. Returns whether there was anything."""


def peers_of(store: Store, room: str) -> Peers:
    return _Clustered(store, room) if store.shared else _LONE


class _Lone:
    informed = True

    def announce(self, attendance: Attendance) -> None:
        pass

    async def attendances(self) -> Mapping[str, Attendance]:
        return {}

    async def draft(self) -> SetDraft | None:
        return None

    async def catch_up(self, journal: Journal) -> bool:
        return False


_LONE = _Lone()


class _Clustered:
    def __init__(self, store: Store, room: str) -> None:
        self._store = store
        self._room = room
        self.informed = True

    def announce(self, attendance: Attendance) -> None:
        body = orjson.dumps(attendance).decode() if attendance else None
        self.informed = False
        self._store.write(SetPresence(self._room, body)).add_done_callback(self._note_saved)

    async def attendances(self) -> Mapping[str, Attendance]:
        rows = await self._store.presence_elsewhere(self._room)
        return {server: _attendance(body) for server, body in rows.items()}

    async def draft(self) -> SetDraft | None:
        return await self._store.draft(self._room)

    async def catch_up(self, journal: Journal) -> bool:
        return bool(await journal.catch_up())

    def _note_saved(self, saved: asyncio.Future[None]) -> None:
        # A failure marks the database as down, and the room announces again when it is back.
        self.informed = saved.exception() is None


def _attendance(body: str) -> Attendance:
    fields = orjson.loads(body)
    return Attendance(
        tuple(fields["members"]),
        fields["watchers"],
        tuple(fields.get("not_looking", ())),
        tuple(fields.get("doubts_looking", ())),
    )
