"""Deciding the mover's commands."""

from collections.abc import Collection

from machiavelli.engine import commands as moves
from machiavelli.engine import game as engine
from machiavelli.engine.cards import Card, Table, as_table
from machiavelli.engine.events import MatchEnded
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.tables import check_cards
from machiavelli.protocol import commands as cmd
from machiavelli.rooms.decide.circumstances import Circumstances
from machiavelli.rooms.decide.pace import pace_of
from machiavelli.rooms.decide.refusals import NOT_STARTED, PAUSED
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.state import RoomState

# No place in any game, so that the engine tells a seat that sits out that it is not its turn.
_NO_PLACE = -1


def check_move(
    state: RoomState, seat: int, move: int, draft: Table | None = None
) -> Refusal | None:
    """Refuse unless it is this seat's turn at this move, and the draft has the right cards."""
    if move != state.move:
        return Refusal("stale", "That turn is over.", {"move": state.move})
    if state.game is None:
        return NOT_STARTED
    if seat != state.turn:
        return engine.check_turn(state.game, _NO_PLACE)
    if state.paused:
        return PAUSED
    return None if draft is None else _check_draft(state.game.table, state.game.mover.hand, draft)


def _check_draft(found: Table, hand: Collection[Card], draft: Table) -> Refusal | None:
    """Most of a draft's melds lie as they were found, so the others are tried by themselves."""
    before, after = set(found), set(draft)
    if len(after) == len(draft) and not check_cards((*before - after,), hand, (*after - before,)):
        return None
    return check_cards(found, hand, draft)


def end_turn(
    state: RoomState, seat: int, command: cmd.Play | cmd.Draw | cmd.GiveUp, around: Circumstances
) -> ev.Decision:
    if refusal := check_move(state, seat, command.move):
        return refusal
    place = state.lineup.index(seat)
    move: moves.TurnCommand
    match command:
        case cmd.Play():
            move = moves.Play(place, as_table(command.table))
        case cmd.Draw():
            move = moves.Draw(
                place, around.draft if command.table is None else as_table(command.table)
            )
        case cmd.GiveUp():
            move = moves.GiveUp(place)
    turn = ask_engine(state, move, around, forgiving=state.members[seat].assisted)
    if state.end_votes and not isinstance(turn, Refusal):
        return [*playing_on(state, [seat]), *turn]
    return turn


def playing_on(state: RoomState, seats: list[int]) -> list[ev.Event]:
    """A person who goes on with the match has answered a proposal to end it."""
    unwilling = [seat for seat in seats if seat not in state.end_votes]
    return [ev.ProposalDropped(unwilling[0])] if state.end_votes and unwilling else []


def time_out(state: RoomState, seat: int, around: Circumstances) -> ev.Decision:
    member = state.members[seat]
    cut_off = member.id not in around.presence.connected
    move = moves.TimeOut(state.lineup.index(seat), around.draft)
    turn = ask_engine(state, move, around, forgiving=cut_off)
    if isinstance(turn, Refusal) or isinstance(turn[-1], MatchEnded):
        return turn
    gone_quiet = member.missed + 1 >= pace_of(state).most_misses
    return [*turn, ev.Minded(seat, on=True)] if gone_quiet else turn


def take_hint(state: RoomState, seat: int, move: int, draft: Table | None) -> ev.Decision:
    if refusal := check_move(state, seat, move, draft):
        return refusal
    if not state.rules.hints and not state.members[seat].assisted:
        return Refusal("forbidden", "This room plays without hints.")
    return [] if state.hinted_move == move else [ev.Hinted(seat)]


def ask_engine(
    state: RoomState, command: moves.Command, around: Circumstances, *, forgiving: bool = False
) -> ev.Decision:
    """`forgiving` gives the mover free reset, whatever the rules."""
    if state.game is None:
        return NOT_STARTED
    changes = engine.advance(state.game, command, around.rng, assisted=forgiving)
    if isinstance(changes, Refusal):
        return changes
    judged = ev.Judged(change.event for change in changes)
    judged.games = [change.game for change in changes]
    return judged
