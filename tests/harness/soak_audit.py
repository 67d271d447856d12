"""What a room's players were told, held against the log that the database ended with."""

import math
from collections import Counter
from dataclasses import dataclass, field

from machiavelli.engine.events import Drew, MatchEnded, Played
from machiavelli.rooms.model.apply import apply_entry
from machiavelli.rooms.model.events import Receipt, Said
from machiavelli.rooms.model.state import RoomState
from machiavelli.rooms.model.tokens import command_mark
from tests.harness.soak_players import sight


@dataclass
class Verdict:
    """`faults` holds (kind, sentence) pairs."""

    faults: list = field(default_factory=list)
    counts: Counter = field(default_factory=Counter)


@dataclass
class _History:
    turns: dict = field(default_factory=dict)
    minded_turns: dict = field(default_factory=dict)
    unasked: Counter = field(default_factory=Counter)
    out_of_order: list = field(default_factory=list)
    receipts: Counter = field(default_factory=Counter)
    said: Counter = field(default_factory=Counter)
    sights: set = field(default_factory=set)
    last_sights: set = field(default_factory=set)
    winners: list = field(default_factory=list)
    state: RoomState | None = None


def audit(ledgers, logs):
    """`logs` gives each room's entries, in order."""
    verdict = Verdict()
    for ledger in ledgers:
        history = _replay(logs[ledger.room])
        for kind, sentence in _faults(ledger, history, verdict.counts):
            verdict.faults.append((kind, f"room {ledger.room}: {sentence}"))
    return verdict


def _replay(entries):
    """From the first entry, so that the servers' snapshots are checked too."""
    history, state = _History(), RoomState()
    for entry in entries:
        for event in entry.events:
            if isinstance(event, Played | Drew):
                _note_turn(history, state, event, entry.at)
            elif isinstance(event, Receipt):
                history.receipts[event.seat, event.mark] += 1
            elif isinstance(event, Said):
                history.said[event.text] += 1
            elif isinstance(event, MatchEnded):
                history.winners.append(event.winners)
        state = history.state = apply_entry(state, entry)
        history.last_sights = {
            _sight(state, seat) for seat, member in enumerate(state.members) if member.is_person
        }
        history.sights |= history.last_sights
    return history


def _note_turn(history, state, turn, at):
    if turn.seat != state.turn:
        history.out_of_order.append(f"move {state.move} was not seat {turn.seat}'s: {turn}")
    elif turn.timed_out:
        history.unasked["turns taken by the clock"] += 1
        if at < (state.deadline or math.inf):
            history.out_of_order.append(f"the clock took move {state.move} early")
    elif state.mover.played_by:
        history.unasked["turns taken by bots"] += 1
        # A player may move for a seat in the instant before its minder does.
        history.minded_turns[state.move] = turn
    elif isinstance(turn, Drew) and turn.automatic:
        history.unasked["automatic draws"] += 1
    else:
        history.turns[state.move] = turn


def _sight(state, seat):
    game = state.game
    table, hand = (game.table, game.players[seat].hand) if game else ((), ())
    return sight(seat, state.move, state.phase, table, hand)


def _faults(ledger, history, counts):
    unasked = set(history.turns)
    for order in ledger.orders.values():
        command, oks = order.command, order.answers.count("ok")
        told = f"{command} of seat {order.seat}, answered {order.answers} in {order.sends} sends"
        times = _times_saved(order, history)
        is_move = "move" in command
        if is_move and times:
            unasked.discard(command["move"])
            counts["moves saved but never acknowledged"] += not oks
        counts["moves acknowledged" if is_move else "other commands acknowledged"] += oks > 0
        counts["refusals as unavailable"] += order.answers.count("unavailable")
        if oks and not times:
            yield "lost", told
        if times > 1 or (is_move and oks > 1):
            yield "applied twice", told
        if times and order.refused:
            yield "refused but saved", told
        if is_move and not {"ok", "stale", "unavailable"}.issuperset(order.answers):
            yield "wrong answer", told
    for move in sorted(unasked):
        yield "applied twice", f"nobody sent move {move}: {history.turns[move]}"
    for sentence in history.out_of_order:
        yield "applied twice", sentence
    counts.update(history.unasked)
    counts["states checked"] += len(ledger.sights)
    for seen in ledger.sights - history.sights:
        yield "shown but not saved", str(seen)
    if ledger.last_sights != history.last_sights:
        yield "wrong end", f"{ledger.last_sights} shown, {history.last_sights} saved"
    counts["matches in profiles' records"] += len(history.winners)
    yield from ledger.household.faults(history.state, history.winners, counts)
    for oddity in ledger.oddities:
        yield "oddity", oddity


def _times_saved(order, history):
    command = order.command
    if command["type"] == "chat":
        return history.said[command["text"]]
    if "move" not in command:
        return history.receipts[order.seat, command_mark(command["type"], command["id"])]
    acknowledged = history.minded_turns if "ok" in order.answers else {}
    match history.turns.get(command["move"]) or acknowledged.get(command["move"]), command["type"]:
        case Played(seat, table), "play":
            same = sorted(map(sorted, table)) == sorted(map(sorted, command["table"]))
            return int(seat == order.seat and same)
        case (Drew(seat, error=False), "draw") | (Drew(seat, error=True), "give_up"):
            return int(seat == order.seat)
    return 0
