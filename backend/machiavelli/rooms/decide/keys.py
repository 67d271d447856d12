"""Deciding which tokens open a seat, and which devices hear from it."""

from machiavelli.engine.refusal import Refusal
from machiavelli.protocol import commands as cmd
from machiavelli.rooms.decide.circumstances import Circumstances, Sender
from machiavelli.rooms.decide.refusals import NO_SEAT, NO_SUCH_PERSON, STRANGER, person_named
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.apply_seats import KEPT_CLAIM_TIMES
from machiavelli.rooms.model.members import Claim, Device
from machiavelli.rooms.model.state import RoomState
from machiavelli.rooms.model.tokens import derived_token, hash_token

_HOUR = 60 * 60
# Those who can answer may not come until their turn.
_CLAIM_HOURS_OVER_DAYS = 7 * 24
MOST_CLAIMS = 4
MOST_CLAIMS_PER_PLAYER = 2

_NO_SUCH_PLAYER = Refusal("not_found", "No person at this table is that player.")


def claim(state: RoomState, player: int, token_hash: str, around: Circumstances) -> ev.Decision:
    seat = state.seat_of(player)
    if seat is None or not state.members[seat].is_person:
        return _NO_SUCH_PLAYER
    waiting = [each.player for each in open_claims(state, around.now)]
    lately = [at for at in state.claim_times if at + _HOUR > around.now]
    if (
        len(waiting) >= MOST_CLAIMS
        or waiting.count(player) >= MOST_CLAIMS_PER_PLAYER
        or len(lately) >= KEPT_CLAIM_TIMES
    ):
        return Refusal("rate_limited", "Too many people are asking for seats here. Try later.")
    return [*lapsed_claims(state, around.now), ev.Claimed(seat, token_hash)]


def open_claims(state: RoomState, now: float) -> list[Claim]:
    return [each for each in state.claims if lapses_at(state, each) > now]


def lapses_at(state: RoomState, asked: Claim) -> float:
    return asked.at + _HOUR * (_CLAIM_HOURS_OVER_DAYS if state.rules.correspondence else 1)


def lapsed_claims(state: RoomState, now: float) -> list[ev.Event]:
    still_open = open_claims(state, now)
    return [ev.ClaimDropped(each.id) for each in state.claims if each not in still_open]


def admitters(state: RoomState, asked: Claim) -> list[int]:
    """The ids of those who may answer a claim."""
    [claimed] = (member for member in state.members if member.id == asked.player)
    return [member.id for member in state.members if member.is_person and member.knows(claimed)]


def admit(
    state: RoomState, sender: Sender, command: cmd.Admit, around: Circumstances
) -> ev.Decision:
    asked = next((c for c in open_claims(state, around.now) if c.id == command.claim), None)
    seat = state.seat_of(asked.player) if asked else None
    if asked is None or seat is None:
        return Refusal("stale", "That claim has been answered, or has lapsed.")
    if state.members[sender.seat].id not in admitters(state, asked):
        return STRANGER
    return [ev.Admitted(asked.id, seat) if command.agree else ev.ClaimDropped(asked.id)]


def link_token(host_token: str, command: cmd.NewLink) -> str:
    named = command.seat if command.player is None else f"player {command.player}"
    return derived_token(host_token, f"new link {named} {command.id}")


def new_link(
    state: RoomState, sender: Sender, command: cmd.NewLink, around: Circumstances
) -> ev.Decision:
    seat = person_named(state, command)
    if seat is None:
        return NO_SUCH_PERSON
    member = state.members[seat]
    if not state.members[sender.seat].knows(member):
        return STRANGER
    # The link shows that seat's cards: a reload must not be enough to allow it.
    if (
        state.rules.correspondence
        or around.presence.away_for(member, around.timing.mind) > around.now
    ):
        return Refusal("not_away", "That player has not been away long enough.")
    return [ev.Relinked(seat, hash_token(link_token(sender.token, command)))]


def add_token(state: RoomState, held_hash: str, new_hash: str) -> ev.Decision:
    """One more token for whoever holds one."""
    seat = state.seat_with(held_hash)
    return NO_SEAT if seat is None else [ev.TokenAdded(seat, new_hash)]


def give_back(state: RoomState, player: int, token_hash: str) -> ev.Decision:
    """One more token for a player, on the operator's word."""
    seat = state.seat_of(player)
    if seat is None or not state.members[seat].is_person:
        return _NO_SUCH_PLAYER
    return [ev.TokenAdded(seat, token_hash)]


def revoke(state: RoomState, sender: Sender, *_: object) -> ev.Decision:
    alone = len(state.members[sender.seat].token_hashes) == 1
    return [] if alone else [ev.TokensRevoked(sender.seat, hash_token(sender.token))]


def device_of(token_hash: str, site: str, wanted: cmd.PushWanted) -> Device:
    endpoint, keys = wanted.subscription.endpoint, wanted.subscription.keys
    return Device(token_hash, endpoint, keys.p256dh, keys.auth, wanted.language, site)


def subscribe(state: RoomState, device: Device) -> ev.Decision:
    seat = state.seat_with(device.token_hash)
    if seat is None:
        return NO_SEAT
    return [] if device in state.members[seat].devices else [ev.Subscribed(seat, device)]


def unsubscribe(
    state: RoomState, sender: Sender, command: cmd.Unsubscribe, _: Circumstances
) -> ev.Decision:
    return [event for event in _dropped(state, command.endpoint) if event.seat == sender.seat]


def forget_device(state: RoomState, endpoint: str) -> ev.Decision:
    """Its push service says that it is gone."""
    return [*_dropped(state, endpoint)]


def _dropped(state: RoomState, endpoint: str) -> list[ev.Unsubscribed]:
    return [
        ev.Unsubscribed(seat, endpoint)
        for seat, member in enumerate(state.members)
        if any(device.endpoint == endpoint for device in member.devices)
    ]
