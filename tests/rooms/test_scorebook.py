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
