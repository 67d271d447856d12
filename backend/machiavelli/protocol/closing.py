"""The codes with which the server closes a socket."""

from enum import IntEnum


class Close(IntEnum):
    TRY_AGAIN = 1013
    UNKNOWN_TOKEN = 4401
    UNKNOWN_ROOM = 4404
    NO_HELLO = 4408
    TOO_MANY = 4429
