"""A live room: one change at a time, saved first and then shown to everyone."""

import asyncio
import contextlib
import math
from collections.abc import Callable, Collection
from typing import TypeAlias

from machiavelli.engine.cards import Table
from machiavelli.engine.events import Excluded, MatchEnded
from machiavelli.engine.refusal import Refusal
from machiavelli.protocol.closing import Close
from machiavelli.rooms.decide.circumstances import Circumstances
from machiavelli.rooms.decide.pace import pace_of
from machiavelli.rooms.decide.presence import Presence
from machiavelli.rooms.decide.turns import check_move
from machiavelli.rooms.live.audience import Audience, Guest
from machiavelli.rooms.live.context import Context
from machiavelli.rooms.live.draft import Draft
from machiavelli.rooms.live.mail import Mailer
from machiavelli.rooms.live.peers import peers_of
from machiavelli.rooms.live.view import StateView, chat_frame, draft_frame, farewell_reason
from machiavelli.rooms.log.faults import RoomError
from machiavelli.rooms.log.journal import Journal
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.state import RoomState
from machiavelli.store.errors import ConflictError, UnavailableError
from machiavelli.store.wakeups import Topic

Decide: TypeAlias = Callable[[RoomState, Circumstances], ev.Decision]

_RETRY_SECONDS = 1.0
_EVERYTHING = (Topic.LOG, Topic.DRAFT, Topic.PRESENCE)
# After these, a socket may have another seat, or a seat another say.
_SEATING_EVENTS = ev.SeatEvent | ev.KeyEvent | ev.LinedUp | Excluded | MatchEnded
_UNSEEN_EVENTS = ev.DeviceEvent | ev.TokenAdded | ev.TokensEnded | ev.Reminded
_SUPERSEDED = Refusal("superseded", "A later draft of this turn is on the table.")


