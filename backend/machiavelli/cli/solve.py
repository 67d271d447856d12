"""`machiavelli solve`: the best play of a typed position, and its steps."""

import codecs
import json
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, get_args

import click
from click.core import ParameterSource

from machiavelli.engine.cards import JOKER, SUITS, CardError, cards_of, face_of
from machiavelli.engine.melds import is_meld
from machiavelli.engine.notation import (
    ITALIAN_SUITS,
    SUIT_SYMBOLS,
    Notation,
    Spelling,
    read_cards,
    read_table,
    suits_typed,
)
from machiavelli.engine.rules import (
    LARGEST_LAY_LIMIT,
    LARGEST_OPENING,
    Ace,
    Rules,
    Scoring,
    Victory,
)
from machiavelli.engine.scoring import hand_points, meld_worth
from machiavelli.engine.tile_notation import tile_notation_of
from machiavelli.solver import Play, best_play

# Every card of three decks, in its longest spelling, takes a tenth of this.
_MOST_TEXT = 20_000
_DEFAULTS = Rules()
# The defaults of a position that is typed in tiles.
_TILE_RUMMY: dict[str, Any] = {"jokers": 2, "ace": "low", "scoring": "tiles"}


@click.command()
@click.option(
    "--table",
    default="",
    metavar="MELDS",
    help='The melds on the table, as in "4H-8H, QS QD QC"; - reads them from standard input.',
)
@click.option(
    "--hand",
    required=True,
    metavar="CARDS",
    help='Your cards, as in "10C JH X", or your tiles, as in "R10 B11 J".',
)
@click.option(
    "--ace",
    type=click.Choice(get_args(Ace), case_sensitive=False),
    default=_DEFAULTS.ace,
    show_default=True,
    help="Where an ace may stand in a run.",
)
@click.option(
    "--decks",
    type=click.Choice([2, 3]),
    default=_DEFAULTS.decks,
    show_default=True,
    help="Decks in play.",
)
@click.option(
    "--jokers",
    type=click.Choice([0, 2, 4]),
    default=_DEFAULTS.jokers,
    show_default=True,
    help="Jokers in play.",
)
@click.option(
    "--lay-limit",
    type=click.IntRange(0, LARGEST_LAY_LIMIT),
    default=_DEFAULTS.lay_limit,
    help="The most cards in a play, unless they are one meld; 0 for no limit.",
)
@click.option(
    "--own-meld-first", is_flag=True, help="This is a first play, and needs a meld from the hand."
)
@click.option(
    "--opening-points",
    type=click.IntRange(0, LARGEST_OPENING),
    default=_DEFAULTS.opening_points,
    help="This is a first play, and needs new melds that are worth so much.",
)
@click.option(
    "--joker-swap", is_flag=True, help="A joker on the table is freed only by laying its card."
)
@click.option(
    "--scoring",
    type=click.Choice(get_args(Scoring), case_sensitive=False),
    default=_DEFAULTS.scoring,
    show_default=True,
    help="What cards are worth.",
)
@click.option(
    "--victory",
    type=click.Choice(get_args(Victory), case_sensitive=False),
    default=_DEFAULTS.victory,
    help="With points, also tell what the cards kept would score.",
)
@click.option(
    "--suits",
    type=click.Choice(["english", "italian"], case_sensitive=False),
    help="The suits' letters: C D H S, or C Q F P. By default, Italian if Q, F or P is a suit.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the play as JSON.")
def solve(table: str, hand: str, suits: str | None, as_json: bool, **options: Any) -> None:
    """Find the play that lays the most cards and breaks the fewest melds.

    A position typed in tiles has two jokers, no high ace and tile scoring, unless an option says
    otherwise.
    """
    typed = _standard_input() if table == "-" else table
    if len(typed) + len(hand) > _MOST_TEXT:
        raise click.UsageError(f"a position is at most {_MOST_TEXT} characters")
    try:
        notation, rules = _notation_and_rules(f"{typed},{hand}", suits, options)
        melds, held = read_table(typed, notation), read_cards(hand, notation)
    except CardError as error:
        raise click.UsageError(str(error)) from None
    try:
        if not rules.jokers and JOKER in map(face_of, cards_of(melds) + held):
            raise CardError("there is a joker: add --jokers 2 or --jokers 4")
        play = best_play(melds, held, rules, opened=False)
    except CardError as error:
        raise click.UsageError(notation.respelt(str(error))) from None
    if as_json:
        click.echo(json.dumps(asdict(play)))
    else:
        click.echo(notation.respelt("\n".join(_told(melds, held, play, rules))))


def _notation_and_rules(
    text: str, suits: str | None, options: dict[str, Any]
) -> tuple[Spelling, Rules]:
    if not suits and not suits_typed(text) & {*SUIT_SYMBOLS} and (tiles := tile_notation_of(text)):
        source = click.get_current_context().get_parameter_source
        implied = {k: v for k, v in _TILE_RUMMY.items() if source(k) is ParameterSource.DEFAULT}
        return tiles, Rules(**options | implied)
    italian = suits == "italian" if suits else _looks_italian(text)
    return Notation(italian, wraps=options["ace"] == "wrap"), Rules(**options)


def _looks_italian(text: str) -> bool:
    typed = suits_typed(text)
    english, italian = typed & {*SUITS} - {"C"}, typed & {*ITALIAN_SUITS} - {"C"}
    if english and italian:
        raise click.UsageError(
            f"the suits are in English ({min(english)}) and in Italian ({min(italian)}): "
            "write them all as C, D, H, S or all as C, Q, F, P"
        )
    if "C" in typed and typed & {*SUIT_SYMBOLS} and not english and not italian:
        click.echo("C is read as clubs. For cuori, add --suits italian.", err=True)
    return bool(italian)


def _standard_input() -> str:
    data = sys.stdin.buffer.read(4 * _MOST_TEXT + 4)
    # Windows tools save and pipe UTF-16.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if wide else "utf-8", errors="replace")


def _told(table: list[list[str]], hand: list[str], play: Play, rules: Rules) -> Iterator[str]:
    if not play.laid:
        wanted = f"opening of {rules.opening_points}" if rules.opening_points else "play"
        yield f"There is no {wanted}: draw a card."
        return
    rest = list((Counter(hand) - Counter(play.laid)).elements())
    yield f"Lay {' '.join(play.laid)}" + (
        f" and keep {' '.join(rest)}." if rest else " and go out."
    )
    if rules.opening_points:
        worth = sum(meld_worth(meld, rules) for meld in play.table[len(table) :])
        yield f"The opening is worth {worth}."
    if rest and rules.victory == "points":
        yield f"The cards kept would score {hand_points(rest, rules)}."
    yield ""
    before = table
    for number, step in enumerate(play.steps, 1):
        from_hand = Counter(cards_of(step.table)) - Counter(cards_of(before))
        from_table = Counter(step.cards) - from_hand
        sources = [
            f"{' '.join(cards.elements())} from {place}"
            for cards, place in ((from_table, "the table"), (from_hand, "your hand"))
            if cards
        ]
        changed = Counter(map(tuple, step.table)) - Counter(map(tuple, before))
        melds = (" ".join(m) + ("" if is_meld(m, rules) else " ...") for m in changed.elements())
        yield f"{number}. Take {' and '.join(sources)}: [{'] ['.join(melds)}]"
        before = step.table
    yield ""
    yield "Table: " + ", ".join(" ".join(meld) for meld in play.table)
    if not play.exact:
        yield "No play lays more cards, but one may break fewer melds: the search hit its limit."
