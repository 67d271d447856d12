"""Whom a push service may write to about this server."""

import re

from machiavelli.push.endpoints import origin_of
from machiavelli.settings import Settings

# For a server that nobody else can reach. Apple wants a well-formed address even then.
NOBODY = "mailto:machiavelli@example.org"

_PUBLIC_SITE = re.compile(r"(https://(?:[a-z0-9-]+\.)+([a-z][a-z0-9-]+))(?::\d+)?")
_PRIVATE_DOMAINS = ("localhost", "local", "internal", "lan", "home", "arpa", "test", "invalid")


def contact_for(settings: Settings, site: str = "") -> str:
    """The host's choice, or else the site's own address: as set, or as the subscriber saw it."""
    if settings.push_contact:
        return settings.push_contact
    for address in (settings.public_url or "", site):
        match = _PUBLIC_SITE.fullmatch(origin_of(address) or "")
        if match and match[2] not in _PRIVATE_DOMAINS:
            return match[1]
    return NOBODY
