"""A seat's command: put to the policy, and then taken to the decision that it needs."""

from machiavelli.engine.refusal import Refusal
from machiavelli.protocol import commands as cmd
from machiavelli.rooms.decide import claims, devices, lobby, match, seating, table, tokens
from machiavelli.rooms.decide.access import NOBODY, actor_of, may
from machiavelli.rooms.decide.circumstances import Actor, Circumstances
from machiavelli.rooms.decide.refusals import NO_SEAT
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.state import RoomState
from machiavelli.rooms.model.tokens import hash_token


def check_match(state: RoomState, command: cmd.OfMatch) -> Refusal | None:
    deal = state.game.deal if state.game else 0
    if command.match not in (None, state.match) or command.deal not in (None, deal):
        return Refusal("stale", "The game has moved on.", {"match": state.match, "deal": deal})
    return None


def decide(
    state: RoomState, token: str, command: cmd.SeatCommand, around: Circumstances
) -> ev.Decision:
    actor = actor_of(state, hash_token(token), around.now)
    if actor is None:
        return NO_SEAT
    target = _target(state, actor, command)
    if refusal := check_match(state, command) or may(state, actor, command.type, target, around):
        return refusal
    if isinstance(command, cmd.LobbyCommand):
        return lobby.decide(state, actor.seat, command, around)
    if isinstance(command, cmd.SeatingCommand):
        return seating.decide(state, actor.seat, command, target, around)
    if isinstance(command, cmd.TableCommand):
        return table.decide(state, actor.seat, command, target)
    if isinstance(command, cmd.MatchCommand):
        return match.decide(state, actor.seat, command, target, around)
    match command:
        case cmd.NewLink():
            return [ev.Relinked(target, hash_token(tokens.link_token(token, command)))]
        case cmd.Admit():
            return claims.answer(state, actor, target, command.agree)
        case cmd.Confirm():
            return [ev.RecoveryAnswered(actor.seat, target, command.agree)]
        case cmd.Revoke():
            return tokens.revoke(state, actor)
        case cmd.Unsubscribe():
            return devices.unsubscribe(state, actor.token_hash, command.endpoint, around.now)


def _target(state: RoomState, actor: Actor, command: cmd.SeatCommand) -> int:
    match command:
        case cmd.Admit(claim=number) | cmd.Confirm(recovery=number):
            return number
        case cmd.MayNameSeat(player=None, seat=None):
            return actor.seat
        case cmd.MayNameSeat(player=None, seat=int(seat)) if 0 <= seat < len(state.members):
            return seat
        case cmd.MayNameSeat(player=player) if (named := state.seat_of(player)) is not None:
            return named
    return NOBODY
