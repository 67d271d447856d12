"""A table's matches, by player."""

import orjson
import pytest

from machiavelli.protocol.requests import ScorebookQuery
from machiavelli.rooms.live import standings
from machiavelli.rooms.log import scorebook
from machiavelli.rooms.log.archive import deal_story, stored_match
from machiavelli.rooms.log.faults import DamagedError
from machiavelli.store.tables import log, scores

SET = "7H 7S 7D"


async def book(house, room, **query):
    state = await house.state(room)
    sheets = await scorebook.finished_sheets(house.store, room, state)
    return orjson.loads(orjson.dumps(standings.scorebook(state, sheets, ScorebookQuery(**query))))


def columns(rows, *names):
    return [tuple(row[name] for name in names) for row in rows]


async def three_matches(house):
    """Ada beats Bruno; Carla beats Ada; Carla beats both."""
    ada, bruno, carla = await house.gather(3)
    for without, losers in (([2], [bruno]), ([1], [ada]), ([], [ada, bruno])):
        await ada.do("start", without=without)
        for loser in losers:
            await loser.do("resign")
        await ada.do("rematch")
    return ada, bruno, carla


async def test_it_follows_the_player_through_a_rename_and_a_removal(house):
    ada, _, carla = await three_matches(house)
    await carla.do("rename", name="Bruno C")
    await ada.do("remove", player=1)
    await house.join(ada.room, "Bruno")
    found = await book(house, ada.room)
    assert columns(found["standings"], "player", "name", "matches", "wins", "seated") == [
        (2, "Bruno C", 2, 2, True),
        (0, "Ada", 3, 1, True),
        (3, "Bruno", 2, 0, True),
    ]
    assert columns(found["matches"], "match", "winners", "deals") == [
        (3, [2], 1),
        (2, [2], 1),
        (1, [0], 1),
    ]
    meetings = columns(found["head_to_head"], "player", "against", "matches", "wins")
    assert {(0, 3, 2, 1), (2, 0, 2, 2), (3, 2, 1, 0)} <= set(meetings)
    assert [point["wins"] for point in found["progress"]][1:] == [
        {"0": 1, "2": 1},
        {"0": 1, "2": 2},
    ]


async def test_it_is_paged(house):
    ada, *_ = await three_matches(house)
    first = await book(house, ada.room, limit=2)
    second = await book(house, ada.room, before=first["next"], limit=2)
    assert [columns(page["matches"], "match") for page in (first, second)] == [[(3,), (2,)], [(1,)]]
    assert second["next"] is None


@pytest.mark.parametrize("harm", [scores.delete(), scores.update().values(body="{}")])
async def test_it_is_read_without_a_replay_and_made_again_once_if_lost(house, harm, monkeypatch):
    replays, replayed = [], scorebook._replayed
    monkeypatch.setattr(scorebook, "_replayed", lambda tail: replays.append(1) or replayed(tail))
    ada, *_ = await three_matches(house)
    whole = await book(house, ada.room)
    assert not replays
    await house.change(harm)
    assert [await book(house, ada.room) for _ in range(2)] == [whole, whole]
    assert len(replays) == 1


async def test_a_finished_deal_is_there_during_the_next_with_its_points(house):
    ada, _ = await house.begin(SET, "KS AD", victory="points")
    await ada.play(SET)
    live = await house.rooms.find(ada.room)
    ended = await deal_story(house.store, ada.room, live.state, live.journal.seq)
    assert [len(hand) for hand in ended.hands] == [0, 2]
    assert (ended.table, [table for _, table in ended.turns]) == ((), [live.state.game.table])
    await ada.do("next_deal")
    current = (await book(house, ada.room))["current"]
    assert columns(current["results"], "winners", "points", "cards") == [([0], [0, 21], [0, 2])]
    past = (await stored_match(house.store, ada.room, live.state)).finished_part()
    assert [event.kind for event in past.events] == [
        "match_started",
        "dealt",
        "played",
        "deal_ended",
    ]
    begun = await deal_story(house.store, ada.room, live.state, live.journal.seq)
    assert (begun.turns, begun.hands) == ([], None)


