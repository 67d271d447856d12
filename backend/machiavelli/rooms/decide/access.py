"""Who may do what to whom, for socket commands and HTTP routes alike.

`POWERS` is the manual's table of powers. Deciders only make events, and the page is told the rest.
"""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeAlias, cast

from machiavelli.engine.refusal import Refusal
from machiavelli.protocol.frames import Powers
from machiavelli.rooms.decide import claims
from machiavelli.rooms.decide.circumstances import Actor, Circumstances
from machiavelli.rooms.decide.pace import pace_of
from machiavelli.rooms.decide.refusals import NO_SEAT, NOT_STARTED, PAUSED
from machiavelli.rooms.model.members import Member
from machiavelli.rooms.model.state import RoomState

NOBODY = -1


class _Ask(NamedTuple):
    """`target` is a seat, or for `admit` and `confirm` the id of a claim or a recovery."""

    state: RoomState
    actor: Actor
    target: int
    around: Circumstances

    @property
    def me(self) -> Member:
        return self.state.members[self.actor.seat]

    @property
    def them(self) -> Member:
        return self.state.members[self.target]


_Condition: TypeAlias = Callable[[_Ask], Refusal | None]


def _forbidden(message: str, reason: str | None = None) -> Refusal:
    return Refusal("forbidden", message, {"reason": reason} if reason else {})


def _needs(holds: Callable[[_Ask], bool], otherwise: Refusal) -> _Condition:
    return lambda ask: None if holds(ask) else otherwise


_UNCONFIRMED = _forbidden("This seat's first holder has not confirmed its recovery.", "unconfirmed")
_STRANGER = _forbidden(
    "That needs somebody who sat down before that player, or has played with them.", "stranger"
)
_NO_SUCH_PERSON = _forbidden("No other person has that seat.")
_NOT_IN_PLAY = _forbidden("Only a player who is still in the match can do that.")
_ONLY_HOST = _forbidden("Only the host can do that.")
_ONLY_IN_LOBBY = Refusal("wrong_phase", "That can be done only in the lobby.")

# Who.
_confirmed = _needs(lambda ask: ask.actor.confirmed, _UNCONFIRMED)
_owner = _needs(
    lambda ask: ask.me.id == ask.state.owner_id, _forbidden("Only the table's owner can do that.")
)
_host = _needs(lambda ask: ask.me.id == ask.state.host_id, _ONLY_HOST)
_host_or_owner = _needs(lambda ask: not (_host(ask) and _owner(ask)), _ONLY_HOST)
_in_play = _needs(
    lambda ask: not ask.state.in_match or ask.actor.seat in ask.state.remaining(), _NOT_IN_PLAY
)
_has_say = _needs(lambda ask: ask.state.has_say(ask.actor.seat), _STRANGER)
_not_last = _needs(
    lambda ask: sum(member.is_person for member in ask.state.members) > 1,
    _forbidden("The last person in a room keeps their seat."),
)

# When.
_in_lobby = _needs(lambda ask: ask.state.game is None, _ONLY_IN_LOBBY)
_not_dealt_in = _needs(lambda ask: ask.actor.seat not in ask.state.lineup, _ONLY_IN_LOBBY)
_started = _needs(lambda ask: ask.state.game is not None, NOT_STARTED)
_in_match = _needs(
    lambda ask: ask.state.in_match, Refusal("wrong_phase", "No match is being played.")
)
_no_match = _needs(
    lambda ask: not ask.state.in_match, Refusal("wrong_phase", "The match is not over.")
)
_after_deal = _needs(
    lambda ask: ask.state.phase in ("between_deals", "over"),
    Refusal("wrong_phase", "No deal has just ended."),
)
_unpaused = _needs(lambda ask: not ask.state.paused, PAUSED)

