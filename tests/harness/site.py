"""A House with its HTTP routes, and the browsers that visit it. Nothing opens a socket."""

import json
from functools import cache

import httpx
from sqlalchemy import select

from machiavelli.resources import resource_folder
from machiavelli.rooms.model.tokens import hash_token
from machiavelli.store.outbox import letters
from machiavelli.store.posting import RELEASE_SECONDS
from machiavelli.web.app import web_app
from machiavelli.web.assets import Assets
from machiavelli.web.limits import Limits
from machiavelli.web.services import Services
from tests.harness.house import House
from tests.harness.push_service import Device

ORIGIN = "https://cards.example.org"


@cache
def _assets():
    return Assets(resource_folder("frontend"))


class Site(House):
    async def start(self):
        await super().start()
        limits = Limits(enabled=self.settings.rate_limits, now=self.clock.now)
        services = Services(self.settings, self.store, self.rooms, None, limits, None)
        self.app = web_app(services, _assets())
        return self

    def browser(self, origin=ORIGIN, address="192.0.2.1"):
        return Browser(self, origin, address)

    async def person(self, name="Ada", *seats):
        """A browser with a new profile, which holds these (room, token)."""
        browser = self.browser()
        browser.key = (await browser.do("POST", "me", name=name))["key"]
        for room, token in seats:
            await browser.add(room, token)
        return browser

    async def dealt(self, people=2):
        """(room, tokens) of a match whose players know each other, with nobody connected."""
        tabs = await self.gather(people)
        await tabs[0].do("start")
        for tab in tabs:
            await tab.leave()
        return tabs[0].room, [tab.token for tab in tabs]

    async def opens(self, room, token):
        return (await self.state(room)).seat_with(hash_token(token)) is not None

    async def pushes(self):
        """What is due, as sorted "device kind", which the outbox then forgets."""
        await self.store.flush()
        due = letters.c.due_at <= self.clock.now() + RELEASE_SECONDS
        bodies = [
            json.loads(body) for (body,) in await self.read(select(letters.c.body).where(due))
        ]
        await self.change(letters.delete().where(due))
        return sorted(f"{to['endpoint'].rpartition('/')[2]} {push['kind']}" for to, push in bodies)


def subscription(name):
    return Device(f"https://fcm.googleapis.com/fcm/send/{name}", None).subscription


class Browser:
    """It has cookies, and sends its `key`. Keywords are a request's body."""

    def __init__(self, site, origin, address):
        async def app(*arguments):
            await site.app(*arguments)

        self.site, self.key = site, None
        transport = httpx.ASGITransport(app, client=(address, 1))
        self.http = httpx.AsyncClient(transport=transport, base_url=f"{origin}/api/")

    async def ask(self, method, path, body=None, /, *, headers=None, **fields):
        key = {"X-Machiavelli-Key": self.key} if self.key else {}
        return await self.http.request(
            method, path, json=body or fields, headers=key | (headers or {})
        )

    async def do(self, *request, **fields):
        answer = await self.ask(*request, **fields)
        assert answer.is_success, answer.text
        return answer.json() if answer.content else None

    async def status(self, *request, **fields):
        return (await self.ask(*request, **fields)).status_code

    async def me(self):
        return await self.do("GET", "me")

    async def tables(self, *fields):
        return [tuple(table[name] for name in fields) for table in (await self.me())["tables"]]

    async def add(self, room, token, **fields):
        await self.do("POST", "me/tables", room=room, token=token, **fields)

    async def token(self, room, player=0):
        return (await self.do("POST", f"me/tables/{room}/token", player=player))["token"]

    async def pair(self, site=None):
        """Another device of this profile."""
        other, code = (site or self.site).browser(), (await self.do("POST", "me/pairings"))["code"]
        other.key = (await other.do("POST", "me/devices", code=code))["key"]
        return other

    async def subscribe(self, name):
        await self.do("PUT", "me/push", subscription=subscription(name))

    async def id(self):
        return next(device["id"] for device in (await self.me())["devices"] if device["current"])
