"""Entries, snapshots and score sheets as the JSON text that is stored.

Each ends with a `check`: the CRC-32 of its number and of all the text before.
"""

import zlib
from dataclasses import dataclass, replace
from typing import TypeVar

import orjson
from pydantic import TypeAdapter, ValidationError

from machiavelli.rooms.log.faults import DamagedError, NewerError
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.sheet import Sheet
from machiavelli.rooms.model.state import RoomState

# Snapshots and sheets of any other version are discarded, and made again from the log.
SNAPSHOT_VERSION = 3
SHEET_VERSION = 2

T = TypeVar("T")

_CHECK = b',"check":"%08x"}'
_CHECK_SIZE = len(_CHECK % 0)
_UNKNOWN = ("unexpected_keyword_argument", "union_tag_invalid", "literal_error", "value_error")


@dataclass(frozen=True, slots=True)
class _Snapshot:
    version: int
    state: RoomState

    __pydantic_config__ = {"extra": "forbid"}  # noqa: RUF012


@dataclass(frozen=True, slots=True)
class _Score:
    version: int
    sheet: Sheet


_ENTRY = TypeAdapter(ev.Entry)
_SNAPSHOT = TypeAdapter(_Snapshot)
_SCORE = TypeAdapter(_Score)


def encode_entry(entry: ev.Entry, seq: int) -> str:
    return _sealed(orjson.dumps(entry), seq)


def decode_entry(body: bytes, seq: int) -> ev.Entry:
    """Raises DamagedError or NewerError."""
    text, intact = _unsealed(body, seq)
    try:
        entry = _ENTRY.validate_json(text)
    except ValidationError as error:
        problem = error.errors(include_url=False, include_input=False)[0]
        place = ".".join(str(part)[:40] for part in problem["loc"])
        if problem["type"] in _UNKNOWN or intact:
            raise NewerError(
                f"entry {seq} has something unknown at {place!r}, as if from a newer version"
            ) from None
        raise DamagedError(f"entry {seq} is damaged: it cannot be read") from None
    if entry.format > ev.FORMAT:
        raise NewerError(f"entry {seq} is in format {entry.format}, from a newer version")
    if entry.format == 1 and text is body:
        return _from_format_1(entry)
    if not intact:
        raise DamagedError(f"entry {seq} is damaged: it does not match its checksum")
    return entry


def encode_snapshot(state: RoomState, seq: int) -> str:
    return _sealed(_SNAPSHOT.dump_json(_Snapshot(SNAPSHOT_VERSION, state)), seq)


def decode_snapshot(body: bytes, seq: int) -> RoomState | None:
    snapshot = _read_derived(_SNAPSHOT, body, seq)
    return snapshot.state if snapshot and snapshot.version == SNAPSHOT_VERSION else None


def encode_sheet(sheet: Sheet) -> str:
    return _sealed(_SCORE.dump_json(_Score(SHEET_VERSION, sheet)), sheet.match)


def decode_sheet(body: bytes, match: int) -> Sheet | None:
    score = _read_derived(_SCORE, body, match)
    return score.sheet if score and score.version == SHEET_VERSION else None


def _read_derived(adapter: TypeAdapter[T], body: bytes, number: int) -> T | None:
    text, intact = _unsealed(body, number)
    try:
        return adapter.validate_json(text) if intact else None
    except ValidationError:
        return None


def _sealed(text: bytes, number: int) -> str:
    opening = text[:-1]
    return (opening + _CHECK % zlib.crc32(opening, number)).decode()


def _unsealed(body: bytes, number: int) -> tuple[bytes, bool]:
    """The JSON without its check, and whether that was there and right."""
    opening, mark, _ = body.rpartition(b'"check":')
    if not mark or len(body) - len(opening) > _CHECK_SIZE + 2:
        return body, False
    opening = opening.rstrip(b", ")
    return opening + b"}", body[len(opening) :] == _CHECK % zlib.crc32(opening, number)


def _from_format_1(entry: ev.Entry) -> ev.Entry:
    """It had one event for a host's role, whether given or taken up in an absence."""
    match entry.events:
        case (ev.HostPassed(seat),):
            return replace(entry, events=(ev.StoodIn(seat),))
    return entry
