"""Starting a game with no screen at all."""

from server.games import GAMES


def hold_ok(table, seconds):
    with table.holding("ok"):
        table.wait(1)
        table.wait(seconds - 1)


def test_the_panel_chooses_the_game_and_then_how_many_play(table):
    table.press("1")
    assert table.state["chooser"]["kind"] == "kocka-bas"
    table.press("6", "4", "undo", "3", "doubt", "ok")
    assert table.each("name") == [*(f"Player {number}" for number in range(1, 10)), "Computer 1"]
    assert (table.each("computer")[-2:], table.state["chooser"]) == ([None, "casual"], None)
    assert table.controls.cues == ["read", *["taken"] * 6]


def test_what_cannot_be_played_is_refused_and_the_choice_stands(table):
    with table.holding("ok"):
        table.wait(3.1)
    table.press("doubt")
    assert table.notice == f"Choose a game with the buttons 1 to {len(GAMES)}."
    table.press("2", "ok")
    assert (table.game, table.controls.cues[-1]) == (None, "refused")
    table.press("6", "6", "1")
    assert "1 to 12" in table.notice
    table.press("ok")
    assert (table.game["kind"], len(table.game["players"])) == ("yacht", 12)


def test_holding_ok_leaves_a_game_that_was_never_finished(table):
    table.start("yacht")
    hold_ok(table, 3)
    table.press("4", "2", "ok")
    assert (table.game["kind"], table.store.game(1).finished) == ("yatzy", False)


def test_a_choice_lapses_or_is_undone_and_leaves_the_game_as_it_was(table):
    game = table.start("yacht")["game"]
    for leave in (lambda: table.wait(20), lambda: table.press("undo", "undo")):
        hold_ok(table, 3)
        table.press("1")
        leave()
        assert (table.state["chooser"], table.game) == (None, game)


def test_a_number_after_a_finished_game_begins_the_choice(table):
    table.start("kocka-bas")
    table.act("finish")
    table.press("3", "1", "ok")
    assert (table.game["kind"], table.each("name")) == ("yahtzee", ["Player 1"])


def test_the_panel_keeps_the_last_house_rules(table):
    table.start("kocka-bas", lives=5)
    table.act("finish")
    table.press("1", "3", "ok")
    assert (table.game["id"], table.game["rules"]["lives"]) == (2, 5)
