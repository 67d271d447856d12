"""Deciding which tokens open a seat."""

from machiavelli.protocol import commands as cmd
from machiavelli.rooms.decide.circumstances import Actor
from machiavelli.rooms.decide.refusals import NO_SEAT, NO_SUCH_PLAYER
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.state import RoomState
from machiavelli.rooms.model.tokens import derived_token


def link_token(host_token: str, command: cmd.NewLink) -> str:
    named = command.seat if command.player is None else f"player {command.player}"
    return derived_token(host_token, f"new link {named} {command.id}")


def add_token(state: RoomState, held_hash: str, new_hash: str) -> ev.Decision:
    """One more token for whoever holds one, with its age and standing."""
    seat = state.seat_with(held_hash)
    return NO_SEAT if seat is None else [ev.TokenAdded(seat, new_hash, held_hash)]


def give_back(state: RoomState, player: int, token_hash: str) -> ev.Decision:
    """One more token for a player, on the operator's word."""
    seat = state.seat_of(player)
    if seat is None or not state.members[seat].is_person:
        return NO_SUCH_PLAYER
    return [ev.TokenAdded(seat, token_hash)]


def revoke(state: RoomState, actor: Actor) -> list[ev.Event]:
    member = state.members[actor.seat]
    alone = len(member.tokens) == 1 and not member.recoveries
    return [] if alone else [ev.TokensRevoked(actor.seat, actor.token_hash)]
