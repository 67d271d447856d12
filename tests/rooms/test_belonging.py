"""A table that lasts: its owner, its keys, and who plays each match."""

import json

import pytest

from machiavelli.rooms.decide import claims
from tests.harness.house import DAY, HOUR

SET = "7H 7S 7D"


async def with_stand_in(house, people=3, **options):
    """Ada owns the table and is away. Bruno stands in."""
    room, tokens = await house.make(people, **options)
    others = [await house.connect(room, token) for token in tokens[1:]]
    await house.wait(60)
    assert (others[0].state["host"], others[0].state["stand_in"]) == (1, True)
    return tokens[0], *others


async def test_the_role_of_host_returns_with_the_owner(house):
    token, bruno, carla = await with_stand_in(house)
    await bruno.do("pass_host", player=2)
    assert carla.state["host"] == 2
    ada = await house.connect(bruno.room, token)
    assert (ada.state["host"], ada.state["owner"], ada.state["stand_in"]) == (0, 0, False)


async def test_a_role_that_was_given_stays_until_the_owner_takes_it_back(house):
    ada, bruno, carla = await house.gather(3)
    await ada.do("pass_host", player=2)
    await ada.leave()
    ada = await ada.again()
    assert ada.state["host"] == 2
    await carla.leave()
    await house.wait(60)
    assert bruno.state["host"] == 0
    assert (await carla.again()).state["host"] == 2
    await ada.do("pass_host", player=0)
    assert (bruno.state["host"], bruno.state["owner"]) == (0, 0)


async def test_a_stand_in_has_none_of_the_owners_powers_and_cannot_unseat_them(house):
    _, bruno, _ = await with_stand_in(house)
    for kind, fields in (
        ("remove", {"player": 0}),
        ("new_link", {"player": 0}),
        ("hand_over", {"player": 1}),
        ("set_title", {"title": "Mine"}),
    ):
        assert await bruno.refusal(kind, **fields) == "forbidden"
    await bruno.do("start")
    assert await bruno.refusal("put_out", player=0) == "forbidden"


async def test_the_owner_hands_the_table_over_for_good_or_by_leaving(house):
    ada, bruno, carla = await house.gather(3, title="Sundays")
    await ada.do("hand_over", player=1)
    assert await ada.refusal("pass_host", player=0) == "forbidden"
    await bruno.do("set_title", title="Mondays")
    await ada.leave()
    await bruno.do("leave")
    assert [carla.state[field] for field in ("owner", "host", "title")] == [2, 1, "Mondays"]


async def test_a_claim_shows_nothing_until_it_is_admitted_and_then_opens_the_seat(house):
    ada, bruno = await house.begin("2D", "KS")
    await bruno.do("looking", on=False)
    claimant = await house.connect(ada.room, await house.claim(ada.room, 1))
    [claim] = ada.state["claims"]
    assert (claimant.state["claim"], claimant.state["you"]) == (claim["id"], None)
    assert await claimant.refusal("admit", claim=claim["id"]) == "forbidden"
    assert "KS" not in json.dumps(claimant.frames)
    await ada.do("admit", claim=claim["id"], agree=True)
    assert (claimant.state["hand"], claimant.state["claims"]) == (bruno.state["hand"], [])
    assert bruno.news("kind", "seat", "by") == ("admitted", 1, 0)
    assert (await bruno.again()).state["you"] == 1
    await bruno.do("revoke")
    assert (claimant.closed, bruno.closed, (await claimant.again()).closed) == (4401, None, 4401)


@pytest.mark.parametrize("fate", ["refused", "lapsed", "removed"])
async def test_a_claim_that_is_not_admitted_opens_nothing(house, fate):
    ada, bruno = await house.gather()
    await bruno.leave()
    claimant = await house.connect(ada.room, await house.claim(ada.room, 1))
    if fate == "lapsed":
        await house.wait(HOUR)
    else:
        await (
            ada.do("admit", claim=1, agree=False)
            if fate == "refused"
            else ada.do("remove", player=1)
        )
    assert (claimant.closed, ada.state["claims"]) == (4401, [])
    assert await ada.refusal("admit", claim=1) == "stale"


async def test_a_later_comer_knows_a_player_only_after_a_match_with_them(house):
    ada, bruno, carla = await house.gather(3)
    await ada.do("looking", on=False)
    await house.claim(ada.room, 0)
    assert await bruno.refusal("admit", claim=1) == "forbidden"
    await ada.do("start", without=[2])
    assert ada.state["claims"][0]["admitters"] == [0, 1]
    assert await carla.refusal("admit", claim=1) == "forbidden"
    await bruno.do("admit", claim=1)


