"""From the outbox to a push service, with a clock that the tests move."""

import asyncio
import logging
import subprocess
import sys
import time
from contextlib import AsyncExitStack
from dataclasses import replace
from email.utils import formatdate

import pytest
from sqlalchemy import select

from machiavelli.push.courier import AT_ONCE, LEASE_SECONDS, LOOK_SECONDS, Courier
from machiavelli.push.keyring import FRESH_SECONDS
from machiavelli.push.keys import make_key
from machiavelli.push.message import Push, Subscription, letter
from machiavelli.settings import Settings
from machiavelli.store import outbox
from machiavelli.store.errors import UnavailableError
from machiavelli.store.outbox import Recall, Recipients
from machiavelli.store.posting import post
from machiavelli.store.store import open_store
from tests.harness.clock import ManualClock
from tests.harness.push_service import DROP, HANG, PushService

HOUR, DAY = 3600, 86_400
TURN = Push("turn", "room-1", 0, names=("Ada",), my_turn=True)
NUDGE = replace(TURN, kind="nudge")


async def until(condition):
    deadline = time.monotonic() + 30
    while not (await met if asyncio.iscoroutine(met := condition()) else met):
        assert time.monotonic() < deadline, "the condition never came true"
        await asyncio.sleep(0.01)


def subscription(device, **fields):
    return Subscription(device.endpoint, **device.keys, **fields)


def recipients(*devices, room="room-1", **fields):
    return Recipients(room, addresses=[subscription(each, **fields).address for each in devices])


class Office:
    """A database with couriers, and two push services that they are allowed to use."""

    def __init__(self, stack, store):
        self.stack, self.store = stack, store
        self.clock = ManualClock()
        self.service = stack.enter_context(PushService(self.clock.now))
        self.other = stack.enter_context(PushService(self.clock.now))
        self.gone = []
        self.couriers = {}

    async def on_gone(self, room, endpoint):
        self.gone.append((room, endpoint))

    def hire(self, patience=60, **settings):
        origins = f"{self.service.origin}, {self.other.origin}/"
        settings = Settings(**{"push_origins": origins, **settings})
        courier = Courier(self.store, settings, self.clock, self.on_gone, patience)
        self.couriers[courier] = asyncio.create_task(courier.run())
        self.stack.push_async_callback(self.dismiss, courier)
        return courier

    async def dismiss(self, courier):
        self.couriers[courier].cancel()
        await asyncio.wait([self.couriers[courier]])

    async def run(self, work):
        return await self.store.database.run(work, commit=True)

    async def post(self, *mail):
        await self.run(lambda connection: post(connection, mail))
        for courier in self.couriers:
            courier.wake()

    async def tell(self, *devices, push=TURN, **fields):
        to = recipients(*devices, room=push.room, **fields)
        await self.post(letter(to, replace(push, at=self.clock.now())))

    async def waits(self):
        """In how many seconds each letter is due."""
        times = await self.run(lambda c: c.scalars(select(outbox.letters.c.due_at)))
        return [when - self.clock.now() for when in times]

    async def rests(self, *seconds):
        async def as_expected():
            return await self.waits() == list(seconds)

        await until(as_expected)


@pytest.fixture
async def office(tmp_path):
    async with AsyncExitStack() as stack:
        store = await stack.enter_async_context(open_store(f"sqlite:///{tmp_path}/games.db"))
        yield Office(stack, store)


@pytest.fixture
async def any_office(database_url):
    async with AsyncExitStack() as stack:
        yield Office(stack, await stack.enter_async_context(open_store(database_url)))


async def test_a_push_is_signed_with_the_public_key_and_only_the_device_can_read_it(any_office):
    office = any_office
    phone = office.service.device(await office.hire().public_key())
    now = office.clock.now()
    push = replace(TURN, table="Domenica 🃏", deadline=now + 3 * DAY)
    await office.tell(phone, push=push, language="it-IT", site="https://carte.example.org")
    await office.rests()
    assert phone.messages == [
        {
            "room": "room-1",
            "title": "Tocca a te · Domenica 🃏",
            "body": "Ada ha giocato. Hai 3 giorni.",
            "kind": "turn",
            "channel": "game",
            "language": "it",
            "at": now,
            "my_turn": True,
            "deadline": now + 3 * DAY,
        }
    ]
    assert phone.tries[0].headers["ttl"] == str(3 * DAY)
    assert phone.tries[0].claims["sub"] == "https://carte.example.org"


async def test_a_token_serves_for_hours_and_a_topic_for_one_table_on_one_device(office):
    office.hire()
    phone, tablet = office.service.device(), office.service.device()
    slow = replace(TURN, over_days=True)
    for hours, push in ((0, slow), (2, slow), (20, replace(slow, room="room-2"))):
        office.clock.advance(hours * HOUR)
        await office.tell(phone, tablet, push=push)
        await office.rests()
    first, second, third = (push.headers for push in phone.tries)
    assert first["authorization"] == second["authorization"] != third["authorization"]
    assert first["topic"] == second["topic"] != third["topic"]
    assert first["topic"] != tablet.tries[0].headers["topic"]


