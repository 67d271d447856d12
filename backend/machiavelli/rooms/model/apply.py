"""Log entries applied to a room's state. Nothing is decided or checked here."""

from collections.abc import Iterable

from machiavelli.engine import replay as engine
from machiavelli.engine.events import Dealt, GameEvent
from machiavelli.engine.evolve import evolve
from machiavelli.engine.state import Game
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.apply_keys import apply_device_event, apply_key_event
from machiavelli.rooms.model.apply_play import (
    apply_game_event,
    apply_match_event,
    apply_turn_event,
    clock_start,
)
from machiavelli.rooms.model.apply_seats import apply_seat_event
from machiavelli.rooms.model.news import news_of
from machiavelli.rooms.model.state import Remark, RoomState
from machiavelli.rooms.model.tally import Season

KEPT_NEWS = 16
KEPT_CHAT = 50
# After these, the seats and cards that the history names may be other people's.
_FRESH_START = (Dealt, ev.Left, ev.Reopened)


def apply_entry(before: RoomState, entry: ev.Entry, judged: Iterable[Game] = ()) -> RoomState:
    """`judged` has the game after each of its events, where the referee has just applied them."""
    state, games = before, iter(judged)
    history, count = state.history, state.news_count
    for event in entry.events:
        if isinstance(event, _FRESH_START):
            history = ()
        if news := news_of(event, entry, count + 1, state):
            history, count = (*history[1 - KEPT_NEWS :], news), count + 1
        if isinstance(event, GameEvent):
            game = next(games, None) or engine.apply(state.game, event)
            state = apply_game_event(state, event, game, entry.at)
        else:
            state = _apply_room_event(state, event, entry.at)
    if entry.format == 1:
        state = _with_first_release_owner(state)
    was_turn, is_turn = before.turn is not None, state.turn is not None
    turn_ended = was_turn and (not is_turn or _turns_ended(state) != _turns_ended(before))
    new_turn = turn_ended or (is_turn and not was_turn)
    last = entry.events[-1] if entry.events else None
    return evolve(
        state,
        history=history,
        news_count=count,
        updated=before.updated if _only_tokens(last) else entry.at,
        idle_seats=(*state.idle_seats, last.seat) if isinstance(last, ev.Receipt) else (),
        move=state.move + turn_ended,
        turn_began=clock_start(state, entry.at) if new_turn else state.turn_began,
    )


def _apply_room_event(state: RoomState, event: ev.RoomEvent, at: float) -> RoomState:
    if isinstance(event, ev.DeviceEvent):
        return apply_device_event(state, event, at)
    if isinstance(event, ev.SeatEvent):
        return apply_seat_event(state, event, at)
    if isinstance(event, ev.KeyEvent):
        return apply_key_event(state, event, at)
    if isinstance(event, ev.MatchEvent):
        return apply_match_event(state, event, at)
    if isinstance(event, ev.TurnEvent):
        return apply_turn_event(state, event, at)
    return _apply_table_event(state, event, at)


def _apply_table_event(state: RoomState, event: ev.TableEvent, at: float) -> RoomState:
    match event:
        case ev.Opened(rules, position):
            return RoomState(rules, position)
        case ev.RulesSet(rules):
            return evolve(state, rules=rules)
        case ev.Titled(title):
            return evolve(state, title=title)
        case ev.Locked(_, on):
            return evolve(state, locked=on)
        case ev.StartPlanned(players):
            return evolve(state, start_when=players)
        case ev.Reopened():
            return evolve(state, game=None, lineup=(), unseen=(), sheet=None, ready=())
        case ev.Struck(number, on):
            others = tuple(other for other in state.tally.struck if other != number)
            struck = (*others, number) if on else others
            return evolve(state, tally=evolve(state.tally, struck=struck))
        case ev.SeasonClosed(_, title):
            seasons = (*state.tally.seasons, Season(title, at, state.match))
            return evolve(state, tally=evolve(state.tally, seasons=seasons))
        case ev.Said(seat, text):
            member = state.members[seat]
            n = state.chat[-1].n + 1 if state.chat else 1
            remark = Remark(n, member.id, member.name, text, at)
            return evolve(state, chat=(*state.chat, remark)[-KEPT_CHAT:])


def _only_tokens(last: ev.Event | None) -> bool:
    """A profile's tokens come and go with nobody at the table, in entries of their own."""
    return isinstance(last, ev.TokensEnded) or (
        isinstance(last, ev.TokenAdded) and bool(last.parent)
    )


def _turns_ended(state: RoomState) -> int:
    return state.game.turns_ended if state.game else 0


def _with_first_release_owner(state: RoomState) -> RoomState:
    """Format 1 knew no owner: it is the room's creator while seated, and else the host."""
    if state.members[0].id == 0:
        return state
    return evolve(state, owner_id=state.host_id, rightful_host_id=state.host_id, stand_in_id=None)
