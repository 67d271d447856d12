"""A room as HTTP answers show it to anyone with its link."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations

from machiavelli.rooms.live.room import Room
from machiavelli.rooms.live.view import news_line, running_deadline, winning_seats
from machiavelli.rooms.log.archive import DealStory
from machiavelli.rooms.model.sheet import Sheet
from machiavelli.rooms.model.state import RoomState

_POINTS_OF_PROGRESS = 40


def summary(room: Room) -> dict[str, object]:
    state = room.state
    remaining = state.remaining()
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
        "deadline": running_deadline(state, room.circumstances()),
        "paused": state.paused,
        "winners": winning_seats(state),
        "updated": state.updated,
        "players": [
            {
                "id": member.id,
                "name": member.name,
                "colour": member.colour,
                "wins": member.wins,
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


def scorebook(
    state: RoomState, sheets: Sequence[Sheet], before: int | None, limit: int
) -> dict[str, object]:
    """`sheets` are all the finished matches, oldest first."""
    earlier = [sheet for sheet in reversed(sheets) if before is None or sheet.match < before]
    return {
        "matches": [_sheet(sheet) for sheet in earlier[:limit]],
        "next": earlier[limit - 1].match if len(earlier) > limit else None,
        "current": _sheet(state.sheet) if state.sheet and state.in_match else None,
        "standings": _standings(state, sheets),
        "head_to_head": _head_to_head(sheets),
        "progress": _progress(sheets),
    }


def _sheet(sheet: Sheet) -> dict[str, object]:
    return {**vars(sheet), "deals": sum(score.outcome != "abandoned" for score in sheet.results)}


def _standings(state: RoomState, sheets: Sequence[Sheet]) -> list[dict[str, object]]:
    """Everybody who is seated or has played, under their latest name."""
    known = {e.player: (e.name, e.colour, e.bot) for sheet in sheets for e in sheet.players}
    seated = {member.id: (member.name, member.colour, member.bot) for member in state.members}
    matches = Counter(entrant.player for sheet in sheets for entrant in sheet.players)
    wins = Counter(winner for sheet in sheets for winner in sheet.winners)
    deals = Counter(w for sheet in sheets for score in sheet.results for w in score.winners)
    ranked = sorted(
        (known | seated).items(), key=lambda row: (-wins[row[0]], -deals[row[0]], row[0])
    )
    return [
        {
            "player": player,
            "name": name,
            "colour": colour,
            "bot": bot,
            "seated": player in seated,
            "matches": matches[player],
            "wins": wins[player],
            "deals_won": deals[player],
        }
        for player, (name, colour, bot) in ranked
    ]


def _head_to_head(sheets: Sequence[Sheet]) -> list[dict[str, object]]:
    met, won = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
    for sheet in sheets:
        pairs = [*permutations((entrant.player for entrant in sheet.players), 2)]
        met.update(pairs)
        won.update((a, b) for a, b in pairs if a in sheet.winners and b not in sheet.winners)
    return [
        {"player": player, "against": against, "matches": count, "wins": won[player, against]}
        for (player, against), count in met.items()
    ]


def _progress(sheets: Sequence[Sheet]) -> list[dict[str, object]]:
    """The running totals of wins, at evenly spread matches that end with the last."""
    step = -(-len(sheets) // _POINTS_OF_PROGRESS)
    wins = Counter[str]()
    points: list[dict[str, object]] = []
    for played, sheet in enumerate(sheets, 1):
        wins.update(map(str, sheet.winners))
        if (len(sheets) - played) % step == 0:
            points.append({"match": sheet.match, "ended": sheet.ended, "wins": dict(wins)})
    return points