async def test_a_live_turn_and_news_of_the_seat_have_no_topic_to_be_held_back_by(office):
    office.hire()
    phone = office.service.device()
    await office.tell(phone)
    await office.tell(phone, push=replace(TURN, kind="recovery", over_days=True))
    await office.rests()
    assert ["topic" in push.headers for push in phone.tries] == [False, False]


async def test_no_more_letters_are_leased_than_were_asked_for(any_office):
    office, now = any_office, any_office.clock.now()

    async def claim_by_the_worst_plan(connection):
        if office.store.shared:
            for way in ("hashagg", "hashjoin", "material", "mergejoin", "sort"):
                await connection.exec_driver_sql(f"SET LOCAL enable_{way} = off")
        return await outbox.claim(connection, now, now + LEASE_SECONDS, 3)

    await office.tell(*(office.service.device() for _ in range(40)))
    assert len(await office.run(claim_by_the_worst_plan)) == 3
    assert (await office.waits()).count(LEASE_SECONDS) == 3


async def test_a_letter_that_the_second_release_left_is_sent_as_it_was_worded(office):
    phone, now = office.service.device(), office.clock.now()
    worded = {"room": "room-1", "title": "Your turn", "body": "Ada has played.", "kind": "turn"}
    await office.post(outbox.Letter(recipients(phone), "game", worded, now, now + DAY))
    office.hire()
    await office.rests()
    assert phone.messages == [worded]


@pytest.mark.parametrize("status", [404, 410])
async def test_a_subscription_that_the_service_has_ended_is_ended(office, status):
    office.hire()
    phone = office.service.device()
    phone.usual = status
    await office.tell(phone)
    await office.rests()
    assert office.gone == [("room-1", phone.endpoint)]


async def test_an_ending_that_cannot_be_saved_is_tried_again(office):
    async def fail_once(room, endpoint):
        office.gone.append(room)
        if len(office.gone) == 1:
            raise UnavailableError

    office.on_gone = fail_once
    office.hire()
    phone = office.service.device()
    phone.usual = 410
    await office.tell(phone)
    await office.rests(2)
    office.clock.advance(2)
    await office.rests()
    assert office.gone == ["room-1", "room-1"]


async def test_a_refusal_ends_no_subscription_and_the_log_names_no_endpoint(office, caplog):
    caplog.set_level(logging.INFO)
    office.hire()
    devices = [office.service.device() for _ in range(3)]
    for device, status in zip(devices, (400, 403, 413), strict=True):
        device.usual = (status, {}, f'{{"reason":"BadJwtToken"}}\n for {device.endpoint}')
    await office.tell(*devices)
    await office.rests()
    assert [len(device.tries) for device in devices] == [1, 1, 1]
    assert office.gone == []
    assert caplog.text.count("did not go through") == 1
    assert "BadJwtToken" in caplog.text
    assert "/send/" not in caplog.text


async def test_a_busy_or_broken_service_is_tried_again_when_it_asks_or_ever_later(office):
    office.hire()
    phone = office.service.device()
    date = formatdate(office.clock.now() + 120 + 600, usegmt=True)
    script = [
        ((429, {"Retry-After": "120"}), 120),
        ((503, {"Retry-After": date}), 600),
        (406, 8),
        (DROP, 16),
        ((429, {"Retry-After": "soon"}), 32),
        (500, 64),
    ]
    phone.answers = [answer for answer, _ in script]
    await office.tell(phone)
    for tries, (_, wait) in enumerate(script, 1):
        await office.rests(wait)
        assert len(phone.tries) == tries
        office.clock.advance(wait)
    await office.rests()
    assert len(phone.messages) == 1


async def test_a_letter_is_given_up_once_its_deadline_has_passed(office):
    office.hire()
    phone = office.service.device()
    phone.usual = (429, {"Retry-After": "9" * 400})
    await office.tell(phone, push=replace(TURN, deadline=office.clock.now() + HOUR))
    await office.rests(HOUR)
    office.clock.advance(HOUR)
    await office.rests()
    assert len(phone.tries) == 1


async def test_a_service_that_hangs_is_left_and_tried_again(office):
    office.hire(patience=0.3)
    phone = office.service.device()
    phone.usual = HANG
    await office.tell(phone)
    await office.rests(2)
    phone.usual = 201

    def delivered_in_time():
        office.clock.advance(1)
        return phone.messages

    await until(delivered_in_time)