# To whom.
_a_seat = _needs(lambda ask: ask.target != NOBODY, _NO_SUCH_PERSON)
_a_person = _needs(lambda ask: ask.target != NOBODY and ask.them.is_person, _NO_SUCH_PERSON)
_not_myself = _needs(lambda ask: ask.target != ask.actor.seat, _NO_SUCH_PERSON)
_not_the_owner = _needs(
    lambda ask: ask.them.id != ask.state.owner_id,
    _forbidden("The table's owner keeps their seat.", "owner"),
)
_known = _needs(lambda ask: ask.me.knows(ask.them), _STRANGER)
_in_the_match = _needs(
    lambda ask: ask.target in ask.state.remaining(), _forbidden("That seat is not in the match.")
)


def _confirmed_unless_a_bot(ask: _Ask) -> Refusal | None:
    return None if ask.target != NOBODY and ask.them.bot else _confirmed(ask)


def _may_unseat(ask: _Ask) -> Refusal | None:
    """A host who has the role only through another's absence can unseat fewer."""
    if ask.state.stand_in_id in (None, ask.state.owner_id) or not ask.them.is_person:
        return None
    if pace_of(ask.state).unattended:
        return _forbidden("Over days, a stand-in host unseats nobody.", "stand_in")
    return _known(ask)


def _in_play_or_deserted(ask: _Ask) -> Refusal | None:
    """Those who are out have a say only when nobody is left to go on."""
    state, pace, presence = ask.state, pace_of(ask.state), ask.around.presence
    if any(pace.is_expected(state.members[seat], presence) for seat in state.people_in_play()):
        return _in_play(ask)
    return _has_say(ask)


def _away(ask: _Ask, seconds: float, stalled_at: float | None = None) -> Refusal | None:
    at = stalled_at or pace_of(ask.state).away_at(ask.them, seconds, ask.around.presence)
    if at <= ask.around.now:
        return None
    message = "That player has not kept the others waiting long enough."
    return Refusal("not_away", message, {"at": at} if at < math.inf else {})


def _overdue(ask: _Ask, seconds: float) -> Refusal | None:
    stalled_at = pace_of(ask.state).stalled_at(ask.state) if ask.target == ask.state.turn else None
    return _has_say(ask) or _away(ask, seconds, stalled_at)


def _may_mind(ask: _Ask) -> Refusal | None:
    return None if ask.them.minded else _overdue(ask, ask.around.timing.mind)


def _may_resign(ask: _Ask) -> Refusal | None:
    return None if ask.target == ask.actor.seat else _overdue(ask, ask.around.timing.resign)


def _long_away(ask: _Ask) -> Refusal | None:
    """A new link shows that seat's cards: a reload must not be enough to allow it."""
    return _away(ask, ask.around.timing.mind)


def _may_answer_claim(ask: _Ask) -> Refusal | None:
    state, around = ask.state, ask.around
    asked = next((c for c in claims.open_claims(state, around.now) if c.id == ask.target), None)
    if asked is None:
        return Refusal("stale", "That claim has been answered, or has lapsed.")
    if ask.me.id not in claims.admitters(state, asked):
        return _STRANGER
    held_until = claims.held_until(state, asked, around)
    if held_until and not (ask.me.id == asked.player and ask.actor.confirmed):
        data = {"reason": "looking", "at": held_until}
        return Refusal("forbidden", "That player is here, and answers for their own seat.", data)
    return None


def _older_than_recovery(ask: _Ask) -> Refusal | None:
    if ask.target in (each.id for each in ask.me.to_answer(ask.actor.token_hash, ask.around.now)):
        return None
    if any(ask.target == each.id for member in ask.state.members for each in member.recoveries):
        return _forbidden("Only an older token of that seat can answer for its recovery.")
    return Refusal("stale", "That recovery has been answered.")


