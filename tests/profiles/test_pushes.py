"""Who is told what, from a command to the outbox."""

import pytest

from machiavelli.push.message import Subscription
from machiavelli.rooms.decide.pushes import CHAT_QUIET_SECONDS
from machiavelli.store.posting import mark_gone
from tests.harness.house import DAY
from tests.harness.site import subscription


class Table:
    """Ada is to move, over days. Neither looks, and each has a profile that takes pushes."""

    async def lay(self, site):
        self.tabs = await site.begin("7C 2S", "2D 3D", correspondence=True, turn_seconds=DAY)
        self.room, self.people = self.tabs[0].room, []
        for tab, name in zip(self.tabs, ("ada", "bruno"), strict=True):
            self.people.append(await site.person(name, (tab.room, tab.token)))
            await self.people[-1].subscribe(name)
            await tab.do("looking", on=False)
        return self

    async def round(self):
        for tab in self.tabs:
            await tab.do("draw")


@pytest.fixture
async def table(site):
    return await Table().lay(site)


async def test_one_subscription_covers_every_table_until_it_is_muted_or_off(any_site):
    site = any_site
    table, (hers, his) = await Table().lay(site), await site.begin("7C 2S", "2D 3D")
    bruno = table.people[1]
    await (tablet := await bruno.pair()).subscribe("tablet")
    await bruno.add(his.room, his.token)
    await his.leave()
    await hers.do("draw")
    assert await site.pushes() == ["bruno turn", "tablet turn"]
    await table.tabs[0].do("draw")
    await tablet.do("DELETE", "me/push")
    assert await site.pushes() == ["bruno turn"]
    await table.people[0].do("PATCH", f"me/tables/{table.room}", muted=True)
    await table.tabs[1].do("draw")
    assert await site.pushes() == []


async def test_an_old_subscription_at_the_seat_neither_doubles_a_push_nor_escapes_a_mute(
    site, table
):
    for name in ("ada", "old"):
        await table.tabs[0].do("subscribe", subscription=subscription(name))
    await table.round()
    assert await site.pushes() == ["ada turn", "old turn"]
    await table.people[0].do("PATCH", f"me/tables/{table.room}", muted=True)
    await table.round()
    assert await site.pushes() == ["old turn"]
    await table.people[0].do("DELETE", f"me/tables/{table.room}")
    await table.round()
    assert await site.pushes() == []


@pytest.mark.parametrize("how", ["looks away", "closes the tab", "after a restart"])
async def test_a_turn_that_came_while_i_looked_is_pushed_once_when_i_stop(site, table, how):
    hers, his = table.tabs
    await his.do("looking", on=True)
    await hers.do("draw")
    assert await site.pushes() == []
    if how == "after a restart":
        await site.restart()
        his = await his.again()
    await (his.do("looking", on=False) if how == "looks away" else his.leave())
    assert await site.pushes() == ["bruno turn"]
    await (await his.again()).leave()
    assert await site.pushes() == []


async def test_a_reload_or_a_move_takes_back_the_push_that_waited(site, table):
    hers, his = table.tabs
    await his.do("looking", on=True)
    await hers.do("draw")
    await his.leave()
    his = await his.again()
    assert await site.pushes() == []
    await his.do("draw")
    await his.leave()
    assert await site.pushes() == ["ada turn"]


async def test_a_recovery_is_always_pushed_and_nothing_that_follows_hides_it(site, table, recover):
    hers, his = table.tabs
    await table.people[0].do("PATCH", f"me/tables/{table.room}", muted=True)
    await hers.do("subscribe", subscription=subscription("old"))
    thief = await site.connect(table.room, await recover(his))
    for command in ("pause", "resume"):
        await his.do(command)
    await thief.do("unsubscribe", endpoint=subscription("old")["endpoint"])
    for n in range(6):
        await thief.do("subscribe", subscription=subscription(f"thief{n}"))
    assert {"ada recovery", "old recovery"} <= set(await site.pushes())
    await thief.do("draw")
    await his.do("draw")
    assert await site.pushes() == ["old turn"]
    await thief.leave()
    assert len(await site.pushes()) == 5


async def test_a_new_link_is_pushed_to_the_devices_that_it_drops(site):
    hers, his = await site.gather()
    await (await site.person("Bruno", (his.room, his.token))).subscribe("bruno")
    await his.do("subscribe", subscription=subscription("old"))
    await his.leave()
    await site.wait(61)
    await hers.do("new_link", player=1)
    await hers.do("start")
    assert await site.pushes() == ["bruno new_link", "old new_link"]


async def test_chat_is_pushed_once_for_a_run_beside_the_turn_and_can_be_muted(site, table, clock):
    hers, his = table.tabs
    await hers.do("draw")
    await hers.do("chat", text="Your go")
    assert await site.pushes() == ["bruno chat", "bruno turn"]
    await hers.do("chat", text="Well?")
    assert await site.pushes() == []
    await his.do("chat", text="Coming")
    assert await site.pushes() == ["ada chat"]
    clock.advance(CHAT_QUIET_SECONDS)
    await table.people[0].do("PATCH", f"me/tables/{table.room}", chat_muted=True)
    await his.do("chat", text="There")
    await his.do("draw")
    assert await site.pushes() == ["ada turn"]


async def test_a_proposal_a_claim_and_a_minded_seat_are_pushed(site, table):
    hers, his = table.tabs
    await hers.do("vote_end", agree=True)
    assert await site.pushes() == ["bruno proposal"]
    await site.claim(table.room, 0)
    assert await site.pushes() == ["ada claim", "bruno claim"]
    await hers.leave()
    await site.wait(DAY)
    await his.do("draw")
    await site.wait(DAY)
    assert "ada minded" in await site.pushes()


async def test_a_dead_subscription_is_shown_as_gone_and_is_not_taken_again(site, table):
    ada, dead = table.people[0], subscription("ada")
    address = Subscription(dead["endpoint"], **dead["keys"]).address
    await site.store.database.run(lambda connection: mark_gone(connection, address), commit=True)
    await table.round()
    assert ((await ada.me())["devices"][0]["push"], await site.pushes()) == ("gone", [])
    await ada.do("DELETE", "me/push")
    assert (await ada.ask("PUT", "me/push", subscription=dead)).json()["code"] == "push_gone"
    elsewhere = dead | {"endpoint": "https://example.org/a"}
    assert await ada.status("PUT", "me/push", subscription=elsewhere) == 403
    await ada.subscribe("new")
    await table.round()
    assert await site.pushes() == ["new turn"]


async def test_a_device_that_is_signed_out_hears_no_more(site, table):
    phone = await table.people[1].pair()
    await table.tabs[0].do("draw")
    await phone.do("DELETE", "me/devices")
    await table.tabs[0].do("chat", text="Hello")
    assert await site.pushes() == []
