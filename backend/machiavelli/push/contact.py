"""Whom a push service may write to about this server."""

import re

from machiavelli.push.endpoints import origin_of
from machiavelli.settings import Settings

# For a server that nobody else can reach. Apple wants a well-formed address even then.
NOBODY = "mailto:machiavelli@example.org"

_PUBLIC_SITE = re.compile(r"(https://(?:[a-z0-9-]+\.)+[a-z][a-z0-9-]+)(?::\d+)?")
_HOST = re.compile(r"(?:mailto:[^@]*@|https://)([^/:?#]*)")
_PRIVATE_DOMAINS = ("localhost", "local", "internal", "lan", "home", "arpa", "test", "invalid")


def is_public(contact: str) -> bool:
    """Apple refuses every push whose contact is at a name such as `localhost`."""
    host = _HOST.match(contact.lower())
    *names, ending = host[1].split(".") if host else [""]
    return bool(names) and ending not in _PRIVATE_DOMAINS and not ending.isdigit()


def contact_for(settings: Settings, site: str = "") -> str:
    """The host's choice, or else the site's own address: as set, or as the subscriber saw it."""
    if settings.push_contact:
        return settings.push_contact
    for address in (settings.public_url or "", site):
        match = _PUBLIC_SITE.fullmatch(origin_of(address) or "")
        if match and is_public(match[1]):
            return match[1]
    return NOBODY
