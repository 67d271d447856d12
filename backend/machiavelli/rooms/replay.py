"""Log entries applied to a room's state. Nothing is decided or checked here."""

from typing import Any

from machiavelli.engine import replay as engine
from machiavelli.engine.events import (
    DealEnded,
    Dealt,
    Excluded,
    GameEvent,
    MatchEnded,
    MatchStarted,
)
from machiavelli.engine.evolve import evolve
from machiavelli.protocol.frames import ChatLine, DealResult
from machiavelli.rooms import events as ev
from machiavelli.rooms.history import news_of
from machiavelli.rooms.state import Member, RoomState

KEPT_NEWS = 16
KEPT_CHAT = 50
KEPT_RECEIPTS = 64
KEPT_FORMER_PLAYERS = 50
# After these, the seats and cards that the history names may be other people's.
_FRESH_START = (Dealt, ev.Left, ev.Reopened)


def apply_entry(before: RoomState, entry: ev.Entry) -> RoomState:
    state = before
    history, news_count = state.history, state.news_count
    for event in entry.events:
        if isinstance(event, GameEvent):
            state = _apply_game_event(state, event)
        elif isinstance(event, ev.SeatEvent):
            state = _apply_seat_event(state, event, entry.at)
        else:
            state = _apply_table_event(state, event, entry.at)
        if isinstance(event, _FRESH_START):
            history = ()
        if news := news_of(event, news_count + 1):
            history, news_count = (*history, news)[-KEPT_NEWS:], news_count + 1
    turn_ended = _turn_ended(before, state)
    new_turn = turn_ended or (before.turn is None and state.turn is not None)
    return evolve(
        state,
        history=history,
        news_count=news_count,
        move=state.move + turn_ended,
        turn_began=_clock_start(state, entry.at) if new_turn else state.turn_began,
    )


def _turn_ended(before: RoomState, after: RoomState) -> bool:
    if before.game is None or after.game is None or before.turn is None:
        return False
    return after.turn is None or after.game.turns_ended != before.game.turns_ended


def _clock_start(state: RoomState, at: float) -> float:
    """During a pause the clock stands at the time that the pause began."""
    return at if state.paused_at is None else state.paused_at


def _apply_game_event(state: RoomState, event: GameEvent) -> RoomState:
    game = engine.apply(state.game, event)
    match event:
        case MatchStarted():
            return evolve(state, game=game, match=state.match + 1)
        case Excluded(seat):
            votes = tuple(voter for voter in state.end_votes if voter != seat)
            return evolve(state, game=game, end_votes=votes)
        case DealEnded(outcome, winners):
            result = DealResult(match=state.match, deal=game.deal, outcome=outcome, winners=winners)
            return evolve(state, game=game, result=result)
        case MatchEnded(winners):
            members = tuple(
                evolve(member, wins=member.wins + (seat in winners), minded=False)
                for seat, member in enumerate(state.members)
            )
            return evolve(state, game=game, members=members, end_votes=(), paused_at=None)
    return evolve(state, game=game)


def _apply_seat_event(state: RoomState, event: ev.SeatEvent, at: float) -> RoomState:
    match event:
        case ev.Joined(name, token_hash, bot):
            former = dict(state.former_wins)
            wins = former.pop(name.casefold(), 0)
            return evolve(
                state,
                members=(
                    *state.members,
                    Member(state.next_member, name, token_hash, bot, wins=wins),
                ),
                former_wins=tuple(former.items()),
                next_member=state.next_member + 1,
            )
        case ev.Left(seat):
            leaver = state.members[seat]
            tally = ((leaver.name.casefold(), leaver.wins),) if leaver.wins else ()
            return evolve(
                state,
                members=state.members[:seat] + state.members[seat + 1 :],
                former_wins=(state.former_wins + tally)[-KEPT_FORMER_PLAYERS:],
            )
        case ev.Renamed(seat, name):
            return _with_member(state, seat, name=name)
        case ev.Relinked(seat, token_hash):
            return _with_member(state, seat, token_hash=token_hash)
        case ev.HostPassed(seat):
            return evolve(state, host_id=state.members[seat].id)
        case ev.Assisted(seat, on):
            state = _with_member(state, seat, assisted=on)
        case ev.Minded(seat, on):
            state = evolve(state, handovers=state.handovers + (seat == state.turn))
            state = _with_member(state, seat, minded=on)
    # The seat had no clock until now, or has none from now on.
    return evolve(state, turn_began=_clock_start(state, at)) if seat == state.turn else state


def _apply_table_event(state: RoomState, event: ev.TableEvent, at: float) -> RoomState:
    match event:
        case ev.Opened(rules, position):
            return RoomState(rules, position)
        case ev.RulesSet(rules):
            return evolve(state, rules=rules)
        case ev.LinedUp():
            return state
        case ev.Reopened():
            return evolve(state, game=None)
        case ev.Paused(_, on):
            if on:
                return evolve(state, paused_at=at)
            rested = at - _clock_start(state, at)
            return evolve(state, paused_at=None, turn_began=state.turn_began + rested)
        case ev.EndVoted(seat, agree):
            return evolve(state, end_votes=(*state.end_votes, seat) if agree else ())
        case ev.Hinted():
            return evolve(state, hinted_move=state.move)
        case ev.ClockSet(turn_began):
            return evolve(state, turn_began=turn_began)
        case ev.Receipt(seat, command, mark):
            recent = state.members[seat].recent
            marks = (*recent.get(command, ()), mark)[-KEPT_RECEIPTS:]
            return _with_member(state, seat, recent=recent | {command: marks})
        case ev.Said(seat, text):
            member = state.members[seat]
            n = state.chat[-1]["n"] + 1 if state.chat else 1
            line = ChatLine(n=n, player=member.id, name=member.name, text=text, at=at)
            return evolve(state, chat=(*state.chat, line)[-KEPT_CHAT:])


def _with_member(state: RoomState, seat: int, **changes: Any) -> RoomState:
    members = list(state.members)
    members[seat] = evolve(members[seat], **changes)
    return evolve(state, members=tuple(members))
