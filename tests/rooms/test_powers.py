"""Every role, power, target and pace, against the manual's table: neither can change alone."""

import re
from itertools import product
from pathlib import Path
from typing import NamedTuple, get_args

import pytest

from machiavelli.engine.events import DealEnded
from machiavelli.protocol import commands as cmd
from machiavelli.rooms.decide import access
from machiavelli.rooms.model.events import StoodIn
from tests.harness.house import DAY
from tests.rooms.pure_room import MIND_SECONDS, RESIGN_SECONDS, PureRoom

MANUAL = Path(__file__).parents[2] / "docs" / "tables.md"
# By id, which is also the seat. All but Elsa play a match, in which Dino resigns.
ADA, BRUNO, CARLA, DINO, BOT, ELSA = range(6)
TOKENS = {ADA: "Ada", BRUNO: "Bruno", CARLA: "Carla", DINO: "Dino", ELSA: "Elsa"}
HOSTS = {"owner": ADA, "appointed": BRUNO, "stand-in": BRUNO, "stranger standing in": ELSA}
PHASES = ("lobby", "playing", "between_deals", "over")


class Case(NamedTuple):
    """What is true of one attempt, from how the scene was set and not from the policy."""

    host: str
    phase: str
    over_days: bool
    # For how long the others have been away, if they are.
    away: float | None
    mover: int | None
    me: int
    unconfirmed: bool
    them: int | None = None

    @property
    def in_match(self):
        return self.phase in ("playing", "between_deals")

    @property
    def has_say(self):
        return not (self.in_match and self.me == ELSA)

    @property
    def knows(self):
        return self.me != ELSA or self.them == ELSA

    def is_away(self, seconds):
        absent = self.away is not None and self.them not in (self.me, BOT)
        return absent and self.away >= seconds and self.has_say and not self.over_days


WORDS = {
    "": lambda _: True,
    "the owner": lambda case: case.me == ADA,
    "the host": lambda case: case.me == HOSTS[case.host],
    "anybody seated": lambda _: True,
    "anybody in the match": lambda case: case.me in (ADA, BRUNO, CARLA),
    "anybody with a say": lambda case: case.has_say,
    "anybody not dealt in": lambda case: case.phase == "lobby" or case.me == ELSA,
    "an older device": lambda case: not case.unconfirmed,
    "in the lobby": lambda case: case.phase == "lobby",
    "not in the lobby": lambda case: case.phase != "lobby",
    "in a match": lambda case: case.in_match,
    "outside a match": lambda case: not case.in_match,
    "between deals": lambda case: case.phase == "between_deals",
    "after a match": lambda case: case.phase == "over",
    "in a deserted match": lambda c: c.in_match and c.away is not None and not c.over_days,
    "themselves": lambda case: case.them == case.me,
    "a bot": lambda case: case.them == BOT,
    "a person": lambda case: case.them != BOT,
    "another person": lambda case: case.them not in (BOT, case.me),
    "not the owner": lambda case: case.them != ADA,
    "known": lambda case: case.knows,
    "within reach": lambda c: "stand" not in c.host or (c.knows and not c.over_days),
    "in the match": lambda case: case.them in (ADA, BRUNO, CARLA, BOT),
    "away": lambda case: case.is_away(MIND_SECONDS),
    "long away": lambda case: case.is_away(RESIGN_SECONDS),
    "stalling": lambda c: c.over_days and c.them == c.mover != BOT and (c.away or 0) >= 7 * DAY,
    "not looking": lambda case: (
        case.away is not None and (case.them != case.me or case.unconfirmed)
    ),
}


def read_manual():
    """For each power its rows: whether it needs a confirmed token, and what else."""
    table = MANUAL.read_text().partition("| Power |")[2].partition("\n\n")[0]
    rows = {}
    for line in table.splitlines()[2:]:
        power, *cells = (cell.strip() for cell in line.strip("|").split("|"))
        needs = [
            [WORDS[word] for word in part.split(" or ")] for c in cells for part in c.split(", ")
        ]
        for action in re.findall(r"`(\w+)`", power):
            rows.setdefault(action, []).append(("✱" in power, needs))
    return rows


