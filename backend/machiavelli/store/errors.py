"""The ways in which storage fails."""

from machiavelli.runtime.background import ForeseenError


class StoreError(ForeseenError):
    """The database cannot be used. The message is one line for the host to read."""


class UnavailableError(StoreError):
    """The database did not do the work. Nothing was written."""


class UncertainError(UnavailableError):
    """The commit failed in a way that leaves open whether it happened."""


class ConflictError(Exception):
    """Another writer took this place in the room's log first."""
