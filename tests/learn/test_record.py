import codecs
import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from machiavelli.engine.commands import Resign
from machiavelli.engine.refusal import Refusal
from machiavelli.learn.answers import file_record, file_study, match_record, match_study
from machiavelli.learn.record_file import open_record
from machiavelli.learn.story import deals_of
from tests.learn.matches import Match

DOCS = (Path(__file__).parents[2] / "docs/record.md").read_text()
# The documented example is version 1 as first released: it must open for ever.
EXAMPLE = re.search(r"```json\n(.*?)```", DOCS, re.S)[1]
SWAP = {"jokers": 4, "joker_swap": True}
TILES = {"jokers": 2, "ace": "low", "opening_points": 30, "scoring": "tiles"}


def changed(old, new):
    assert EXAMPLE.count(old) == 1
    return EXAMPLE.replace(old, new).encode()


def line_with(text):
    return EXAMPLE[: EXAMPLE.index(text)].count("\n") + 1


def states(deals):
    """A record keeps no order of melds."""
    games = [game for deal in deals for game in (deal.opening, *(m.after for m in deal.moves))]
    return [replace(game, table=frozenset(map(frozenset, game.table))) for game in games]


def assert_survives_a_file(match):
    text = match_record(match.names, match.events)
    opened = open_record(text.encode())
    assert not isinstance(opened, Refusal), opened
    assert states(opened.deals) == states(deals_of(match.events))
    assert states(opened.deals)[-1].winners == match.game.winners
    assert file_record(text.encode()) == text
    return json.loads(text)


def test_random_matches_come_back_from_their_records():
    options = [{}, {"jokers": 4, "decks": 3, "ace": "wrap"}, {"victory": "first_out"}]
    deals = assert_survives_a_file(Match(hands=["7C 7D 7S", "KD"]).play_best())["deals"]
    for seed in range(18):
        match = Match(2 + seed % 2, seed=seed, hand_size=3, max_penalties=2, **options[seed % 3])
        deals += assert_survives_a_file(match.play_at_random())["deals"]
    actions = {move["action"] for deal in deals for move in deal["moves"]}
    assert actions == {"play", "draw", "error", "resign", "stop"}
    assert {deal["outcome"] for deal in deals} == {"out", "last_left", "abandoned"}


def test_random_matches_under_house_rules_come_back_from_their_records():
    options = [
        {"victory": "points", "deals": 2, "lay_limit": 2},
        {"victory": "points", "own_meld_first": True, "jokers": 4},
        {"auto_draw": True, "correspondence": True, "turn_seconds": 86_400, "max_penalties": 2},
    ]
    deals = []
    for seed in range(18):
        match = Match(2 + seed % 2, seed=seed, hand_size=4, **options[seed % 3])
        deals += assert_survives_a_file(match.play_at_random())["deals"]
    marks = {key for deal in deals for move in deal["moves"] for key in move}
    assert marks >= {"automatic", "put_out", "timed_out"}
    assert any("points" in deal for deal in deals)


@pytest.mark.parametrize("game", [SWAP, TILES, {**TILES, "victory": "points", "deals": 2}])
def test_a_record_of_each_game_opens_in_replay_and_review(game):
    for seed in range(2):
        match = Match(3, seed=seed, hand_size=7, **{"victory": "first_out", **game})
        record = assert_survives_a_file(match.play_at_random())
        assert game.items() <= record["rules"].items()
        file = json.dumps(record).encode()
        for study in ("replay", "review"):
            assert json.loads(file_study(study, file, 1))


def test_tile_scores_come_back_with_the_hand_that_left():
    match = Match(hands=["10C 10D 10S", "KD", "X"], victory="points", deals=1, **TILES)
    (deal,) = assert_survives_a_file(match.do(Resign(2)).play("10C 10D 10S"))["deals"]
    assert deal["points"] == [-43, 13, 0]


@pytest.mark.parametrize("name", ["d9eef5c-plain", "d9eef5c-house-rules"])
def test_a_record_of_older_rules_is_written_byte_for_byte_as_its_release_wrote_it(name):
    file = (Path(__file__).parents[1] / f"fixtures/records/{name}.json").read_bytes()
    assert file_record(file).encode() == file


