"""Commands that come late, twice, from the wrong player, or to no effect."""

import pytest

SET = "7H 7S 7D"


async def after_a_deal(house, *others, **rules):
    players = await house.begin(SET, "KS", *others, **rules)
    await players[0].play(SET)
    return players


@pytest.mark.parametrize("going_on", ["draw", "play", "give_up"])
async def test_a_turn_by_somebody_who_has_not_agreed_drops_the_proposal(house, going_on):
    ada, bruno = await house.begin("2D", SET + " KS")
    await ada.do("vote_end")
    await ada.do("draw")
    assert ada.state["end_votes"] == [0]
    await bruno.do(going_on, table=bruno.cards(SET))
    told = [(news["kind"], news["seat"]) for news in ada.state["history"]]
    assert (ada.state["end_votes"], told[-2]) == ([], ("proposal_dropped", 1))
    await bruno.leave()
    await house.wait(600)
    assert ada.state["phase"] == "playing"


@pytest.mark.parametrize("by", ["next_deal", "ready"])
async def test_so_does_a_new_deal(house, by):
    ada, bruno = await after_a_deal(house)
    await ada.do("vote_end")
    await ada.do("ready")
    await bruno.do(by)
    assert (ada.state["deal"], ada.state["end_votes"]) == (2, [])
    assert ada.news("kind", "seat") == ("proposal_dropped", 1)


@pytest.mark.parametrize(
    ("rules", "melds", "code", "data"),
    [
        ({"opening_points": 30}, "4C X 6C, 7H 7S 7D", "opening", {"needed": 30, "worth": 21}),
        ({"joker_swap": True}, "4C X 6C 7C", None, {}),
        ({"joker_swap": True}, "7C 7H X, 4C 4H 4S, 6C 6H 6S", "joker_bound", {"faces": ["5C"]}),
    ],
)
async def test_a_house_rule_refuses_a_play_with_its_data_and_lets_the_draft_be(
    house, rules, melds, code, data
):
    ada, bruno = await house.begin(
        "7H 7S 7D 7C 4H 4S 6H 6S", "KS", table="4C X 6C", jokers=2, **rules
    )
    await ada.do("draft", table=ada.cards(melds))
    assert bruno.state["draft"] == ada.cards(melds)
    answer = await ada.ask("play", table=ada.cards(melds))
    assert answer.get("code") == code
    assert answer.get("data", {}).items() >= data.items()


async def test_a_turn_that_the_clock_takes_is_no_answer(house):
    ada, bruno = await house.begin("2D", "KS", turn_seconds=30)
    await bruno.do("vote_end")
    await ada.leave()
    await house.wait(120)
    assert (bruno.state["phase"], bruno.state["ending"]) == ("over", "agreed")


@pytest.mark.parametrize("kind", ["resign", "pause", "vote_end", "next_deal", "ready", "rematch"])
async def test_a_command_meant_for_an_earlier_match_or_deal_is_stale(house, kind):
    ada, bruno = await after_a_deal(house)
    await ada.do("resign", match=1, deal=1, id="sent in time")
    await ada.do("rematch")
    await ada.do("start")
    await ada.play(SET)
    assert await bruno.refusal(kind, match=1) == "stale"
    assert await bruno.refusal(kind, match=2, deal=2) == "stale"
    await ada.do("resign", match=1, deal=1, id="sent in time")
    assert (bruno.state["match"], bruno.state["phase"]) == (2, "between_deals")


@pytest.mark.parametrize("kind", ["remove", "assist", "pass_host", "new_link", "hand_over"])
async def test_naming_a_player_never_hits_whoever_took_their_seat(house, kind):
    ada, bruno, carla = await house.gather(3)
    await bruno.do("leave")
    before = carla.state
    assert await ada.refusal(kind, player=1) == "forbidden"
    assert carla.state is before
    await ada.do("remove", player=2)
    assert carla.closed == 4401


async def test_a_player_who_is_out_cannot_hold_up_the_rest(house):
    ada, bruno, _ = await house.begin("2D", "KS", "5H")
    await ada.do("resign")
    for kind in ("pause", "vote_end", "nudge", "next_deal"):
        assert await ada.refusal(kind) == "forbidden"
    await bruno.do("pause")
    assert ada.state["paused_by"] == 1
    await ada.do("resume")


async def test_a_player_who_is_out_can_end_a_match_that_the_others_have_left(house):
    ada, bruno, carla = await house.begin("2D", "KS", "5H")
    await ada.do("resign")
    await bruno.leave()
    await carla.leave()
    await ada.do("vote_end")
    await house.wait(119)
    assert ada.state["phase"] == "playing"
    await house.wait(1)
    assert (ada.state["ending"], ada.state["winners"]) == ("agreed", [])


@pytest.mark.parametrize(
    ("kind", "ending"), [("resign", "resigned"), ("vote_end", "agreed"), ("put_out", "put_out")]
)
async def test_a_match_that_ends_between_deals_says_why(house, kind, ending):
    ada, bruno = await after_a_deal(house)
    assert ada.state["ending"] is None
    if kind == "put_out":
        await ada.do(kind, player=1)
    else:
        await bruno.do(kind)
    if kind == "vote_end":
        await ada.do(kind)
    assert (ada.state["ending"], ada.state["result"]["outcome"]) == (ending, "out")


@pytest.mark.parametrize(
    ("rules", "ending"), [({"victory": "first_out"}, "played"), ({"max_penalties": 1}, "penalties")]
)
async def test_so_does_one_that_the_cards_end(house, rules, ending):
    ada, _ = await after_a_deal(house, **rules)
    assert (ada.state["ending"], ada.state["winners"]) == (ending, [0])


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("rematch", {}),
        ("rename", {"name": "Ada"}),
        ("set_rules", {"rules": {}}),
        ("assist", {"seat": 1, "on": False}),
        ("pass_host", {"seat": 0}),
        ("lock", {"on": False}),
        ("start_when", {"players": 0}),
        ("set_title", {"title": None}),
        ("revoke", {}),
    ],
)
async def test_a_flood_of_idle_commands_shows_nothing_and_saves_little(house, kind, fields):
    ada, bruno = await house.gather()
    entries, frames = await house.entries(ada.room), len(bruno.frames)
    for _ in range(20):
        await ada.do(kind, **fields)
    assert (await house.entries(ada.room), len(bruno.frames)) == (entries + 3, frames)


async def test_one_stays_idle_when_it_is_resent_after_a_change_and_a_restart(house):
    ada, bruno = await house.begin("2D", "KS")
    for number in range(20):
        await ada.do("resume", id=f"idle {number}")
    await bruno.do("pause")
    await house.restart()
    ada = await ada.again()
    await ada.do("resume", id="idle 19")
    assert ada.state["paused"]


async def test_so_too_when_the_restart_comes_before_the_change(house):
    ada, bruno = await house.begin("2D", "KS")
    await ada.do("resume", id="idle")
    await house.restart()
    ada, bruno = await ada.again(), await bruno.again()
    await bruno.do("pause")
    await ada.do("resume", id="idle")
    assert ada.state["paused"]


@pytest.mark.parametrize(
    "twin", ["Zoë\u200b", "Zoe\u0308", "Z\u200doë", "ＺＯË", "Zoë\ufe0f", "Zoë\u3164", "Z\u00adoë"]
)
async def test_names_that_look_alike_are_numbered(house, twin):
    [ada] = await house.gather(1)
    await ada.do("rename", name="Zoë")
    await house.join(ada.room, twin)
    await house.join(ada.room, "Zoe")
    assert ada.each("name") == ["Zoë", f"{twin} 2", "Zoe"]
