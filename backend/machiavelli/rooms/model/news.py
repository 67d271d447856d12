"""The public account of an event. Drawn cards are counted here, never named."""

from collections.abc import Sequence
from dataclasses import dataclass

from machiavelli.engine.cards import Card
from machiavelli.engine.events import DealEnded, Dealt, Drew, Excluded, MatchEnded, Played
from machiavelli.rooms.model import events as ev
from machiavelli.vocabulary import NewsKind


@dataclass(frozen=True, slots=True)
class News:
    """A field that is None does not apply to this kind."""

    n: int
    at: float
    kind: NewsKind
    seat: int | None = None
    cards: tuple[Card, ...] | None = None
    count: int | None = None
    timed_out: bool | None = None
    automatic: bool | None = None
    by: int | None = None
    put_out: bool | None = None


def news_of(event: ev.Event, entry: ev.Entry, n: int, lineup: Sequence[int]) -> News | None:
    """`lineup` gives the seat of each place in the game."""
    at = entry.at
    match event:
        case Played(place, _, laid, timed_out):
            return News(n, at, "played", lineup[place], cards=laid, timed_out=timed_out)
        case Drew(place, cards, error, timed_out):
            kind: NewsKind = "error" if error else "drew" if cards else "passed"
            automatic = event.automatic or None
            return News(n, at, kind, lineup[place], None, len(cards), timed_out, automatic)
        case Dealt(dealer=place):
            return News(n, at, "dealt", lineup[place])
        case Excluded(place, resigned=False):
            return News(n, at, "excluded", lineup[place])
        case Excluded(place):
            by = _other_than(lineup[place], entry)
            return News(n, at, "resigned", lineup[place], by=by, put_out=event.put_out or None)
        case DealEnded("blocked"):
            return News(n, at, "blocked")
        case DealEnded(winners=(place,)):
            return News(n, at, "deal_won", lineup[place])
        case MatchEnded(agreed=True):
            return News(n, at, "ended_early")
        case ev.PutOut(seat) if not any(isinstance(each, Excluded) for each in entry.events):
            return News(n, at, "put_out", seat, by=_other_than(seat, entry))
        case ev.Admitted(seat=seat):
            return News(n, at, "admitted", seat, by=_other_than(seat, entry))
    told = _kind_and_seat(event)
    return told and News(n, at, *told)


def _kind_and_seat(event: ev.Event) -> tuple[NewsKind, int] | None:
    match event:
        case ev.ProposalDropped(seat):
            return "proposal_dropped", seat
        case ev.Hinted(seat):
            return "hint", seat
        case ev.Nudged(seat):
            return "nudged", seat
        case ev.HostPassed(seat) | ev.StoodIn(seat):
            return "host", seat
        case ev.HandedOver(seat):
            return "owner", seat
        case ev.Relinked(seat):
            return "new_link", seat
        case ev.Paused(seat, on):
            return "paused" if on else "resumed", seat
        case ev.Locked(seat, on):
            return "locked" if on else "unlocked", seat
        case ev.Assisted(seat, on):
            return "assisted" if on else "unassisted", seat
        case ev.Minded(seat, on):
            return "minded" if on else "returned", seat
    return None


def _other_than(seat: int, entry: ev.Entry) -> int | None:
    """The seat whose command caused the entry, unless it is this one."""
    senders = [event.seat for event in entry.events if isinstance(event, ev.Receipt)]
    return senders[-1] if senders and senders[-1] != seat else None
