"""Random matches under every option, with all that must hold after each command."""

import copy
import json
import re
from collections import Counter
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from machiavelli import Rules, best_play, is_meld
from machiavelli.engine import commands as moves
from machiavelli.engine.cards import as_table, cards_of, full_deck
from machiavelli.engine.refusal import Refusal
from machiavelli.protocol.commands import parse_command
from machiavelli.protocol.requests import NewRoom
from machiavelli.rooms.decide import commands, lobby, seating, turns
from machiavelli.rooms.decide.circumstances import Circumstances, Sender, Timing
from machiavelli.rooms.decide.presence import Presence
from machiavelli.rooms.live.view import Painter
from machiavelli.rooms.log import codec
from machiavelli.rooms.model.apply import apply_entry
from machiavelli.rooms.model.events import Entry
from machiavelli.rooms.model.state import RoomState

CARD = re.compile(r"(?:10|[2-9AJQK])[CDHS]\.\d|X\.\d")

options = st.fixed_dictionaries(
    {
        "victory": st.sampled_from(["last_standing", "first_out", "points"]),
        "lay_limit": st.sampled_from([0, 0, 1, 8]),
        "own_meld_first": st.booleans(),
        "max_penalties": st.integers(1, 10),
        "deal_penalty": st.booleans(),
        "free_reset": st.booleans(),
        "turn_seconds": st.sampled_from([0, 10, 600]),
        "hand_size": st.none() | st.integers(3, 20),
        "decks": st.sampled_from([2, 3]),
        "jokers": st.sampled_from([0, 2, 4]),
        "ace": st.sampled_from(["both", "low", "high", "wrap"]),
        "hints": st.booleans(),
    }
).filter(lambda o: o["deal_penalty"] or not o["free_reset"] or o["victory"] != "last_standing")
seats = st.integers(0, 9)
playing = precondition(lambda self: self.state.phase == "playing")


class AnyMatch(RuleBasedStateMachine):
    seen = Counter()  # noqa: RUF012

    @initialize(options=options, players=st.integers(2, 10), seed=st.integers(0, 999))
    def seat_players(self, options, players, seed):
        self.rng, self.state, self.log = Random(seed), RoomState(), []
        self.around = Circumstances(0, self.rng, Timing(0, 0, 0), Presence("server"))
        wanted = NewRoom(name="P0", rules=Rules(**options))
        self.submit(lambda: lobby.open_room(wanted, "t0", self.around))
        for _ in range(1, players):
            self.come_late()
        self.go_on()

    def submit(self, decide):
        before = copy.deepcopy(self.state)
        decision = decide()
        assert self.state == before
        if isinstance(decision, Refusal):
            self.seen[decision.code] += 1
        else:
            self.commit(decision)

    def commit(self, events):
        entry, move = Entry(float(len(self.log)), tuple(events)), self.state.move
        self.log.append(codec.encode_entry(entry, len(self.log) + 1))
        self.state = apply_entry(self.state, entry)
        self.seen.update(getattr(event, "outcome", event.kind) for event in events)
        turned = any(event.kind in ("played", "drew") for event in events)
        assert turned <= self.state.move - move <= 1

    def send(self, sender, kind, **fields):
        command = parse_command(json.dumps({"type": kind, "id": "1", **fields}))
        sender %= len(self.state.members)
        self.submit(lambda: commands.decide(self.state, Sender(sender), command, self.around))

    def turn(self, command):
        if not self.state.paused:
            self.submit(lambda: turns.ask_engine(self.state, command, self.around))

    def draft(self, kind):
        game, rng = self.state.game, self.rng
        melds, hand = [list(meld) for meld in game.table], list(game.mover.hand)
        if kind == "scrambled":
            cards = cards_of(melds) + hand[: rng.randrange(4)]
            rng.shuffle(cards)
            return as_table(cards[start : start + 3] for start in range(0, len(cards), 3))
        if kind == "cheating":
            return as_table([*melds[1:], rng.sample(full_deck(3, 4), 3)])
        return as_table(
            best_play(game.table, hand[:15], game.rules, opened=game.mover.opened).table
        )

    @playing
    @rule(
        command=st.sampled_from([moves.Play, moves.Draw, moves.TimeOut]),
        kind=st.sampled_from(["honest", "scrambled", "cheating"]),
    )
    def end_the_turn(self, command, kind):
        self.turn(command(self.state.game.turn, self.draft(kind)))

    @playing
    @rule(seat=seats)
    def give_up(self, seat):
        self.turn(moves.GiveUp(seat % len(self.state.lineup)))

    @playing
    @rule(lay=st.booleans())
    def play_many_turns(self, lay):
        for _ in range(60):
            if self.state.phase == "playing" and not self.state.paused:
                move = moves.TimeOut(self.state.game.turn, self.draft("honest") if lay else None)
                self.commit(turns.ask_engine(self.state, move, self.around))
                self.every_card_is_in_one_place_and_the_table_is_valid()

    @rule(seat=seats, kind=st.sampled_from(["resign", "pause", "vote_end", "next_deal", "rematch"]))
    def ask(self, seat, kind):
        self.send(seat, kind)

    @rule(seat=seats, on=st.booleans())
    def assist(self, seat, on):
        self.send(0, "assist", seat=seat, on=on)

    @rule()
    def come_late(self):
        number = self.state.next_member
        self.submit(lambda: seating.join(self.state, "P", f"t{number}", self.around, for_next=True))

    @rule(seat=seats)
    def put_out(self, seat):
        self.send(0, "put_out", seat=seat)

    @rule(without=st.lists(seats, max_size=2))
    def go_on(self, without=()):
        for kind in ("resume", "next_deal", "rematch"):
            self.send(next(iter(self.state.remaining()), 0), kind)
        self.send(0, "start", without=without)

    @invariant()
    def every_card_is_in_one_place_and_the_table_is_valid(self):
        if game := self.state.game:
            held = cards_of(player.hand for player in game.players)
            everywhere = [*held, *cards_of(game.table), *game.stock]
            assert sorted(everywhere) == sorted(full_deck(game.rules.decks, game.rules.jokers))
            assert all(is_meld(meld, game.rules) for meld in game.table)
            assert game.phase != "playing" or (game.mover.hand and not game.mover.excluded)

    @invariant()
    def no_view_holds_a_hidden_card(self):
        state = self.state
        frame_for = Painter("").paint(state, None, self.around)
        holders = [(m.token_hashes[0], seat) for seat, m in enumerate(state.members) if m.is_person]
        for token_hash, seat in [(None, None), *holders]:
            allowed = set(cards_of(state.game.table)) if state.game else set()
            if player := state.player_at(seat):
                allowed |= set(player.hand)
            assert set(CARD.findall(frame_for(token_hash).decode())) == allowed

    def teardown(self):
        if hasattr(self, "log"):
            replayed = RoomState()
            for seq, body in enumerate(self.log, 1):
                replayed = apply_entry(replayed, codec.decode_entry(body.encode(), seq))
            assert replayed == self.state
            assert (
                codec.decode_snapshot(codec.encode_snapshot(self.state, 9).encode(), 9)
                == self.state
            )


def test_every_match_keeps_its_cards_its_secrets_and_a_log_that_replays():
    AnyMatch.TestCase.settings = settings(max_examples=60, stateful_step_count=25)
    AnyMatch.TestCase().runTest()
    reached = {"out", "blocked", "last_left", "excluded", "invalid_meld", "wrong_cards", "reopened"}
    assert reached <= set(AnyMatch.seen)
