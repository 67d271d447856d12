"""Deciding who sits where, and under what name."""

import unicodedata

from machiavelli.engine import commands as moves
from machiavelli.engine.refusal import Refusal
from machiavelli.protocol import commands as cmd
from machiavelli.protocol.fields import LONGEST_NAME
from machiavelli.rooms.decide.circumstances import Circumstances
from machiavelli.rooms.decide.lobby import with_planned_start
from machiavelli.rooms.decide.turns import ask_engine
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.state import RoomState
from machiavelli.vocabulary import Level

# With the seats that were put out, and wait to be cleared.
MOST_SEATS = 30
_BOT_NAMES: dict[Level, str] = {
    "easy": "Nicia",
    "medium": "Callimaco",
    "hard": "Ligurio",
    "prince": "Il Principe",
}
# Letters and symbols by category, that show as nothing or as a space.
_BLANKS = dict.fromkeys(map(ord, "\u115f\u1160\u2800"), " ") | dict.fromkeys(
    (0x034F, *range(0x180B, 0x1810), *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0))
)


def join(
    state: RoomState, name: str, token_hash: str, around: Circumstances, *, for_next: bool = False
) -> ev.Decision:
    """`for_next` takes a seat during or after a match too, to play the next."""
    if state.seat_with(token_hash) is not None:
        return []
    if state.locked:
        return Refusal("locked", "The host has locked this table.")
    if state.game and not for_next:
        return Refusal("started", "This game has started. You can watch, and join the rematch.")
    return _seat(state, ev.Joined(_free_name(state, name), token_hash), around)


def decide(
    state: RoomState, seat: int, command: cmd.SeatingCommand, target: int, around: Circumstances
) -> ev.Decision:
    match command:
        case cmd.AddBot(level=level):
            return _seat(state, ev.Joined(_free_name(state, _BOT_NAMES[level]), bot=level), around)
        case cmd.Rename():
            name = _free_name(state, command.name, seat)
            return [] if name == state.members[seat].name else [ev.Renamed(seat, name)]
        case cmd.Remove():
            return [ev.Left(target, "removed")]
        case cmd.Leave():
            return _leave(state, seat, around)
        case cmd.PutOut():
            if not state.in_match or target not in state.remaining():
                return [ev.PutOut(target)]
            out = ask_engine(state, moves.Resign(state.lineup.index(target), put_out=True), around)
            return out if isinstance(out, Refusal) else [ev.PutOut(target), *out]


def _leave(state: RoomState, seat: int, around: Circumstances) -> list[ev.Event]:
    """Seats renumber only in the lobby: during a match the leaver's waits to be cleared."""
    leaver, connected = state.members[seat], around.presence.connected
    owning = leaver.id == state.owner_id
    gone = ev.PutOut(seat, willingly=True) if state.game else ev.Left(seat, "left")
    staying = [member for member in state.members if state.game or member is not leaver]
    heir = max(
        (member for member in staying if member.is_person and member is not leaver),
        key=lambda member: (
            member.id == state.rightful_host_id and (owning or member.id in connected),
            member.id in connected,
            member.id == state.owner_id,
        ),
    )
    if owning:
        return [gone, ev.HandedOver(staying.index(heir))]
    # The role is the owner's again, or still the rightful host's; somebody here may stand in.
    if leaver.id == state.host_id and heir.id in connected:
        return [gone, ev.StoodIn(staying.index(heir))]
    return [gone]


def _seat(state: RoomState, joined: ev.Joined, around: Circumstances) -> ev.Decision:
    if len(state.seated) >= state.capacity or len(state.members) >= MOST_SEATS:
        return Refusal("full", "Every seat is taken.", {"capacity": state.capacity})
    return with_planned_start(state, joined, around)


def _free_name(state: RoomState, name: str, own_seat: int | None = None) -> str:
    """The name, with a number if someone else at the table has one that looks the same."""
    taken = {_look(m.name) for seat, m in enumerate(state.members) if seat != own_seat}
    numbered = (
        f"{name[: LONGEST_NAME - 3].rstrip()} {number}" for number in range(2, len(taken) + 2)
    )
    return next(choice for choice in (name, *numbered) if _look(choice) not in taken)


def _look(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).translate(_BLANKS)
    visible = "".join(letter for letter in letters if unicodedata.category(letter) != "Cf")
    return " ".join(unicodedata.normalize("NFKD", visible.casefold()).split())
