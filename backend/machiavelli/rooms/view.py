"""A room as the `state` frames of its seats and watchers."""

from collections.abc import Callable

from machiavelli.engine.cards import Table
from machiavelli.engine.state import Player
from machiavelli.engine.view import own_cards, view_of
from machiavelli.protocol.frames import OwnState, PlayerInfo, SharedState, encode
from machiavelli.rooms.context import Context
from machiavelli.rooms.presence import Presence
from machiavelli.rooms.state import RoomState

_NOT_DEALT = Player()


def state_frames(
    state: RoomState, draft: Table | None, presence: Presence, context: Context, now: float
) -> Callable[[int | None], str]:
    """The frame for a given seat, or for a watcher. What all may see is serialised once."""
    shared = encode(_shared_state(state, draft, presence, context, now))[:-1]

    def frame_for(seat: int | None) -> str:
        hand, drawn = own_cards(state.game, seat)
        own: OwnState = {"you": seat, "hand": hand, "drawn": drawn}
        return f"{shared},{encode(own)[1:]}"

    return frame_for


def _shared_state(
    state: RoomState, draft: Table | None, presence: Presence, context: Context, now: float
) -> SharedState:
    game = state.game
    public = view_of(game, None) if game else None
    players: list[PlayerInfo] = []
    for seat, member in enumerate(state.members):
        player = game.players[seat] if game else _NOT_DEALT
        away_since = presence.away_since(member)
        players.append(
            {
                "seat": seat,
                "id": member.id,
                "name": member.name,
                "cards": public.hand_sizes[seat] if public else 0,
                "penalties": player.penalties,
                "excluded": player.excluded,
                "wins": member.wins,
                "connected": away_since is None,
                "away_since": away_since,
                "bot": member.bot,
                "minded": member.minded,
                "assisted": member.assisted,
            }
        )
    return {
        "type": "state",
        "build": context.build,
        "now": now,
        "phase": state.phase,
        "practice": state.position is not None,
        "capacity": state.capacity,
        "rules": state.rules,
        "host": state.seat_of(state.host_id) or 0,
        "match": state.match,
        "deal": game.deal if game else 0,
        "move": state.move,
        "turn": state.turn,
        "dealer": game.dealer if game else None,
        "table": public.table if public else (),
        "draft": draft,
        "stock": public.stock if public else 0,
        "deadline": state.deadline,
        "paused": state.paused,
        "players": players,
        "watchers": presence.watchers,
        "end_votes": state.end_votes,
        "result": state.result,
        "winners": game.winners if game else (),
        "history": state.history,
        "waits": context.waits,
    }
