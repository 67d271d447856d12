"""A live room: one change at a time, saved first and then shown to everyone."""

import asyncio
import contextlib
import json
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
        self._unread: set[Topic] = set()
        self._reader: asyncio.Task[None] | None = None
        journal.on_entry = self._show_entry

    @property
    def state(self) -> RoomState:
        return self._journal.state

    @property
    def draft(self) -> Table | None:
        move, table = self._draft
        return table if move == self.state.move else None

    @property
    def idle(self) -> bool:
        return not self.presence.here and not self._lock.locked()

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

    async def set_draft(self, seat: int, move: int, table: Table | None) -> Refusal | None:
        async with self._lock:
            refusal = check_move(self.state, seat, move, table)
            if refusal and self._store.shared and await self._journal.catch_up():
                refusal = check_move(self.state, seat, move, table)
            if refusal:
                return refusal
            if self._store.shared:
                await self._store.write(SetDraft(self.id, move, json.dumps(table)))
            self._show_draft(move, table)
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
                seat = self.state.seat_with(hash_token(token))
                if seat is None:
                    return Close.UNKNOWN_TOKEN
                guest = Guest(line, token, hash_token(token), self.state.members[seat].id)
            if not self._audience.add(guest):
                return Close.TOO_MANY
            if self._was_cut_off(guest):
                self._steward.forgive_delay()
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
        self._steward.forgive_delay()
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

    def _was_cut_off(self, guest: Guest) -> bool:
        """Whether the room stood still until this arrival, or the mover's server may be dead."""
        mover = self.state.mover
        if not self.presence.here and not self.presence.elsewhere:
            return True
        if mover is None or mover.id != guest.member_id or self._forgiven_move == self.state.move:
            return False
        if self.presence.is_elsewhere(mover):
            self._forgiven_move = self.state.move
        return self._forgiven_move == self.state.move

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
            move, melds = row[0], json.loads(row[1])
            if move > self.state.move:
                await self._journal.catch_up()
            table = None if melds is None else as_table(melds)
            if move == self.state.move and table != self.draft:
                self._show_draft(move, table)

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
        # A failure marks the database as down, and `recover` publishes again.
        saved.add_done_callback(asyncio.Future.exception)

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

    def _show_draft(self, move: int, table: Table | None) -> None:
        self._draft = (move, table)
        if table is None:
            self._show_state()
        else:
            self._audience.tell_all(encode({"type": "draft", "move": move, "table": table}))

    def _show_state(self) -> None:
        if self.presence.here:
            self._audience.tell_each(self.state, self._state_frames())

    def _state_frames(self) -> Callable[[int | None], str]:
        return state_frames(self.state, self.draft, self.presence, self.context, time.time())
