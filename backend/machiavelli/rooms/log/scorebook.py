"""The sheets of a room's matches. Each is saved as its match ends, and can be made again."""

import asyncio
import contextlib

from machiavelli.rooms.log import codec
from machiavelli.rooms.log.faults import RoomError
from machiavelli.rooms.log.soundness import replay
from machiavelli.rooms.model.sheet import Sheet
from machiavelli.rooms.model.state import RoomState
from machiavelli.store.errors import UnavailableError
from machiavelli.store.rows import Tail
from machiavelli.store.store import Store


async def finished_sheets(store: Store, room: str, state: RoomState) -> list[Sheet]:
    """Oldest first."""
    numbers = range(1, state.match + (not state.in_match))
    sheets = await asyncio.to_thread(_decoded, await store.logs.scores(room))
    if not all(number in sheets for number in numbers):
        sheets |= await _made_again(store, room)
    return [sheets[number] for number in numbers if number in sheets]


async def sheet_of(store: Store, room: str, state: RoomState, number: int) -> Sheet | None:
    if state.sheet and state.sheet.match == number:
        return state.sheet
    if not 1 <= number <= state.match:
        return None
    sheets = _decoded(await store.logs.scores(room, number)) or await _made_again(store, room)
    return sheets.get(number)


async def _made_again(store: Store, room: str) -> dict[int, Sheet]:
    """Needed once for a room that was restored, or that is older than the scorebook."""
    whole_log = await store.logs.tail(room, 0)
    sheets = await asyncio.to_thread(_replayed, whole_log) if whole_log else {}
    if sheets:
        bodies = {number: codec.encode_sheet(sheet) for number, sheet in sheets.items()}
        with contextlib.suppress(UnavailableError):
            await store.logs.keep_scores(room, bodies)
    return sheets


def _decoded(bodies: dict[int, bytes]) -> dict[int, Sheet]:
    sheets = (codec.decode_sheet(body, number) for number, body in bodies.items())
    return {sheet.match: sheet for sheet in sheets if sheet}


def _replayed(whole_log: Tail) -> dict[int, Sheet]:
    """As many as come before any damage."""
    sheets = {}
    with contextlib.suppress(RoomError):
        for _, state in replay(RoomState(), whole_log, 0):
            if state.sheet and state.sheet.ended is not None:
                sheets[state.match] = state.sheet
    return sheets
