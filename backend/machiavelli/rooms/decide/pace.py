"""The two paces of a game. All that differs between a live one and one over days is here."""

import math
from typing import NamedTuple

from machiavelli.rooms.decide.circumstances import Circumstances
from machiavelli.rooms.decide.presence import Presence
from machiavelli.rooms.model.members import Member
from machiavelli.rooms.model.state import RoomState

_HOUR = 60 * 60
_WEEK = 7 * 24 * _HOUR


class TurnClock(NamedTuple):
    """What this server does about the mover's clock."""

    # When the turn should count as having begun, if the mover is owed time.
    fair_start: float | None = None
    runs: bool = False


class Pace:
    """Live: people are expected to be there, and the game waits while nobody is."""

    claim_seconds = _HOUR
    # Turns in a row that may run out before a bot minds the seat.
    most_misses = math.inf
    # Whether it goes on with nobody there. Then its drafts are saved, and servers wake for it.
    unattended = False

    def away_at(self, member: Member, seconds: float, presence: Presence) -> float:
        """From when a member's absence gives others power over the seat."""
        return presence.away_for(member, seconds)

    def stalled_at(self, state: RoomState) -> float | None:
        """From when the mover's delay does."""
        return None

    def is_expected(self, member: Member, presence: Presence) -> bool:
        """Whether a person can be counted on to go on with the match."""
        return member.id in presence.connected

    def has_returned(self, member: Member, presence: Presence) -> bool:
        """To a seat that a bot minds."""
        return member.id in presence.here.members

    def needs_host(self, state: RoomState) -> bool:
        return True

    def plays_by_itself(self, state: RoomState, presence: Presence) -> bool:
        """Whether this server should move bots and deal."""
        return bool(presence.here) and presence.leads

    def deadline(self, state: RoomState, presence: Presence) -> float | None:
        """None while the clock stands still."""
        deadline = state.deadline
        if deadline is None or not presence.attended:
            return None
        return deadline + (presence.fair_start(state) - state.turn_began)

    def clock(
        self, state: RoomState, mover: Member, deadline: float, around: Circumstances
    ) -> TurnClock:
        presence = around.presence
        if not presence.attended:
            return TurnClock()
        fair = presence.fair_start(state)
        owed = presence.here.members and fair > state.turn_began
        return TurnClock(fair if owed else None, presence.keeps_clock_of(mover))


class _OverDays(Pace):
    """Being away is usual, and gives nobody any power."""

    # Those who can answer may not come until their turn.
    claim_seconds = _WEEK
    most_misses = 2
    unattended = True

    def away_at(self, member: Member, seconds: float, presence: Presence) -> float:
        return math.inf

    def stalled_at(self, state: RoomState) -> float | None:
        return None if state.awaited is None or state.deadline else state.turn_began + _WEEK

    def is_expected(self, member: Member, presence: Presence) -> bool:
        return True

    def has_returned(self, member: Member, presence: Presence) -> bool:
        # A page left open is no return: its player let two turns run out.
        came = presence.arrivals.get(member.id, -math.inf)
        return super().has_returned(member, presence) and came >= (member.minded_at or 0)

    def needs_host(self, state: RoomState) -> bool:
        return not state.in_match and not state.start_when

    def plays_by_itself(self, state: RoomState, presence: Presence) -> bool:
        attended = any(state.members[seat].id in presence.connected for seat in state.lineup)
        return presence.leads and (attended or bool(state.people_in_play()))

    def deadline(self, state: RoomState, presence: Presence) -> float | None:
        return state.deadline

    def clock(
        self, state: RoomState, mover: Member, deadline: float, around: Circumstances
    ) -> TurnClock:
        if not around.presence.leads:
            return TurnClock()
        return TurnClock(around.now if deadline < around.up_since else None, runs=True)


LIVE, OVER_DAYS = Pace(), _OverDays()


def pace_of(state: RoomState) -> Pace:
    return OVER_DAYS if state.rules.correspondence else LIVE
