"""Daily results, progress and my record."""

import pytest

from machiavelli import best_play
from machiavelli.profiles.progress import merged
from machiavelli.store.profile_tables import profiles

SOLVED = {"moves": 5, "seconds": 60, "hints": 0, "shown": False}


async def win(winner, *losers):
    """A match of the host's table, from its lobby and back to it."""
    host = min(winner, *losers, key=lambda tab: tab.state["you"])
    await host.do("start")
    for tab in losers:
        await tab.do("resign", seat=tab.state["you"])
    await host.do("rematch")


async def test_the_first_result_of_a_day_stands_and_a_wrong_one_is_refused(any_site):
    ada = await any_site.person()
    for moves in (5, 3):
        await ada.do("PUT", "me/daily/2027-01-15", SOLVED | {"moves": moves})
    for day in ("2027-01-16", "1999-01-01", "2027-02-30", "20270114", "soon"):
        assert await ada.status("PUT", f"me/daily/{day}", SOLVED) == 422
    for wrong in ({"moves": -1}, {"seconds": 2**31}, {"shown": "no"}):
        assert await ada.status("PUT", "me/daily/2027-01-14", SOLVED | wrong) == 422
    assert (await (await ada.pair()).me())["daily"] == {"2027-01-15": SOLVED}


async def test_a_table_sees_its_people_s_day_and_week_and_nobody_else_does(any_site, recover):
    site = any_site
    room, tokens = await site.dealt(3)
    doubted = await recover(await site.connect(room, tokens[1]))
    finder, ada = (
        await site.person("?", (room, doubted)),
        await site.person("Ada", (room, tokens[0])),
    )
    await ada.add(room, tokens[2], guest=True)
    for day in (10, 11, 15):
        await ada.do("PUT", f"me/daily/2027-01-{day}", SOLVED)
    await finder.do("PUT", "me/daily/2027-01-14", SOLVED)
    reader, path = site.browser(), f"rooms/{room}/daily?date=2027-01-15"
    for reader.key in (None, ada.key, await site.claim(room, 2)):
        assert await reader.status("GET", path) == 403
    reader.key = tokens[1]
    seen = await reader.do("GET", path)
    assert seen["results"] == [{"player": 0, **SOLVED}]
    week = {day["date"][-2:]: len(day["results"]) for day in seen["week"]}
    assert week == {"11": 1, "12": 0, "13": 0, "14": 0, "15": 1}


async def test_a_device_that_was_offline_sets_no_progress_back(site):
    ada = await site.person()
    await ada.do("PATCH", "me/progress", {"easy": [7, 7], "missed": [20, ["a"]]})
    whole = await ada.do("PATCH", "me/progress", {"easy": [3, 3], "missed": [21, None]})
    assert whole == {"easy": [7, 7], "missed": [21, None]}
    await ada.do("PATCH", "me/progress", {"large": [1, "x" * 40_000]})
    assert await ada.status("PATCH", "me/progress", {"more": [1, "x" * 40_000]}) == 413
    assert (await ada.me())["progress"].keys() == {"easy", "missed", "large"}


def test_only_the_latest_deletions_are_remembered():
    whole = merged({"kept": (0, 1)}, {str(n): (n, None) for n in range(300)})
    assert whole.keys() == {"kept", *map(str, range(100, 300))}


async def test_my_record_has_each_match_once_but_none_struck_and_outlives_the_room(any_site, clock):
    site = any_site
    hers, his = await site.gather(title="Sundays")
    await win(hers, his)
    ada = await site.person("Ada", (hers.room, hers.token))
    await ada.add(his.room, his.token, guest=True)
    for tabs in ((his, hers), (hers, his), (hers, his)):
        clock.advance(1)
        await win(*tabs)
    for number, on in ((3, True), (4, True), (4, False)):
        await hers.do("strike", number=number, on=on)
    await hers.do("revoke")
    await ada.add(hers.room, hers.token)
    await site.rooms.delete(hers.room)
    record = await ada.do("GET", "me/record")
    [table] = record["tables"]
    assert (table["title"], table["names"], table["open"]) == ("Sundays", ["Bruno"], False)
    assert (table["played"], table["won"], record["recent"]) == (3, 2, [True, False, True])
    assert record["trend"] == [{"month": "2027-01", "played": 3, "won": 2}]


async def test_a_browser_s_tally_against_the_computer_is_counted_once_and_goes_on(site):
    async def lose():
        for command in ("start", "resign", "rematch"):
            await tab.do(command, seat=0)

    [tab] = await site.gather(1)
    await tab.do("add_bot", level="hard")
    await lose()
    ada = await site.person("Ada", (tab.room, tab.token))
    assert (await ada.me())["levels"]["hard"] == {"played": 1, "won": 0, "lately": [False]}
    tally = {"played": 9, "won": 4, "lately": [True, True, False]}
    days = {f"2027-01-{day:02}": SOLVED | {"late": day == 4} for day in (1, 2, 3, 4, 5, 6, 31)}
    for _ in range(2):
        await ada.do("POST", "me/import", source="laptop", levels={"hard": tally}, daily=days)
    await lose()
    record = await ada.do("GET", "me/record")
    assert record["levels"]["hard"] == {"played": 10, "won": 4, "lately": [True, False, False]}
    assert (record["played"], record["tables"], record["best_streak"]) == (10, [], 3)


@pytest.mark.parametrize("hinted", [False, True])
async def test_my_finest_play_is_the_largest_that_i_found_myself(any_site, hinted):
    tabs = await any_site.gather(rules={"hand_size": 20, "hints": True})
    people = [await any_site.person("Ada", (tab.room, tab.token)) for tab in tabs]
    await tabs[0].do("start")
    turn = tabs[0].state["turn"]
    play = best_play([], tabs[turn].state["hand"])
    if hinted:
        await tabs[turn].do("hint")
    await tabs[turn].do("play", table=play.table)
    finest = (await people[turn].do("GET", "me/record"))["finest"]
    assert (finest and sorted(finest["cards"])) == (None if hinted else sorted(play.laid))
    assert (await people[1 - turn].do("GET", "me/record"))["finest"] is None


async def test_a_profile_whose_progress_is_damaged_still_opens(site):
    ada = await site.person()
    await site.change(profiles.update().values(progress="{", tallies="[1]"))
    assert (await ada.me())["progress"] == {}
    assert await ada.do("PATCH", "me/progress", {"easy": [1, 1]}) == {"easy": [1, 1]}