# Each power with all that it needs, in the order in which a refusal names it.
POWERS: dict[str, tuple[_Condition, ...]] = {
    "set_title": (_owner,),
    "strike": (_owner,),
    "close_season": (_confirmed, _owner, _no_match),
    "hand_over": (_confirmed, _owner, _a_person),
    "delete": (_confirmed, _owner),
    "pass_host": (_confirmed, _host_or_owner, _a_person),
    "start": (_host, _in_lobby),
    "start_when": (_host, _in_lobby),
    "set_rules": (_host, _in_lobby),
    "add_bot": (_host, _in_lobby),
    "lock": (_host,),
    "assist": (_host, _a_person),
    "remove": (
        *(_confirmed_unless_a_bot, _host, _in_lobby),
        *(_a_seat, _not_the_owner, _not_myself, _may_unseat),
    ),
    "put_out": (_confirmed, _host, _started, _a_person, _not_the_owner, _not_myself, _may_unseat),
    "new_link": (_confirmed, _host, _a_person, _not_the_owner, _known, _long_away),
    "pause": (_in_match, _in_play),
    "nudge": (_in_match, _in_play),
    "next_deal": (_in_match, _in_play, _unpaused, _after_deal),
    "ready": (_after_deal, _in_play),
    "vote_end": (_in_match, _in_play_or_deserted),
    "resume": (_in_match, _has_say),
    "mind": (_in_match, _in_the_match, _may_mind),
    "resign": (_in_match, _in_the_match, _may_resign),
    "rematch": (_no_match,),
    "admit": (_may_answer_claim,),
    "confirm": (_confirmed, _older_than_recovery),
    "revoke": (_confirmed,),
    "leave": (_confirmed, _not_dealt_in, _not_last),
    "rename": (),
    "chat": (),
}
# Anybody with a seat may do these too. No page needs to be told so.
_OF_ANY_SEAT = ("add_token", "read_daily", "unsubscribe")
AIMED = ("hand_over", "pass_host", "assist", "remove", "put_out", "new_link", "mind", "resign")


def actor_of(state: RoomState, token_hash: str | None, now: float) -> Actor | None:
    seat = state.seat_with(token_hash)
    if seat is None or token_hash is None:
        return None
    return Actor(seat, token_hash, state.members[seat].doubt(token_hash, now) is None)


def may(
    state: RoomState, actor: Actor | None, action: str, target: int | None, around: Circumstances
) -> Refusal | None:
    """Why not, if not. A refusal that only time will lift says when in `at`."""
    if actor is None:
        return NO_SEAT
    ask = _Ask(state, actor, NOBODY if target is None else target, around)
    conditions = () if action in _OF_ANY_SEAT else POWERS[action]
    return next(filter(None, (condition(ask) for condition in conditions)), None)


def powers_of(state: RoomState, actor: Actor, around: Circumstances) -> Powers:
    """What a page may offer: all that is allowed, now or in time, and would change something."""

    def allowed_from(action: str, targets: Iterable[tuple[int, int]]) -> dict[str, float]:
        times = ((id_, _from(may(state, actor, action, target, around))) for id_, target in targets)
        return {str(id_): at for id_, at in times if at < math.inf}

    members = [*enumerate(state.members)]
    needless = {
        "hand_over": [state.owner_id],
        "pass_host": [] if state.stand_in_id is not None else [state.host_id],
        "mind": [member.id for member in state.members if member.minded],
    }
    aimed = {
        action: allowed_from(
            action, [(m.id, seat) for seat, m in members if m.id not in needless.get(action, ())]
        )
        for action in AIMED
    } | {"admit": allowed_from("admit", [(claim.id, claim.id) for claim in state.claims])}
    plain = (action for action in POWERS if action not in aimed and action != "confirm")
    return {
        **{action: True for action in plain if not may(state, actor, action, None, around)},
        **{action: targets for action, targets in aimed.items() if targets},
    }


def grounds(state: RoomState, around: Circumstances) -> object:
    """All that `powers_of` rests on, beside the actor. An ordinary move changes none of it."""
    stalled_at = pace_of(state).stalled_at(state)
    return (
        (state.members, state.owner_id, state.rightful_host_id, state.stand_in_id),
        (state.rules, state.phase, state.paused, state.lineup, state.remaining()),
        stalled_at and (stalled_at, state.turn),
        state.claims and claims.open_claims(state, around.now),
        around.presence.recounts,
    )


def _from(refusal: Refusal | None) -> float:
    return cast(float, refusal.data.get("at", math.inf)) if refusal else 0