async def test_a_record_names_those_who_played_and_is_refused_if_an_entry_is_missing(house):
    ada, *_ = await three_matches(house)
    state = await house.state(ada.room)
    stored = await stored_match(house.store, ada.room, state, 2)
    past = stored.finished_part()
    assert (past.players, past.names, past.events[-1].winners) == ((0, 2), ("Ada", "Carla"), (1,))
    last = await stored_match(house.store, ada.room, state, 3)
    for seq, body in last.rows[:3]:
        await house.change(log.delete().where(log.c.seq == seq))
        with pytest.raises(DamagedError):
            (await stored_match(house.store, ada.room, state, 3)).finished_part()
        await house.change(log.insert().values(room=ada.room, seq=seq, match=3, body=body.decode()))


def wins_in(found):
    return {row["name"]: row["wins"] for row in found["standings"]}


@pytest.mark.parametrize("way", ["remove", "leave"])
async def test_only_the_tally_follows_the_name_however_often_its_player_comes_back(house, way):
    ada, _, carla = await three_matches(house)
    for player in (2, 3):
        await (ada if way == "remove" else carla).do(way, player=player)
        carla = await house.connect(ada.room, await house.join(ada.room, "CARLA"))
    found = await book(house, ada.room)
    assert columns(found["standings"], "player", "wins") == [(4, 2), (0, 1), (1, 0)]
    assert (ada.each("wins"), found["matches"][0]["winners"]) == ([1, 0, 2], [4])
    await ada.leave()
    await house.claim(ada.room, 0)
    assert (await carla.ask("admit", claim=1))["data"] == {"reason": "stranger"}


async def test_a_struck_match_stays_in_the_list_counts_for_nobody_and_can_be_put_back(house):
    ada, *_ = await three_matches(house)
    whole = await book(house, ada.room)
    await ada.do("strike", number=3, on=True)
    await house.restart()
    ada, found = await ada.again(), await book(house, ada.room)
    assert columns(found["matches"], "match", "struck") == [(3, True), (2, False), (1, False)]
    assert columns(found["standings"], "player", "matches", "wins", "deals_won") == [
        (2, 1, 1, 1),
        (0, 2, 1, 1),
        (1, 1, 0, 0),
    ]
    assert (ada.each("wins"), ada.news("kind", "number")) == ([1, 0, 1], ("struck", 3))
    assert (len(found["head_to_head"]), found["progress"][-1]["match"]) == (4, 2)
    await ada.do("strike", number=3, on=False)
    assert (await book(house, ada.room), ada.each("wins")) == (whole, [1, 0, 2])
    await ada.do("start")
    for number in (0, -1, 4, 10**30):
        assert await ada.refusal("strike", number=number) == "not_found"


async def test_a_season_has_its_own_standings_and_its_champions_follow_a_strike(house, clock):
    ada, bruno, _ = await three_matches(house)
    await ada.do("close_season", title="Winter")
    await ada.do("start", without=[2])
    await ada.do("resign")
    first, second, ever = [await book(house, ada.room, season=n) for n in (1, 2, None)]
    assert [wins_in(found) for found in (first, second, ever)] == [
        {"Ada": 1, "Bruno": 0, "Carla": 2},
        {"Ada": 0, "Bruno": 1, "Carla": 0},
        {"Ada": 1, "Bruno": 1, "Carla": 2},
    ]
    assert columns(ever["matches"], "season") == [(2,), (1,), (1,), (1,)]
    winter = {"number": 1, "title": "Winter", "ended": clock.now(), "champions": [2]}
    assert (ever["seasons"], ever["season"]) == ([winter | {"names": ["Carla"], "matches": 3}], 2)
    await ada.do("strike", number=2)
    for _ in range(2):
        await ada.do("close_season")
    seasons = (await book(house, ada.room))["seasons"]
    assert columns(seasons, "number", "champions") == [(1, [0, 2]), (2, [1]), (3, [])]
    assert bruno.news("kind", "number") == ("season_closed", 3)


