"""Passkeys, with an authenticator made here."""

import hashlib
import json
import secrets

import cbor2
import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec

from machiavelli.profiles.site import passkey_site
from tests.harness.push_service import encode
from tests.harness.site import ORIGIN


class Authenticator:
    def __init__(self):
        self.id, self.private = secrets.token_bytes(16), ec.generate_private_key(ec.SECP256R1())

    def create(self, options, origin=ORIGIN):
        point = self.private.public_key().public_numbers()
        key = {1: 2, 3: -7, -1: 1, -2: point.x.to_bytes(32), -3: point.y.to_bytes(32)}
        data = self._data(options["rp"]["id"], 0x45) + bytes(17) + b"\x10" + self.id
        attested = cbor2.dumps({"fmt": "none", "attStmt": {}, "authData": data + cbor2.dumps(key)})
        return self._answer(self._client("create", options, origin), attestationObject=attested)

    def get(self, options, origin=ORIGIN):
        data, client = self._data(options["rpId"], 0x05), self._client("get", options, origin)
        signed = data + hashlib.sha256(client).digest()
        signature = self.private.sign(signed, ec.ECDSA(hashes.SHA256()))
        return self._answer(client, authenticatorData=data, signature=signature)

    def _data(self, host, flags):
        return hashlib.sha256(host.encode()).digest() + bytes([flags]) + bytes(4)

    def _client(self, kind, options, origin):
        said = {"type": f"webauthn.{kind}", "challenge": options["challenge"], "origin": origin}
        return json.dumps(said).encode()

    def _answer(self, client, **parts):
        response = {
            name: encode(part) for name, part in {"clientDataJSON": client, **parts}.items()
        }
        named = dict.fromkeys(("id", "rawId"), encode(self.id))
        return {"credential": {**named, "type": "public-key", "response": response}}


async def with_passkey(browser):
    passkey, options = Authenticator(), await browser.do("POST", "me/passkeys/options")
    assert options["authenticatorSelection"]["residentKey"] == "required"
    await browser.do("POST", "me/passkeys", passkey.create(options))
    return passkey


async def challenge(site):
    return await site.browser().do("POST", "me/sign-in/options")


async def test_a_passkey_brings_everything_back_through_any_server(open_site, postgres):
    url = postgres.new_database()
    here, there = await open_site(url), await open_site(url)
    room, tokens = await here.make()
    passkey = await with_passkey(await here.person("Ada", (room, tokens[0])))
    phone = there.browser()
    phone.key = (await phone.do("POST", "me/sign-in", passkey.get(await challenge(here))))["key"]
    assert await phone.tables("room") == [(room,)]
    [listed] = (await phone.me())["passkeys"]
    assert await (await here.person()).status("DELETE", f"me/passkeys/{listed['id']}") == 404
    await phone.do("DELETE", f"me/passkeys/{listed['id']}")
    assert await phone.status("POST", "me/sign-in", passkey.get(await challenge(here))) == 404


async def test_an_answer_that_is_repeated_late_forged_or_for_another_site_is_refused(site, clock):
    passkey, phone, forger = (
        await with_passkey(await site.person()),
        site.browser(),
        Authenticator(),
    )
    forger.id = passkey.id
    late = passkey.get(await challenge(site))
    clock.advance(301)
    await phone.do("POST", "me/sign-in", repeated := passkey.get(await challenge(site)))
    for answer in (
        late,
        repeated,
        forger.get(await challenge(site)),
        passkey.get(await challenge(site), "https://elsewhere.example.org"),
        passkey.get(await challenge(site) | {"challenge": encode(b"of its own choosing")}),
        {"credential": {"id": 1}},
    ):
        assert await phone.status("POST", "me/sign-in", answer) == 403


async def test_nobody_registers_with_another_s_challenge_or_takes_their_passkey(site):
    ada, other = await site.person(), await site.person("Bruno")
    passkey, hers = await with_passkey(ada), await ada.do("POST", "me/passkeys/options")
    his = await other.do("POST", "me/passkeys/options")
    for answer in (Authenticator().create(hers), passkey.create(his)):
        assert await other.status("POST", "me/passkeys", answer) == 403


async def test_on_plain_http_the_server_says_that_passkeys_cannot_work(site):
    ada, at_home = await site.person(), site.browser("http://nas.local:8000")
    at_home.key = ada.key
    assert [(await each.me())["passkeys_work"] for each in (ada, at_home)] == [True, False]
    assert await at_home.status("POST", "me/passkeys/options") == 409


@pytest.mark.parametrize(
    ("seen_at", "public_url", "host"),
    [
        ("https://cards.example.org", None, "cards.example.org"),
        ("https://example.org:8443", "https://example.org:8443/cards/", "example.org"),
        ("http://localhost:8000/", None, "localhost"),
        ("http://localhost:8000/", "https://cards.example.org/", None),
        ("https://192.0.2.1", None, None),
        ("null", None, None),
    ],
)
def test_a_passkey_is_tied_to_the_public_name(seen_at, public_url, host):
    site = passkey_site(seen_at, public_url)
    assert (site and site.host) == host