async def test_a_service_that_hangs_holds_up_no_other(office):
    office.hire()
    stuck = [office.service.device() for _ in range(4 * AT_ONCE)]
    for device in stuck:
        device.usual = HANG
    await office.tell(*stuck)
    office.clock.advance(1)
    phone = office.other.device()
    await office.tell(phone)
    await until(lambda: phone.messages)
    assert office.service.requests < 2 * AT_ONCE


@pytest.mark.parametrize("status", [302, 307])
async def test_a_redirect_is_not_followed(office, status):
    office.hire()
    phone = office.service.device()
    phone.usual = (status, {"Location": office.other.device().endpoint})
    await office.tell(phone)
    await office.rests()
    assert (office.service.requests, office.other.requests, office.gone) == (1, 0, [])


async def test_an_origin_that_is_no_longer_allowed_gets_nothing(office):
    office.hire(push_origins=office.service.origin)
    await office.tell(office.service.device(), office.other.device())
    await office.rests()
    assert (office.service.requests, office.other.requests) == (1, 0)


async def test_turned_off_it_has_no_key_and_sends_nothing(office):
    phone = office.service.device()
    await office.tell(phone)
    courier = office.hire(push=False)
    await office.couriers[courier]
    assert await courier.public_key() is None
    assert courier.check(subscription(phone)).code == "forbidden"
    assert office.service.requests == 0


async def test_a_newer_letter_replaces_an_older_and_a_recall_removes_it(any_office):
    office = any_office
    phone, tablet = office.service.device(), office.service.device()
    await office.tell(phone, tablet)
    await office.tell(phone, push=replace(TURN, room="room-2"))
    await office.tell(phone, phone, push=NUDGE)
    await office.post(Recall(recipients(tablet)))
    office.hire()
    await office.rests()
    got = sorted((message["room"], message["kind"]) for message in phone.messages)
    assert got == [("room-1", "nudge"), ("room-2", "turn")]
    assert tablet.tries == []


async def test_finishing_a_letter_leaves_the_one_that_replaced_it_meanwhile(any_office):
    office = any_office
    phone, now = office.service.device(), office.clock.now()
    await office.tell(phone)
    (older,) = await office.run(lambda c: outbox.claim(c, now, now + LEASE_SECONDS, 9))
    await office.tell(phone, push=NUDGE)
    for again in (now + HOUR, None):
        await office.run(lambda c, again=again: outbox.settle(c, {older.id: again}))
        assert await office.waits() == [0]


async def test_of_several_couriers_one_sends_each_letter_and_all_share_a_key(any_office):
    office = any_office
    keys = await asyncio.gather(*(office.hire().public_key() for _ in range(3)))
    assert len(set(keys)) == 1
    devices = [office.service.device(keys[0]) for _ in range(4 * AT_ONCE)]
    await office.tell(*devices)
    await office.rests()
    assert {len(device.tries) for device in devices} == {1}


async def test_what_a_dead_server_had_claimed_is_sent_when_its_lease_ends(any_office):
    office = any_office
    phone, now = office.service.device(), office.clock.now()
    await office.tell(phone)
    await office.run(lambda c: outbox.claim(c, now, now + LEASE_SECONDS, 9))
    office.hire()
    await until(lambda: office.clock.next_alarm)
    assert phone.tries == []
    office.clock.advance(LEASE_SECONDS)
    await until(lambda: phone.messages)


async def test_what_a_dead_server_had_written_is_found_unannounced(postgres):
    async with AsyncExitStack() as stack:
        office = Office(stack, await stack.enter_async_context(open_store(postgres.new_database())))
        office.hire()
        await until(lambda: office.clock.next_alarm)
        phone = office.service.device()
        written = letter(recipients(phone), replace(TURN, at=office.clock.now()))
        await office.run(lambda connection: post(connection, [written]))
        office.clock.advance(LOOK_SECONDS)
        await until(lambda: phone.messages)


async def test_a_courier_that_stops_hands_back_its_letters(office):
    courier = office.hire()
    phone = office.service.device()
    phone.answers = [HANG]
    await office.tell(phone)
    await until(lambda: phone.tries)
    await office.dismiss(courier)
    office.hire()
    await until(lambda: phone.messages)


async def test_a_key_restored_under_a_running_server_is_taken_up(office):
    courier = office.hire()
    await courier.public_key()
    restored = make_key()
    await office.run(lambda connection: connection.execute(outbox.push_key.delete()))
    await office.run(lambda connection: outbox.offer_key(connection, restored))
    office.clock.advance(FRESH_SECONDS)
    assert await courier.public_key() == restored.public


def test_a_server_does_not_load_the_large_libraries_until_it_needs_them():
    program = (
        "import sys, machiavelli.web.app, machiavelli.push.courier;"
        "print(*{'cryptography', 'httpx', 'jwt', 'webpush'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
