"""Entries and snapshots as the JSON text that is stored."""

from dataclasses import dataclass

from pydantic import TypeAdapter, ValidationError

from machiavelli.rooms.events import FORMAT, Entry
from machiavelli.rooms.state import RoomState
from machiavelli.store.errors import UnavailableError


@dataclass(frozen=True, slots=True)
class _Snapshot:
    state: RoomState
    format: int = FORMAT


_ENTRY = TypeAdapter(Entry)
_SNAPSHOT = TypeAdapter(_Snapshot)


def encode_entry(entry: Entry) -> str:
    return _ENTRY.dump_json(entry).decode()


def decode_entry(body: str) -> Entry:
    try:
        entry = _ENTRY.validate_json(body)
    except ValidationError:
        raise UnavailableError("a log entry is damaged, or from a newer version") from None
    if entry.format > FORMAT:
        raise UnavailableError("a log entry is from a newer version")
    return entry


def encode_snapshot(state: RoomState) -> str:
    return _SNAPSHOT.dump_json(_Snapshot(state)).decode()


def decode_snapshot(body: str) -> RoomState | None:
    """None if this version cannot read it: the log then gives the same state, more slowly."""
    try:
        snapshot = _SNAPSHOT.validate_json(body)
    except ValidationError:
        return None
    return snapshot.state if snapshot.format == FORMAT else None
