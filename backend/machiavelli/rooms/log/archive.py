"""A room's past cards, read from its log. No hand of a deal in progress leaves here."""

from dataclasses import dataclass

from machiavelli.engine.cards import Card, Table
from machiavelli.engine.events import Dealt, Drew, Played
from machiavelli.rooms.log.codec import decode_entry
from machiavelli.rooms.log.past_match import StoredMatch
from machiavelli.rooms.log.scorebook import sheet_of
from machiavelli.rooms.model.news import news_of
from machiavelli.rooms.model.state import News, RoomState
from machiavelli.store.store import Store

MOST_TURNS_TOLD = 40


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
                if news := news_of(event, entry, len(turns), state):
                    turns.append((news, table))
    if untold := turns[:-MOST_TURNS_TOLD]:
        before = untold[-1][1]
    hands = None
    if state.turn is None:
        players = map(state.player_at, range(len(state.members)))
        hands = [player.hand if player else () for player in players]
    return DealStory(before, turns[-MOST_TURNS_TOLD:], hands)
