"""A profile's seats, and the home page's row for each."""

import pytest
from sqlalchemy import select

from machiavelli.profiles import seats
from machiavelli.rooms.model.members import UNCONFIRMED_SECONDS
from machiavelli.store.profile_tables import listings
from machiavelli.store.tables import rooms
from tests.harness.house import DAY

OVER_DAYS = {"correspondence": True, "turn_seconds": 3 * DAY}


async def test_the_home_page_follows_a_table_and_loads_and_renews_no_room(any_site, clock):
    site = any_site
    room, tokens = await site.make(title="Sundays", rules=OVER_DAYS, hands=["7C 2S", "2D 3D"])
    bruno = await site.person("Bruno", (room, tokens[1]))
    row = ("room", "player", "guest", "title", "phase", "my_turn", "deadline")
    assert await bruno.tables(*row) == [(room, 1, False, "Sundays", "lobby", False, None)]
    ada = await site.connect(room, tokens[0])
    await ada.do("start")
    await ada.do("draw")
    deadline = clock.now() + 3 * DAY
    await site.stop()
    clock.advance(2 * DAY)
    await site.start()
    used = await site.read(select(rooms.c.used_at))
    assert await bruno.tables(*row) == [(room, 1, False, "Sundays", "playing", True, deadline)]
    assert (len(site.rooms), await site.read(select(rooms.c.used_at))) == (0, used)


async def test_each_device_has_a_token_of_its_own_that_stays_the_same(site):
    room, tokens = await site.make()
    laptop = await site.person("Bruno", (room, tokens[1]))
    phone = await laptop.pair()
    mine, entries = (
        [await laptop.token(room, 1), await phone.token(room, 1)],
        await site.entries(room),
    )
    await laptop.add(room, tokens[1])
    await phone.add(room, mine[1])
    assert [await laptop.token(room, 1), await phone.token(room, 1)] == mine
    assert len({*mine, tokens[1]}) == 3 and await site.entries(room) == entries
    assert (await site.connect(room, mine[1])).state["you"] == 1
    assert await phone.status("POST", f"me/tables/{room}/token", player=0) == 404


async def test_only_a_token_that_opens_a_seat_brings_one(site):
    room, _ = await site.make()
    ada = await site.person()
    for token in ("", "wrong", await site.claim(room, 0)):
        assert await ada.status("POST", "me/tables", room=room, token=token) == 403
    assert await ada.status("POST", "me/tables", room="gone", token="wrong") == 404
    assert await ada.tables() == []


async def test_revoke_takes_the_seat_out_of_every_profile_and_no_old_token_returns(site):
    room, tokens = await site.make()
    ada, other = [await site.person("Ada", (room, tokens[0])) for _ in range(2)]
    leaked = await ada.token(room)
    await (await site.connect(room, tokens[0])).do("revoke")
    assert await ada.tables() == await other.tables() == []
    assert await ada.status("POST", f"me/tables/{room}/token", player=0) == 404
    await ada.add(room, tokens[0])
    assert await site.opens(room, await ada.token(room))
    assert not await site.opens(room, leaked)


@pytest.mark.parametrize("command", ["new_link", "remove"])
async def test_a_seat_that_the_host_ends_leaves_the_profile(site, command):
    room, tokens = await site.make()
    bruno, host = await site.person("Bruno", (room, tokens[1])), await site.connect(room, tokens[0])
    await site.wait(61)
    await host.do(command, player=1)
    assert await bruno.tables() == []


