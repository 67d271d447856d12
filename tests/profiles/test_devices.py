"""Keys, pairing, signing out, merging, erasing and expiry."""

import asyncio

import pytest
from sqlalchemy import select

from machiavelli.profiles.codes import PAIRING_SECONDS
from machiavelli.profiles.life import MOST_DEVICES
from machiavelli.profiles.upkeep import sweep
from machiavelli.store.errors import UnavailableError
from machiavelli.store.profile_tables import PARTS, profiles
from machiavelli.store.tables import metadata
from machiavelli.web.me.devices import GUESSES, GUESSES_OF_ALL
from machiavelli.web.me.profile import NEW_PROFILES
from tests.harness.house import DAY

SOLVED = {"moves": 5, "seconds": 60, "hints": 0, "shown": False}
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Mobile Safari/604.1"


async def made_from(site, room, token):
    headers = {"X-Machiavelli-Key": token}
    return (await site.browser().do("POST", f"rooms/{room}/tokens", headers=headers))["token"]


async def test_a_code_is_typed_in_any_way_and_is_good_once_and_for_ten_minutes(any_site, clock):
    ada, phone = await any_site.person(), any_site.browser()
    made = await ada.do("POST", "me/pairings")
    typed = f" {made['code'][:4]}-{made['code'][4:]}".lower()
    assert (await phone.do("POST", "me/peek", code=typed))["name"] == "Ada"
    joined = await phone.do("POST", "me/devices", code=typed, headers={"User-Agent": IPHONE})
    phone.key = joined["key"]
    listed = {device["current"]: device["label"] for device in (await phone.me())["devices"]}
    assert listed == {False: "", True: "iPhone · Safari"}
    late = (await ada.do("POST", "me/pairings"))["code"]
    for code in (typed, made["link_code"], "", "\0"):
        assert await phone.status("POST", "me/devices", code=code) == 404
    clock.advance(PAIRING_SECONDS)
    assert await phone.status("POST", "me/devices", code=late) == 404


async def test_of_many_who_send_one_code_together_one_gets_a_key(any_site):
    code = (await (await any_site.person()).do("POST", "me/pairings"))["code"]
    tries = (any_site.browser().status("POST", "me/devices", code=code) for _ in range(4))
    assert sorted(await asyncio.gather(*tries)) == [201, 404, 404, 404]


async def test_a_recovery_link_works_until_it_is_replaced_however_many_devices_there_are(
    site, clock
):
    first, phone = await site.person(), site.browser()
    old = (await first.do("POST", "me/recovery"))["code"]
    for _ in range(MOST_DEVICES):
        clock.advance(DAY)
        phone.key = (await phone.do("POST", "me/devices", code=old))["key"]
    assert len((await phone.me())["devices"]) == MOST_DEVICES
    assert await first.status("GET", "me") == 401
    assert await phone.status("POST", "me/peek", code=old) == 200
    new = (await phone.do("POST", "me/recovery"))["code"]
    assert [await phone.status("POST", "me/peek", code=code) for code in (old, new)] == [404, 200]


async def test_the_last_device_can_sign_itself_out_and_come_back_by_its_recovery_link(site):
    room, tokens = await site.make()
    ada = await site.person("Ada", (room, tokens[0]))
    code = (await ada.do("POST", "me/recovery"))["code"]
    await ada.do("DELETE", f"me/devices/{await ada.id()}")
    assert not await site.opens(room, tokens[0])
    ada.key = (await ada.do("POST", "me/devices", code=code))["key"]
    assert await site.opens(room, await ada.token(room))


async def test_guesses_are_limited_for_an_address_and_for_all_but_a_link_still_works(open_site):
    site = await open_site(rate_limits=True)
    made = await (await site.person()).do("POST", "me/pairings")
    for _ in range(2 * GUESSES.burst):
        await site.browser().do("POST", "me/peek", code=made["code"])
    answers = [
        await site.browser(address=f"192.0.2.{home}").status("POST", path, code="WRONG234")
        for home in range(1, 9)
        for path in ("me/peek", "me/devices") * GUESSES.burst
    ]
    assert answers[: 2 * GUESSES.burst].count(404) == GUESSES.burst
    assert answers.count(404) == GUESSES_OF_ALL.burst
    newcomer = site.browser(address="192.0.2.99")
    assert await newcomer.status("POST", "me/devices", code=made["code"]) == 429
    assert await newcomer.status("POST", "me/devices", code=made["link_code"]) == 201


async def test_new_profiles_are_limited(open_site):
    browser = (await open_site(rate_limits=True)).browser()
    answers = [await browser.status("POST", "me", name=None) for _ in range(NEW_PROFILES.burst + 1)]
    assert answers[-2:] == [201, 429]


async def test_no_key_code_or_token_is_stored_or_downloaded(site):
    room, tokens = await site.make()
    ada = await site.person("Ada", (room, tokens[0]))
    await ada.do("PUT", "me/daily/2027-01-15", SOLVED)
    pairing, recovery = await ada.do("POST", "me/pairings"), await ada.do("POST", "me/recovery")
    codes = (pairing["code"], pairing["link_code"], recovery["code"])
    secrets = (ada.key, tokens[0], await ada.token(room), *codes)
    data = await ada.do("GET", "me/data")
    assert (data["tables"][0]["room"], data["daily"]) == (room, {"2027-01-15": SOLVED})
    kept = str([data, *[await site.read(select(table)) for table in metadata.tables.values()]])
    assert [secret for secret in secrets if secret in kept] == []


