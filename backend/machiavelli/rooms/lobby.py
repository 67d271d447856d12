"""Deciding who sits where, and what the host may do."""

from random import Random

from machiavelli.engine import game as engine
from machiavelli.engine.cards import CardError
from machiavelli.engine.position import Position
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.rules import Rules
from machiavelli.protocol import commands as cmd
from machiavelli.protocol.fields import LONGEST_NAME, BotLevel
from machiavelli.protocol.frames import Waits
from machiavelli.rooms import events as ev
from machiavelli.rooms.presence import Presence
from machiavelli.rooms.state import RoomState
from machiavelli.rooms.tokens import derived_token, hash_token

_BOT_NAMES: dict[BotLevel, str] = {
    "easy": "Nicia",
    "medium": "Callimaco",
    "hard": "Ligurio",
    "prince": "Il Principe",
}
_NOT_IN_LOBBY = Refusal("wrong_phase", "That can be done only in the lobby.")
_NO_SUCH_PERSON = Refusal("forbidden", "No other person has that seat.")


def open_room(name: str, token_hash: str, rules: Rules, position: Position | None) -> ev.Decision:
    return _check_position(position, rules) or [
        ev.Opened(rules, position),
        ev.Joined(name, token_hash),
    ]


def join(state: RoomState, name: str, token_hash: str) -> ev.Decision:
    if state.seat_with(token_hash) is not None:
        return []
    if state.phase != "lobby":
        return Refusal("started", "This game has started. You can watch, and join the rematch.")
    return _check_room(state) or [ev.Joined(free_name(state, name), token_hash)]


def leave(state: RoomState, seat: int, presence: Presence) -> ev.Decision:
    if state.phase != "lobby":
        return _NOT_IN_LOBBY
    if state.members[seat].id != state.host_id:
        return [ev.Left(seat)]
    heirs = [other for other, m in enumerate(state.members) if other != seat and not m.bot]
    if not heirs:
        return Refusal("forbidden", "The last person in a room keeps their seat.")
    heir = min(heirs, key=lambda other: presence.away_since(state.members[other]) is not None)
    return [ev.HostPassed(heir), ev.Left(seat)]


def free_name(state: RoomState, name: str, own_seat: int | None = None) -> str:
    """The name, with a number if someone else at the table has it."""
    taken = {m.name.casefold() for seat, m in enumerate(state.members) if seat != own_seat}
    numbered = (
        f"{name[: LONGEST_NAME - 3].rstrip()} {number}" for number in range(2, len(taken) + 2)
    )
    return next(choice for choice in (name, *numbered) if choice.casefold() not in taken)


def link_token(host_token: str, command: cmd.NewLink) -> str:
    return derived_token(host_token, f"new link {command.seat} {command.id}")


def decide_for_host(
    state: RoomState,
    seat: int,
    token: str,
    command: cmd.HostCommand,
    presence: Presence,
    waits: Waits,
    now: float,
    rng: Random,
) -> ev.Decision:
    if state.members[seat].id != state.host_id:
        return Refusal("forbidden", "Only the host can do that.")
    if isinstance(command, cmd.Start | cmd.AddBot | cmd.SetRules | cmd.Remove):
        return _set_up(state, seat, command, rng) if state.phase == "lobby" else _NOT_IN_LOBBY
    if not 0 <= command.seat < len(state.members) or state.members[command.seat].bot:
        return _NO_SUCH_PERSON
    member = state.members[command.seat]
    match command:
        case cmd.Assist():
            return [] if member.assisted == command.on else [ev.Assisted(command.seat, command.on)]
        case cmd.PassHost():
            return [] if command.seat == seat else [ev.HostPassed(command.seat)]
        case cmd.NewLink():
            # The link shows that seat's cards: a reload must not be enough to allow it.
            if presence.away_for(member, waits["mind"]) > now:
                return Refusal("not_away", "That player has not been away long enough.")
            return [ev.Relinked(command.seat, hash_token(link_token(token, command)))]


def _set_up(
    state: RoomState,
    seat: int,
    command: cmd.Start | cmd.AddBot | cmd.SetRules | cmd.Remove,
    rng: Random,
) -> ev.Decision:
    match command:
        case cmd.Start():
            started = engine.start(state.rules, len(state.members), rng, state.position)
            if isinstance(started, Refusal):
                return started
            return [ev.LinedUp(tuple(member.name for member in state.members)), *started]
        case cmd.AddBot(level=level):
            return _check_room(state) or [ev.Joined(free_name(state, _BOT_NAMES[level]), bot=level)]
        case cmd.SetRules(rules=rules):
            return _check_position(state.position, rules) or [ev.RulesSet(rules)]
        case cmd.Remove():
            if command.seat == seat or not 0 <= command.seat < len(state.members):
                return _NO_SUCH_PERSON
            return [ev.Left(command.seat)]


def _check_room(state: RoomState) -> Refusal | None:
    if len(state.members) >= state.capacity:
        return Refusal("full", "Every seat is taken.", {"capacity": state.capacity})
    return None


def _check_position(position: Position | None, rules: Rules) -> Refusal | None:
    try:
        if position:
            position.check(rules)
    except CardError as error:
        return Refusal("bad_position", f"This position cannot be played: {error}.")
    return None
