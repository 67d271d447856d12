"""The scorebook as its route shows it: matches, standings and seasons."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import permutations

from machiavelli.protocol.requests import ScorebookQuery
from machiavelli.rooms.model.sheet import Entrant, Sheet
from machiavelli.rooms.model.state import RoomState

_POINTS_OF_PROGRESS = 40

_Row = dict[str, object]


def scorebook(state: RoomState, sheets: Sequence[Sheet], query: ScorebookQuery) -> _Row:
    """`sheets` are all the finished matches, oldest first."""
    book = _Book(state, sheets)
    chosen = [sheet for sheet in sheets if book.fits(sheet, query)]
    counted = [sheet for sheet in chosen if sheet.match not in state.tally.struck]
    earlier = [s for s in reversed(chosen) if query.before is None or s.match < query.before]
    current = state.sheet if state.in_match else None
    parts: dict[str, Callable[[], object]] = {
        "matches": lambda: [book.match(sheet) for sheet in earlier[: query.limit]],
        "next": lambda: earlier[query.limit - 1].match if len(earlier) > query.limit else None,
        "current": lambda: book.match(current) if current and book.fits(current, query) else None,
        "standings": lambda: book.standings(counted),
        "head_to_head": lambda: book.head_to_head(counted),
        "progress": lambda: book.progress(counted),
        "seasons": book.seasons,
        "season": lambda: len(state.tally.seasons) + 1,
        "days": lambda: [sheets[0].ended, sheets[-1].ended] if sheets else None,
    }
    wanted = parts if query.only is None else query.only.split(",")
    return {name: part() for name, part in parts.items() if name in wanted}


@dataclass(frozen=True)
class _Book:
    """Somebody who left and sat down again goes by their latest id throughout."""

    state: RoomState
    sheets: Sequence[Sheet]

    def fits(self, sheet: Sheet, query: ScorebookQuery) -> bool:
        tally = self.state.tally
        return (
            (query.season is None or query.season == tally.season_of(sheet.match))
            and query.since <= (sheet.ended or self.state.updated) < query.until
            and (query.player is None or tally.latest_id(query.player) in self._players(sheet))
        )

    def match(self, sheet: Sheet) -> _Row:
        out = dict(sheet.out)
        return {
            "match": sheet.match,
            "started": sheet.started,
            "ended": sheet.ended,
            "ending": sheet.ending,
            "rules": sheet.rules,
            "struck": sheet.match in self.state.tally.struck,
            "season": self.state.tally.season_of(sheet.match),
            "players": [self._who(e) | {"out": out.get(e.player)} for e in sheet.players],
            "winners": self._ids(sheet.winners),
            "ranking": self._ids(_ranking(sheet)),
            "deals": sum(score.outcome != "abandoned" for score in sheet.results),
            "results": [
                {
                    "deal": score.deal,
                    "outcome": score.outcome,
                    "winners": self._ids(score.winners),
                    "points": score.points,
                    "cards": score.cards,
                    "out": self._ids(score.out),
                }
                for score in sheet.results
            ],
        }

    def standings(self, sheets: Sequence[Sheet]) -> list[_Row]:
        """Everybody who is seated or has played in these."""
        seated, known = [member.id for member in self.state.members], self._known()
        matches = Counter(player for sheet in sheets for player in self._players(sheet))
        wins = self._wins(sheets)
        deals = Counter(self._ids([w for s in sheets for each in s.results for w in each.winners]))
        share = {id_: wins[id_] / (matches[id_] or 1) for id_ in (*matches, *seated)}
        return [
            self._who(known[id_])
            | {"seated": id_ in seated, "matches": matches[id_], "wins": wins[id_]}
            | {"share": round(share[id_], 4), "deals_won": deals[id_]}
            for id_ in sorted(share, key=lambda id_: (-wins[id_], -share[id_], -deals[id_], id_))
        ]

    def head_to_head(self, sheets: Sequence[Sheet]) -> list[_Row]:
        met, won, wins = Counter[tuple[int, int]](), Counter[tuple[int, int]](), self._wins(sheets)
        for sheet in sheets:
            pairs, winners = [*permutations(self._players(sheet), 2)], self._ids(sheet.winners)
            met.update(pairs)
            won.update((a, b) for a, b in pairs if a in winners and b not in winners)
        return [
            {"player": a, "against": b, "matches": count, "wins": won[a, b]}
            | {"telling": (won[a, b], won[b, a]) not in ((wins[a], wins[b]), (0, 0))}
            for (a, b), count in met.items()
        ]

    def progress(self, sheets: Sequence[Sheet]) -> list[_Row]:
        """The running totals of wins, at evenly spread matches that end with the last."""
        step = math.ceil(len(sheets) / _POINTS_OF_PROGRESS) or 1
        return [
            {
                "match": sheets[played - 1].match,
                "ended": sheets[played - 1].ended,
                "wins": {str(id_): count for id_, count in self._wins(sheets[:played]).items()},
            }
            for played in reversed(range(len(sheets), 0, -step))
        ]

    def seasons(self) -> list[_Row]:
        tally, known, first = self.state.tally, self._known(), 1
        rows: list[_Row] = []
        for number, season in enumerate(tally.seasons, 1):
            matches, first = range(first, season.last_match + 1), season.last_match + 1
            wins = tally.wins(matches)
            champions = sorted(id_ for id_ in wins if wins[id_] == max(wins.values()))
            rows.append(
                {
                    "number": number,
                    "title": season.title,
                    "ended": season.ended,
                    "champions": champions,
                    "names": [known[id_].name if id_ in known else "" for id_ in champions],
                    "matches": len(set(matches).difference(tally.struck)),
                }
            )
        return rows

    def _wins(self, sheets: Sequence[Sheet]) -> Counter[int]:
        return self.state.tally.wins(sheet.match for sheet in sheets)

    def _ids(self, players: Collection[int]) -> list[int]:
        return [*map(self.state.tally.latest_id, players)]

    def _players(self, sheet: Sheet) -> list[int]:
        return self._ids([entrant.player for entrant in sheet.players])

    def _who(self, entrant: Entrant) -> _Row:
        player = self.state.tally.latest_id(entrant.player)
        return {
            "player": player,
            "name": entrant.name,
            "colour": entrant.colour,
            "bot": entrant.bot,
        }

    def _known(self) -> dict[int, Entrant]:
        """Everybody, under their latest name."""
        entrants = [entrant for sheet in self.sheets for entrant in sheet.players]
        entrants += [Entrant(m.id, m.name, m.colour, m.bot) for m in self.state.members]
        return {self.state.tally.latest_id(entrant.player): entrant for entrant in entrants}


def _ranking(sheet: Sheet) -> list[int]:
    """Best first: by winning, points, deals won and cards left. Who went out first is last."""
    out = [player for player, _ in reversed(sheet.out)]

    def standing(place: int) -> tuple[int, ...]:
        player = sheet.players[place].player
        return (
            player not in sheet.winners,
            sum(score.points[place] for score in sheet.results if score.points),
            -sum(player in score.winners for score in sheet.results),
            sheet.results[-1].cards[place] if sheet.results else 0,
        )

    ranked = (
        sheet.players[place].player for place in sorted(range(len(sheet.players)), key=standing)
    )
    return [player for player in ranked if player not in out] + out
