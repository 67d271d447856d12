"""What the events of tokens, claims and devices make of a room's state."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from machiavelli.engine.evolve import evolve
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.members import Claim, Device, Member, Recovery, Token
from machiavelli.rooms.model.state import RoomState

# A seat keeps only its latest, so making more is a way to end others. These limits are therefore
# by standing: confirmed tokens share them, and the tokens of each recovery have their own.
KEPT_TOKENS = 16
KEPT_HOLDS = 8
KEPT_TOKENS_OF_A_HOLD = 32
KEPT_DEVICES = 5

KEPT_RECOVERIES = 16
KEPT_RECEIPTS = 64
KEPT_CLAIM_TIMES = 10


def apply_key_event(state: RoomState, event: ev.KeyEvent, at: float) -> RoomState:
    if isinstance(event, ev.ClaimDropped):
        return evolve(state, claims=tuple(c for c in state.claims if c.id != event.claim))
    member = state.members[event.seat]
    match event:
        case ev.Claimed(_, token_hash):
            claim = Claim(state.claim_count + 1, member.id, token_hash, at)
            return evolve(
                state,
                claims=(*state.claims, claim),
                claim_count=claim.id,
                claim_times=(*state.claim_times, at)[-KEPT_CLAIM_TIMES:],
            )
        case ev.Admitted(number, _, by):
            [token_hash] = (claim.token_hash for claim in state.claims if claim.id == number)
            age = state.admissions + 1
            state = evolve(apply_key_event(state, ev.ClaimDropped(number), at), admissions=age)
            if by is not None:
                recoveries = (*member.recoveries, Recovery(age, by, at))
                member = evolve(member, recoveries=recoveries[-KEPT_RECOVERIES:])
            member = _with_token(member, token_hash, Token(age), at)
        case ev.RecoveryAnswered(_, recovery, agree):
            refused = [h for h, token in member.tokens.items() if token.age == recovery]
            others = tuple(each for each in member.recoveries if each.id != recovery)
            member = evolve(_without(member, () if agree else refused), recoveries=others)
        case ev.TokenAdded(_, token_hash, parent, hold):
            age = member.tokens[parent].age if parent else 0
            member = _with_token(member, token_hash, Token(age, parent, hold), at)
        case ev.TokensEnded(_, token_hashes):
            member = _without(member, token_hashes)
        case ev.Relinked(_, kept) | ev.TokensRevoked(_, kept):
            member = _without(member, member.tokens.keys() - {kept})
            member = evolve(member, tokens=member.tokens or {kept: Token()}, recoveries=())
    return state.seating(event.seat, member)


def apply_device_event(state: RoomState, event: ev.DeviceEvent, at: float) -> RoomState:
    member = state.members[event.seat]
    match event:
        case ev.Receipt(seat, command, mark):
            marks = (*member.recent.get(command, ()), mark)[-KEPT_RECEIPTS:]
            return state.with_member(seat, recent=member.recent | {command: marks})
        case ev.Subscribed(seat, device):
            return state.with_member(seat, devices=_with_device(member, device, at))
        case ev.Unsubscribed(seat, endpoint):
            others = (other for other in member.devices if other.endpoint != endpoint)
            return state.with_member(seat, devices=tuple(others))


def _without(member: Member, ended: Collection[str]) -> Member:
    """Devices go with their tokens. What was made from one counts as made from its parent."""

    def kept_ancestor(parent: str | None) -> str | None:
        return kept_ancestor(member.tokens[parent].parent) if parent and parent in ended else parent

    tokens = {
        token_hash: replace(token, parent=kept_ancestor(token.parent))
        for token_hash, token in member.tokens.items()
        if token_hash not in ended
    }
    devices = tuple(device for device in member.devices if device.token_hash in tokens)
    return evolve(member, tokens=tokens, devices=devices)


def _with_token(member: Member, new_hash: str, new: Token, at: float) -> Member:
    member = evolve(member, tokens=member.tokens | {new_hash: new})
    counts, crowded_out = Counter[object](), []
    for token_hash, token in reversed(member.tokens.items()):
        hold = token.parent if token.parent and member.tokens[token.parent].hold else None
        kind = (member.doubt(token_hash, at), token.hold or hold)
        counts[kind] += 1
        most = KEPT_HOLDS if token.hold else KEPT_TOKENS_OF_A_HOLD if hold else KEPT_TOKENS
        if counts[kind] > most:
            crowded_out.append(token_hash)
    return _without(member, crowded_out)


def _with_device(member: Member, new: Device, at: float) -> tuple[Device, ...]:
    doubt = member.doubt(new.token_hash, at)
    alike = [old for old in member.devices if member.doubt(old.token_hash, at) == doubt]
    replaced = [old for old in (alike if doubt else member.devices) if old.endpoint == new.endpoint]
    replaced += [old for old in alike if old not in replaced][: 1 - KEPT_DEVICES]
    return (*(old for old in member.devices if old not in replaced), new)
