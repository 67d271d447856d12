"""A room's past cards, read from its log. No hand of a deal in progress leaves here."""

from dataclasses import dataclass

from machiavelli.engine.cards import Card, Table
from machiavelli.engine.events import DealEnded, Dealt, Drew, GameEvent, MatchStarted, Played
from machiavelli.rooms.log.codec import decode_entry
from machiavelli.rooms.log.faults import DamagedError
from machiavelli.rooms.log.scorebook import sheet_of
from machiavelli.rooms.log.soundness import read_entries
from machiavelli.rooms.model.news import News, news_of
from machiavelli.rooms.model.sheet import Sheet
from machiavelli.rooms.model.state import RoomState
from machiavelli.store.logs import Rows
from machiavelli.store.store import Store

MOST_TURNS_TOLD = 40


@dataclass(frozen=True, slots=True)
class PastMatch:
    number: int
    started_at: float
    names: tuple[str, ...]
    # The ids of those who were dealt in, in the order of `names` and of the events' seats.
    players: tuple[int, ...]
    # From the start of the match to the end of its last finished deal, and what followed from it.
    events: tuple[GameEvent, ...]


@dataclass(frozen=True, slots=True)
class StoredMatch:
    """A match as it was read. Decoding a long one is work for another process."""

    sheet: Sheet
    rows: Rows

    def finished_part(self) -> PastMatch:
        """Raises DamagedError or NewerError."""
        first = self.rows[0][0] if self.rows else 0
        events = [event for entry in read_entries(self.rows, first - 1) for event in entry.events]
        played = [event for event in events if isinstance(event, GameEvent)]
        ends = [at for at, event in enumerate(played) if isinstance(event, DealEnded)]
        if len(ends) < len(self.sheet.results) or not isinstance(played[0], MatchStarted):
            raise DamagedError(f"an entry of match {self.sheet.match} is missing")
        last_end = ends[len(self.sheet.results) - 1]
        deals = (at for at, event in enumerate(played) if isinstance(event, Dealt))
        unfinished = next((at for at in deals if at > last_end), None)
        return PastMatch(
            self.sheet.match,
            self.sheet.started,
            tuple(entrant.name for entrant in self.sheet.players),
            tuple(entrant.player for entrant in self.sheet.players),
            tuple(played[:unfinished]),
        )


@dataclass(frozen=True, slots=True)
class DealStory:
    """The latest turns of a deal, each with the table that it left; its hands once it is over."""

    table: Table
    turns: list[tuple[News, Table]]
    hands: list[tuple[Card, ...]] | None


async def stored_match(
    store: Store, room: str, state: RoomState, number: int | None = None
) -> StoredMatch | None:
    """The match of this number, or the latest, as long as it has a finished deal."""
    if state.result is None:
        return None
    number = state.result.match if number is None else number
    sheet = await sheet_of(store, room, state, number) if number <= state.result.match else None
    return StoredMatch(sheet, await store.logs.of_match(room, number)) if sheet else None


async def deal_story(store: Store, room: str, state: RoomState, seq: int) -> DealStory:
    """Of the deal that `state`, which follows entry `seq`, is in or has just ended."""
    # Further back than is told, to find the table that the first turn told began with.
    rows = await store.logs.latest_of_game(room, seq, 4 * MOST_TURNS_TOLD)
    table = state.game.table if state.game else ()
    before, turns = table, list[tuple[News, Table]]()
    for entry in (decode_entry(body, number) for number, body in rows):
        for event in entry.events:
            if isinstance(event, Dealt):
                before, table, turns = event.table, event.table, []
            elif isinstance(event, Played | Drew) and event.seat < len(state.lineup):
                table = event.table if isinstance(event, Played) else table
                if news := news_of(event, entry, len(turns), state.lineup):
                    turns.append((news, table))
    if untold := turns[:-MOST_TURNS_TOLD]:
        before = untold[-1][1]
    hands = None
    if state.turn is None:
        players = map(state.player_at, range(len(state.members)))
        hands = [player.hand if player else () for player in players]
    return DealStory(before, turns[-MOST_TURNS_TOLD:], hands)
