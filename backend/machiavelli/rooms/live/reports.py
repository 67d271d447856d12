"""A room as HTTP answers show it to anyone with its link."""

from machiavelli.rooms.decide.pace import pace_of
from machiavelli.rooms.live.room import Room
from machiavelli.rooms.live.view import news_line, winning_seats
from machiavelli.rooms.log.archive import DealStory
from machiavelli.rooms.model.state import RoomState


def summary(room: Room) -> dict[str, object]:
    state = room.state
    remaining, wins = state.remaining(), state.tally.wins()
    return {
        "room": room.id,
        "title": state.title,
        "phase": state.phase,
        "practice": state.position is not None,
        "capacity": state.capacity,
        "locked": state.locked,
        "start_when": state.start_when,
        "rules": state.rules,
        "owner": state.owner_id,
        "match": state.match,
        "deal": state.game.deal if state.game else 0,
        "move": state.move,
        "turn": state.turn,
        "deadline": pace_of(state).deadline(state, room.presence),
        "paused": state.paused,
        "winners": winning_seats(state),
        "updated": state.updated,
        "players": [
            {
                "id": member.id,
                "name": member.name,
                "colour": member.colour,
                "wins": wins[member.id],
                "bot": member.bot,
                "sitting_out": state.game is not None and seat not in state.lineup,
                "excluded": seat in state.lineup and seat not in remaining,
                "minded": member.minded,
                "put_out": member.put_out,
            }
            for seat, member in enumerate(state.members)
        ],
    }


def story(state: RoomState, told: DealStory) -> dict[str, object]:
    return {
        "match": state.match,
        "deal": state.game.deal if state.game else 0,
        "table": told.table,
        "turns": [{**news_line(news), "table": table} for news, table in told.turns],
        "hands": told.hands,
    }
