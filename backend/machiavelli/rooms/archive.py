"""The finished deals of a room, read from its log. Nothing of a deal in progress leaves here."""

import asyncio
from dataclasses import dataclass

from machiavelli.engine.events import DealEnded, Dealt, GameEvent
from machiavelli.rooms.codec import decode_entry
from machiavelli.rooms.events import LinedUp
from machiavelli.rooms.room import Room


@dataclass(frozen=True, slots=True)
class PastMatch:
    number: int
    started_at: float
    names: tuple[str, ...]
    # From the start of the match to the end of its last finished deal, and what followed from it.
    events: tuple[GameEvent, ...]


async def past_match(room: Room, number: int | None = None) -> PastMatch | None:
    """The match of this number, or the latest, as long as it has a finished deal."""
    result = (await room.current_state()).result
    if result is None:
        return None
    number = result["match"] if number is None else number
    if not 1 <= number <= result["match"]:
        return None
    bodies = await room.context.store.match_entries(room.id, number)
    return await asyncio.to_thread(_finished_part, number, bodies)


def _finished_part(number: int, bodies: list[str]) -> PastMatch:
    entries = [decode_entry(body) for body in bodies]
    names: tuple[str, ...] = ()
    events: list[GameEvent] = []
    unfinished_from = None
    for event in (event for entry in entries for event in entry.events):
        if isinstance(event, LinedUp):
            names = event.names
        elif isinstance(event, GameEvent):
            if isinstance(event, Dealt):
                unfinished_from = len(events)
            elif isinstance(event, DealEnded):
                unfinished_from = None
            events.append(event)
    return PastMatch(number, entries[0].at, names, tuple(events[:unfinished_from]))
