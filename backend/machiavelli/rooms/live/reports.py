"""A room as HTTP answers show it to anyone with its link."""

from machiavelli.rooms.decide.pace import pace_of
from machiavelli.rooms.live.room import Room
from machiavelli.rooms.live.view import news_line
from machiavelli.rooms.log.archive import DealStory
from machiavelli.rooms.log.listing import table_of
from machiavelli.rooms.model.state import RoomState


def summary(room: Room) -> dict[str, object]:
    state = room.state
    table, wins = table_of(room.id, state), state.tally.wins()
    return table | {
        "capacity": state.capacity,
        "locked": state.locked,
        "start_when": state.start_when,
        "deal": state.game.deal if state.game else 0,
        "move": state.move,
        "deadline": pace_of(state).deadline(state, room.presence),
        "players": [player | {"wins": wins[player["id"]]} for player in table["players"]],
    }


def story(state: RoomState, told: DealStory) -> dict[str, object]:
    return {
        "match": state.match,
        "deal": state.game.deal if state.game else 0,
        "table": told.table,
        "turns": [{**news_line(news), "table": table} for news, table in told.turns],
        "hands": told.hands,
    }
