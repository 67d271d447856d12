"""Plays the turns that no person takes: a bot's, and the draw of a mover who has no play."""

import asyncio
import logging
from functools import partial

from machiavelli import bots
from machiavelli.engine import commands as moves
from machiavelli.engine.cards import as_table
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.view import View, view_of
from machiavelli.rooms.decide.circumstances import Circumstances
from machiavelli.rooms.decide.duties import is_automatic_turn
from machiavelli.rooms.decide.pace import pace_of
from machiavelli.rooms.decide.turns import ask_engine
from machiavelli.rooms.live.hints import has_play
from machiavelli.rooms.live.retrying import until_done
from machiavelli.rooms.live.room import Room
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.state import RoomState
from machiavelli.runtime.background import to_its_end
from machiavelli.runtime.workers import WorkersBusyError
from machiavelli.vocabulary import Level

logger = logging.getLogger(__name__)

# A long rearrangement is shown faster, so that no turn takes more beats than this.
_MOST_BEATS_PER_TURN = 8


class Autopilot:
    """A turn once begun is finished, whoever comes or goes."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._turn: int | None = None
        self.task: asyncio.Task[None] | None = None

    def review(self) -> None:
        room = self._room
        turn = _automatic_turn(room.state)
        if self.task and turn != self._turn:
            self.task.cancel()
            self.task = None
        if turn is None or self.task:
            return
        if pace_of(room.state).plays_by_itself(room.state, room.presence):
            # The change that it makes is what ends this task.
            self._turn, attempt = turn, partial(self._take, turn)
            self.task = asyncio.create_task(until_done(room, "An automatic turn", attempt))

    async def _take(self, turn: int) -> None:
        state = self._room.state
        if state.game is None or state.mover is None:
            return
        view, began = view_of(state.game, state.game.turn), self._room.context.clock.now()
        if level := state.mover.played_by:
            move = await self._play_as(level, view, state, began)
        elif await self._has_play(view):
            move = None
        else:
            await self._pause(1, began)
            move = moves.Draw(state.game.turn, automatic=True)
        if refusal := await to_its_end(self._room.transact(partial(_decide, turn, move))):
            raise RuntimeError(f"refused: {refusal.code}")

    async def _has_play(self, view: View) -> bool:
        try:
            return await self._room.context.workers.run(has_play, view, urgent=True)
        except WorkersBusyError:
            raise
        except Exception:
            logger.exception("The solver failed, so the turn is left to its player")
            return True

    async def _play_as(
        self, level: Level, view: View, state: RoomState, began: float
    ) -> moves.TurnCommand:
        room, place = self._room, view.seat or 0
        try:
            seed = room.context.rng.getrandbits(64)
            play = await room.context.workers.run(bots.choose, level, view, seed, urgent=True)
        except WorkersBusyError:
            raise
        except Exception:
            logger.exception("A bot failed, and draws instead")
            play = None
        await self._pause(1, began)
        if play is None:
            return moves.Draw(place)
        for step in play.steps if self._watched else ():
            table = as_table(step.table)
            shown = room.set_draft(state.lineup[place], state.move, table)
            if isinstance(await to_its_end(shown), Refusal):
                break
            await self._pause(min(1, _MOST_BEATS_PER_TURN / len(play.steps)))
        return moves.Play(place, as_table(play.table))

    @property
    def _watched(self) -> bool:
        return bool(self._room.presence.here or self._room.presence.elsewhere)

    async def _pause(self, beats: float, since: float | None = None) -> None:
        """So that those who watch can follow."""
        context = self._room.context
        spent = 0 if since is None else context.clock.now() - since
        if self._watched and (left := beats * context.timing.pace - spent) > 0:
            await context.clock.sleep(left)


def _automatic_turn(state: RoomState) -> int | None:
    return state.draft_number if is_automatic_turn(state) else None


def _decide(
    turn: int, move: moves.TurnCommand | None, state: RoomState, around: Circumstances
) -> ev.Decision:
    """With no `move`, the mover has a play and is called to make it."""
    if _automatic_turn(state) != turn:
        return []
    if move is None:
        return [ev.Called()]
    decision = ask_engine(state, move, around)
    if isinstance(decision, Refusal):
        # Nobody can resign a bot, so its mistake must not stop the match.
        logger.error("A bot's play was refused (%s), and it draws", decision.code)
        return ask_engine(state, moves.Draw(move.seat), around)
    return decision
