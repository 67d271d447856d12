"""The sending side of a game's socket, as a room sees it. It never waits for the client."""

from machiavelli.protocol.closing import Close
from machiavelli.protocol.hello import Hello
from machiavelli.web.patches import Part, StateWriter
from machiavelli.web.wire import Wire


class Line:
    __slots__ = ("_echo", "_states", "_wire", "close_code")

    def __init__(self, wire: Wire) -> None:
        self._wire = wire
        self.close_code: Close | None = None

    def greet(self, hello: Hello) -> None:
        self._states = StateWriter(patches=hello.patches)
        self._echo = hello.echo

    def send(self, frame: bytes) -> None:
        self._wire.send(frame)

    def send_state(self, shared: Part, own: Part) -> None:
        self._wire.send(self._states.frame(shared, own))

    def send_draft(self, frame: bytes, *, own: bool) -> None:
        if self._echo or not own:
            self._wire.send(frame)

    def close(self, code: Close) -> None:
        """End the wait for the client's next frame. A command that has begun still finishes."""
        if self.close_code is None:
            self.close_code = code
            self._wire.stop_receiving()