async def test_signing_the_others_out_reaches_every_table_and_server(open_site, postgres):
    url = postgres.new_database()
    here, there = await open_site(url), await open_site(url)
    (one, first), (two, second) = await here.make(), await here.make()
    phone = await here.person("Ada", (one, first[0]), (two, second[0]))
    await phone.add(one, first[1], guest=True)
    lost = await phone.pair(there)
    mine = [await phone.token(room) for room in (one, two)]
    guests_own = await made_from(here, one, await lost.token(one, 1))
    ended = [(one, first[0]), (two, await lost.token(two)), (one, await lost.token(one, 1))]
    ended.append((two, await made_from(there, two, second[0])))
    tab = await there.connect(one, await lost.token(one))
    codes = [(await phone.do("POST", f"me/{kind}"))["code"] for kind in ("pairings", "recovery")]

    await phone.do("DELETE", "me/devices")
    await tab.until(lambda _: tab.closed)
    assert (tab.closed, await lost.status("GET", "me")) == (4401, 401)
    assert not any([await there.opens(room, token) for room, token in ended])
    assert [await lost.status("POST", "me/devices", code=code) for code in codes] == [404, 404]
    assert [await phone.token(room) for room in (one, two)] == mine
    assert all([await there.opens(one, token) for token in (mine[0], first[1], guests_own)])
    assert len((await phone.me())["devices"]) == 1 and len(await phone.tables()) == 3


async def test_removing_one_device_ends_what_it_brought_was_given_or_made_and_no_more(site):
    room, tokens = await site.make()
    lost = await site.person("Ada", (room, tokens[0]))
    phone, laptop = await lost.pair(), await lost.pair()
    given, spared = await lost.token(room), await laptop.token(room)
    made = await made_from(site, room, given)
    stash = await site.person("Thief", (room, made))
    code = (await lost.do("POST", "me/recovery"))["code"]
    assert await stash.status("DELETE", f"me/devices/{await lost.id()}") == 404

    await phone.do("DELETE", f"me/devices/{await lost.id()}")
    assert not any([await site.opens(room, token) for token in (tokens[0], given, made)])
    assert await stash.tables() == [] and await phone.status("POST", "me/peek", code=code) == 404
    assert await site.opens(room, spared) and await site.opens(room, await phone.token(room))


async def test_a_signing_out_that_was_cut_short_is_finished_unasked(site, monkeypatch):
    async def unavailable(_room):
        raise UnavailableError

    room, tokens = await site.make()
    lost = await site.person("Ada", (room, tokens[0]))
    phone = await lost.pair()
    with monkeypatch.context() as broken:
        broken.setattr(site.rooms, "find", unavailable)
        assert await phone.status("DELETE", "me/devices") == 503
    assert await lost.status("GET", "me") == 401 and await site.opens(room, tokens[0])
    await sweep(site.rooms)
    assert not await site.opens(room, tokens[0])


async def test_a_token_that_is_made_while_its_device_is_signed_out_does_not_last(site, monkeypatch):
    room, tokens = await site.make()
    phone = await site.person("Ada", (room, tokens[0]))
    lost, live = await phone.pair(), await site.rooms.find(room)
    transact = live.transact

    async def overtaken(decide):
        monkeypatch.undo()
        await phone.do("DELETE", "me/devices")
        return await transact(decide)

    monkeypatch.setattr(live, "transact", overtaken)
    assert await lost.status("POST", f"me/tables/{room}/token", player=0) == 401
    assert [token.hold for token in live.state.members[0].tokens.values()] == [True]


@pytest.mark.parametrize("has_other_device", [False, True])
async def test_a_device_that_switches_brings_its_seats_and_results(any_site, has_other_device):
    site = any_site
    room, tokens = await site.make()
    ada, old = await site.person(None), await site.person("Ada", (room, tokens[0]))
    await old.add(room, tokens[1], guest=True)
    await ada.do("PUT", "me/daily/2027-01-15", SOLVED)
    days = {"2027-01-14": SOLVED, "2027-01-15": SOLVED | {"moves": 1}}
    levels = {"easy": {"played": 3, "won": 2}}
    await old.do("POST", "me/import", daily=days, progress={"easy": [4, 4]}, levels=levels)
    left_behind = await old.pair() if has_other_device else None
    switched = await ada.pair()
    for _ in range(2):
        await switched.do("POST", "me/merge", key=old.key)

    me = await ada.me()
    assert (me["name"], me["progress"], me["levels"]["easy"]["won"]) == ("Ada", {"easy": [4, 4]}, 2)
    assert me["daily"] == dict.fromkeys(days, SOLVED)
    assert await ada.tables("player", "guest") == [(0, False), (1, True)]
    assert await old.status("GET", "me") == 401 and await site.opens(room, tokens[1])
    assert len(await site.read(select(profiles))) == 1 + has_other_device
    assert not left_behind or len(await left_behind.tables()) == 2
    await ada.do("DELETE", f"me/devices/{await switched.id()}")
    assert not await site.opens(room, tokens[1])


async def test_erasing_leaves_nothing_of_the_profile_and_every_token(site):
    room, tokens = await site.make()
    ada = await site.person("Ada", (room, tokens[0]))
    phone, given = await ada.pair(), await ada.token(room)
    await ada.do("PUT", "me/daily/2027-01-15", SOLVED)
    await ada.do("POST", "me/recovery")
    await ada.do("DELETE", "me")
    assert await phone.status("GET", "me") == 401 and not ada.http.cookies
    assert not any([await site.read(select(table)) for table in (profiles, *PARTS)])
    assert await site.opens(room, tokens[0]) and await site.opens(room, given)


async def test_an_unused_profile_expires_as_a_room_does(open_site, clock):
    site = await open_site(keep_days=10)
    used, unused = await site.person(), await site.person()
    for _ in range(2):
        clock.advance(6 * DAY)
        await used.me()
        await sweep(site.rooms)
    assert [await each.status("GET", "me") for each in (used, unused)] == [200, 401]