async def test_a_recovered_seat_stays_unconfirmed_until_it_is_answered(site, recover, clock):
    room, tokens = await site.dealt()
    ada, bruno = await site.person("Ada", (room, tokens[0])), await site.connect(room, tokens[1])
    finder = await site.person("Ada?", (room, await recover(bruno)))
    tab = await site.connect(room, await (await finder.pair()).token(room))
    assert tab.state["unconfirmed"]
    assert await finder.tables("unconfirmed", "recoveries") == [(True, 0)]
    assert await ada.tables("unconfirmed", "recoveries") == [(False, 1)]
    hers = await site.connect(room, await ada.token(room))
    await hers.do("confirm", recovery=hers.state["recoveries"][0]["id"], agree=False)
    assert (await finder.tables(), tab.closed) == ([], 4401)

    await hers.leave()
    await finder.add(room, await recover(bruno))
    clock.advance(UNCONFIRMED_SECONDS)
    assert await finder.tables("unconfirmed") == [(False,)]


async def test_a_profile_keeps_the_best_token_that_it_was_given(site, recover):
    room, tokens = await site.dealt()
    doubted = await recover(await site.connect(room, tokens[1]))
    ada = await site.person("Ada", (room, doubted), (room, tokens[0]), (room, doubted))
    assert await ada.tables("unconfirmed") == [(False,)]


async def test_guests_are_more_rows_and_forgetting_one_ends_no_token(site):
    room, tokens = await site.make(3)
    ada = await site.person("Ada", (room, tokens[0]))
    for token in tokens[1:]:
        await ada.add(room, token, guest=True)
    await ada.add(room, tokens[1])
    assert await ada.tables("player", "guest") == [(0, False), (1, True), (2, True)]
    given = await ada.token(room, 1)
    await ada.do("DELETE", f"me/tables/{room}?player=1")
    assert await ada.tables("player") == [(0,), (2,)] and await site.opens(room, given)
    await ada.do("DELETE", f"me/tables/{room}")
    assert await ada.tables() == []


@pytest.mark.parametrize("body", ["", "[]", '{"version": 1, "holds": {"a": 1}}', None])
async def test_a_listing_that_is_damaged_or_behind_is_made_again_from_the_log(site, body):
    room, tokens = await site.make()
    ada = await site.person("Ada", (room, tokens[0]))
    [(seq, old)] = await site.read(select(listings.c.seq, listings.c.body))
    await (await site.connect(room, tokens[0])).do("set_title", title="New")
    spoilt = {"seq": seq, "body": old} if body is None else {"body": body}
    await site.change(listings.update().values(spoilt))
    assert await ada.tables("title") == [("New",)]
    await site.rooms.delete(room)
    assert await ada.tables() == []


async def test_a_full_profile_lets_old_games_among_bots_go_but_no_table_of_people(
    site, clock, monkeypatch
):
    monkeypatch.setattr(seats, "MOST_SEATS", 3)
    ada, made = await site.person(), []
    for people in (2, 1, 1, 2):
        room, tokens = await site.make(people)
        await ada.add(room, tokens[0])
        made.append((room,))
        clock.advance(1)
    assert await ada.tables("room") == [made[3], made[2], made[0]]
    for status in (204, 409):
        room, tokens = await site.make(2)
        assert await ada.status("POST", "me/tables", room=room, token=tokens[0]) == status


async def test_a_browser_s_old_seats_come_in_at_once_and_each_is_answered_for(site):
    room, tokens = await site.make()
    ada = await site.person()
    old = [
        {"room": room, "token": tokens[0], "muted": True},
        {"room": room, "token": tokens[0]},
        {"room": room, "token": tokens[1]},
        {"room": room, "token": await site.claim(room, 1)},
        {"room": room, "token": "wrong"},
        {"room": "gone", "token": tokens[0]},
    ]
    statuses = [seat["status"] for seat in (await ada.do("POST", "me/import", seats=old))["seats"]]
    assert statuses == ["kept", "kept", "taken", "claimed", "unseated", "no_room"]
    assert await ada.tables("player", "muted") == [(0, True)]


async def test_an_old_table_does_not_seem_new_for_being_taken_in(site, clock):
    (room, tokens), played = await site.make(), clock.now()
    clock.advance(300 * DAY)
    ada = await site.person("Ada", (room, tokens[0]))
    await ada.token(room)
    assert await ada.tables("updated") == [(played,)]
