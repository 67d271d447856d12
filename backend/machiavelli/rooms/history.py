"""The public account of an event. Drawn cards are counted here, never named."""

from machiavelli.engine.events import DealEnded, Dealt, Drew, Excluded, MatchEnded, Played
from machiavelli.protocol.frames import News, NewsKind
from machiavelli.rooms.events import Assisted, Event, Hinted, HostPassed, Minded, Paused, Relinked


def news_of(event: Event, n: int) -> News | None:
    kind: NewsKind
    match event:
        case Played(seat, _, laid, timed_out):
            return News(n=n, kind="played", seat=seat, cards=laid, timed_out=timed_out)
        case Drew(seat, cards, error, timed_out):
            kind = "error" if error else "drew" if cards else "passed"
            return News(n=n, kind=kind, seat=seat, count=len(cards), timed_out=timed_out)
        case DealEnded("blocked"):
            return News(n=n, kind="blocked")
        case MatchEnded(agreed=True):
            return News(n=n, kind="ended_early")
        case DealEnded(winners=(seat,)):
            kind = "deal_won"
        case Dealt(dealer=seat):
            kind = "dealt"
        case Excluded(seat, resigned):
            kind = "resigned" if resigned else "excluded"
        case Hinted(seat):
            kind = "hint"
        case Paused(seat, on):
            kind = "paused" if on else "resumed"
        case HostPassed(seat):
            kind = "host"
        case Relinked(seat):
            kind = "new_link"
        case Assisted(seat, on):
            kind = "assisted" if on else "unassisted"
        case Minded(seat, on):
            kind = "minded" if on else "returned"
        case _:
            return None
    return News(n=n, kind=kind, seat=seat)
