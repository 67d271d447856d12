"""A room as the home page shows it, and what its entries add to players' records.

Both are saved in the entry's own transaction, and only while a profile holds one of its seats.
"""

from collections.abc import Iterable, Iterator
from typing import Any, TypedDict

import orjson

from machiavelli.engine.events import MatchEnded, Played
from machiavelli.rooms.decide.pace import pace_of
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.members import UNCONFIRMED_SECONDS, Member
from machiavelli.rooms.model.sheet import Sheet
from machiavelli.rooms.model.state import RoomState
from machiavelli.store.listings import Finished, Laid, Listing, Outcome, Struck
from machiavelli.vocabulary import LEVELS

# Raise it after any change to `body_of`. A listing of another version is made again from the log.
VERSION = 1
# One new meld is no feat.
_FINE_PLAY = 4


class _Hold(TypedDict):
    seat: int
    unconfirmed_until: float
    recoveries: int


class Listed(TypedDict):
    version: int
    table: dict[str, Any]
    unattended: bool
    holds: dict[str, _Hold]


def holds_of(member: Member) -> list[str]:
    return [token_hash for token_hash, token in member.tokens.items() if token.hold]


def is_held(members: Iterable[Member]) -> bool:
    """Whether a profile holds any of these seats. Every move asks."""
    return any(token.hold for member in members for token in member.tokens.values())


def listing_of(
    room: str, seq: int, before: RoomState, entry: ev.Entry, after: RoomState
) -> Listing | None:
    same = after.members is before.members
    if not is_held(after.members if same else (*after.members, *before.members)):
        return None
    return Listing(room, seq, body_of(room, after), [*_outcomes(room, before, entry, after)])


def body_of(room: str, state: RoomState) -> str:
    holds = {
        hold: _hold(seat, member, member.tokens[hold].age)
        for seat, member in enumerate(state.members)
        for hold in holds_of(member)
    }
    unattended = pace_of(state).unattended
    listed = Listed(
        version=VERSION, table=table_of(room, state), unattended=unattended, holds=holds
    )
    return orjson.dumps(listed).decode()


def table_of(room: str, state: RoomState) -> dict[str, Any]:
    """What anybody with the link may know of it."""
    remaining, game = state.remaining(), state.game
    return {
        "room": room,
        "title": state.title,
        "phase": state.phase,
        "practice": state.position is not None,
        "rules": state.rules,
        "owner": state.owner_id,
        "match": state.match,
        "turn": state.turn,
        "deadline": state.deadline,
        "paused": state.paused,
        "winners": [state.lineup[place] for place in game.winners] if game else [],
        "updated": state.updated,
        "players": [
            {
                "id": member.id,
                "name": member.name,
                "colour": member.colour,
                "bot": member.bot,
                "sitting_out": game is not None and seat not in state.lineup,
                "excluded": seat in state.lineup and seat not in remaining,
                "minded": member.minded,
                "put_out": member.put_out,
            }
            for seat, member in enumerate(state.members)
        ],
    }


def read_listing(body: str | None) -> Listed | None:
    """None for one that is missing, damaged or of another version."""
    try:
        listed: Listed = orjson.loads(body or "")
        for hold in listed["holds"]:
            seen_from(listed, hold, 0)
        return listed if listed["version"] == VERSION else None
    except (ValueError, LookupError, TypeError):
        return None


def seen_from(listed: Listed, hold: str, now: float) -> dict[str, Any]:
    table, held = listed["table"], listed["holds"][hold]
    unconfirmed, deadline = now < held["unconfirmed_until"], table["deadline"]
    # A live game's clock stands still while nobody is there, so its deadline is never past.
    stands_still = deadline and deadline < now and not listed["unattended"]
    return {
        **table,
        "player": table["players"][held["seat"]]["id"],
        "seat": held["seat"],
        "my_turn": table["turn"] == held["seat"] and not table["paused"],
        "deadline": None if stands_still else deadline,
        "unconfirmed": unconfirmed,
        "recoveries": 0 if unconfirmed else held["recoveries"],
    }


def finished(
    room: str, state: RoomState, sheet: Sheet, player: int, hold: str, *, earlier: bool = False
) -> Finished | None:
    """None for a match that is no part of this player's record."""
    others = [entrant for entrant in sheet.players if entrant.player != player]
    bots = [entrant.bot for entrant in others if entrant.bot]
    level = max(bots, key=LEVELS.index) if bots and len(bots) == len(others) else None
    if state.position or sheet.ended is None or len(others) == len(sheet.players):
        return None
    if level and not sheet.winners:
        return None
    return Finished(
        hold=hold,
        room=room,
        match=sheet.match,
        ended=sheet.ended,
        won=player in sheet.winners,
        level=level,
        title=state.title,
        names=orjson.dumps([entrant.name for entrant in others]).decode(),
        struck=sheet.match in state.tally.struck,
        earlier=earlier,
    )


def _hold(seat: int, member: Member, age: int) -> _Hold:
    until = [each.at + UNCONFIRMED_SECONDS for each in member.recoveries if each.id == age]
    later = sum(each.id > age for each in member.recoveries)
    return _Hold(seat=seat, unconfirmed_until=max(until, default=0), recoveries=later)


def _outcomes(room: str, before: RoomState, entry: ev.Entry, after: RoomState) -> Iterator[Outcome]:
    for event in entry.events:
        match event:
            case Played(laid=laid) if len(laid) >= _FINE_PLAY and (mover := _unaided(before)):
                for hold in holds_of(mover):
                    yield Laid(hold, room, after.match, len(laid), " ".join(laid), entry.at)
            case MatchEnded() if sheet := after.sheet:
                held = ((member.id, hold) for member in after.members for hold in holds_of(member))
                yield from filter(None, (finished(room, after, sheet, *each) for each in held))
            case ev.Struck(number, on):
                yield Struck(room, number, on)


def _unaided(state: RoomState) -> Member | None:
    """The mover, if this turn is their own work on cards that were dealt."""
    mover = state.mover
    helped = state.position or state.hinted_move == state.move
    return None if mover is None or mover.played_by or helped else mover
