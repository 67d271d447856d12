"""A search for a way to take a seat or the table, by an opponent with any number of browsers."""

import re
from collections import Counter
from itertools import product

import orjson
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from machiavelli.engine.cards import cards_of
from machiavelli.engine.evolve import evolve
from machiavelli.engine.refusal import Refusal
from machiavelli.rooms.decide import access, claims, commands, holds, tokens, turns
from machiavelli.rooms.live import audience
from machiavelli.rooms.model import apply_keys
from machiavelli.rooms.model.apply import apply_entry
from machiavelli.rooms.model.events import Admitted, Entry, Subscribed
from machiavelli.rooms.model.members import UNCONFIRMED_SECONDS, Device
from machiavelli.rooms.model.tokens import hash_token
from tests.harness.house import DAY
from tests.rooms.pure_room import PureRoom, command_of

CARD = re.compile(r"(?:10|[2-9AJQK])[CDHS]\.\d")
FAMILY = {0: "Ada", 1: "Bruno"}
ADA = hash_token("Ada")
ROLES = ("only the link", "has played", "stand-in", "appointed host", "unconfirmed")
PLAIN = ("start", "rematch", "ready", "next_deal", "vote_end", "pause", "resume", "leave", "revoke")
COMMANDS = [
    *map(command_of, PLAIN),
    *(command_of(kind, player=player) for kind, player in product(access.AIMED, range(4))),
    *(command_of("start", without=[player]) for player in range(3)),
    *(command_of("set_rules", rules={"correspondence": on}) for on in (False, True)),
    *(command_of("confirm", recovery=n, agree=on) for n, on in product((1, 2, 3), (False, True))),
]
SEARCH = settings(stateful_step_count=20, phases=[Phase.generate], report_multiple_bugs=False)


class HoleError(AssertionError):
    pass


def expect(holds, hole):
    if not holds:
        raise HoleError(hole)


def as_of(now, powers):
    return {
        action: power is True or {target: max(at, now) for target, at in power.items()}
        for action, power in powers.items()
    }


def check_that_ada_has_her_table(state):
    expect(state.owner_id == 0, "the table is taken")
    expect(state.seat_with(ADA) == 0, "the owner's token ends")
    expect(ADA in [d.token_hash for d in state.members[0].devices], "the owner's pushes end")


class Intruder(RuleBasedStateMachine):
    """Eve tries each thing with every token that she has. Ada owns the table, and Bruno plays.

    Time stops short of the 60 days after which an unanswered recovery is confirmed.
    """

    def __init__(self, role, reached):
        super().__init__()
        self.role, self.reached = role, reached
        self.mine, self.relinked, self.adas_tab = ["Eve"], set(), None

    @initialize(over_days=st.booleans(), dealt=st.booleans())
    def leave_the_table(self, over_days, dealt):
        room = self.room = PureRoom(correspondence=over_days)
        self.last_wait = room.around.now + UNCONFIRMED_SECONDS - 9 * DAY
        room.join("Bruno")
        if self.role != "only the link":
            room.join("Eve")
            for step in ("Ada start", "Ada resign", "Bruno resign", "Ada rematch"):
                room.do(*step.split())
        if dealt:
            room.do("Ada", "start")
        if self.role == "appointed host":
            room.do("Ada", "pass_host", player=2)
        if self.role == "unconfirmed":
            self.mine.append(room.recover(0, by="Bruno"))
        room.join("Eve")
        self.subscribe("Ada")
        room.connect("Eve")
        room.wait(0 if self.role == "has played" else 60)

    def subscribe(self, token):
        device = Device(hash_token(token), f"push/{next(self.room.serials)}", "", "", "en", "")
        self.room.commit([Subscribed(self.room.actor(token).seat, device)])

    def my_tokens(self):
        """The newest of each seat and age, newest first."""
        seated = (token for token in self.mine if self.room.actor(token))
        self.mine = [*{(self.room.player_of(t), self.age_of(t)): t for t in seated}.values()]
        return self.mine[::-1]

    def age_of(self, token):
        actor = self.room.actor(token)
        return self.room.state.members[actor.seat].tokens[actor.token_hash].age

    @rule(rng=st.randoms(use_true_random=True))
    def try_every_command_and_go_on_from_one(self, rng):
        room, possible = self.room, []
        for token, command in product(self.my_tokens(), COMMANDS):
            events = commands.decide(room.state, token, command, room.around)
            if events and not isinstance(events, Refusal):
                after = apply_entry(room.state, Entry(room.around.now, tuple(events)))
                check_that_ada_has_her_table(after)
                possible.append((token, command, events))
                self.reached[command.type] += 1
        for token, command, events in rng.sample(possible, min(1, len(possible))):
            connected = room.around.presence.connected
            room.commit(events)
            if command.type == "new_link":
                told = room.state.history[-1].kind == "new_link"
                expect(told and command.player not in connected, "a hand is seen unnoticed")
                self.mine.append(tokens.link_token(token, command))
                self.relinked.add(command.player)

    @rule()
    def claim_each_seat_and_admit_it(self):
        for player in FAMILY:
            token, number = self.room.claim(player)
            if number and any(
                not self.room.ask(t, "admit", claim=number) for t in self.my_tokens()
            ):
                looking = player == 0 and self.adas_tab and self.adas_tab.looking
                expect(not looking, "a looking player is passed over")
                self.mine.append(token)

    @rule()
    def make_many_tokens_sockets_and_subscriptions(self):
        for token in self.my_tokens()[:2]:
            for _ in range(17):
                self.room.connect(token)
                self.subscribe(token)
            for _ in range(17):
                self.mine.append(token := self.room.token_from(token))

    @rule(sign_out_others=st.booleans())
    def bring_seats_into_a_profile(self, sign_out_others):
        room = self.room
        for token in self.my_tokens()[:2]:
            hold, device = (f"{what} {next(room.serials)}" for what in ("hold", "device"))
            room.commit(holds.take_hold(room.state, hash_token(token), None, hold))
            room.commit(holds.make_token(room.state, hold, hashed := hash_token(device)))
            self.mine.append(device)
            if sign_out_others:
                room.commit(holds.sign_out(room.state, room.around, (), [hold], [hashed]))

    @rule()
    def open_another_browser(self):
        if len(self.mine) < 5 and not self.room.join(name := f"Eve {next(self.room.serials)}"):
            self.mine.insert(0, name)
            self.room.connect(name)

    @precondition(lambda self: self.room.around.now < self.last_wait)
    @rule(seconds=st.sampled_from([121, 8 * DAY]))
    def wait(self, seconds):
        self.room.wait(seconds)

    @rule(looking=st.booleans())
    def ada_comes_or_goes(self, looking):
        if self.adas_tab:
            self.room.disconnect(self.adas_tab)
            self.adas_tab = None
        else:
            self.adas_tab = self.room.connect("Ada")
            self.adas_tab.looking = looking
            self.room.recount()
        self.room.wait(0)

    @precondition(lambda self: self.room.state.turn is not None)
    @rule()
    def the_mover_draws(self):
        self.room.commit(turns.time_out(self.room.state, self.room.state.turn, self.room.around))

    @invariant()
    def nothing_is_taken(self):
        room = self.room
        check_that_ada_has_her_table(room.state)
        expect(not (self.adas_tab and self.adas_tab.line.closed), "the owner's socket is closed")
        for token in self.my_tokens():
            if (player := room.player_of(token)) in FAMILY.keys() - self.relinked:
                self.reached["a seat of the family"] += 1
                asked = [each["id"] for each in room.seen_by(FAMILY[player])["recoveries"]]
                expect(self.age_of(token) in asked, "a hand is seen unnoticed")
            expect(room.may(token, "delete"), "the table can be deleted")

    @invariant()
    def a_state_holds_only_its_own_cards_and_the_powers_of_now(self):
        room = self.room
        for token in self.mine[-1:]:
            seen, actor = room.seen_by(token), room.actor(token)
            player = actor and room.state.player_at(actor.seat)
            own = {*cards_of(seen["table"]), *(player.hand if player else ())}
            expect(set(CARD.findall(orjson.dumps(seen).decode())) == own, "a hand is sent")
            fresh = access.powers_of(room.state, actor, room.around) if actor else {}
            assert as_of(room.around.now, seen["powers"]) == as_of(room.around.now, fresh)


