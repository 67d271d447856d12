"""Absence and the clock of a live game."""

import asyncio

import pytest

from machiavelli.rooms.live.audience import MOST_SOCKETS_PER_SEAT
from tests.harness.house import DAY

RUN = "4H 5H 6H"


@pytest.mark.parametrize("outage", [120, DAY])
@pytest.mark.parametrize("with_tv", [False, True])
async def test_the_first_back_after_an_outage_of_all_has_no_power_yet(house, outage, with_tv):
    ada, bruno, carla = await house.begin("2D", "KS", "5H")
    if with_tv:
        await house.connect(ada.room)
    for player in (ada, bruno, carla):
        await player.leave()
    await house.wait(outage)
    bruno = await bruno.again()
    assert bruno.state["host"] == 0
    assert [await bruno.refusal(kind, seat=2) for kind in ("resign", "mind")] == ["not_away"] * 2
    await bruno.do("vote_end")
    await house.wait(59)
    assert (bruno.state["host"], bruno.state["phase"]) == (0, "playing")
    await bruno.do("vote_end", agree=False)
    await house.wait(1)
    assert bruno.state["host"] == 1
    assert await bruno.refusal("resign", seat=2) == "not_away"
    await house.wait(60)
    await bruno.do("resign", seat=2)
    assert bruno.news("kind", "seat", "by") == ("resigned", 2, 1)


async def test_waiting_adds_up_across_the_waiters_own_reloads(house):
    ada, bruno = await house.begin("2D", "KS")
    await bruno.leave()
    await house.wait(100)
    await ada.leave()
    await house.wait(50)
    ada = await ada.again()
    assert ada.state["now"] - ada.each("away_since")[1] == 100
    await house.wait(19)
    assert await ada.refusal("resign", player=1) == "not_away"
    await house.wait(1)
    await ada.do("resign", player=1)
    assert (ada.state["winners"], ada.state["ending"]) == ([0], "resigned")


async def test_with_only_a_tv_the_clock_stands_still(house):
    ada, bruno = await house.begin("2D", "KS", turn_seconds=30)
    tv = await house.connect(ada.room)
    await house.wait(10)
    await ada.leave()
    await bruno.leave()
    await house.wait(500)
    assert (tv.state["move"], tv.state["deadline"]) == (0, None)
    bruno = await bruno.again()
    assert {frame["deadline"] - frame["now"] for frame in bruno.frames} == {20}
    await house.wait(20)
    assert tv.news("kind", "seat", "timed_out") == ("drew", 0, True)


async def test_a_newcomer_alone_at_a_match_runs_no_clock_and_waits_for_nobody(house):
    ada, bruno = await house.gather(rules={"turn_seconds": 30})
    await ada.do("start")
    await house.wait(10)
    await ada.leave()
    await bruno.leave()
    eve = await house.connect(ada.room, await house.join(ada.room, "Eve"))
    await house.wait(500)
    assert (eve.state["move"], eve.state["deadline"], eve.state["host"]) == (0, None, 0)
    bruno = await bruno.again()
    assert bruno.state["deadline"] - bruno.state["now"] == 20
    assert await bruno.refusal("resign", player=0) == "not_away"


@pytest.mark.parametrize(
    ("draft", "cut_off", "outcome"),
    [
        ("4H 5H, 6H", False, ("error", 3, 1)),
        ("4H 5H, 6H", True, ("drew", 1, 0)),
        ("4H 5H 6H 7H", True, ("played", None, 0)),
    ],
)
async def test_a_broken_table_costs_a_penalty_only_if_its_mover_was_there(
    house, draft, cut_off, outcome
):
    ada, bruno = await house.begin("7H 2D", "KS", table=RUN, turn_seconds=30)
    await ada.do("draft", table=ada.cards(draft))
    if cut_off:
        await ada.leave()
    await house.wait(30)
    assert (*bruno.news("kind", "count"), bruno.each("penalties")[0]) == outcome
    assert bruno.news("timed_out") == (True,)


async def test_a_restart_gives_the_mover_a_whole_turn(house):
    ada, _ = await house.begin("2D", "KS", turn_seconds=30)
    await house.wait(25)
    await house.restart(down_for=100)
    ada = await ada.again()
    assert (ada.state["move"], ada.state["deadline"] - ada.state["now"]) == (0, 30)


async def test_a_bots_turn_ends_though_the_only_link_keeps_dropping(open_house, clock):
    house = await open_house(bot_pace=1)
    hands = ["2D", "AC 2C 3C 7D 7H 7S 9C 10C JC 4S 5S 6S QH QD QS"]
    room, [token] = await house.make(1, hands=hands, rules={"victory": "first_out"})
    ada = await house.connect(room, token)
    await ada.do("add_bot", level="hard")
    await ada.do("start")
    await ada.do("draw")
    for second in range(1, 12):
        # A read of the database gives the bot time to reach its next pause.
        for _ in range(5):
            await house.entries(room)
        clock.advance(1)
        if second % 3 == 0:
            await ada.leave()
            await asyncio.sleep(0)
            ada = await ada.again()
    await ada.until(lambda state: state["phase"] == "over")


async def test_a_seats_oldest_socket_gives_way(house):
    first, bruno = await house.begin("2D", "KS")
    tabs = [first, *[await first.again() for _ in range(MOST_SOCKETS_PER_SEAT + 1)]]
    assert [tab.closed for tab in tabs] == [4429, 4429] + [None] * MOST_SOCKETS_PER_SEAT
    await tabs[-1].do("draw")
    assert (bruno.closed, bruno.each("connected")) == (None, [True, True])


async def test_the_later_of_two_devices_drafts_stays(house, clock):
    laptop, bruno = await house.begin("7H 3H", "KS", table=RUN)
    old, new, began = laptop.cards(RUN + " 7H"), laptop.cards("3H " + RUN), clock.now()
    await laptop.do("draft", table=old, at=began)
    await house.wait(60)
    await (await laptop.again()).do("draft", table=new, at=clock.now() + DAY)
    assert await laptop.refusal("draft", table=old, at=began) == "superseded"
    assert bruno.state["draft"] == new
    await house.wait(1)
    await laptop.do("draft", table=old, at=clock.now())
    assert (await bruno.again()).state["draft_at"] == clock.now()


async def test_only_rooms_that_had_players_on_a_stopped_server_get_time_back(pair, clock):
    staying, stopping = pair
    untouched, _ = await staying.begin("2D", "KS", turn_seconds=60)
    room, tokens = await staying.make(hands=["2D", "KS"], rules={"turn_seconds": 60})
    ada, bruno = await stopping.connect(room, tokens[0]), await staying.connect(room, tokens[1])
    await ada.do("start")
    deadline = (await bruno.until(lambda state: state["deadline"]))["deadline"]
    clock.advance(40)
    await stopping.stop()
    await bruno.until(lambda state: state["deadline"] == deadline + 40)
    assert ada.closed == 1012
    assert (await untouched.again()).state["deadline"] == deadline


async def test_a_draft_is_written_only_once_another_server_holds_the_room(pair):
    ada, bruno = await pair[0].begin("7H 2D", "KS", table=RUN)
    draft = ada.cards(RUN + ", 2D")
    await ada.do("draft", table=draft)
    assert await pair[0].store.draft(ada.room) is None
    elsewhere = await pair[1].connect(ada.room, bruno.token)
    await elsewhere.until(lambda state: state["draft"] == draft)
