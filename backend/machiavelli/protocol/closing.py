"""The codes with which the server closes a socket."""

from enum import IntEnum


class Close(IntEnum):
    RESTARTING = 1012
    TRY_AGAIN = 1013
    UNKNOWN_TOKEN = 4401
    UNKNOWN_ROOM = 4404
    NO_HELLO = 4408
    DAMAGED = 4409
    NEWER_VERSION = 4426
    TOO_MANY = 4429
