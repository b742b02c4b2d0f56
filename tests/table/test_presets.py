"""Mäxchen and Kniffel at the table, in the records and under How to play."""

import json

import pytest

from server.games import GAMES
from server.games.kocka_bas import MAEXCHEN
from server.games.kocka_bas.values import LADDER
from tests.coach.solved import solution
from tests.records.evenings import get


def start(table, kind="kocka-bas", preset="maexchen", **rules):
    return table.post("games", kind=kind, preset=preset, players=["Anna", "Béla"], rules=rules)["game"]


def test_a_presets_name_is_unlike_any_other():
    names = [*GAMES, *(preset.key for game in GAMES.values() for preset in game.presets)]
    assert len(set(names)) == len(names)


def test_rules_override_a_preset_which_outlasts_a_restart_and_a_rematch(table):
    rules = start(table, loss_on_21=1)["rules"]
    assert rules == rules | MAEXCHEN.rules | {"loss_on_21": 1, "lives": 3}
    table.restart()
    again = table.post("rematch", preset=None)["game"]
    assert (again["id"], again["preset"], again["rules"]) == (2, "maexchen", rules)
    assert start(table, "yahtzee", "kniffel")["sheet"]["extra"] == 50
    assert table.start("kocka-bas")["game"]["preset"] is None
    assert [game["preset"] for game in get(table, "history")["games"]] == [
        None,
        "kniffel",
        "maexchen",
        "maexchen",
    ]
    regulars = get(table, "regulars")
    assert (regulars["recent"], regulars["last"]["maexchen"]["rules"]) == (
        ["kocka-bas", "kniffel", "maexchen"],
        rules,
    )


@pytest.mark.parametrize("preset", ["kniffel", "", 1, ["maexchen"]])
def test_only_its_own_presets_start_a_game(table, preset):
    answer = table.screen.post(
        "/api/games", json={"kind": "kocka-bas", "preset": preset, "players": ["A", "B"]}
    )
    assert (answer.status_code, "maexchen" in answer.json["error"], table.game) == (400, True, None)


def test_the_panel_starts_the_preset_that_was_last_played(table):
    start(table)
    table.act("finish")
    table.press("1")
    assert table.state["chooser"]["presets"]["kocka-bas"] == "maexchen"
    table.press("3", "ok")
    assert (table.game["id"], table.game["preset"], table.game["rules"]["concede_21"]) == (
        2,
        "maexchen",
        True,
    )


def test_ok_gives_21_up_and_the_recap_counts_a_bluff_that_got_away_but_no_doubt(table):
    solution("kocka-bas", **MAEXCHEN.rules)
    start(table, lives=1)
    table.throw(3, 1)
    table.press("2", "1", "ok")
    assert table.news[:2] == ["Béla gives up, and the dice stay hidden.", "Béla goes from 1 to 0 lives."]
    recap = get(table, "history/1")["recap"]
    assert [(each["answer"], each["loser"], each["faces"]) for each in recap["claims"]] == [
        ("conceded", 1, [3, 1])
    ]
    assert [(each["got_away"], each["doubts"]) for each in recap["players"]] == [(1, 0), (0, 0)]
    assert recap["costliest"] == [None, {"claim": 0, "answer": "conceded", "cost": 1}]


def test_a_hint_covers_every_throw_and_is_the_same_whichever_lies_there(table):
    solution("kocka-bas", **MAEXCHEN.rules)
    hints = []
    for faces in ((3, 1), (2, 1)):
        start(table)
        table.act("claim", value=65)
        table.throw(*faces)
        hints.append(get(table, "coach"))
        table.act("claim", value=21)
        hints.append(get(table, "coach"))
    assert hints[:2] == hints[2:]
    assert [throw["value"] for throw in hints[0]["throws"]] == list(LADDER)
    for throw in hints[0]["throws"]:
        assert sum(each["share"] for each in throw["options"]) == pytest.approx(1, abs=1e-4)
        assert all(LADDER.index(each["move"]["value"]) > LADDER.index(65) for each in throw["options"])
    assert {each["move"]["type"] for each in hints[1]["answers"]} == {"doubt", "concede"}


@pytest.mark.parametrize(
    ("name", "rules", "told", "untold"),
    [
        ("kocka-bas", {}, ["changes direction", "The doubter opens", "is a lie too"], ["give up"]),
        (
            "maexchen",
            {},
            ["How to play Mäxchen", "give up", "The loser opens", "costs double"],
            ["direction"],
        ),
        ("maexchen", {"concede_21": False, "scoring": "faults"}, ["fewest faults"], ["give up", "a life"]),
        ("kniffel", {}, ["<h3>Kniffel", "earn 50 more", "any open box"], ["Yahtzee", "own number box"]),
        ("yahtzee", {"extra_yahtzee": "none", "full_house": 33}, ["a pair: 33 points."], ["joker"]),
        ("yacht", {"bonus": 30, "bonus_needs": 60}, ["Bonus of 30", "at least 60"], []),
    ],
)
def test_how_to_play_follows_the_house_rules(table, name, rules, told, untold):
    page = table.screen.get(f"/how/{name}", query_string={"rules": json.dumps(rules)}).text
    assert [words for words in told + untold if words in page] == told


@pytest.mark.parametrize("rules", ["{", "[]", '{"lives": 0}'])
def test_how_to_play_refuses_rules_that_are_none(table, rules):
    assert table.screen.get("/how/kocka-bas", query_string={"rules": rules}).status_code == 400


@pytest.mark.parametrize(("preset", "called"), [("maexchen", "Double twos"), (None, "Bas of twos")])
def test_a_double_is_called_by_the_games_own_word(table, preset, called):
    start(table, preset=preset)
    table.act("claim", value=22)
    assert table.news[0] == f"Anna claims {called}."
