"""A live room: one change at a time, saved first and then shown to everyone."""

import asyncio
import contextlib
import json
import math
import time
from collections.abc import Callable

from machiavelli.engine.cards import Table, as_table
from machiavelli.engine.refusal import Refusal
from machiavelli.protocol.closing import Close
from machiavelli.protocol.frames import encode
from machiavelli.rooms import events as ev
from machiavelli.rooms.audience import Audience, Guest, Line
from machiavelli.rooms.context import Context
from machiavelli.rooms.journal import Journal
from machiavelli.rooms.presence import Company, Presence
from machiavelli.rooms.state import RoomState
from machiavelli.rooms.steward import Steward
from machiavelli.rooms.tokens import hash_token
from machiavelli.rooms.turns import check_move
from machiavelli.rooms.view import state_frames
from machiavelli.store.errors import ConflictError, UnavailableError
from machiavelli.store.notices import Topic
from machiavelli.store.writes import SetDraft, SetPresence

_RETRY_SECONDS = 1.0
_EVERYTHING = frozenset({Topic.LOG, Topic.DRAFT, Topic.PRESENCE})


class Room:
    """Methods that reach the database may raise UnavailableError."""

    def __init__(self, room_id: str, journal: Journal, context: Context) -> None:
        self.id = room_id
        self.context = context
        self.presence = Presence(context.store.server)
        self.presence.recount(journal.state.members, time.time())
        self.used_at = time.monotonic()
        self._store = context.store
        self._journal = journal
        self._audience = Audience()
        self._steward = Steward(self)
        self._lock = asyncio.Lock()
        self._draft: tuple[int, Table | None] = (-1, None)
        self._forgiven_move = -1
        self._presence_unsaved = False
        self._unread: set[Topic] = set()
        self._reader: asyncio.Task[None] | None = None
        journal.on_entry = self._show_entry

    @property
    def state(self) -> RoomState:
        return self._journal.state

    @property
    def draft(self) -> Table | None:
        number, table = self._draft
        return table if number == self.state.draft_number else None

    @property
    def idle(self) -> bool:
        return not (self.presence.here or self._presence_unsaved or self._lock.locked())

    async def current_state(self) -> RoomState:
        """The state, with whatever other servers have saved."""
        if self._store.shared or self._journal.in_doubt:
            async with self._lock:
                await self._journal.catch_up()
        return self.state

    async def transact(
        self,
        decide: Callable[[RoomState], ev.Decision],
        *,
        judges_draft: bool = False,
    ) -> Refusal | None:
        """Save and show what `decide` makes of the newest state. It may be asked several times."""
        async with self._lock:
            if judges_draft and self._store.shared:
                await self._read_draft()
            while True:
                if self._journal.in_doubt:
                    await self._journal.catch_up()
                decision = decide(self.state)
                if isinstance(decision, Refusal) or not decision:
                    # The sender may have heard from another server of a move that we have not.
                    if self._store.shared and await self._journal.catch_up():
                        continue
                    return decision if isinstance(decision, Refusal) else None
                with contextlib.suppress(ConflictError):
                    await self._journal.append(decision)
                    return None

    async def set_draft(
        self, seat: int, move: int, table: Table, *, by_bot: bool = False
    ) -> Refusal | None:
        async with self._lock:
            refusal = check_move(self.state, seat, move, table)
            if refusal and self._store.shared and await self._journal.catch_up():
                refusal = check_move(self.state, seat, move, table)
            if refusal or (by_bot and not self.state.members[seat].played_by):
                return refusal
            if self._store.shared:
                draft = SetDraft(self.id, self.state.draft_number, json.dumps(table))
                await self._store.write(draft)
            self._show_draft(table)
            return None

    async def enter(self, line: Line, token: str | None) -> Guest | Close:
        """Let a socket in and send it the state, or say why it is turned away."""
        async with self._lock:
            if self._store.shared:
                await self._read(_EVERYTHING)
            elif self._journal.in_doubt:
                await self._journal.catch_up()
            guest = Guest(line)
            if token is not None:
                token_hash = hash_token(token)
                seat = self.state.seat_with(token_hash)
                if seat is None:
                    return Close.UNKNOWN_TOKEN
                guest = Guest(line, token, token_hash, self.state.members[seat].id)
            if not self._audience.add(guest):
                return Close.TOO_MANY
            self._credit_lost_time(guest)
            if self._recount():
                self._show_state()
            else:
                line.send(self._state_frames()(guest.seat(self.state)))
            if self.state.chat:
                line.send(encode({"type": "chat", "lines": self.state.chat}))
            self._steward.review()
            return guest

    def exit(self, guest: Guest) -> None:
        self._audience.remove(guest)
        self.used_at = time.monotonic()
        if self._recount():
            self._show_state()
        self._steward.review()

    def wake(self, *topics: Topic) -> None:
        """Read again what another server may have changed."""
        self._unread.update(topics)
        self._reader = self._reader or asyncio.create_task(self._read_unread())

    def recover(self) -> None:
        """Go on after the database or another server was down."""
        self._steward.credit(math.inf)
        self._steward.review()
        if self._store.shared:
            self._publish_presence()
            self.wake(*_EVERYTHING)
        elif self._journal.in_doubt:
            self.wake(Topic.LOG)

    def close(self) -> None:
        self._steward.stop()
        if self._reader:
            self._reader.cancel()

    def _credit_lost_time(self, guest: Guest) -> None:
        """The clock does not count time in an empty room, nor on a server that may have died."""
        mover, move = self.state.mover, self.state.move
        if self.presence.empty_since is not None:
            self._steward.credit(time.time() - self.presence.empty_since)
        elif mover and mover.id == guest.member_id and self.presence.is_elsewhere(mover):
            if self._forgiven_move != move:
                self._steward.credit(math.inf)
            self._forgiven_move = move

    async def _read_unread(self) -> None:
        while self._unread:
            topics, self._unread = frozenset(self._unread), set()
            try:
                async with self._lock:
                    await self._read(topics)
            except UnavailableError:
                self._unread |= topics
                await asyncio.sleep(_RETRY_SECONDS)
        self._reader = None

    async def _read(self, topics: frozenset[Topic]) -> None:
        if Topic.LOG in topics:
            await self._journal.catch_up()
        if Topic.DRAFT in topics:
            await self._read_draft()
        if Topic.PRESENCE in topics:
            rows = await self._store.presence_elsewhere(self.id)
            self.presence.elsewhere = {
                server: Company.decode(body) for server, body in rows.items()
            }
            if self._recount():
                self._show_state()
            self._steward.review()

    async def _read_draft(self) -> None:
        if row := await self._store.draft(self.id):
            number, table = row[0], as_table(json.loads(row[1]))
            if number > self.state.draft_number:
                await self._journal.catch_up()
            if number == self.state.draft_number and table != self.draft:
                self._show_draft(table)

    def _recount(self) -> bool:
        company = self._audience.company()
        if company != self.presence.here:
            self.presence.here = company
            if self._store.shared:
                self._publish_presence()
        return self.presence.recount(self.state.members, time.time())

    def _publish_presence(self) -> None:
        company = self.presence.here
        saved = self._store.write(SetPresence(self.id, company.encode() if company else None))
        self._presence_unsaved = True
        saved.add_done_callback(self._note_presence_saved)

    def _note_presence_saved(self, saved: asyncio.Future[None]) -> None:
        # A failure marks the database as down; the room stays for `recover` to publish again.
        self._presence_unsaved = saved.exception() is not None

    def _show_entry(self, entry: ev.Entry) -> None:
        last = entry.events[-1]
        if isinstance(last, ev.Said):
            self._audience.tell_all(encode({"type": "chat", "lines": self.state.chat[-1:]}))
            return
        if isinstance(last, ev.SeatEvent):
            self._audience.dismiss_unseated(self.state)
            self._recount()
        self._show_state()
        self._steward.review()

    def _show_draft(self, table: Table) -> None:
        self._draft = (self.state.draft_number, table)
        self._audience.tell_all(encode({"type": "draft", "move": self.state.move, "table": table}))

    def _show_state(self) -> None:
        if self.presence.here:
            self._audience.tell_each(self.state, self._state_frames())

    def _state_frames(self) -> Callable[[int | None], str]:
        return state_frames(self.state, self.draft, self.presence, self.context, time.time())
