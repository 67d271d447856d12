"""Deciding a room's rules, and the start of its matches."""

from collections.abc import Collection

from machiavelli.engine import game as engine
from machiavelli.engine.cards import CardError
from machiavelli.engine.position import Position
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.rules import Rules
from machiavelli.protocol import commands as cmd
from machiavelli.protocol.requests import NewRoom
from machiavelli.rooms.decide.circumstances import Circumstances
from machiavelli.rooms.decide.pace import pace_of
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.apply import apply_entry
from machiavelli.rooms.model.members import Member
from machiavelli.rooms.model.state import RoomState


def open_room(wanted: NewRoom, token_hash: str, around: Circumstances) -> ev.Decision:
    rules, position = wanted.rules or Rules(), None
    if wanted.position:
        table, hands = wanted.position.table, wanted.position.hands
        position = Position(tuple(map(tuple, table)), tuple(map(tuple, hands)))
    if refusal := _check_position(position, rules):
        return refusal
    events: list[ev.Event] = [ev.Opened(rules, position), ev.Joined(wanted.name, token_hash)]
    if wanted.title:
        events.append(ev.Titled(wanted.title))
    planned = _plan_start(_after(RoomState(), *events), wanted.start_when, around)
    return planned if isinstance(planned, Refusal) else events + planned


def decide(
    state: RoomState, seat: int, command: cmd.LobbyCommand, around: Circumstances
) -> ev.Decision:
    match command:
        case cmd.Start(without=without):
            sitting_out = [each for each, m in enumerate(state.members) if m.id in without]
            return _start(state, sitting_out, state.members[seat], around)
        case cmd.StartWhen(players=players):
            return _plan_start(state, players, around)
        case cmd.Rematch():
            return rematch(state) if state.game else []
        case cmd.SetRules(rules=rules):
            if rules == state.rules:
                return []
            after = _after(state, changed := ev.RulesSet(rules))
            refusal = _check_position(state.position, rules)
            return refusal or _check_plan(after, state.start_when, around) or [changed]


def with_planned_start(state: RoomState, event: ev.Event, around: Circumstances) -> list[ev.Event]:
    """An event, and the start of the match if it brings the table to the planned number."""
    after = _after(state, event)
    if not 0 < after.start_when <= len(after.members):
        return [event]
    started = _start(after, (), None, around)
    return [event] if isinstance(started, Refusal) else [event, *started]


def rematch(state: RoomState) -> list[ev.Event]:
    put_out = [seat for seat, member in enumerate(state.members) if member.put_out]
    return [ev.Reopened(), *map(ev.Left, reversed(put_out))]


def _plan_start(state: RoomState, players: int, around: Circumstances) -> ev.Decision:
    if players == state.start_when:
        return []
    refusal = _check_plan(state, players and max(players, len(state.members)), around)
    return refusal or with_planned_start(state, ev.StartPlanned(players), around)


def _check_plan(state: RoomState, players: int, around: Circumstances) -> Refusal | None:
    trial = engine.start(state.rules, players, around.rng, state.position) if players else None
    return trial if isinstance(trial, Refusal) else None


def _start(
    state: RoomState, sitting_out: Collection[int], starter: Member | None, around: Circumstances
) -> ev.Decision:
    playing = {seat: m for seat, m in enumerate(state.members) if seat not in sitting_out}
    started = engine.start(state.rules, len(playing), around.rng, state.position)
    if isinstance(started, Refusal):
        return started
    if pace_of(state).unattended and all(member.bot for member in playing.values()):
        return Refusal("wrong_phase", "A game over days needs a person.", {"reason": "no_person"})
    # Or a stranger could deal the absent in, come to know them so, and then claim their seats.
    unseen = tuple(
        seat
        for seat, member in playing.items()
        if member.is_person
        and member.id not in around.presence.connected
        and not (starter and starter.knows(member))
    )
    names = tuple(member.name for member in playing.values())
    return [ev.LinedUp(names, tuple(sitting_out), unseen), *started]


def _after(state: RoomState, *events: ev.Event) -> RoomState:
    return apply_entry(state, ev.Entry(state.updated, events))


def _check_position(position: Position | None, rules: Rules) -> Refusal | None:
    try:
        if position:
            position.check(rules)
    except CardError as error:
        return Refusal("bad_position", f"This position cannot be played: {error}.")
    return None
