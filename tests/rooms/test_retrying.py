"""A room's own work that fails every time."""

import asyncio

import pytest

from machiavelli.engine.refusal import Refusal
from machiavelli.rooms.decide import turns
from machiavelli.rooms.live import autopilot


async def pass_time(clock, seconds):
    for _ in range(2 * seconds):
        clock.advance(0.5)
        for _ in range(8):
            await asyncio.sleep(0)


@pytest.mark.parametrize("how", ["raises", "is refused"])
@pytest.mark.parametrize("work", ["a duty", "an automatic turn"])
async def test_it_is_logged_once_tried_seldom_and_done_when_it_can_be(
    open_house, clock, monkeypatch, caplog, work, how
):
    house, tries = await open_house(bot_pace=0.1), []

    def fail(*_):
        tries.append(clock.now())
        if how == "raises":
            raise KeyError("a bug")
        return Refusal("forbidden", "A bug.")

    monkeypatch.setattr(
        *((turns, "time_out") if work == "a duty" else (autopilot, "_decide")), fail
    )
    rules = {"turn_seconds": 10} if work == "a duty" else {"auto_draw": True}
    ada, _ = await house.begin("2D", "KS", **rules)
    await pass_time(clock, 600)
    assert 8 <= len(tries) <= 12
    assert [record.levelname for record in caplog.records] == ["ERROR"]
    monkeypatch.undo()
    await ada.do("chat", text="is it stuck?")
    await pass_time(clock, 2)
    await ada.until(lambda state: state["move"])