class Room:
    """Methods that reach the database may raise UnavailableError or RoomError."""

    def __init__(self, journal: Journal, context: Context, draft: Draft | None) -> None:
        self.id = journal.room
        self.context = context
        self.journal = journal
        self.presence = Presence(context.store.server)
        # Receipts of a flood of commands that changed nothing. They go with the next entry.
        self.unsaved: tuple[ev.Receipt, ...] = ()
        self.used_at = -math.inf
        # Called after anything that may change what is due.
        self.on_change: Callable[[], None] = lambda: None
        self._peers = peers_of(context.store, self.id)
        self._audience = Audience()
        self._view = StateView(context.build)
        self._mailer = Mailer(context, self.id, self.presence)
        self._lock = asyncio.Lock()
        self._draft = draft
        self._forgiven_move = -1
        self._unread: tuple[Topic, ...] = ()
        self._reader: asyncio.Task[None] | None = None
        self._closed = False
        journal.on_entry = self._show_entry
        self._recount()

    @property
    def state(self) -> RoomState:
        return self.journal.state

    @property
    def draft(self) -> Draft | None:
        draft = self._draft
        return draft if draft and draft.number == self.state.draft_number else None

    @property
    def idle(self) -> bool:
        return self._peers.informed and not self.presence.here and not self._lock.locked()

    def circumstances(self) -> Circumstances:
        context, draft = self.context, self.draft
        return Circumstances(
            context.clock.now(),
            context.rng,
            context.timing,
            self.presence,
            draft.table if draft else None,
            max(context.store.uptime.since, self.journal.restored_at),
        )

    async def current_state(self) -> RoomState:
        """The state, with whatever another server or the operator has saved."""
        async with self._lock:
            await self.journal.catch_up()
        return self.state

    async def transact(self, decide: Decide, *, judges_draft: bool = False) -> Refusal | None:
        """Save and show what `decide` makes of the newest state. It may be asked several times."""
        async with self._lock:
            if judges_draft:
                await self._read_draft()
            while True:
                if self.journal.in_doubt:
                    await self.journal.catch_up()
                decision = decide(self.state, self.circumstances())
                if isinstance(decision, Refusal) or not decision:
                    # The sender may have heard from another server of a move that we have not.
                    if await self._peers.catch_up(self.journal):
                        continue
                    return decision if isinstance(decision, Refusal) else None
                with contextlib.suppress(ConflictError):
                    events = [*self.unsaved, *decision] if self.unsaved else decision
                    if await self.journal.append(events, self._mailer.for_entry):
                        self.context.courier.wake()
                    return None

    async def set_draft(
        self,
        seat: int,
        move: int,
        table: Table,
        *,
        made_at: float | None = None,
        by: Guest | None = None,
    ) -> Refusal | None:
        """With no socket in `by`, it is a bot's."""
        async with self._lock:
            refusal = check_move(self.state, seat, move, table)
            if refusal and await self._peers.catch_up(self.journal):
                refusal = check_move(self.state, seat, move, table)
            if refusal or (by is None and not self.state.members[seat].played_by):
                return refusal
            latest = self.draft.made_at if self.draft else -math.inf
            if made_at is not None and made_at < latest:
                return _SUPERSEDED
            at = max(
                latest, min(self.context.clock.now(), math.inf if made_at is None else made_at)
            )
            self._show_draft(await self._shared(Draft(self.state.draft_number, table, at)), by)
            return None

    async def enter(self, guest: Guest) -> Close | None:
        """Let a socket in and send it the state, or say why it is turned away."""
        async with self._lock:
            await self._read(_EVERYTHING)
            if not guest.is_welcome(self.state):
                return Close.UNKNOWN_TOKEN
            if not self._audience.add(guest, self.state, self.context.clock.now()):
                return Close.TOO_MANY
            self._note_arrival(guest)
            self._show_state(None if self._recount() else [guest])
            if self.state.chat:
                guest.line.send(chat_frame(self.state.chat))
            self.on_change()
            return None

    def set_looking(self, guest: Guest, looking: bool) -> None:
        guest.looking = looking
        if looking:
            self._note_arrival(guest)
        self._show_presence()

    def note_sign_of_life(self, guest: Guest) -> None:
        """Over days an open page is no return to a minded seat, but a command from it is."""
        seat = guest.seat(self.state)
        if seat is not None and self.state.members[seat].minded:
            self._note_arrival(guest)
            self.on_change()

    def exit(self, guest: Guest) -> None:
        self._audience.remove(guest)
        self.used_at = self.context.clock.now()
        if self._closed:
            return
        self._show_presence()

    async def meet_peers(self) -> None:
        """Once notices reach this room: take in what other servers did while it was loading."""
        async with self._lock:
            await self._peers.catch_up(self.journal)
            await self._read([Topic.PRESENCE])

    def wake(self, *topics: Topic) -> None:
        """Read these again soon, and keep trying."""
        self._unread = tuple({*self._unread, *topics})
        self._reader = self._reader or asyncio.create_task(self._read_unread())

    def give_time_back(self) -> None:
        """The database was down, or a server that had sockets open to this room is gone."""
        self.presence.credit(self.state, math.inf, self.context.clock.now())
        self.on_change()

    def recover(self) -> None:
        """Go on after this server was cut off."""
        self.give_time_back()
        self._peers.announce(self.presence.here)
        self.wake(*_EVERYTHING)

    def close(self, code: Close) -> None:
        """Its players stay announced, so the others see them lost with the server, not gone."""
        self._closed = True
        self.on_change = lambda: None
        self._audience.dismiss_all(code)
        if self._reader and self._reader is not asyncio.current_task():
            self._reader.cancel()

    def _note_arrival(self, guest: Guest) -> None:
        """The clock does not count time with no player there, nor on a server that may be dead."""
        state, presence, now = self.state, self.presence, self.context.clock.now()
        if (seat := guest.seat(state)) is None:
            return
        presence.arrivals[state.members[seat].id] = now
        if not state.has_say(seat):
            return
        if presence.empty_since is not None:
            presence.credit(state, now - presence.empty_since, now)
        elif seat == state.turn and presence.is_elsewhere(state.members[seat]):
            if self._forgiven_move != state.move:
                presence.credit(state, math.inf, now)
            self._forgiven_move = state.move

    async def _read_unread(self) -> None:
        while self._unread:
            topics, self._unread = self._unread, ()
            try:
                async with self._lock:
                    await self._read(topics)
            except UnavailableError:
                self._unread += topics
                await self.context.clock.sleep(_RETRY_SECONDS)
            except RoomError:
                break
        self._reader = None

    async def _read(self, topics: Collection[Topic]) -> None:
        if Topic.LOG in topics:
            await self.journal.catch_up()
        if Topic.DRAFT in topics:
            await self._read_draft()
        if Topic.PRESENCE in topics:
            self.presence.elsewhere = await self._peers.attendances()
            self._show_presence()
            if self.draft:
                self._draft = await self._shared(self.draft)

    async def _read_draft(self) -> None:
        if row := await self._peers.draft():
            if row.number > self.state.draft_number:
                await self.journal.catch_up()
            later = self.draft is None or row.made_at > self.draft.made_at
            if row.number == self.state.draft_number and later:
                self._show_draft(Draft.from_row(row))

    async def _shared(self, draft: Draft) -> Draft:
        """A draft is saved only when another server, or another day, needs it."""
        if draft.saved or not (self.presence.elsewhere or pace_of(self.state).unattended):
            return draft
        await self.context.store.write(draft.as_row(self.id))
        return draft._replace(saved=True)

    def _recount(self) -> bool:
        now = self.context.clock.now()
        attendance = self._audience.attendance(self.state, now)
        if attendance != self.presence.here:
            self.presence.here = attendance
            self._peers.announce(attendance)
        shows = self.presence.recount(self.state, now)
        self._mailer.follow(self.state)
        return shows

    def _show_presence(self) -> None:
        # Who may answer a claim depends on who is looking.
        if self._recount() or self.state.claims:
            self._show_state()
        self.on_change()

    def _show_entry(self, entry: ev.Entry) -> None:
        self.unsaved = ()
        if isinstance(entry.events[-1], ev.Said):
            self._audience.tell_all(chat_frame(self.state.chat[-1:]))
            return
        seen = not all(isinstance(event, _UNSEEN_EVENTS) for event in entry.events)
        if any(isinstance(event, _SEATING_EVENTS) for event in entry.events):
            self._audience.dismiss_unwelcome(self.state, farewell_reason(entry))
            seen |= self._recount()
        if seen:
            self._show_state()
        self._mailer.follow(self.state)
        self.on_change()

    def _show_draft(self, draft: Draft, by: Guest | None = None) -> None:
        self._draft = draft
        frame = draft_frame(self.state.move, draft)
        for guest in self._audience:
            guest.line.send_draft(frame, own=guest is by)

    def _show_state(self, guests: list[Guest] | None = None) -> None:
        if self.presence.here:
            state, around = self.state, self.circumstances()
            shared = self._view.shared(state, self.draft, around)
            for guest in guests or self._audience:
                guest.line.send_state(shared, self._view.own(state, guest.token_hash, around))