async def test_dealing_in_an_absent_player_makes_them_known_only_once_they_move(house):
    token, bruno = await with_stand_in(house, 2, hands=["2D", "KS"], rules={"turn_seconds": 10})
    await bruno.do("start")
    await house.wait(20)
    await house.claim(bruno.room, 0)
    assert await bruno.refusal("admit", claim=1) == "forbidden"
    assert await bruno.refusal("new_link", player=0) == "forbidden"
    ada = await house.connect(bruno.room, token)
    await ada.do("draw")
    await ada.leave()
    await bruno.do("admit", claim=1)


async def test_a_flood_of_claims_is_limited(house):
    room, tokens = await house.make(4)
    ada = await house.connect(room, tokens[0])
    codes = [getattr(await house.claim(ada.room, n % 4), "code", "ok") for n in range(40)]
    assert (codes.count("ok"), set(codes)) == (claims.MOST_CLAIMS, {"ok", "rate_limited"})
    for _ in range(20):
        for claim in ada.state["claims"]:
            await ada.do("admit", claim=claim["id"], agree=False)
        await house.claim(ada.room, 1)
    assert (await house.state(ada.room)).claim_count == 10
    await house.wait(HOUR)
    assert isinstance(await house.claim(ada.room, 1), str)


async def test_those_who_sit_out_keep_their_seat_and_get_no_card_or_turn(house):
    ada, bruno, carla = await house.gather(3, rules={"victory": "points"})
    await ada.do("start", without=[1])
    assert (ada.each("sitting_out"), ada.each("cards")) == ([False, True, False], [15, 0, 15])
    turns = []
    for _ in range(4):
        turns.append(ada.state["turn"])
        assert await bruno.refusal("draw") == "not_your_turn"
        await (ada, bruno, carla)[turns[-1]].do("draw")
        assert ada.news("seat") == (turns[-1],)
    assert sorted(turns) == [0, 0, 2, 2]
    assert not any(frame.get("hand") or frame.get("drawn") for frame in bruno.frames)
    assert [await bruno.refusal(kind) for kind in ("pause", "resign")] == ["forbidden"] * 2
    await ada.do("resign")
    assert (bruno.state["winners"], bruno.each("wins")) == ([2], [0, 0, 1])
    await bruno.do("rematch")
    await ada.do("start")
    assert bruno.each("cards") == [15] * 3


async def test_a_latecomer_sits_down_at_once_chats_and_plays_the_next_match(house):
    ada, bruno = await house.gather()
    await ada.do("start")
    carla = await house.connect(ada.room, await house.join(ada.room, "Carla"))
    await carla.do("chat", text="ciao")
    assert (ada.news("kind", "seat"), ada.frames[-1]["type"]) == (("joined", 2), "chat")
    await carla.leave()
    await bruno.do("resign")
    await ada.do("rematch")
    await ada.do("start")
    assert len((await carla.again()).state["hand"]) == 15


async def test_a_locked_table_seats_nobody_new(house):
    ada, bruno = await house.gather()
    assert await bruno.refusal("lock", on=True) == "forbidden"
    await ada.do("lock", on=True)
    assert (await house.join(ada.room, "Carla")).code == "locked"
    await ada.do("lock", on=False)
    await house.join(ada.room, "Carla")
    assert ada.each("colour") == [0, 1, 2]


async def test_a_troublemaker_is_put_out_in_sight_of_all_and_that_wins_nothing(house):
    ada, bruno, carla = await house.begin("2D", "KS", "5H")
    await ada.do("put_out", player=1)
    assert carla.news("kind", "seat", "by", "put_out") == ("resigned", 1, 0, True)
    assert (bruno.closed, (await house.claim(ada.room, 1)).code) == (4401, "not_found")
    await ada.do("put_out", player=2)
    assert (ada.state["ending"], ada.state["winners"], ada.each("wins")) == ("put_out", [], [0] * 3)
    await ada.do("rematch")
    assert ada.each("name") == ["Ada"]


