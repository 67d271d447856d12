"""Claims on a seat by somebody who has lost it: making, withdrawing and answering them."""

from machiavelli.engine.refusal import Refusal
from machiavelli.rooms.decide.circumstances import Actor, Circumstances
from machiavelli.rooms.decide.pace import pace_of
from machiavelli.rooms.decide.refusals import NO_SUCH_PLAYER
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.apply_keys import KEPT_CLAIM_TIMES, KEPT_RECOVERIES
from machiavelli.rooms.model.members import Claim, Member
from machiavelli.rooms.model.state import RoomState

_HOUR = 60 * 60
MOST_CLAIMS = 4
MOST_CLAIMS_PER_PLAYER = 2
HELD_SECONDS = 120


def claim(state: RoomState, player: int, token_hash: str, around: Circumstances) -> ev.Decision:
    seat = state.seat_of(player)
    if seat is None or not state.members[seat].is_person:
        return NO_SUCH_PLAYER
    waiting = [each.player for each in open_claims(state, around.now)]
    lately = [at for at in state.claim_times if at + _HOUR > around.now]
    if (
        len(waiting) >= MOST_CLAIMS
        or waiting.count(player) >= MOST_CLAIMS_PER_PLAYER
        or len(lately) >= KEPT_CLAIM_TIMES
        # One more would push an unanswered recovery out of sight, and so confirm it.
        or waiting.count(player) + len(state.members[seat].doubts(around.now)) >= KEPT_RECOVERIES
    ):
        return Refusal("rate_limited", "Too many people are asking for seats here. Try later.")
    return [*lapsed_claims(state, around.now), ev.Claimed(seat, token_hash)]


def withdraw(state: RoomState, token_hash: str) -> ev.Decision:
    asked = state.claim_with(token_hash)
    return [ev.ClaimDropped(asked.id)] if asked else Refusal("not_found", "No such claim waits.")


def answer(state: RoomState, actor: Actor, number: int, agree: bool) -> list[ev.Event]:
    if not agree:
        return [ev.ClaimDropped(number)]
    [seat] = (state.members.index(_claimed(state, c)) for c in state.claims if c.id == number)
    own_word = seat == actor.seat and actor.confirmed
    return [ev.Admitted(number, seat, None if own_word else state.members[actor.seat].id)]


def open_claims(state: RoomState, now: float) -> list[Claim]:
    return [each for each in state.claims if lapses_at(state, each) > now]


def lapses_at(state: RoomState, asked: Claim) -> float:
    return asked.at + pace_of(state).claim_seconds


def lapsed_claims(state: RoomState, now: float) -> list[ev.Event]:
    return [ev.ClaimDropped(each.id) for each in state.claims if lapses_at(state, each) <= now]


def admitters(state: RoomState, asked: Claim) -> list[int]:
    """The ids of those who know the claimed player, who is one of them."""
    claimed = _claimed(state, asked)
    return [member.id for member in state.members if member.is_person and member.knows(claimed)]


def held_until(state: RoomState, asked: Claim, around: Circumstances) -> float | None:
    """Until when the claim is its player's alone to answer, if they go on looking."""
    until = asked.at + HELD_SECONDS
    held = until > around.now and around.presence.is_looking(_claimed(state, asked))
    return until if held else None


def _claimed(state: RoomState, asked: Claim) -> Member:
    return next(member for member in state.members if member.id == asked.player)
