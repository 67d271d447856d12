"""Deciding the mover's commands."""

from random import Random

from machiavelli.engine import commands as moves
from machiavelli.engine import game as engine
from machiavelli.engine.cards import Table, as_table
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.tables import check_cards
from machiavelli.protocol import commands as cmd
from machiavelli.rooms import events as ev
from machiavelli.rooms.state import RoomState

NOT_STARTED = Refusal("wrong_phase", "The match has not started.")
PAUSED = Refusal("paused", "The game is paused.")


def check_move(
    state: RoomState, seat: int, move: int, draft: Table | None = None
) -> Refusal | None:
    """Refuse unless it is this seat's turn at this move, and the draft has the right cards."""
    if move != state.move:
        return Refusal("stale", "That turn is over.", {"move": state.move})
    if state.game is None:
        return NOT_STARTED
    if refusal := engine.check_turn(state.game, seat):
        return refusal
    if state.paused:
        return PAUSED
    return None if draft is None else check_cards(state.game.table, state.game.mover.hand, draft)


def end_turn(state: RoomState, move: int, command: moves.TurnCommand, rng: Random) -> ev.Decision:
    return check_move(state, command.seat, move) or ask_engine(
        state, command, rng, assisted=state.members[command.seat].assisted
    )


def ask_engine(
    state: RoomState, command: moves.Command, rng: Random, *, assisted: bool = False
) -> ev.Decision:
    if state.game is None:
        return NOT_STARTED
    outcome = engine.decide(state.game, command, rng, assisted=assisted)
    return outcome if isinstance(outcome, Refusal) else [*outcome]


def as_move(
    command: cmd.Play | cmd.Draw | cmd.GiveUp, seat: int, draft: Table | None
) -> moves.TurnCommand:
    match command:
        case cmd.Play():
            return moves.Play(seat, as_table(command.table))
        case cmd.Draw():
            return moves.Draw(seat, draft if command.table is None else as_table(command.table))
        case cmd.GiveUp():
            return moves.GiveUp(seat)


def take_hint(state: RoomState, seat: int, move: int, draft: Table | None) -> ev.Decision:
    if refusal := check_move(state, seat, move, draft):
        return refusal
    if not state.rules.hints and not state.members[seat].assisted:
        return Refusal("forbidden", "This room plays without hints.")
    return [] if state.hinted_move == move else [ev.Hinted(seat)]
