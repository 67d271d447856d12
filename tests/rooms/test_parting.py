"""Leaving a table, in every way: each is said, and makes room."""

import pytest

from machiavelli.rooms.decide.seating import MOST_SEATS
from tests.rooms.pure_room import PureRoom


@pytest.mark.parametrize(
    ("kind", "reason", "told"),
    [
        ("leave", "left", ("left", None, "Bruno")),
        ("remove", "removed", ("removed", None, "Bruno")),
        ("put_out", "put_out", ("resigned", 1, None)),
    ],
)
async def test_the_table_and_the_player_are_both_told(house, kind, reason, told):
    ada, bruno, _ = await house.gather(3)
    if kind == "put_out":
        await ada.do("start")
    await (bruno if kind == "leave" else ada).do(kind, player=1)
    assert (bruno.closed, bruno.frames[-2 if kind == "leave" else -1]["reason"]) == (4401, reason)
    assert ada.news("kind", "seat", "name") == told


async def test_a_new_owner_is_announced_when_the_old_one_leaves(house):
    ada, bruno, _ = await house.gather(3)
    await ada.do("leave")
    told = [(news["kind"], news.get("seat")) for news in bruno.state["history"]]
    assert (told, bruno.state["owner"]) == ([("left", None), ("owner", 0)], 1)


@pytest.mark.parametrize("role", [None, "pass_host", "hand_over"])
async def test_a_latecomer_can_leave_during_a_match_and_no_seat_renumbers(house, role):
    ada, bruno = await house.gather()
    await ada.do("start")
    carla, dino = [await house.connect(ada.room, await house.join(ada.room, n)) for n in "CD"]
    if role:
        await ada.do(role, player=2)
    await carla.do("leave")
    assert await bruno.refusal("leave") == "wrong_phase"
    assert [dino.state[field] for field in ("you", "host", "owner")] == [3, 0, 0]
    await bruno.do("resign")
    await ada.do("rematch")
    assert ada.each("name") == ["Ada", "Bruno", "D"]


def test_those_who_are_put_out_leave_room_and_colours_for_others_within_a_limit():
    room = PureRoom()
    for number in range(1, 10):
        room.join(f"P{number}")
    room.do("Ada", "set_rules", rules={"hand_size": 5})
    room.do("Ada", "start")
    assert room.join("late").code == "full"
    for player in range(2, 10):
        room.do("Ada", "put_out", player=player)
    assert [room.join(f"late {number}") for number in range(8)] == [None] * 8
    assert room.join("too late").code == "full"
    assert sorted(member.colour for member in room.state.seated) == [*range(10)]
    for _ in range(MOST_SEATS):
        room.ask("Ada", "put_out", player=room.state.members[-1].id)
        room.join(f"again {room.state.next_member}")
    assert len(room.state.members) == MOST_SEATS


async def test_somebody_put_out_sees_what_anybody_with_the_link_does_and_no_more(house):
    ada, bruno, _ = await house.begin("2D", "KS", "5H")
    await ada.do("put_out", player=1)
    await ada.do("lock")
    assert (await bruno.again()).closed == 4401
    watcher = await house.connect(ada.room)
    await ada.do("chat", text="at last")
    assert (watcher.frames[-1]["lines"][0]["text"], watcher.state["hand"]) == ("at last", [])
    assert await watcher.refusal("chat", text="hey") == "forbidden"
    assert (await house.join(ada.room, "Bruno")).code == "locked"
