"""Passkeys. Their library is large: import this module only to use one."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import webauthn
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection
from webauthn.helpers import (
    base64url_to_bytes,
    bytes_to_base64url,
    parse_authentication_credential_json,
    parse_client_data_json,
    parse_registration_credential_json,
)
from webauthn.helpers.structs import (
    AuthenticatorSelectionCriteria,
    PublicKeyCredentialDescriptor,
    ResidentKeyRequirement,
)

from machiavelli.engine.refusal import Refusal
from machiavelli.profiles.caller import Caller, ProfileError, lock
from machiavelli.profiles.life import add_device
from machiavelli.profiles.site import Site
from machiavelli.rooms.model.tokens import hash_token
from machiavelli.store.profile_tables import codes, passkeys, profiles
from machiavelli.store.store import Store

MOST_PASSKEYS = 16
_CHALLENGE = "challenge"
_CHALLENGE_SECONDS = 5 * 60
_NOBODY = ""
_NOT_VERIFIED = Refusal("passkey", "The passkey's answer could not be verified. Try again.")
_UNKNOWN = Refusal("not_found", "This passkey belongs to no profile here.")


@dataclass(frozen=True, slots=True)
class Passkeys:
    store: Store
    site: Site

    async def creation_options(self, caller: Caller) -> Any:
        """Discoverable, so that nothing is typed on a new phone."""

        async def read(connection: AsyncConnection) -> tuple[str | None, list[str], bytes]:
            name = await connection.scalar(select(profiles.c.name).filter_by(id=caller.profile))
            known = await connection.scalars(
                select(passkeys.c.id).filter_by(profile=caller.profile)
            )
            return name, [*known], await _challenge(connection, caller.profile, caller.now)

        name, known, challenge = await caller.change(read)
        options = webauthn.generate_registration_options(
            rp_id=self.site.host,
            rp_name="Machiavelli",
            user_id=caller.profile.encode(),
            user_name=name or "Machiavelli",
            challenge=challenge,
            timeout=_CHALLENGE_SECONDS * 1000,
            authenticator_selection=AuthenticatorSelectionCriteria(
                resident_key=ResidentKeyRequirement.REQUIRED
            ),
            exclude_credentials=[
                PublicKeyCredentialDescriptor(base64url_to_bytes(k)) for k in known
            ],
        )
        return json.loads(webauthn.options_to_json(options))

    async def register(self, caller: Caller, credential: dict[str, Any], label: str) -> str:
        """Returns the passkey's id."""
        with _verifying():
            answer = parse_registration_credential_json(credential)
            challenge = parse_client_data_json(answer.response.client_data_json).challenge
            made = webauthn.verify_registration_response(
                credential=answer,
                expected_challenge=challenge,
                expected_rp_id=self.site.host,
                expected_origin=self.site.origin,
            )
        passkey = bytes_to_base64url(made.credential_id)

        async def keep(connection: AsyncConnection) -> None:
            await _spend(connection, challenge, caller.profile, caller.now)
            mine = select(func.count()).where(passkeys.c.profile == caller.profile)
            if (await connection.scalar(mine) or 0) >= MOST_PASSKEYS:
                raise ProfileError(Refusal("full", "Remove a passkey before you add another."))
            add = self.store.database.insert(passkeys).values(
                id=passkey,
                profile=caller.profile,
                public_key=bytes_to_base64url(made.credential_public_key),
                sign_count=made.sign_count,
                label=label,
                created=caller.now,
            )
            if not (await connection.execute(add.on_conflict_do_nothing())).rowcount:
                raise ProfileError(_NOT_VERIFIED)

        await caller.change(keep)
        return passkey

    async def request_options(self) -> Any:
        now = self.store.clock.now()
        challenge = await self.store.database.run(
            lambda c: _challenge(c, _NOBODY, now), commit=True
        )
        options = webauthn.generate_authentication_options(
            rp_id=self.site.host, challenge=challenge, timeout=_CHALLENGE_SECONDS * 1000
        )
        return json.loads(webauthn.options_to_json(options))

    async def sign_in(self, credential: dict[str, Any], label: str) -> str:
        """Returns a new device's key."""
        now = self.store.clock.now()
        with _verifying():
            answer = parse_authentication_credential_json(credential)
            challenge = parse_client_data_json(answer.response.client_data_json).challenge
        this = passkeys.c.id == bytes_to_base64url(answer.raw_id)

        async def enter(connection: AsyncConnection) -> str:
            known = (await connection.execute(select(passkeys).where(this))).first()
            if not (known and await lock(connection, known.profile, now)):
                raise ProfileError(_UNKNOWN)
            await _spend(connection, challenge, _NOBODY, now)
            with _verifying():
                signed = webauthn.verify_authentication_response(
                    credential=answer,
                    expected_challenge=challenge,
                    expected_rp_id=self.site.host,
                    expected_origin=self.site.origin,
                    credential_public_key=base64url_to_bytes(known.public_key),
                    credential_current_sign_count=int(known.sign_count),
                )
            used = passkeys.update().values(sign_count=signed.new_sign_count, last_used=now)
            if not (await connection.execute(used.where(this))).rowcount:
                raise ProfileError(_UNKNOWN)
            return await add_device(connection, known.profile, label, now)

        return await self.store.database.run(enter, commit=True)


async def _challenge(connection: AsyncConnection, profile: str, now: float) -> bytes:
    """Kept in the database, since the answer may come to another server."""
    challenge = secrets.token_bytes(32)
    await connection.execute(
        codes.insert().values(
            hash=hash_token(challenge.hex()),
            profile=profile,
            device="",
            kind=_CHALLENGE,
            created=now,
            expires_at=now + _CHALLENGE_SECONDS,
        )
    )
    return challenge


async def _spend(connection: AsyncConnection, challenge: bytes, profile: str, now: float) -> None:
    ours = codes.delete().filter_by(
        hash=hash_token(challenge.hex()), profile=profile, kind=_CHALLENGE
    )
    if not (await connection.execute(ours.where(codes.c.expires_at > now))).rowcount:
        raise ProfileError(_NOT_VERIFIED)


@contextmanager
def _verifying() -> Iterator[None]:
    """On malformed input the library lets out the errors of several decoders beside its own."""
    try:
        yield
    except Exception:
        raise ProfileError(_NOT_VERIFIED) from None
