"""A seat that a friend let somebody into stays its first holder's."""

import json

import pytest

from machiavelli.rooms.decide import claims, holds, tokens
from machiavelli.rooms.log import codec
from machiavelli.rooms.model.apply import apply_entry
from machiavelli.rooms.model.apply_keys import KEPT_RECOVERIES
from machiavelli.rooms.model.tokens import hash_token
from tests.harness.house import DAY, HOUR
from tests.rooms.pure_room import PureRoom


@pytest.fixture
def room():
    """Ada and Bruno have played, so each knows the other."""
    room = PureRoom(correspondence=True)
    room.join("Bruno")
    room.do("Ada", "start")
    return room


def asked(room, token):
    return [each["id"] for each in room.seen_by(token)["recoveries"]]


async def test_somebody_who_is_looking_answers_for_their_own_seat_for_two_minutes(house, clock):
    ada, bruno = await house.begin("2D", "KS")
    await house.claim(ada.room, 0)
    until = clock.now() + 120
    for agree in (True, False):
        answer = await bruno.ask("admit", claim=1, agree=agree)
        assert (answer["code"], answer["data"]) == ("forbidden", {"reason": "looking", "at": until})
    assert [tab.state["powers"]["admit"] for tab in (ada, bruno)] == [{"1": 0}, {"1": until}]
    await ada.do("looking", on=False)
    assert bruno.state["powers"]["admit"] == {"1": 0}
    await ada.do("looking", on=True)
    assert bruno.state["claims"][0]["held_until"] == until
    await house.wait(120)
    await bruno.do("admit", claim=1)


async def test_the_holder_is_asked_until_they_answer_and_a_no_ends_all_that_came_of_it(
    house, clock
):
    ada, bruno = await house.begin("2D", "KS", correspondence=True)
    await ada.leave()
    thief, at = await house.claim(ada.room, 0), clock.now()
    await bruno.do("admit", claim=1)
    await ada.live.transact(
        lambda state, _: tokens.add_token(state, hash_token(thief), hash_token("copy"))
    )
    for kind in ("pause", "resume") * 10:
        await bruno.do(kind)
    await house.restart(down_for=59 * DAY)
    ada, *theirs = [await house.connect(ada.room, token) for token in (ada.token, thief, "copy")]
    assert ada.state["recoveries"] == [{"id": 1, "by": 1, "at": at}]
    for tab in theirs:
        assert (tab.state["unconfirmed"], tab.state["recoveries"]) == (True, [])
    await ada.do("confirm", recovery=1, agree=False)
    assert (ada.state["recoveries"], ada.news("kind", "seat")) == ([], ("recovery_refused", 0))
    for tab in theirs:
        assert (tab.closed, tab.frames[-1]) == (4401, {"type": "farewell", "reason": "refused"})
    assert await ada.refusal("confirm", recovery=1) == "stale"


@pytest.mark.parametrize("by", ["the holder", "the operator's link", "sixty days"])
def test_a_recovery_is_confirmed_with_all_that_was_made_from_it(room, by):
    recovered = room.recover(0, by="Bruno")
    copy = room.token_from(recovered)
    room.wait(60 * DAY - 1)
    assert room.may(copy, "revoke")
    if by == "sixty days":
        room.wait(1)
    elif by == "the holder":
        room.do("Ada", "confirm", recovery=1)
    else:
        room.commit(tokens.give_back(room.state, 0, hash_token("operator")))
        room.do("operator", "confirm", recovery=1)
    assert [room.seen_by(token)["unconfirmed"] for token in (recovered, copy)] == [False, False]
    assert asked(room, "Ada") == ([1] if by == "sixty days" else [])
    room.do(copy, "revoke")
    assert (room.actor("Ada"), room.actor(recovered)) == (None, None)