ROWS = read_manual()


def manual_allows(action, case):
    # An unconfirmed device that is looking does not answer for the seat's holder, who is too.
    if action == "admit" and case.unconfirmed and case.them == case.me and case.away is None:
        return False
    return any(
        not (starred and case.unconfirmed) and all(any(word(case) for word in n) for n in needs)
        for starred, needs in ROWS[action]
    )


def set_scene(host, phase, over_days):
    room = PureRoom(correspondence=over_days)
    for name in ("Bruno", "Carla", "Dino"):
        room.join(name)
    room.do("Ada", "add_bot", level="easy")
    room.do("Ada", "start")
    room.join("Elsa")
    room.do("Dino", "resign")
    if phase == "between_deals":
        room.commit([DealEnded("out", (0,))])
    elif phase != "playing":
        for name in ("Ada", "Bruno", "Carla"):
            room.do(name, "vote_end")
    if phase == "lobby":
        room.do("Ada", "rematch")
    if host == "appointed":
        room.do("Ada", "pass_host", player=BRUNO)
    elif host != "owner":
        room.commit([StoodIn(HOSTS[host])])
    recovered = {id_: room.recover(id_, "Bruno" if id_ == ADA else "Ada") for id_ in TOKENS}
    return room, recovered


def attempts(room, token):
    """Each power and target, with the policy's refusal."""
    for action in access.POWERS.keys() - {"admit", "confirm"}:
        for them in range(6) if action in access.AIMED else [None]:
            yield action, them, room.may(token, action, them)
    for them in TOKENS:
        yield "confirm", them, room.may(token, "confirm", room.state.members[them].recoveries[0].id)
        before = room.state
        yield "admit", them, room.may(token, "admit", room.claim(them)[1])
        room.state = before


@pytest.mark.parametrize("over_days", [False, True])
@pytest.mark.parametrize("phase", PHASES)
def test_the_policy_is_the_manuals_table_and_the_page_is_told_just_that(phase, over_days):
    allowed = set()
    for host, away in product(HOSTS, (None, 0, MIND_SECONDS, 8 * DAY)):
        room, recovered = set_scene(host, phase, over_days)
        began = room.around.now
        for me, unconfirmed in product(TOKENS, (False, True)):
            token = recovered[me] if unconfirmed else TOKENS[me]
            room.around.now = began
            everybody = [room.connect(name) for name in TOKENS.values()]
            mine = room.connect(token)
            if away is not None:
                room.disconnect(*everybody)
            offered = room.seen_by(token)["powers"]
            room.around.now += away or 0
            scene = Case(host, phase, over_days, away, room.state.turn, me, unconfirmed)
            for action, them, refusal in attempts(room, token):
                case = scene._replace(them=them)
                assert (refusal is None) == manual_allows(action, case), (action, case, refusal)
                if action not in ("admit", "confirm", "hand_over", "pass_host"):
                    power = offered.get(action, {})
                    told = power is True or power.get(str(them), 1e99) <= room.around.now
                    assert told == (refusal is None), (action, case)
                allowed |= set() if refusal else {action}
            room.disconnect(mine, *everybody)
    assert {"delete", "confirm", "admit"} < allowed


def test_every_command_has_its_row_and_a_watcher_has_no_power():
    kinds = {
        get_args(each.model_fields["type"].annotation)[0] for each in get_args(cmd.SeatCommand)
    }
    assert ROWS.keys() == access.POWERS.keys() == kinds - {"unsubscribe"} | {"delete"}
    room, _ = set_scene("owner", "lobby", over_days=False)
    claimant, _ = room.claim(ADA)
    for token in ("nobody", claimant):
        assert {room.may(token, action, ADA).code for action in ROWS} == {"forbidden"}
        assert room.seen_by(token)["powers"] == {}


@pytest.mark.parametrize("action", [name for name, rows in ROWS.items() if rows[-1][0]])
def test_an_unconfirmed_token_is_told_why_whatever_else_is_wrong(action):
    room, recovered = set_scene("owner", "playing", over_days=False)
    for token in recovered.values():
        assert room.may(token, action, CARLA).data == {"reason": "unconfirmed"}
