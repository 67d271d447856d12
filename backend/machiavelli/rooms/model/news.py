"""The public account of an event. Drawn cards are counted here, never named."""

from machiavelli.engine.events import DealEnded, Dealt, Drew, Excluded, MatchEnded, Played
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.state import News, RoomState
from machiavelli.vocabulary import NewsKind


def news_of(event: ev.Event, entry: ev.Entry, n: int, before: RoomState) -> News | None:
    at, lineup = entry.at, before.lineup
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
    return _room_news(event, entry, n, before)


def _room_news(event: ev.Event, entry: ev.Entry, n: int, before: RoomState) -> News | None:
    at = entry.at
    match event:
        case ev.Joined() if before.game:
            return News(n, at, "joined", len(before.members))
        case ev.Left(seat, why) if why:
            return News(n, at, why, name=before.members[seat].name)
        case ev.PutOut(seat, willingly=True):
            return News(n, at, "left", name=before.members[seat].name)
        case ev.Struck(number, on):
            return News(n, at, "struck" if on else "unstruck", number=number)
        case ev.SeasonClosed(number):
            return News(n, at, "season_closed", number=number)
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
        case ev.RecoveryAnswered(seat, agree=False):
            return "recovery_refused", seat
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
