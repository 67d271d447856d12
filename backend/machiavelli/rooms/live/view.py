"""A room as the frames of its seats and watchers."""

from collections import Counter
from collections.abc import Iterable
from typing import cast

import orjson

from machiavelli.engine.state import Player
from machiavelli.engine.view import own_cards
from machiavelli.protocol import frames
from machiavelli.rooms.decide import access, claims
from machiavelli.rooms.decide.circumstances import Actor, Circumstances
from machiavelli.rooms.decide.match import asked_to_go_on, nudge_at
from machiavelli.rooms.decide.pace import pace_of
from machiavelli.rooms.live.draft import Draft
from machiavelli.rooms.model import events as ev
from machiavelli.rooms.model.state import News, Remark, Result, RoomState
from machiavelli.rooms.model.tally import Tally

_NOT_DEALT = Player()
_NO_POWERS: frames.Powers = {}


class StateView:
    """The only place that builds a `state`. It remembers what a move seldom changes."""

    def __init__(self, build: str) -> None:
        self._build = build
        self._news: list[orjson.Fragment] = []
        self._news_count = 0
        self._tally, self._wins = Tally(), Counter[int]()
        self._grounds: object = None
        self._powers: dict[tuple[int, bool], frames.Powers] = {}
        # Until the grounds change, these change only with the cards of the player beside them.
        self._players: dict[int, tuple[Player, frames.PlayerInfo]] = {}
        self._own: dict[str | None, tuple[int | None, frames.OwnState]] = {}

    def own(
        self, state: RoomState, token_hash: str | None, around: Circumstances
    ) -> frames.OwnState:
        """What only the holder of this token sees. Ask for the `shared` part first."""
        if token_hash in self._own:
            place, own = self._own[token_hash]
            hand, drawn = own_cards(state.game, place)
            if hand is not own["hand"] or drawn is not own["drawn"]:
                self._own[token_hash] = place, (own := own | {"hand": hand, "drawn": drawn})
            return own
        actor = access.actor_of(state, token_hash, around.now)
        seat = actor.seat if actor else None
        hand, drawn = own_cards(state.game, place := state.place_of(seat))
        claim = state.claim_with(token_hash)
        asked = state.members[actor.seat].to_answer(actor.token_hash, around.now) if actor else ()
        own = {
            "you": seat,
            "hand": hand,
            "drawn": drawn,
            "claim": claim.id if claim else None,
            "unconfirmed": actor is not None and not actor.confirmed,
            "recoveries": [{"id": r.id, "by": r.by, "at": r.at} for r in asked] if asked else (),
            "powers": self._powers_of(state, actor, around) if actor else _NO_POWERS,
        }
        # A recovery's standing also changes with time alone.
        if not (claim or (actor and state.members[actor.seat].recoveries)):
            self._own[token_hash] = place, own
        return own

    def shared(
        self, state: RoomState, draft: Draft | None, around: Circumstances
    ) -> frames.SharedState:
        """What everybody sees."""
        game, lineup, pace = state.game, state.lineup, pace_of(state)
        if (grounds := (access.grounds(state, around), state.ready, state.tally)) != self._grounds:
            self._grounds, self._powers, self._players, self._own = grounds, {}, {}, {}
        if state.tally is not self._tally:
            self._tally, self._wins = state.tally, state.tally.wins()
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
            "claims": _claims(state, around) if state.claims else (),
            "match": state.match,
            "deal": game.deal if game else 0,
            "move": state.move,
            "turn": state.turn,
            "dealer": lineup[game.dealer] if game else None,
            "table": game.table if game else (),
            "draft": draft.table if draft else None,
            "draft_at": draft.made_at if draft else None,
            "stock": len(game.stock) if game else 0,
            "deadline": pace.deadline(state, around.presence),
            "paused": state.paused,
            "paused_by": state.paused_by,
            "nudge_at": nudge_at(state),
            "stalled_at": pace.stalled_at(state),
            "players": self._players_of(state, around),
            "watchers": around.presence.watchers,
            "end_votes": state.end_votes,
            "waiting_for": _waiting_for(state, around) if game and game.phase != "playing" else (),
            "result": _result(state.result) if state.result else None,
            "winners": [lineup[place] for place in game.winners] if game else (),
            "ending": state.sheet.ending if state.sheet else None,
            "history": self._history(state),
            "waits": {"mind": around.timing.mind, "resign": around.timing.resign},
        }

    def _powers_of(self, state: RoomState, actor: Actor, around: Circumstances) -> frames.Powers:
        if (who := (actor.seat, actor.confirmed)) not in self._powers:
            self._powers[who] = access.powers_of(state, actor, around)
        return self._powers[who]

    def _history(self, state: RoomState) -> list[frames.News]:
        if state.news_count != self._news_count or len(state.history) != len(self._news):
            kept = max(0, len(state.history) - (state.news_count - self._news_count))
            earlier = self._news[len(self._news) - kept :]
            self._news = [*earlier, *map(_fragment, state.history[kept:])]
            self._news_count = state.news_count
        return cast("list[frames.News]", self._news)

    def _players_of(self, state: RoomState, around: Circumstances) -> list[frames.PlayerInfo]:
        dealt = dict(zip(state.lineup, state.game.players, strict=True)) if state.game else {}
        players = []
        for seat in range(len(state.members)):
            player, known = dealt.get(seat, _NOT_DEALT), self._players.get(seat)
            if not (known and known[0] is player and known[1]["connected"]):
                known = self._players[seat] = player, _info(state, seat, player, self._wins, around)
            players.append(known[1])
        return players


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


