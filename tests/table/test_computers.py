"""Computer players at the table. How well they play is tested with the coach."""

from contextlib import closing
from random import Random

import pytest

from server.games import GAMES
from server.table.computers import LONG_PAUSE_SECONDS, MOVE_SECONDS
from tests.table.harness import ROBI, Night


def computer_throws(table):
    events = table.store.current().events
    return [event["faces"] for event in events if event["type"] == "throw" and event.get("by_computer")]


def annas_turn(table):
    table.throw(1, 2, 3, 4, 6)
    table.act("score", box=min(table.game["options"]))


def test_a_computer_moves_at_a_pace_that_people_can_follow(table):
    table.start("kocka-bas", "Anna", ROBI)
    table.let_computers_play()
    table.throw(2, 1)
    before = table.act("claim", value=21)["game"]
    table.wait(MOVE_SECONDS / 2)
    assert table.game == before
    table.wait(MOVE_SECONDS)
    assert table.game != before
    table.let_computers_play()
    table.press("undo")
    assert table.state["last"]["undone"] == "claim"


def test_it_waits_longer_after_an_undo(table):
    table.start("yacht", ROBI, "Anna")
    table.act("rename", seat=1, name="Ann")
    table.let_computers_play()
    table.press("undo")
    table.wait(LONG_PAUSE_SECONDS - 0.1)
    assert table.game["throws"] == 0


def test_nobody_else_can_move_for_it_and_real_dice_are_not_its_own(table):
    table.start("yacht", ROBI, "Anna")
    table.throw(6, 6, 6, 6, 6)
    assert (table.game["dice"], table.game["typing"], table.notice) == ([], None, None)
    assert not {"throw", "take_up"} & set(table.game["actions"])
    assert table.attempt("throw", faces=[6] * 5).json["error"] == "Wait for Robi to play."
    table.let_computers_play()
    assert (table.game["by_computer"], table.game["picture"], table.game["correcting"]) == (True, None, None)


def test_it_carries_on_after_a_restart_and_a_full_disk(table):
    table.start("yacht", "Anna", ROBI)
    table.let_computers_play()
    annas_turn(table)
    table.wait(2)
    table.restart()
    table.loop.solutions.get(*table.loop.ask(lambda at: (at.match.game, at.match.state.rules)), wait=250)
    with table.disk_full():
        table.wait(2)
    assert "disk is full" in table.notice
    table.wait(20)
    table.let_computers_play()
    assert (table.game["round"], table.name("turn")) == (2, "Anna")


@pytest.mark.parametrize("level", ["casual", "perfect"])
def test_undo_goes_back_to_a_persons_move_and_wins_no_fresh_throw(table, level):
    table.start("yacht", "Anna", ROBI | {"computer": level})
    annas_turn(table)
    table.let_computers_play()
    first, sheet = computer_throws(table), table.each("boxes")[1]
    table.press("undo")
    assert (table.name("turn"), table.game["dice"]) == ("Anna", [1, 2, 3, 4, 6])
    table.act("score", box="ones")
    table.let_computers_play()
    assert (computer_throws(table), table.each("boxes")[1]) == (first * 2, sheet)


def test_the_dice_that_were_undone_outlast_a_restart(table):
    table.start("kocka-bas", ROBI, "Anna")
    table.act("rename", seat=1, name="Ann")
    table.let_computers_play()
    table.press("undo")
    table.restart()
    table.let_computers_play()
    first, second = computer_throws(table)
    assert first == second


def test_a_persons_dice_can_be_corrected_after_the_computer_has_played(table):
    table.start("yacht", "Anna", ROBI)
    annas_turn(table)
    version = table.state["version"]
    table.let_computers_play()
    robis = table.each("total")[1]
    table.act("correct", faces=[6] * 5, version=version)
    assert table.each("total") == [30, robis]


def test_its_doubt_waits_for_a_persons_dice_and_its_own_cannot_be_corrected(table):
    table.start("kocka-bas", ROBI, "Anna", scoring="faults")
    table.let_computers_play()
    table.press("doubt")
    assert (table.game["by_computer"], table.attempt("correct", faces=[2, 1]).status_code) == (True, 409)
    for _round in range(20):  # it believes a 21 now and then
        table.act("claim", value=21)
        table.let_computers_play()
        if table.game["phase"] == "faces":
            break
        table.act("doubt")
    assert table.game["typing"]["seat"] == 1
    table.throw(2, 1)
    assert table.game["reveal"]["truthful"]


@pytest.mark.parametrize("level", ["casual", "perfect"])
def test_a_persons_hidden_dice_change_nothing_that_a_computer_does(tmp_path, monkeypatch, level):
    def night(folder, hidden):
        """Anna holds `hidden` whenever she is believed, as a first night has shown when that is."""
        monkeypatch.setattr("server.table.loop.SystemRandom", lambda: Random(7))
        seen, doubted = [], set()
        with closing(Night(tmp_path / folder)) as table:
            table.start("kocka-bas", "Anna", ROBI | {"computer": level}, scoring="faults")
            for turn in range(25):
                table.let_computers_play()
                if table.game["claim"] and turn % 3 == 0:
                    table.act("doubt")
                table.throw(*hidden(turn))
                table.act("claim", value=table.game["legal_claims"][0])
                reveal = table.game["reveal"]
                table.let_computers_play()
                doubted |= {turn} if table.game["reveal"] != reveal else set()
                seen.append((table.game, computer_throws(table)))
        return seen, doubted

    one, doubted = night("one", lambda _turn: (3, 1))
    other, _ = night("other", lambda turn: (3, 1) if turn in doubted else (6, 6))
    assert (one == other, 0 < len(doubted) < 25) == (True, True)


def test_a_rematch_keeps_the_computers_and_a_latecomer_may_be_one(table):
    table.start("kocka-bas", "Anna", ROBI)
    table.act("join", name="Hal", computer="casual", after=0)
    table.act("finish")
    table.post("rematch")
    assert table.each("computer") == [None, "casual", "perfect"]


@pytest.mark.parametrize("player", [{"name": "Robi", "computer": "clever"}, {"computer": "casual"}])
def test_a_computer_needs_a_name_and_a_level(table, player):
    assert table.screen.post("/api/games", json={"kind": "yacht", "players": [player]}).status_code == 400


def test_computers_wait_while_the_only_person_sits_out(table):
    table.start("kocka-bas", "Anna", ROBI, {"name": "Ada", "computer": "casual"})
    table.let_computers_play()
    before = table.act("sit_out", seat=0)
    table.wait(60)
    assert (table.state["last"], table.game["paused"]) == (before["last"], True)
    table.act("sit_in", seat=0)
    table.let_computers_play()
    assert table.name("turn") == "Anna"


def test_hurried_computers_play_without_a_pause_until_a_person_is_to_act(table):
    table.start("yacht", ROBI, "Anna")
    table.loop.solutions.get(GAMES["yacht"], table.loop.ask(lambda at: at.match.state.rules), wait=250)
    table.act("hurry")
    for _move in range(6):
        table.wait(0)
    assert table.name("turn") == "Anna"
    table.act("score", box="ones", points=0)
    table.wait(0)
    assert (table.name("turn"), table.game["throws"]) == ("Robi", 0)