async def test_equal_wins_rank_by_their_share_and_filters_narrow_every_part(house, clock):
    ada, bruno, carla = await house.gather(3)
    began = clock.now()
    for without, loser in (([2], bruno), ([1], ada)):
        await ada.do("start", without=without)
        await loser.do("resign")
        await ada.do("rematch")
        await house.wait(100)
    found = await book(house, ada.room)
    assert columns(found["standings"], "player", "share") == [(2, 1), (0, 0.5), (1, 0)]
    assert found["days"] == [began, began + 100]
    for query in ({"since": began + 100}, {"player": 2}):
        narrow = await book(house, carla.room, **query)
        assert columns(narrow["matches"], "match") == columns(narrow["progress"], "match") == [(2,)]
        assert wins_in(narrow) == {"Ada": 0, "Bruno": 0, "Carla": 1}
    assert wins_in(await book(house, ada.room, until=began + 100))["Carla"] == 0
    assert [*await book(house, ada.room, only="matches,next", limit=1)] == ["matches", "next"]


async def test_head_to_head_tells_only_where_the_standings_do_not(house):
    ada, *_ = await three_matches(house)
    pairs = (await book(house, ada.room, player=1))["head_to_head"]
    assert {(p["player"], p["against"]) for p in pairs if p["telling"]} == {(0, 2), (2, 0)}


@pytest.mark.parametrize(("kind", "why"), [("resign", "resigned"), ("put_out", "put_out")])
@pytest.mark.parametrize("scoring", ["cards", "tiles"])
async def test_whoever_left_a_match_for_points_is_out_and_last(house, kind, why, scoring):
    rules = {"victory": "points", "deals": 1, "scoring": scoring}
    ada, bruno, _, _ = await house.begin(SET, "2S", "KS QS", "5H", **rules)
    await (bruno.do(kind) if kind == "resign" else ada.do(kind, player=1))
    await ada.play(SET)
    [match] = (await book(house, ada.room))["matches"]
    assert (match["ranking"], match["results"][0]["out"]) == ([0, 3, 2, 1], [1])
    assert [player["out"] for player in match["players"]] == [None, why, None, None]
    points = [0, 0, 20, 5] if scoring == "cards" else [-32, 0, 25, 5]
    assert (match["results"][0]["points"], ada.state["result"]["points"]) == (points, points)
    assert ada.state["result"]["out"] == [1]


async def test_a_result_names_its_players_after_the_seats_have_renumbered(house, clock):
    ada, bruno, carla = await house.gather(3)
    await ada.do("start")
    for loser in (ada, carla):
        await loser.do("resign")
    await ada.do("rematch")
    await ada.do("leave")
    result = bruno.state["result"]
    assert (result["winners"], result["players"], result["winning_players"]) == (
        [1],
        [0, 1, 2],
        [1],
    )
    assert (bruno.state["you"], result["at"]) == (0, clock.now())


async def test_a_past_match_knows_the_turns_that_a_bot_took_for_a_person(house):
    ada, bruno, carla = await house.gather(3)
    await ada.do("start", without=[1])
    await carla.leave()
    await house.wait(60)
    await ada.do("mind", player=2)
    await ada.do("draw")
    carla = await carla.again()
    await ada.do("draw")
    await carla.do("draw")
    await carla.do("resign")
    past = (
        await stored_match(house.store, bruno.room, await house.state(ada.room))
    ).finished_part()
    hers = [n for n, e in enumerate(past.events) if e.kind in ("played", "drew") and e.seat == 1]
    assert sorted(past.minded) == hers[:-1] != []