@pytest.mark.parametrize("between_deals", [False, True])
def test_putting_out_the_last_rival_is_one_move_and_wins_nothing(between_deals):
    match = Match(hands=["7C 7D 7S", "KD"])
    if between_deals:
        match.play("7C 7D 7S")
    (deal,) = assert_survives_a_file(match.do(Resign(1, put_out=True)))["deals"]
    assert deal["moves"][between_deals:] == [{"action": "resign", "seat": 1, "put_out": True}]
    assert match.game.winners == ()


def test_points_are_written_for_the_reader_and_checked_if_they_are_there():
    match = Match(hands=["7C 7D 7S", "KD AS 4H"], victory="points", deals=1).play("7C 7D 7S")
    text = match_record(match.names, match.events)
    assert '"points": [0, 25]' in text
    assert file_record(text.replace('"points": [', '"note": [').encode()) == text
    assert "The hands score [0, 25]" in open_record(text.replace("25]", "5]").encode()).message


@pytest.mark.parametrize(
    ("option", "reason"),
    [
        ({"lay_limit": 1}, "too_many_laid"),
        ({"own_meld_first": True}, "own_meld_first"),
        ({"opening_points": 1}, "opening"),
        ({"joker_swap": True}, "joker_bound"),
    ],
)
def test_a_play_that_breaks_a_house_rule_is_refused(option, reason):
    match = Match(table="4H 5H 6H X", hands=["KC KD"], jokers=2).play("4H 5H 6H, KC KD X")
    record = json.loads(match_record(match.names, match.events))
    record["rules"] |= option
    assert open_record(json.dumps(record).encode()).data["reason"] == reason


def test_the_clock_gives_no_penalty_in_a_record_of_a_match_over_days():
    record = json.loads(EXAMPLE)
    record["deals"][0]["moves"][1]["timed_out"] = True
    assert open_record(json.dumps(record).encode()).names == record["players"]
    record["rules"]["correspondence"] = True
    assert open_record(json.dumps(record).encode()).data["move"] == 2


def test_a_replay_has_the_hands_and_points_with_which_its_deal_ended():
    def replay_after_a_win(**rules):
        match = Match(hands=["7C 7D 7S", "KD AS", "2C"], **rules).play("7C 7D 7S")
        return json.loads(match_study("replay", match.names, match.events, 1))

    excluded = replay_after_a_win(max_penalties=1)
    assert excluded["moves"][-1]["after"]["excluded"] == [1, 2]
    assert [len(hand) for hand in excluded["closing"]["hands"]] == [0, 2, 1]
    assert excluded["points"] is None
    scored = replay_after_a_win(victory="points", own_meld_first=True)
    assert scored["points"] == scored["closing"]["points"] == [0, 21, 2]
    assert (scored["opening"]["unopened"], scored["closing"]["unopened"]) == ([0, 1, 2], [1, 2])