async def test_the_next_deal_waits_for_every_connected_person_in_play(house):
    ada, bruno, carla = await house.begin(SET, "KS", "5H")
    assert await ada.refusal("ready", on=True) == "wrong_phase"
    await ada.play(SET)
    await ada.do("ready", on=True)
    await bruno.do("ready", on=True)
    await ada.do("ready", on=False)
    await carla.do("ready", on=True)
    assert (ada.state["deal"], ada.each("ready")) == (1, [False, True, True])
    await ada.leave()
    await house.wait(9)
    assert (bruno.state["deal"], bruno.state["waiting_for"]) == (1, [0])
    await house.wait(1)
    assert (bruno.state["deal"], bruno.each("ready")) == (2, [False] * 3)


async def test_so_does_the_rematch_and_an_empty_room_goes_nowhere(house):
    ada, bruno = await house.begin(SET, "KS", victory="first_out")
    await ada.play(SET)
    await ada.do("ready", on=True)
    await ada.leave()
    await bruno.leave()
    await house.wait(DAY)
    bruno = await bruno.again()
    assert bruno.state["phase"] == "over"
    await bruno.do("ready", on=True)
    assert (bruno.state["phase"], bruno.each("wins")) == ("lobby", [1, 0])


async def test_newcomers_can_play_at_a_finished_table_whose_keys_are_all_lost(house):
    ada, bruno = await house.gather()
    await ada.do("start")
    await bruno.do("resign")
    await house.restart(down_for=30 * DAY)
    carla, dino = [await house.connect(ada.room, await house.join(ada.room, n)) for n in "CD"]
    await carla.do("ready")
    await dino.do("ready")
    await house.wait(60)
    await carla.do("start", without=[0, 1])
    assert (dino.each("cards"), dino.each("wins")) == ([0, 0, 15, 15], [1, 0, 0, 0])


async def test_claims_readiness_and_the_hosts_role_cross_between_servers(pair, clock):
    room, tokens = await pair[0].make(hands=[SET, "KS"])
    bruno = await pair[1].connect(room, tokens[1])
    await pair[1].wait(60)
    ada = await pair[0].connect(room, tokens[0])
    await bruno.until(lambda state: state["host"] == 0 and state["players"][0]["connected"])
    await ada.do("start")
    claimant = await pair[1].connect(room, await pair[1].claim(room, 1))
    assert await ada.refusal("admit", claim=1) == "forbidden"
    await bruno.do("looking", on=False)
    await ada.until(lambda state: state["claims"][0]["held_until"] is None)
    await ada.do("admit", claim=1)
    await claimant.until(lambda state: state["hand"])
    await ada.play(SET)
    await ada.do("ready")
    await bruno.do("ready")
    await ada.until(lambda state: state["deal"] == 2)


@pytest.mark.parametrize("victory", ["last_standing", "first_out"])
@pytest.mark.parametrize("absence", ["a reload", "a restart"])
async def test_a_short_absence_is_not_ready(house, victory, absence):
    ada, bruno = await house.begin(SET, "KS", victory=victory)
    await ada.play(SET)
    await ada.do("ready")
    phase = ada.state["phase"]
    if absence == "a restart":
        await house.restart(down_for=HOUR)
        ada = await ada.again()
    else:
        await bruno.leave()
    await house.wait(9)
    bruno = await bruno.again()
    await house.wait(HOUR)
    assert (ada.state["phase"], ada.state["waiting_for"]) == (phase, [1])
    await bruno.do("ready")
    assert ada.state["phase"] != phase


async def test_it_is_no_longer_than_the_wait_before_minding(open_house):
    house = await open_house(mind_seconds=2)
    ada, bruno = await house.begin(SET, "KS")
    await ada.play(SET)
    await bruno.leave()
    await ada.do("ready")
    await house.wait(2)
    assert ada.state["deal"] == 2


async def test_over_days_a_match_of_bots_alone_is_refused(house):
    [ada] = await house.gather(1, rules={"correspondence": True})
    for _ in range(2):
        await ada.do("add_bot", level="easy")
    answer = await ada.ask("start", without=[0])
    assert (answer["code"], answer["data"]) == ("wrong_phase", {"reason": "no_person"})


async def test_a_move_leaves_each_seats_powers_as_they_were_without_working_them_out(house):
    ada, bruno = await house.begin("2D", "KS")
    sent = []
    ada.send_state = lambda _, own: sent.append(own["powers"])
    for move, tab in enumerate((ada, bruno, ada)):
        await tab.do("draw", move=move)
    assert sent[0] is sent[1] is sent[2]
