"""Deciding who sits where, and under what name."""

import unicodedata

from machiavelli.engine.refusal import Refusal
from machiavelli.protocol import commands as cmd
from machiavelli.protocol.fields import LONGEST_NAME
from machiavelli.rooms.decide.circumstances import Circumstances, Sender
from machiavelli.rooms.decide.hosting import check_power_over
from machiavelli.rooms.decide.lobby import with_planned_start
from machiavelli.rooms.decide.refusals import NO_SUCH_PERSON, seat_named
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.state import RoomState
from machiavelli.vocabulary import Level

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


def add_bot(state: RoomState, _: Sender, command: cmd.AddBot, around: Circumstances) -> ev.Decision:
    name = _free_name(state, _BOT_NAMES[command.level])
    return _seat(state, ev.Joined(name, bot=command.level), around)


def rename(state: RoomState, sender: Sender, command: cmd.Rename, _: Circumstances) -> ev.Decision:
    name = _free_name(state, command.name, sender.seat)
    return [] if name == state.members[sender.seat].name else [ev.Renamed(sender.seat, name)]


def remove(state: RoomState, sender: Sender, command: cmd.Remove, _: Circumstances) -> ev.Decision:
    seat = seat_named(state, command)
    if seat is None or seat == sender.seat:
        return NO_SUCH_PERSON
    return check_power_over(state, sender.seat, seat) or [ev.Left(seat)]


def leave(state: RoomState, sender: Sender, _: cmd.Leave, around: Circumstances) -> ev.Decision:
    members, leaver = state.members, state.members[sender.seat]
    heirs = [seat for seat, member in enumerate(members) if member.is_person and member != leaver]
    if not heirs:
        return Refusal("forbidden", "The last person in a room keeps their seat.")

    def claim_to_succeed(seat: int) -> tuple[bool, bool, bool]:
        id_ = members[seat].id
        return (
            id_ == state.rightful_host_id,
            id_ in around.presence.connected,
            id_ == state.owner_id,
        )

    heir, left = max(heirs, key=claim_to_succeed), ev.Left(sender.seat)
    if leaver.id == state.owner_id:
        return [ev.HandedOver(heir), left]
    if leaver.id != state.host_id:
        return [left]
    # The role is the owner's again, or still the rightful host's; somebody here may stand in.
    present = [seat for seat in heirs if members[seat].id in around.presence.connected]
    return [ev.StoodIn(max(present, key=claim_to_succeed)), left] if present else [left]


def _seat(state: RoomState, joined: ev.Joined, around: Circumstances) -> ev.Decision:
    if len(state.members) >= state.capacity:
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
