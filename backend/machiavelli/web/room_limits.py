"""How fast a room's log may grow by anything but play."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from machiavelli.engine.refusal import Refusal
from machiavelli.protocol import commands as cmd
from machiavelli.rooms.live.room import Room
from machiavelli.web.limits import Limits, Rate
from machiavelli.web.refusals import RATE_LIMITED

T = TypeVar("T")

CHAT = Rate(100, 1 / 2)
LOBBY = Rate(200, 1 / 5)
SEATING = Rate(60, 1 / 60)

# Never refused, so that a match can always begin and finish, and order can always be restored.
# Each can be repeated only after something that is limited, or after play.
_ALWAYS = (
    cmd.MoveCommand
    | cmd.Ping
    | cmd.Looking
    | cmd.Start
    | cmd.NextDeal
    | cmd.Resume
    | cmd.Resign
    | cmd.Mind
    | cmd.Remove
    | cmd.PutOut
    | cmd.Admit
    | cmd.Confirm
    | cmd.Revoke
)


def rate_of(command: cmd.Command) -> Rate | None:
    if isinstance(command, _ALWAYS):
        return None
    match command:
        case cmd.VoteEnd(agree=True) | cmd.Ready(on=True) | cmd.Lock(on=True):
            return None
        case cmd.Chat() | cmd.Rename():
            return CHAT
    return LOBBY


async def within(
    limits: Limits, room: Room, rate: Rate | None, work: Callable[[], Awaitable[T]]
) -> T | Refusal:
    """Only what adds to the log counts against the room, so a stranger's knocking costs nothing."""
    if rate is None:
        return await work()
    allowance, before = limits.allowance(rate, room.id), room.journal.seq
    if not allowance.take(0):
        return RATE_LIMITED
    outcome = await work()
    allowance.spend(room.journal.seq != before)
    return outcome
