"""A player's or watcher's socket, for tests that speak the protocol."""

import json
import uuid
from contextlib import ExitStack, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 30
WITH_MOVE = {"draft", "play", "draw", "give_up", "hint"}


def open_socket(url, **options):
    options = {"proxy": None, "max_queue": None, "close_timeout": 1, **options}
    return ExitStack().enter_context(connect(url, **options))


def patched(old, change):
    """A value after a change, as docs/protocol.md tells it. The old one is left as it was."""
    if isinstance(change, list):
        return change[0] if len(change) == 1 else old[change[0] :] + change[1]
    if not isinstance(change, dict):
        return change
    if isinstance(old, list):
        return [*patched({str(index): item for index, item in enumerate(old)}, change).values()]
    new = dict(old)
    for key, inner in change.items():
        if inner == []:
            del new[key]
        else:
            new[key] = patched(old.get(key), inner)
    return new


class States:
    """Turns the patches of one socket back into states."""

    def __init__(self):
        self._last, self._count = None, 0

    def whole(self, frame):
        if frame["type"] == "patch":
            self._count += 1
            assert frame["n"] == self._count
            frame = patched(self._last, frame["changes"])
        if frame["type"] == "state":
            self._last = frame
        return frame


class Client:
    """Reads only when asked to. Keywords go in its hello.

    `state` is the last state read, `frames` all that was read, with patches made whole, and
    `texts` the same as they came.
    """

    def __init__(self, server, room, token=None, **wishes):
        self.room, self.token = room, token
        self.frames, self.texts, self._states = [], [], States()
        self.state = None
        self.socket = open_socket(server.socket_url(room))
        self.socket.send(json.dumps({"type": "hello", "token": token, **wishes}))
        # A socket that is turned away tells its code through `close_code`.
        with suppress(ConnectionClosed):
            self.read()

    def read(self):
        self.texts.append(self.socket.recv(PATIENCE))
        frame = self._states.whole(json.loads(self.texts[-1]))
        self.frames.append(frame)
        if frame["type"] == "state":
            self.state = frame
        elif frame["type"] == "draft" and frame["move"] == self.state["move"]:
            self.state = self.state | {"draft": frame["table"]}
        return frame

    def post(self, kind, **fields):
        """Send a command without waiting, with a new id and the current move unless given."""
        defaults = {"id": uuid.uuid4().hex}
        if kind in WITH_MOVE:
            defaults["move"] = self.state["move"]
        command = {"type": kind, **defaults, **fields}
        self.socket.send(json.dumps(command))
        return command["id"]

    def answer(self, command_id):
        while (frame := self.read()).get("id", ...) != command_id:
            pass
        return frame

    def ask(self, kind, **fields):
        """Send a command and return its `ok` or `error` frame."""
        return self.answer(self.post(kind, **fields))

    def do(self, kind, **fields):
        answer = self.ask(kind, **fields)
        assert answer["type"] == "ok", answer
        return answer

    def refusal(self, kind, **fields):
        """The code with which a command is refused."""
        answer = self.ask(kind, **fields)
        assert answer["type"] == "error", answer
        return answer["code"]

    def until(self, condition):
        while not condition(self.state):
            self.read()
        return self.state

    def sync(self):
        """Read all that this server has sent so far, and return the state."""
        self.do("ping")
        return self.state

    def cards(self, melds):
        """`"8H 9H 10H, 5C"` as melds of the cards with those faces on the table or in the hand."""
        pool = [card for meld in self.state["table"] for card in meld] + self.state["hand"]

        def take(face):
            card = next(card for card in pool if card.partition(".")[0] == face)
            pool.remove(card)
            return card

        return [[take(face) for face in meld.split()] for meld in melds.split(",")]

    def close_code(self):
        try:
            while True:
                self.read()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code

    def close(self):
        self.socket.close()
