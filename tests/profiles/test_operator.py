"""Profiles in backups, and the operator's commands."""

import asyncio
import json

import pytest

from tests.harness import command

SOLVED = {"moves": 5, "seconds": 60, "hints": 0, "shown": False}


async def run(*arguments):
    return await asyncio.to_thread(command.run, *arguments)


@pytest.fixture
async def family(site):
    """Ada has won a match against Bruno, and both have profiles."""
    hers, his = await site.gather()
    people = [
        await site.person(tab.each("name")[n], (tab.room, tab.token))
        for n, tab in enumerate((hers, his))
    ]
    await hers.do("start")
    await his.do("resign", seat=1)
    await people[0].do("PUT", "me/daily/2027-01-15", SOLVED)
    await people[0].subscribe("ada")
    return hers.room, *people


async def test_a_profile_goes_from_sqlite_to_postgresql_and_back(
    site, family, open_site, postgres, tmp_path
):
    room, ada, _ = family
    token, code = await ada.token(room), (await ada.do("POST", "me/recovery"))["code"]
    data, url, file = await ada.do("GET", "me/data"), site.url, tmp_path / "backup.jsonl"
    assert data["record"]["won"] == 1
    for later in (postgres.new_database(), f"sqlite:///{tmp_path}/again.db"):
        assert (await run(url, "backup", file)).exit_code == 0
        url = later
        assert "Restored 2 profiles" in (await run(url, "restore", file)).output
        phone = (await open_site(url)).browser()
        phone.key = ada.key
        assert (await phone.do("GET", "me/data"), await phone.token(room)) == (data, token)
        assert await phone.status("POST", "me/peek", code=code) == 200


async def test_a_restore_brings_back_no_device_that_was_signed_out_since(site, family, tmp_path):
    await run(site.url, "backup", tmp_path / "backup.jsonl")
    await (await family[1].pair()).do("DELETE", "me/devices")
    assert (await run(site.url, "restore", tmp_path / "backup.jsonl")).exit_code == 0
    assert await family[1].status("GET", "me") == 401


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE daily SET moves = 'five'",
        "UPDATE devices SET subscription = x'ff', last_seen = 'never' WHERE push = 'on'",
    ],
)
async def test_a_damaged_profile_costs_only_itself_and_is_mended_from_a_backup(
    site, family, tmp_path, damage
):
    room, ada, bruno = family
    profile, good, bad = (await ada.me())["id"], tmp_path / "good.jsonl", tmp_path / "bad.jsonl"
    await run(site.url, "backup", good)
    command.sql(site.url, damage)
    his = await site.connect(room, await bruno.token(room, 1))
    await his.do("rematch")
    await site.claim(room, 0)
    await bruno.do("GET", f"rooms/{room}/daily", headers={"X-Machiavelli-Key": his.token})
    backup = await run(site.url, "backup", bad)
    assert backup.exit_code == 1 and f"Left out profile {profile}" in backup.output
    elsewhere = f"sqlite:///{tmp_path}/elsewhere.db"
    assert "Restored 1 profile\n" in (await run(elsewhere, "restore", bad)).output

    assert (await run(site.url, "profiles", "delete", profile, "--yes")).exit_code == 0
    assert await ada.status("GET", "me") == 401
    assert (await run(site.url, "restore", good, "--profile", profile)).exit_code == 0
    assert (await ada.me())["daily"] == {"2027-01-15": SOLVED}


async def test_the_operator_lists_profiles(site, family):
    await family[1].pair()
    listed = json.loads((await run(site.url, "profiles", "list", "--json")).stdout)
    assert {row["name"]: (row["devices"], row["tables"]) for row in listed} == {
        "Ada": (2, 1),
        "Bruno": (1, 1),
    }
    assert "Ada: 2 devices, 1 table" in (await run(site.url, "profiles", "list")).output
    assert (await run(site.url, "profiles", "delete", "nobody", "--yes")).exit_code == 1
