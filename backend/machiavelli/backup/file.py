"""The backup format: JSON lines, each with a checksum of all the values up to it.

A header; the key that signs pushes; for each room, one line and then one per entry of its log, or
one line to say why it was left out; the same for each profile and its rows; an end line. Checksums
cover values and not bytes, so a file that an editor or a Windows shell saved again still restores.
"""

import codecs
import io
import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import IO, Annotated, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from machiavelli.store.errors import StoreError
from machiavelli.store.outbox import Key

FORMAT = 3
LONGEST_LINE = 4 * 1024 * 1024

_Number = Annotated[int, Field(ge=0, lt=2**31)]
Row: TypeAlias = dict[str, str | bool | int | float | None]


class BackupError(StoreError):
    """A backup cannot be made or restored. The message is one line for the host to read."""


@dataclass(slots=True)
class SavedRoom:
    """`entries` is the whole log from its first entry, as (match, body)."""

    id: str
    snapshot_seq: int
    snapshot: str | None
    entries: list[tuple[int | None, str]] = field(default_factory=list)
    # Not in the file: it is read from the entries.
    over_days: bool = False


@dataclass(slots=True)
class SavedProfile:
    """`rows` are (table, values)."""

    id: str
    rows: list[tuple[str, Row]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A room or a profile that no server of this version could open."""

    id: str
    why: str
    what: Literal["room", "profile"] = "room"


class _Line(BaseModel):
    model_config = ConfigDict(strict=True)

    def checksum(self, so_far: int) -> int:
        values = {name: value for name, value in vars(self).items() if name != "check"}
        return zlib.crc32(json.dumps(values).encode(), so_far)


class _Header(_Line):
    machiavelli_backup: Annotated[int, Field(ge=1)]
    made_at: str = ""


class _Room(_Line):
    kind: Literal["room"] = "room"
    id: str
    snapshot_seq: _Number
    snapshot: str | None = None
    check: int = 0


class _Entry(_Line):
    kind: Literal["entry"] = "entry"
    match: _Number | None = None
    body: str
    check: int = 0


class _Profile(_Line):
    kind: Literal["profile"] = "profile"
    id: str
    check: int = 0


class _ProfileRow(_Line):
    kind: Literal["row"] = "row"
    table: str
    values: Row
    check: int = 0


class _Key(_Line):
    kind: Literal["push_key"] = "push_key"
    private: str
    public: str
    check: int = 0


class _LeftOut(_Line):
    kind: Literal["left_out", "profile_left_out"]
    id: str
    why: str
    check: int = 0


class _End(_Line):
    kind: Literal["end"] = "end"
    check: int = 0


_Checked: TypeAlias = _Room | _Entry | _Profile | _ProfileRow | _Key | _LeftOut | _End
_LINE: TypeAdapter[_Checked] = TypeAdapter(Annotated[_Checked, Field(discriminator="kind")])
_COMPACT = json.JSONEncoder(separators=(",", ":"))


class BackupWriter:
    def __init__(
        self, output: IO[bytes], key: Key | None = None, *, profiles: bool = False
    ) -> None:
        self._output = output
        self._check = 0
        now = datetime.now(UTC).isoformat(timespec="seconds")
        # The oldest format that can hold it, so that an older release's database can go back.
        self._write(
            _Header(machiavelli_backup=FORMAT if profiles else 2 if key else 1, made_at=now)
        )
        if key:
            self._write_checked(_Key(private=key.private, public=key.public))

    def add(self, item: SavedRoom | SavedProfile | LeftOut) -> None:
        match item:
            case LeftOut(what="room"):
                self._write_checked(_LeftOut(kind="left_out", id=item.id, why=item.why))
            case LeftOut():
                self._write_checked(_LeftOut(kind="profile_left_out", id=item.id, why=item.why))
            case SavedRoom(room, snapshot_seq, snapshot):
                self._write_checked(_Room(id=room, snapshot_seq=snapshot_seq, snapshot=snapshot))
                for match, body in item.entries:
                    self._write_checked(_Entry(match=match, body=body))
            case SavedProfile():
                self._write_checked(_Profile(id=item.id))
                for table, values in item.rows:
                    self._write_checked(_ProfileRow(table=table, values=values))

    def finish(self) -> None:
        self._write_checked(_End())

    def _write_checked(self, line: _Checked) -> None:
        line.check = self._check = line.checksum(self._check)
        self._write(line)

    def _write(self, line: _Line) -> None:
        # All ASCII, which no shell's code page can spoil.
        self._output.write(_COMPACT.encode(vars(line)).encode() + b"\n")


def read_backup(
    source: io.BufferedReader, name: str
) -> Iterator[SavedRoom | SavedProfile | LeftOut | Key]:
    """What it holds, piece by piece. The file is known to be whole only once all has been read."""
    lines = _numbered_lines(source)
    number, text = next(lines, (1, ""))
    _check_header(text, f"{name}, line {number}")
    whole: SavedRoom | SavedProfile | None = None
    check = 0
    for number, text in lines:
        try:
            line = _LINE.validate_json(text)
        except ValidationError:
            fault = "damaged" if text.endswith("\n") else "cut short"
            raise BackupError(f"{name}, line {number}: the backup is {fault}") from None
        check = line.checksum(check)
        if line.check != check:
            raise BackupError(f"{name}, line {number}: it was changed, or one before it is missing")
        if isinstance(line, _Entry) and isinstance(whole, SavedRoom):
            whole.entries.append((line.match, line.body))
            continue
        if isinstance(line, _ProfileRow) and isinstance(whole, SavedProfile):
            whole.rows.append((line.table, line.values))
            continue
        if whole:
            yield whole
            whole = None
        match line:
            case _Entry() | _ProfileRow():
                raise BackupError(f"{name}, line {number}: the backup is damaged")
            case _Room():
                whole = SavedRoom(line.id, line.snapshot_seq, line.snapshot)
            case _Profile():
                whole = SavedProfile(line.id)
            case _LeftOut():
                yield LeftOut(line.id, line.why, "room" if line.kind == "left_out" else "profile")
            case _Key():
                yield Key(line.private, line.public)
            case _End():
                if extra := next(lines, None):
                    raise BackupError(
                        f"{name}, line {extra[0]}: there is text after the backup's end"
                    )
                return
    raise BackupError(f"{name}, after line {number}: the backup is cut short")


def _check_header(text: str, place: str) -> None:
    try:
        header = _Header.model_validate_json(text)
    except ValidationError:
        raise BackupError(f"{place}: this is not a file made by `machiavelli backup`") from None
    if header.machiavelli_backup > FORMAT:
        raise BackupError(f"{place}: the backup is from a newer version of Machiavelli: upgrade")


def _numbered_lines(source: io.BufferedReader) -> Iterator[tuple[int, str]]:
    # Windows PowerShell's `>` writes UTF-16.
    wide = source.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    with io.TextIOWrapper(source, "utf-16" if wide else "utf-8-sig", errors="replace") as text:
        for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE), ""), 1):
            if line.strip():
                yield number, line
