"""The seats that a profile holds. Each hold is a token in the room's log, which alone decides."""

from sqlalchemy import ColumnElement, Executable, Table, func, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from machiavelli.engine.refusal import Refusal
from machiavelli.profiles.caller import Caller, ProfileError
from machiavelli.profiles.listed import ListedSeat, Seat, listed_seats
from machiavelli.rooms.decide import holds
from machiavelli.rooms.decide.refusals import NO_SEAT
from machiavelli.rooms.live.room import Decide, Room
from machiavelli.rooms.log.listing import finished
from machiavelli.rooms.log.scorebook import finished_sheets
from machiavelli.rooms.model.tokens import hash_token, new_token
from machiavelli.store.database import Work
from machiavelli.store.posting import recall_all
from machiavelli.store.profile_tables import device_tokens, devices, results, seats

MOST_SEATS = 500
NOT_HELD = Refusal("not_found", "This profile has no such seat.")
TAKEN = Refusal("taken", "This profile has another seat of its own at that table.")
_FULL = Refusal("full", f"A profile holds {MOST_SEATS} seats at most. Forget some first.")


async def add_seat(
    caller: Caller, room: Room, token: str, *, guest: bool | None, only_one: bool = False
) -> None:
    """With no word of `guest`, a seat stays what it was. `only_one` refuses a second of my own."""
    brought, state = hash_token(token), await room.current_state()
    if (seat := state.seat_with(brought)) is None:
        raise ProfileError(NO_SEAT)
    player, here = state.members[seat].id, await seats_at(caller, room.id)
    old = next((row for row in here if row.player == player), None)
    guest = bool(old and old.guest) if guest is None else guest
    others = (
        row for row in here if not row.guest and state.seat_with(row.hold) not in (None, seat)
    )
    if only_one and not guest and any(others):
        raise ProfileError(TAKEN)
    if old is None:
        await _make_room_for_one(caller)
    hold = old.hold if old else None
    if not holds.is_as_good(state, hold, brought, caller.now):
        replaced, hold = hold, hash_token(new_token())
        await _transact(room, lambda state, _: holds.take_hold(state, brought, replaced, hold))
    assert hold is not None
    is_new = old is None or (old.hold, old.guest) != (hold, guest)
    sheets = await finished_sheets(caller.store, room.id, room.state) if is_new else []

    async def keep(connection: AsyncConnection) -> None:
        await connection.execute(_put_seat(caller, room.id, player, hold, guest))
        await connection.execute(_note_token(caller, room.id, player, brought))
        if guest:
            await connection.execute(
                results.delete().where(_mine(results, caller, room.id, player))
            )
        past = (
            finished(room.id, room.state, sheet, player, hold, earlier=True) for sheet in sheets
        )
        await caller.store.listings.note(connection, [*filter(None, past)])

    await _or_end(room, hold if not old or old.hold != hold else None, caller, keep)


async def token_for(caller: Caller, room: Room, held: Seat) -> str:
    state = await room.current_state()
    if state.seat_with(held.hold) is None:
        raise ProfileError(NOT_HELD)
    token = caller.token_from(held.hold)
    made = hash_token(token)
    if state.seat_with(made) is None:
        # Noted first, so that whoever signs this device out finds it.
        noted = _note_token(caller, room.id, held.player, made)
        await caller.execute(noted)
        await _transact(room, lambda state, _: holds.make_token(state, held.hold, made), NOT_HELD)
        await _or_end(room, made, caller, lambda connection: connection.execute(noted))
    return token


async def forget_seats(caller: Caller, room_id: str, player: int | None) -> Decide | None:
    """All of this profile's there, if no player is named. Returns what is left for the room."""

    async def forget(connection: AsyncConnection) -> Decide | None:
        theirs = device_tokens.delete().where(_mine(device_tokens, caller, room_id, player))
        tokens = [*await connection.scalars(theirs.returning(device_tokens.c.token_hash))]
        mine = seats.delete().where(_mine(seats, caller, room_id, player))
        held = [*await connection.scalars(mine.returning(seats.c.hold))]
        return (lambda state, _: holds.let_go(state, held, tokens)) if held else None

    return await caller.change(forget)


async def mute(caller: Caller, room_id: str, mutes: dict[str, bool]) -> None:
    """`mutes` are `muted`, `chat_muted` or both."""

    async def change(connection: AsyncConnection) -> None:
        muting = seats.update().where(_mine(seats, caller, room_id)).values(mutes)
        if not (await connection.execute(muting)).rowcount:
            raise ProfileError(NOT_HELD)
        if mutes.get("muted"):
            pushed = select(devices.c.address).filter_by(profile=caller.profile, push="on")
            for address in (await connection.scalars(pushed)).all():
                await recall_all(connection, address, room_id)

    await caller.change(change)


async def seats_at(caller: Caller, room_id: str) -> list[Seat]:
    query = select(seats).where(_mine(seats, caller, room_id))
    return [*await caller.read(lambda connection: connection.execute(query))]


async def seat_of(caller: Caller, room_id: str, player: int) -> Seat:
    for seat in await seats_at(caller, room_id):
        if seat.player == player:
            return seat
    raise ProfileError(NOT_HELD)


async def _or_end(room: Room, made: str | None, caller: Caller, keep: Work[object]) -> None:
    """A token that was made while its device was being signed out must not outlive that."""
    try:
        await caller.change(keep)
    except ProfileError:
        await room.transact(lambda state, _: holds.end_exactly(state, [made] if made else []))
        raise


async def _transact(room: Room, decide: Decide, instead: Refusal | None = None) -> None:
    if refusal := await room.transact(decide):
        raise ProfileError(instead or refusal)


async def _make_room_for_one(caller: Caller) -> None:
    """Seats that are lost make way first, and then the oldest games among bots."""
    count = select(func.count()).where(seats.c.profile == caller.profile)
    if (await caller.read(lambda connection: connection.scalar(count)) or 0) < MOST_SEATS:
        return
    spare = [seat for seat in await listed_seats(caller) if not _has_company(seat)]
    if not spare:
        raise ProfileError(_FULL)
    oldest = min(spare, key=lambda s: s.listed["table"]["updated"] if s.listed and s.is_held else 0)
    await forget_seats(caller, oldest.row.room, oldest.row.player)


def _has_company(seat: ListedSeat) -> bool:
    players = seat.listed["table"]["players"] if seat.listed and seat.is_held else ()
    return sum(not player["bot"] for player in players) > 1


def _put_seat(caller: Caller, room_id: str, player: int, hold: str, guest: bool) -> Executable:
    add = caller.store.database.insert(seats).values(
        profile=caller.profile,
        room=room_id,
        player=player,
        hold=hold,
        guest=guest,
        muted=False,
        chat_muted=False,
    )
    return add.on_conflict_do_update(
        index_elements=seats.primary_key, set_={"hold": hold, "guest": guest}
    )


def _note_token(caller: Caller, room_id: str, player: int, token_hash: str) -> Executable:
    add = caller.store.database.insert(device_tokens).values(
        profile=caller.profile,
        device=caller.device,
        token_hash=token_hash,
        room=room_id,
        player=player,
    )
    return add.on_conflict_do_nothing()


def _mine(
    table: Table, caller: Caller, room_id: str, player: int | None = None
) -> ColumnElement[bool]:
    of_player = true() if player is None else table.c.player == player
    return (table.c.profile == caller.profile) & (table.c.room == room_id) & of_player
