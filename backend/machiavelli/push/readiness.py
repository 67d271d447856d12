"""Whether push can work here, found without contacting anybody."""

from dataclasses import dataclass

from machiavelli.push.contact import NOBODY, contact_for, is_public
from machiavelli.settings import Settings


@dataclass(frozen=True, slots=True)
class Readiness:
    """`works` is None when it is turned off, or depends on how players reach the server."""

    works: bool | None
    advice: str


def readiness(settings: Settings) -> Readiness:
    if not settings.push:
        return Readiness(None, "turned off by MACHIAVELLI_PUSH")
    try:
        import machiavelli.push.sender  # noqa: F401
    except ImportError as error:
        return Readiness(False, f"{error.name} cannot be loaded: install Machiavelli again")
    if settings.push_contact and not is_public(settings.push_contact):
        advice = "Apple refuses a contact that is not public: change MACHIAVELLI_PUSH_CONTACT"
        return Readiness(False, advice)
    if not settings.public_url:
        return Readiness(None, "works for players who open the site over https")
    if not settings.public_url.startswith("https://"):
        return Readiness(None, "browsers allow it only over https, and the public address is http")
    contact = contact_for(settings)
    if contact == NOBODY:
        return Readiness(True, "ready; set MACHIAVELLI_PUSH_CONTACT so that services can reach you")
    return Readiness(True, f"ready, with {contact} as the contact")
