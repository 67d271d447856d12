"""A room as the frames of its seats and watchers."""

from collections.abc import Callable, Iterable
from typing import cast

import orjson

from machiavelli.engine.state import Player
from machiavelli.engine.view import own_cards
from machiavelli.protocol import frames
from machiavelli.rooms.decide.circumstances import Circumstances
from machiavelli.rooms.decide.keys import admitters, open_claims
from machiavelli.rooms.decide.match import nudge_at, stalled_at
from machiavelli.rooms.live.draft import Draft
from machiavelli.rooms.model.news import News
from machiavelli.rooms.model.state import Remark, Result, RoomState

_NOT_DEALT = Player()


class Painter:
    """The only place that builds a `state`. It remembers the history, which mostly repeats."""

    def __init__(self, build: str) -> None:
        self._build = build
        self._news: dict[int, orjson.Fragment] = {}

    def paint(
        self, state: RoomState, draft: Draft | None, around: Circumstances
    ) -> Callable[[str | None], bytes]:
        """The frame for the holder of a token's hash. What all may see is serialised once."""
        shared = frames.encode(self._shared(state, draft, around))[:-1]

        def frame_for(token_hash: str | None) -> bytes:
            seat = state.seat_with(token_hash)
            hand, drawn = own_cards(state.game, state.place_of(seat))
            claim = state.claim_with(token_hash)
            own: frames.OwnState = {
                "you": seat,
                "hand": hand,
                "drawn": drawn,
                "claim": claim.id if claim else None,
            }
            return b"%s,%s" % (shared, frames.encode(own)[1:])

        return frame_for

    def _shared(
        self, state: RoomState, draft: Draft | None, around: Circumstances
    ) -> frames.SharedState:
        game, lineup = state.game, state.lineup
        return {
            "type": "state",
            "build": self._build,
            "now": around.now,
            "title": state.title,
            "phase": state.phase,
            "practice": state.position is not None,
            "capacity": state.capacity,
            "locked": state.locked,
            "start_when": state.start_when,
            "rules": state.rules,
            "owner": state.owner_id,
            "host": state.seat_of(state.host_id) or 0,
            "stand_in": state.stand_in_id not in (None, state.owner_id),
            "claims": _claims(state, around.now) if state.claims else (),
            "match": state.match,
            "deal": game.deal if game else 0,
            "move": state.move,
            "turn": state.turn,
            "dealer": lineup[game.dealer] if game else None,
            "table": game.table if game else (),
            "draft": draft.table if draft else None,
            "draft_at": draft.made_at if draft else None,
            "stock": len(game.stock) if game else 0,
            "deadline": running_deadline(state, around),
            "paused": state.paused,
            "paused_by": state.paused_by,
            "nudge_at": nudge_at(state),
            "stalled_at": stalled_at(state),
            "players": _players(state, around),
            "watchers": around.presence.watchers,
            "end_votes": state.end_votes,
            "result": _result(state.result) if state.result else None,
            "winners": winning_seats(state),
            "ending": state.sheet.ending if state.sheet else None,
            "history": self._history(state),
            "waits": {"mind": around.timing.mind, "resign": around.timing.resign},
        }

    def _history(self, state: RoomState) -> list[frames.News]:
        known = self._news
        self._news = {news.n: known.get(news.n) or _fragment(news) for news in state.history}
        return cast(list[frames.News], [*self._news.values()])


def running_deadline(state: RoomState, around: Circumstances) -> float | None:
    """None while the clock stands still."""
    deadline = state.deadline
    if deadline is None or state.rules.correspondence:
        return deadline
    if not around.presence.attended:
        return None
    return deadline + (around.presence.fair_start(state) - state.turn_began)


def winning_seats(state: RoomState) -> list[int]:
    return [state.lineup[place] for place in state.game.winners] if state.game else []


def news_line(news: News) -> frames.News:
    fields = {name: value for name in News.__slots__ if (value := getattr(news, name)) is not None}
    return cast(frames.News, fields)


def _fragment(news: News) -> orjson.Fragment:
    # As text: orjson's own bytes keep a kilobyte of room to grow.
    return orjson.Fragment(frames.encode(news_line(news)).decode())


def draft_frame(move: int, draft: Draft) -> bytes:
    return frames.encode({"type": "draft", "move": move, "table": draft.table, "at": draft.made_at})


def chat_frame(remarks: Iterable[Remark]) -> bytes:
    lines = [
        frames.ChatLine(n=r.n, player=r.player, name=r.name, text=r.text, at=r.at) for r in remarks
    ]
    return frames.encode({"type": "chat", "lines": lines})


def _players(state: RoomState, around: Circumstances) -> list[frames.PlayerInfo]:
    dealt = dict(zip(state.lineup, state.game.players, strict=True)) if state.game else {}
    players: list[frames.PlayerInfo] = []
    for seat, member in enumerate(state.members):
        player = dealt.get(seat, _NOT_DEALT)
        away_since = around.presence.away_since(member, around.now)
        players.append(
            {
                "seat": seat,
                "id": member.id,
                "name": member.name,
                "colour": member.colour,
                "cards": len(player.hand),
                "penalties": player.penalties,
                "points": player.points,
                "opened": player.opened,
                "excluded": player.excluded,
                "sitting_out": bool(dealt) and seat not in dealt,
                "put_out": member.put_out,
                "ready": seat in state.ready,
                "wins": member.wins,
                "connected": away_since is None,
                "away_since": away_since,
                "bot": member.bot,
                "minded": member.minded_at is not None,
                "met": member.met,
                "assisted": member.assisted,
            }
        )
    return players


def _result(result: Result) -> frames.DealResult:
    return {
        "match": result.match,
        "deal": result.deal,
        "outcome": result.outcome,
        "winners": result.winners,
        "points": result.points,
    }


def _claims(state: RoomState, now: float) -> list[frames.ClaimInfo]:
    return [
        {"id": c.id, "player": c.player, "code": c.code, "admitters": admitters(state, c)}
        for c in open_claims(state, now)
    ]
