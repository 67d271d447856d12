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


class Client:
    """Reads only when asked to. `state` is the last state read, and `frames` all that was read."""

    def __init__(self, server, room, token=None):
        self.room, self.token = room, token
        self.frames = []
        self.state = None
        self.socket = open_socket(server.socket_url(room))
        self.socket.send(json.dumps({"type": "hello", "token": token}))
        # A socket that is turned away tells its code through `close_code`.
        with suppress(ConnectionClosed):
            self.read()

    def read(self):
        frame = json.loads(self.socket.recv(PATIENCE))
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