def says_all_of(new, old):
    """Whether JSON has everything that an older answer had. It may have more fields, and
    lay the same melds out otherwise."""
    if isinstance(old, dict):
        if "table" in old:
            new, old = (
                {**each, "table": sorted(map(sorted, each["table"]))} for each in (new, old)
            )
        return all(says_all_of(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(says_all_of, new, old))
    return new == old


def test_a_record_of_the_first_release_opens_whole_and_replays_as_it_did():
    folder = Path(__file__).parents[1] / "fixtures/records"
    file = (folder / "00223c3.json").read_bytes()
    assert file_record(file) == file.decode()
    # What that release answered for each deal, less all but its first and last two moves.
    for number, old in enumerate(json.loads((folder / "00223c3-replay-ends.json").read_text()), 1):
        new = json.loads(file_study("replay", file, number))
        assert says_all_of(new | {"moves": new["moves"][:2] + new["moves"][-2:]}, old)
        assert json.loads(file_study("review", file, number))["turns"]
    assert number == 2


def test_a_blocked_deal_comes_back_with_its_passes():
    match = Match(2, victory="first_out")
    while match.game.phase == "playing":
        match.draw()
    (deal,) = assert_survives_a_file(match)["deals"]
    assert (deal["outcome"], deal["moves"][-1]["cards"]) == ("blocked", "")


@pytest.mark.parametrize("table", ["", "4H 5H 6H"])
def test_a_practice_deal_comes_back_with_its_table(table):
    match = Match(table=table, hands=["7C 7D 7S"]).play(f"{table}, 7C 7D 7S")
    (deal,) = assert_survives_a_file(match)["deals"]
    assert len(deal["table"]) == bool(table)


def test_the_documented_example_is_written_as_it_is_read():
    assert file_record(EXAMPLE.encode()) == EXAMPLE


RESAVED = {
    "byte order mark": codecs.BOM_UTF8 + EXAMPLE.encode(),
    "two byte order marks": 2 * codecs.BOM_UTF8 + EXAMPLE.encode(),
    "CRLF": EXAMPLE.replace("\n", "\r\n").encode(),
    "CR": EXAMPLE.replace("\n", "\r").encode(),
    "blank lines": ("\n\n" + EXAMPLE.replace("\n", "  \n\n")).encode(),
    "no last newline": EXAMPLE.strip().encode(),
    "end-of-file mark": EXAMPLE.encode() + b"\x1a",
    "tabs": EXAMPLE.replace("  ", "\t").encode(),
    "UTF-16": EXAMPLE.encode("utf-16"),
    "UTF-16 without a mark": EXAMPLE.encode("utf-16-be"),
    "Windows-1252": EXAMPLE.encode("cp1252"),
    "one line, sorted and escaped": json.dumps(json.loads(EXAMPLE), sort_keys=True).encode(),
    "lower-case cards": EXAMPLE.replace("10C", "10c").encode(),
    "a field from a later release": changed('"version": 1,', '"version": 1, "note": {"a": [1]},'),
}


@pytest.mark.parametrize("way", RESAVED)
def test_a_file_saved_again_opens_the_same(way):
    assert file_record(RESAVED[way]) == EXAMPLE


@pytest.mark.parametrize(
    ("old", "new", "reason", "move"),
    [
        ('"version": 1', '"version": 2', "version", None),
        ('"version": 1', '"version": "1"', "version", None),
        ('"decks": 2', '"decks": 9', "field", None),
        ('"decks": 2', '"decks": null', "field", None),
        ('"decks": 2', '"decks": 2, "remarks": ""', "field", None),
        ('"winners": [0]', '"winners": [0,]', "syntax", None),
        ('"cards": "JC.2"', '"cards": "<b>JC.2\\u0000"', "no_such_card", 1),
        ('"Ada"', '""', "field", None),
        ('"dealer": 1', '"dealer": 0', "deal", None),
        ('"draw"', '"steal"', "field", 1),
        ('"draw", "seat": 0', '"draw", "seat": "0"', "field", 1),
        ('"draw", "seat": 0', '"draw", "seat": 1', "not_your_turn", 1),
        ('"draw", "seat": 0', '"resign", "seat": 7', "not_your_turn", 1),
        ('"cards": "JC.2"', '"cards": "JC.3"', "no_such_card", 1),
        ('"cards": "JC.2"', '"cards": "8H.1"', "draw", 1),
        ('"cards": "JC.2"', '"cards": "JC.2 3D.1"', "draw", 1),
        ('"cards": "JC.2"', '"cards": ""', "draw", 1),
        ("4C.1 AS.2 6D.1", "4C.1 4C.1 6D.1", "draw", 2),
        ('"8H.1 8S.1 8D.2", "9H.2 ', '"8H.1 8S.1 8D.2 9H.2", "', "invalid_meld", 3),
        ('"8H.1 8S.1 8D.2", ', "", "wrong_cards", 3),
        ('"8H.1 8S.1 8D.2"', '"8H.1 8S.1 8D.2 8C.1"', "wrong_cards", 3),
        ('"cards": "JC.2"', '"cards": "JC.2", "automatic": true', "draw", 1),
        ('"winners": [0]', '"winners": [0], "points": [0, 9]', "result", None),
        ('"outcome": "out"', '"outcome": "blocked"', "result", None),
    ],
)
def test_an_impossible_record_is_refused_with_its_line_and_move(old, new, reason, move):
    refusal = open_record(changed(old, new))
    assert (refusal.code, refusal.data["reason"]) == ("bad_record", reason)
    assert (refusal.data["line"], refusal.data.get("move")) == (line_with(old), move)
    assert refusal.message.startswith(f"Line {line_with(old)}")


def test_the_documented_refusal_is_the_real_one():
    assert open_record(changed('"cards": "JC.2"', '"cards": "8H.1"')).message in DOCS


@pytest.mark.parametrize("name", ["Иван", "李", "🂡 <b>", 'a "b" \\ {c}', "مريم"])
def test_any_name_comes_back_as_it_was(name):
    written = file_record(changed('"Ada"', json.dumps(name)))
    assert open_record(written.encode()).names == [name, "Niccolò"]


def test_a_card_dealt_twice_is_named():
    refusal = open_record(changed('"2D.1 KS.2"', '"2D.1 10C.1"'))
    assert refusal.message == f"Line {line_with('hands')}, deal 1: 10C.1 is dealt twice."


def test_a_deal_must_be_finished_and_then_has_no_more_turns():
    record = json.loads(EXAMPLE)
    moves = record["deals"][0]["moves"]
    moves.append({"action": "draw", "seat": 1, "cards": "5S.1"})
    assert open_record(json.dumps(record).encode()).data["reason"] == "wrong_phase"
    del moves[2:]
    assert open_record(json.dumps(record).encode()).data["reason"] == "unfinished"


def test_a_dealt_hand_must_have_its_size():
    match = Match(2, hand_size=3, victory="first_out").play_at_random()
    record = json.loads(match_record(match.names, match.events))
    hands = record["deals"][0]["hands"]
    hands[1] = hands[1].rpartition(" ")[0]
    assert "should have 3, 3 cards" in open_record(json.dumps(record).encode()).message


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_cut_short_is_refused_at_its_last_line(newline):
    text = EXAMPLE[: EXAMPLE.index("AS.2")].replace("\n", newline)
    refusal = open_record(text.encode())
    assert (refusal.data["reason"], refusal.data["line"]) == ("syntax", line_with("AS.2"))


@pytest.mark.parametrize(
    "file",
    [
        b"",
        b"[]",
        b"{}",
        b"\x89PNG\r\n\x1a\n\x00\x00",
        b"[" * 500_000,
        b"9" * 500_000,
        b"\r" * 1_000_000,
        changed('"Ada"', r'"\ud800"'),
        changed('"Ada"', '"Ada", "note": ' + "[" * 400 + "]" * 400),
        changed('"version": 1,', '"version": 1, "\\ud800": ' + "[" * 400 + "]" * 400 + ","),
        changed('"decks": 2', '"\\u0000": 2'),
        changed('"dealer": 1', '"dealer": NaN'),
    ],
    ids=lambda file: f"{len(file)} bytes",
)
def test_what_is_no_record_is_refused_in_words_that_can_be_sent(file):
    refusal = open_record(file)
    assert refusal.code == "bad_record"
    assert len(refusal.message.encode()) < 200


PIECES = re.findall(r'"[^"]*"|\w+|\W', EXAMPLE)
VALUES = [at for at, piece in enumerate(PIECES) if len(piece) > 1 or piece.isdigit()]


@settings(max_examples=300)
@given(
    st.sampled_from(VALUES),
    st.sampled_from([PIECES[at] for at in VALUES] + ["[]", "{}", '""', "-1", "9", "1e999", ""]),
)
def test_a_record_with_any_value_changed_is_refused_or_stays_a_record(at, value):
    outcome = file_record("".join([*PIECES[:at], value, *PIECES[at + 1 :]]).encode())
    if isinstance(outcome, Refusal):
        assert outcome.code == "bad_record"
    else:
        assert file_record(outcome.encode()) == outcome
