"""A room with no database and no event loop: the pure decisions, its sockets and a clock."""

import json
from itertools import count
from random import Random

from machiavelli import Rules
from machiavelli.engine.refusal import Refusal
from machiavelli.protocol.commands import parse_command
from machiavelli.protocol.requests import NewRoom
from machiavelli.rooms.decide import access, claims, commands, duties, lobby, seating, tokens
from machiavelli.rooms.decide.circumstances import Circumstances, Timing
from machiavelli.rooms.decide.presence import Presence
from machiavelli.rooms.live.audience import Audience, Guest
from machiavelli.rooms.live.view import StateView
from machiavelli.rooms.model.apply import apply_entry
from machiavelli.rooms.model.events import Entry
from machiavelli.rooms.model.state import RoomState
from machiavelli.rooms.model.tokens import hash_token

MIND_SECONDS = 60
RESIGN_SECONDS = 120


def command_of(kind, **fields):
    return parse_command(json.dumps({"type": kind, "id": "1", **fields}))


class Socket:
    closed = None

    def send(self, frame):
        pass

    def close(self, code):
        self.closed = code


class PureRoom:
    """A person's first token is their name. Ada owns it."""

    def __init__(self, **rules):
        timing = Timing(MIND_SECONDS, RESIGN_SECONDS, 1)
        self.around = Circumstances(1e9, Random(1), timing, Presence("server"))
        self.state, self.audience, self.view = RoomState(), Audience(), StateView("")
        self.serials = count()
        wanted = NewRoom(name="Ada", rules=Rules(**rules))
        self.commit(lobby.open_room(wanted, hash_token("Ada"), self.around))

    def commit(self, decision):
        """Gives the refusal, if it is one."""
        if isinstance(decision, Refusal):
            return decision
        self.state = apply_entry(self.state, Entry(self.around.now, tuple(decision)))
        self.audience.dismiss_unwelcome(self.state, "refused")
        self.recount()
        return None

    def recount(self):
        presence, now = self.around.presence, self.around.now
        presence.here = self.audience.attendance(self.state, now)
        presence.recount(self.state, now)

    def wait(self, seconds):
        """Duties that fall due meanwhile are done at its end."""
        self.around.now += seconds
        for _ in range(10):
            if not (due := duties.do_what_is_due(self.state, self.around)):
                break
            assert not self.commit(due)

    def ask(self, token, kind, **fields):
        command = command_of(kind, **fields)
        return self.commit(commands.decide(self.state, token, command, self.around))

    def do(self, token, kind, **fields):
        refusal = self.ask(token, kind, **fields)
        assert not refusal, refusal

    def may(self, token, action, target=None):
        return access.may(self.state, self.actor(token), action, target, self.around)

    def actor(self, token):
        return access.actor_of(self.state, hash_token(token), self.around.now)

    def player_of(self, token):
        actor = self.actor(token)
        return actor and self.state.members[actor.seat].id

    def join(self, name):
        return self.commit(
            seating.join(self.state, name, hash_token(name), self.around, for_next=True)
        )

    def claim(self, player):
        """The token, and the claim's id unless it was refused."""
        token = f"claim {next(self.serials)}"
        refusal = self.commit(claims.claim(self.state, player, hash_token(token), self.around))
        return token, None if refusal else self.state.claim_count

    def recover(self, player, by):
        token, number = self.claim(player)
        self.do(by, "admit", claim=number)
        return token

    def token_from(self, held):
        token = f"token {next(self.serials)}"
        self.commit(tokens.add_token(self.state, hash_token(held), hash_token(token)))
        return token

    def connect(self, token):
        guest = Guest(Socket(), token, hash_token(token))
        if guest.is_welcome(self.state):
            self.audience.add(guest, self.state, self.around.now)
            self.recount()
        return guest

    def disconnect(self, *guests):
        for guest in guests or [*self.audience]:
            self.audience.remove(guest)
        self.recount()

    def seen_by(self, token):
        shared = self.view.shared(self.state, None, self.around)
        return shared | self.view.own(self.state, hash_token(token), self.around)
