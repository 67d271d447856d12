"""Opening a record from the bytes of a file, however an editor saved them."""

import json
import re
from dataclasses import dataclass

from pydantic import ValidationError

from machiavelli.engine.refusal import Refusal
from machiavelli.learn.record import FORMAT, VERSION, Record
from machiavelli.learn.record_rules import Path, RecordError, events_of
from machiavelli.learn.story import Deal, deals_of

LARGEST_RECORD = 1_000_000

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[^\s"{}\[\],:]+|\S')


@dataclass(frozen=True, slots=True)
class OpenedRecord:
    names: list[str]
    deals: list[Deal]


def open_record(file: bytes) -> OpenedRecord | Refusal:
    """The match in a file, or a refusal that names the line and, within a deal, the move."""
    text = _decoded(file)
    try:
        record = _parsed(text)
        return OpenedRecord(record.players, deals_of(events_of(record)))
    except json.JSONDecodeError as error:
        place = {"line": error.lineno, "column": error.colno}
        return _refusal("syntax", f"This is not JSON ({error.msg.removesuffix(' at')}).", place)
    except RecordError as error:
        return _refusal(error.reason, str(error), _place(text, error.path))


def _decoded(file: bytes) -> str:
    try:
        text = file.decode(json.detect_encoding(file))
    except UnicodeDecodeError:
        # What older Windows editors write. Only the accents of names depend on this guess.
        text = file.decode("cp1252", errors="replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # A second byte order mark, and the end-of-file mark of DOS.
    return text.lstrip("\ufeff").rstrip("\x1a\x00")


def _parsed(text: str) -> Record:
    try:
        document = json.loads(text)
    except json.JSONDecodeError:
        raise
    except (RecursionError, ValueError):
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise RecordError("not_a_record", f'This is not a game record: "format" is not "{FORMAT}".')
    if document.get("version") != VERSION:
        message = f'"version" must be the number {VERSION}: this server reads no other.'
        raise RecordError("version", message, ("version",))
    try:
        return Record.model_validate_json(text)
    except ValidationError as error:
        problem = error.errors(include_url=False, include_input=False)[0]
        field = next((part for part in reversed(problem["loc"]) if isinstance(part, str)), "record")
        reason = problem["msg"].removeprefix("Value error, ")
        if problem["type"].startswith("union_tag"):
            field, reason = "action", "must be play, draw, error, resign or stop"
        raise RecordError("field", f"{field[:40]}: {reason}.", problem["loc"]) from None


def _place(text: str, path: Path) -> dict[str, int]:
    place = {"line": _line_of(text, path)} if path else {}
    match path:
        case ("deals", int(deal), "moves", int(move), *_):
            return place | {"deal": deal + 1, "move": move + 1}
        case ("deals", int(deal), *_):
            return place | {"deal": deal + 1}
    return place


def _line_of(text: str, path: Path) -> int:
    """The line of valid JSON at which the value at `path`, or its nearest parent, begins."""
    # For each open array an index, and for each open object a key, or None until it is read.
    here: list[str | int | None] = []
    nearest, depth = 0, 0
    for token in _TOKEN.finditer(text):
        mark = token[0]
        if mark in "]}":
            here.pop()
        elif mark == ",":
            here[-1] = here[-1] + 1 if isinstance(here[-1], int) else None
        elif here and here[-1] is None:
            here[-1] = json.loads(mark)
        elif mark != ":":
            if depth < len(here) <= len(path) and tuple(here) == path[: len(here)]:
                nearest, depth = token.start(), len(here)
            if mark in "[{":
                here.append(0 if mark == "[" else None)
    return text.count("\n", 0, nearest) + 1


def _refusal(reason: str, message: str, place: dict[str, int]) -> Refusal:
    where = ", ".join(f"{unit} {number}" for unit, number in place.items()).capitalize()
    return Refusal(
        "bad_record", f"{where}: {message}" if where else message, {"reason": reason, **place}
    )