def farewell_reason(entry: ev.Entry) -> frames.FarewellReason:
    """For the sockets whose tokens this entry ends."""
    for event in entry.events:
        match event:
            case ev.Left(why="left") | ev.PutOut(willingly=True):
                return "left"
            case ev.Left():
                return "removed"
            case ev.PutOut():
                return "put_out"
            case ev.Relinked():
                return "new_link"
            case ev.ClaimDropped() | ev.RecoveryAnswered():
                return "refused"
    return "signed_out"


def _waiting_for(state: RoomState, around: Circumstances) -> list[int]:
    asked = asked_to_go_on(state, around)
    return [state.members[seat].id for seat in asked if seat not in state.ready]


def _info(
    state: RoomState, seat: int, player: Player, wins: Counter[int], around: Circumstances
) -> frames.PlayerInfo:
    member = state.members[seat]
    away_since = around.presence.away_since(member, around.now)
    return {
        "seat": seat,
        "id": member.id,
        "name": member.name,
        "colour": member.colour,
        "cards": len(player.hand),
        "penalties": player.penalties,
        "points": player.points,
        "opened": player.opened,
        "excluded": player.excluded,
        "sitting_out": state.game is not None and seat not in state.lineup,
        "put_out": member.put_out,
        "ready": seat in state.ready,
        "wins": wins.get(member.id, 0),
        "connected": away_since is None,
        "away_since": away_since,
        "bot": member.bot,
        "minded": member.minded_at is not None,
        "met": member.met,
        "assisted": member.assisted,
    }


def _result(result: Result) -> frames.DealResult:
    return {
        "match": result.match,
        "deal": result.deal,
        "outcome": result.outcome,
        "winners": result.winners,
        "points": result.points,
        "at": result.at,
        "players": result.players,
        "winning_players": result.winning_players,
        "out": result.out,
    }


def _claims(state: RoomState, around: Circumstances) -> list[frames.ClaimInfo]:
    return [
        {
            "id": claim.id,
            "player": claim.player,
            "code": claim.code,
            "admitters": claims.admitters(state, claim),
            "held_until": claims.held_until(state, claim, around),
        }
        for claim in claims.open_claims(state, around.now)
    ]
