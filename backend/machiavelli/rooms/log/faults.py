"""The ways in which one room cannot be served, though the database works."""

from machiavelli.runtime.background import ForeseenError


class RoomError(ForeseenError):
    """The message says why, for the host to read."""


class DeletedError(RoomError):
    pass


class RewoundError(RoomError):
    """A backup has taken the place of the room that is in memory: load it again."""


class DamagedError(RoomError):
    pass


class NewerError(RoomError):
    """A later version wrote something that this one would only half understand."""