def test_only_a_confirmed_token_of_the_seat_admits_for_good(room):
    own = room.recover(0, by="Ada")
    by_friend = room.recover(0, by="Bruno")
    by_that_one = room.recover(0, by=by_friend)
    assert [room.actor(t).confirmed for t in (own, by_friend, by_that_one)] == [True, False, False]
    assert [(each["id"], each["by"]) for each in room.seen_by(own)["recoveries"]] == [
        (2, 1),
        (3, 0),
    ]


def test_only_an_older_confirmed_token_of_the_seat_answers(room):
    first, second = (room.recover(0, by="Bruno") for _ in range(2))
    assert room.ask(first, "confirm", recovery=2).data == {"reason": "unconfirmed"}
    room.do("Ada", "confirm", recovery=2)
    for token in (second, room.token_from(second), "Bruno"):
        assert (asked(room, token), room.ask(token, "confirm", recovery=1).code) == (
            [],
            "forbidden",
        )
    assert asked(room, room.token_from("Ada")) == [1]


def test_age_counts_from_the_admission_and_not_from_a_claim_made_in_advance(room):
    _, early = room.claim(0)
    new_phone = room.recover(0, by="Ada")
    room.do(new_phone, "revoke")
    room.do("Bruno", "admit", claim=early)
    assert asked(room, new_phone) == [2]


def test_an_unconfirmed_look_holds_back_no_claim_and_no_push_to_the_holder(room):
    room.connect(room.recover(0, by="Bruno"))
    presence, ada = room.around.presence, room.state.members[0]
    assert (presence.is_looking(ada), presence.is_looking(ada, doubt=1)) == (False, True)
    assert room.actor(room.recover(0, by="Bruno"))


def test_no_number_of_recoveries_pushes_an_earlier_one_out_of_sight(room):
    recovered = []
    while (claimed := room.claim(0))[1]:
        room.do("Bruno", "admit", claim=claimed[1])
        recovered.append(claimed[0])
        room.wait(HOUR)
    assert len(recovered) == len(asked(room, "Ada")) == KEPT_RECOVERIES
    assert not any(room.actor(token).confirmed for token in recovered)


def test_confirmed_tokens_still_keep_their_latest_sixteen(room):
    made = [room.token_from("Ada") for _ in range(16)]
    assert (room.actor("Ada"), all(map(room.actor, made))) == (None, True)


def test_a_token_that_the_second_release_admitted_stays_confirmed(room):
    token, number = room.claim(0)
    admitted = {"claim": number, "seat": 0, "kind": "admitted"}
    text = json.dumps({"at": room.around.now, "events": [admitted], "format": 2}).encode()
    room.state = apply_entry(room.state, codec.decode_entry(codec._sealed(text, 9).encode(), 9))
    assert (room.actor(token).confirmed, asked(room, "Ada")) == (True, [])


def test_tokens_that_are_made_or_ended_leave_the_tables_date_alone(room):
    updated = room.state.updated
    room.wait(DAY)
    made = room.token_from("Ada")
    room.commit(holds.end_exactly(room.state, [hash_token(made)]))
    assert (room.actor(made), room.state.updated) == (None, updated)
    room.do("Ada", "pause")
    assert room.state.updated == updated + DAY


def test_a_cancelled_claim_is_gone_and_the_next_is_the_one_shown(room):
    for _ in range(claims.MOST_CLAIMS_PER_PLAYER + 1):
        token, number = room.claim(0)
        assert [claim["id"] for claim in room.seen_by("Bruno")["claims"]] == [number]
        assert room.commit(claims.withdraw(room.state, hash_token("Bruno"))).code == "not_found"
        assert not room.commit(claims.withdraw(room.state, hash_token(token)))
        assert room.ask("Bruno", "admit", claim=number).code == "stale"


def test_a_claimant_can_tell_that_nobody_else_knows_the_player():
    room = PureRoom()
    room.join("Bruno")
    token, _ = room.claim(0)
    assert room.seen_by(token)["claims"][0]["admitters"] == [0]
