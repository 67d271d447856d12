"""Random matches under every option, with all that must hold after each command."""

import copy
import json
import re
from collections import Counter
from random import Random

import orjson

from machiavelli import Rules, best_play, is_meld
from machiavelli.engine import commands as moves
from machiavelli.engine.cards import as_table, cards_of, full_deck
from machiavelli.engine.refusal import Refusal
from machiavelli.engine.tables import check_cards
from machiavelli.protocol.commands import parse_command
from machiavelli.protocol.requests import NewRoom
from machiavelli.rooms.decide import commands, lobby, seating, turns
from machiavelli.rooms.decide.circumstances import Circumstances, Timing
from machiavelli.rooms.decide.presence import Presence
from machiavelli.rooms.live.view import StateView
from machiavelli.rooms.log import codec
from machiavelli.rooms.model.apply import apply_entry
from machiavelli.rooms.model.events import Entry
from machiavelli.rooms.model.state import RoomState
from machiavelli.rooms.model.tokens import hash_token

CARD = re.compile(r"(?:10|[2-9AJQK])[CDHS]\.\d|X\.\d")

OPTIONS = {
    "victory": ["last_standing", "first_out", "points"],
    "lay_limit": [0, 0, 1, 8],
    "own_meld_first": [False, True],
    "joker_swap": [False, False, True],
    "opening_points": [0, 0, 30],
    "scoring": ["cards", "tiles"],
    "max_penalties": range(1, 11),
    "deal_penalty": [False, True],
    "free_reset": [False, True],
    "turn_seconds": [0, 10, 600],
    "hand_size": [None, None, 3, 5, 20],
    "decks": [2, 3],
    "jokers": [0, 2, 4],
    "ace": ["both", "low", "high", "wrap"],
    "hints": [False, True],
}


class AnyMatch:
    def __init__(self, seed):
        self.rng, self.state, self.log, self.seen = Random(seed), RoomState(), [], Counter()
        options = {option: self.rng.choice(values) for option, values in OPTIONS.items()}
        options["deal_penalty"] |= options["free_reset"]
        self.around = Circumstances(0, self.rng, Timing(0, 0, 0), Presence("server"))
        self.view = StateView("")
        wanted = NewRoom(name="P0", rules=Rules(**options))
        self.submit(lambda: lobby.open_room(wanted, hash_token("t0"), self.around))
        for _ in range(self.rng.choice([1, 1, 2, 3, 9])):
            self.come_late()
        self.go_on()

    def step(self):
        steps = [self.ask, self.assist, self.come_late, self.put_out, self.go_on]
        if self.state.phase == "playing":
            steps += [self.end_the_turn] * 4 + [self.give_up, self.play_many_turns]
        self.rng.choice(steps)()

    def some_seat(self):
        return self.rng.randrange(len(self.state.members) + 1)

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
        self.state = apply_entry(self.state, entry, getattr(events, "games", ()))
        self.seen.update(getattr(event, "outcome", event.kind) for event in events)
        turned = any(event.kind in ("played", "drew") for event in events)
        assert turned <= self.state.move - move <= 1

    def send(self, sender, kind, **fields):
        command = parse_command(json.dumps({"type": kind, "id": "1", **fields}))
        token = f"t{self.state.members[sender % len(self.state.members)].id}"
        self.submit(lambda: commands.decide(self.state, token, command, self.around))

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

    def end_the_turn(self):
        command = self.rng.choice([moves.Play, moves.Draw, moves.TimeOut])
        state, game = self.state, self.state.game
        draft = self.draft(self.rng.choice(["honest", "scrambled", "cheating"]))
        for table in (
            ()
            if state.paused
            else (draft, draft + draft[:1], (*draft, draft[0][:1]) if draft else ())
        ):
            refusal = turns.check_move(state, state.turn, state.move, table)
            assert refusal == check_cards(game.table, game.mover.hand, table)
        self.turn(command(game.turn, draft))

    def give_up(self):
        self.turn(moves.GiveUp(self.rng.randrange(len(self.state.lineup))))

    def play_many_turns(self):
        lay = self.rng.random() < 0.5
        for _ in range(60):
            if self.state.phase == "playing" and not self.state.paused:
                move = moves.TimeOut(self.state.game.turn, self.draft("honest") if lay else None)
                self.commit(turns.ask_engine(self.state, move, self.around))
                self.every_card_is_in_one_place_and_the_table_is_valid()

    def ask(self):
        kind = self.rng.choice(["resign", "pause", "vote_end", "next_deal", "rematch"])
        self.send(self.some_seat(), kind)

    def assist(self):
        self.send(0, "assist", seat=self.some_seat(), on=self.rng.random() < 0.5)

    def come_late(self):
        hashed = hash_token(f"t{self.state.next_member}")
        self.submit(lambda: seating.join(self.state, "P", hashed, self.around, for_next=True))

    def put_out(self):
        self.send(0, "put_out", seat=self.some_seat())

    def go_on(self):
        for kind in ("resume", "next_deal", "rematch"):
            self.send(next(iter(self.state.remaining()), 0), kind)
        self.send(0, "start", without=[self.some_seat() for _ in range(self.rng.randrange(2))])

    def every_card_is_in_one_place_and_the_table_is_valid(self):
        if game := self.state.game:
            held = cards_of(player.hand for player in game.players)
            everywhere = [*held, *cards_of(game.table), *game.stock]
            assert sorted(everywhere) == sorted(full_deck(game.rules.decks, game.rules.jokers))
            assert all(is_meld(meld, game.rules) for meld in game.table)
            assert game.phase != "playing" or (game.mover.hand and not game.mover.excluded)

    def no_view_holds_a_hidden_card(self):
        state = self.state
        shared = self.view.shared(state, None, self.around)
        fresh = StateView("")
        assert orjson.dumps(shared) == orjson.dumps(fresh.shared(state, None, self.around))
        holders = [(m.token_hashes[0], seat) for seat, m in enumerate(state.members) if m.is_person]
        for token_hash, seat in [(None, None), *holders]:
            allowed = set(cards_of(state.game.table)) if state.game else set()
            if player := state.player_at(seat):
                allowed |= set(player.hand)
            own = self.view.own(state, token_hash, self.around)
            assert own == fresh.own(state, token_hash, self.around)
            frame = orjson.dumps([shared, own])
            assert set(CARD.findall(frame.decode())) == allowed

    def the_log_and_a_snapshot_give_the_state(self):
        replayed = RoomState()
        for seq, body in enumerate(self.log, 1):
            replayed = apply_entry(replayed, codec.decode_entry(body.encode(), seq))
        assert replayed == self.state
        assert codec.decode_snapshot(codec.encode_snapshot(self.state, 9).encode(), 9) == self.state


def test_every_match_keeps_its_cards_its_secrets_and_a_log_that_replays():
    seen = Counter()
    for seed in range(50):
        match = AnyMatch(seed)
        for _ in range(25):
            match.step()
            match.every_card_is_in_one_place_and_the_table_is_valid()
            match.no_view_holds_a_hidden_card()
        match.the_log_and_a_snapshot_give_the_state()
        seen += match.seen
    reached = {"out", "blocked", "last_left", "excluded", "invalid_meld", "wrong_cards", "reopened"}
    assert reached <= set(seen)