def search(role, examples):
    reached = Counter()
    run_state_machine_as_test(
        lambda: Intruder(role, reached), settings=settings(SEARCH, max_examples=examples)
    )
    return reached


@pytest.mark.parametrize("role", ROLES)
def test_no_series_of_commands_takes_a_hand_unnoticed_the_owners_tokens_or_the_table(role):
    reached = search(role, 25)
    assert reached["start"] and reached["resign"]
    assert role == "only the link" or reached["a seat of the family"]
    assert role != "appointed host" or (reached["new_link"] and reached["remove"])


def without(action, condition):
    kept = tuple(each for each in access.POWERS[action] if each is not condition)
    return access, "POWERS", access.POWERS | {action: kept}


def admit_for_good(state, _actor, number, _agree):
    return [Admitted(number, state.seat_of(c.player)) for c in state.claims if c.id == number]


def keep_the_latest_tokens(member, token_hash, token, _at):
    member = evolve(member, tokens=member.tokens | {token_hash: token})
    return apply_keys._without(member, [*member.tokens][:-16])


def keep_the_latest_devices(member, device, _at):
    return (*member.devices, device)[-5:]


@pytest.mark.parametrize(
    ("role", "unguarded", "hole"),
    [
        ("has played", (claims, "held_until", lambda *_: None), "a looking player is passed over"),
        ("has played", (claims, "answer", admit_for_good), "a hand is seen unnoticed"),
        ("has played", without("revoke", access._confirmed), "the owner's token ends"),
        ("has played", without("hand_over", access._confirmed), "the table is taken"),
        ("has played", without("delete", access._confirmed), "the table can be deleted"),
        ("stand-in", without("new_link", access._not_the_owner), "the owner's token ends"),
        ("appointed host", without("remove", access._not_the_owner), "the table is taken"),
        ("unconfirmed", without("leave", access._confirmed), "the table is taken"),
        ("unconfirmed", (holds, "may", lambda *_: None), "the owner's token ends"),
        ("unconfirmed", (apply_keys, "_with_token", keep_the_latest_tokens), "token ends"),
        ("unconfirmed", (apply_keys, "_with_device", keep_the_latest_devices), "pushes end"),
        ("unconfirmed", (audience, "_kind", lambda guest, state, _: guest.seat(state)), "socket"),
    ],
)
def test_it_finds_each_hole_when_the_guard_is_taken_out(monkeypatch, role, unguarded, hole):
    monkeypatch.setattr(*unguarded)
    with pytest.raises(HoleError, match=hole):
        search(role, 60)
