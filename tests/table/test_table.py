import socket
from contextlib import closing

from firmware_bridge.signals import Health, Status
from server.table.buttons import Buttons
from tests.table.harness import Night


def test_a_restart_keeps_the_hidden_throw_and_its_picture(table):
    table.start("kocka-bas")
    table.throw(4, 2)
    table.press("6", "3")
    before = table.state
    table.restart()
    assert table.game == before["game"]
    assert table.state["version"] > before["version"]
    table.press("doubt")
    assert table.game["reveal"]["faces"] == [2, 4]
    assert table.screen.get(table.game["picture"]).data == bytes([2, 4])


def test_undo_crosses_the_end_of_a_game_and_a_restart(table):
    table.start("yacht")
    table.act("finish")
    table.restart()
    table.press("undo")
    assert (table.game["winners"], table.store.current().finished) == ([], False)


def test_undo_and_correction_reach_past_what_is_kept_in_memory(table, monkeypatch):
    monkeypatch.setattr("server.table.match.REMEMBERED_MOVES", 3)
    fresh = table.start("kocka-bas")["game"]
    table.act("throw", faces=[3, 1])
    table.press("5", "1", "doubt")
    assert table.loop.ask(lambda inside: inside.match.history.course().steps) == []
    table.act("correct", faces=[5, 1])
    assert table.each("lives") == [3, 2, 3, 3]
    table.press(*["undo"] * 4)
    assert table.game == fresh | {"actions": [*fresh["actions"], "redo"]}
    assert table.attempt("undo").status_code == 409
    for _move in range(4):
        table.act("redo")
    assert table.each("lives") == [3, 2, 3, 3]


def test_a_new_game_keeps_the_old_one_to_resume(table):
    table.start("kocka-bas")
    table.throw(4, 2)
    table.press("6", "3")
    unfinished = table.game
    table.start("yacht")
    table.post("resume", game=unfinished["id"])
    table.restart()
    assert table.game == unfinished


def test_only_a_stored_unfinished_game_can_be_resumed(table):
    table.start("yacht")
    table.act("finish")
    for game_id, reason in [(1, "finished"), (2, "no game 2"), (10**30, "no game")]:
        answer = table.screen.post("/api/resume", json={"game": game_id})
        assert (answer.status_code, reason in answer.json["error"]) == (409, True)


def test_a_full_disk_refuses_moves_until_it_clears(table):
    table.start("kocka-bas")
    on_window = table.game | {"read": True}
    with table.disk_full():
        answer = table.attempt("claim", value=51)
        assert (answer.status_code, "disk is full" in answer.json["error"]) == (503, True)
        table.throw(3, 1)
        table.press("5", "1")
        assert "disk is full" in table.notice
        assert (table.game, [fault["part"] for fault in table.state["trouble"]]) == (on_window, ["storage"])
    table.press("5", "1")
    assert (table.game["claim"]["value"], table.state["trouble"]) == (51, [])


def test_a_log_that_cannot_be_replayed_is_kept_and_does_not_stop_the_table(table):
    table.start("kocka-bas")
    table.store.append(1, [{"type": "doubt"}], finished=False)
    table.restart()
    assert table.game is None
    assert "cannot be replayed" in table.state["trouble"][0]["message"]
    state = table.start("yacht")
    assert (state["game"]["id"], state["trouble"]) == (2, [])


def test_a_rename_makes_no_tap_stale_but_a_move_does(table):
    version = table.start("kocka-bas")["version"]
    table.act("rename", seat=0, name="Ann")
    table.act("claim", value=21, version=version)
    assert table.attempt("claim", value=21, version=version).status_code == 409


def test_every_screen_is_told_of_a_void_a_restart_and_a_player_called_back(table):
    table.start("kocka-bas")
    table.throw(3, 1)
    table.press("5", "1", "doubt", "4", "2")
    table.act("void")
    assert (table.news, table.game["reveal_stands"]) == (["The round starts again.", "Béla opens."], False)
    table.press("undo")
    assert table.news == ["The round is no longer void.", "Cili is next."]
    table.act("sit_out", seat=1)
    assert table.news == ["Béla sits out.", "The round starts again.", "Cili opens."]
    table.act("leave", seat=0)
    assert table.news == ["Anna leaves the game."]
    table.act("leave", seat=3)
    assert table.news == ["Béla is back at the table.", "Dani leaves the game."]


def test_every_screen_is_told_when_a_correction_changes_the_winner(table):
    table.start("kocka-bas", "Anna", "Béla", lives=1)
    table.throw(3, 1)
    table.press("5", "1", "doubt")
    table.act("correct", faces=[5, 1])
    assert table.news[-2:] == ["That changes the result.", "Anna wins!"]


def test_trouble_shows_while_a_device_is_away(table):
    table.controls.status = Status(Health.STUCK, Health.LOST)
    table.camera_works(False)
    assert [fault["part"] for fault in table.state["trouble"]] == ["camera", "panel", "seats"]
    table.controls.status = Status(Health.READY, Health.ABSENT)
    table.camera_works(True)
    assert table.state["trouble"] == []


def test_a_fault_in_one_press_does_not_stop_the_loop(table, monkeypatch, caplog):
    table.start("kocka-bas")
    with monkeypatch.context() as patch:
        patch.setattr(Buttons, "press", lambda *_: 1 / 0)
        table.press("6")
    table.press("5", "1")
    assert (table.game["claim"]["value"], "ZeroDivisionError" in caplog.text) == (51, True)


def test_the_loop_tells_systemd_that_it_turns(tmp_path, monkeypatch):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        monkeypatch.chdir(tmp_path)
        systemd.bind("notify")
        systemd.settimeout(10)
        monkeypatch.setenv("NOTIFY_SOCKET", "notify")
        with closing(Night(tmp_path)):
            assert systemd.recv(100).split() == [b"READY=1", b"WATCHDOG=1"]


def test_a_box_of_a_past_game_is_changed_and_the_records_follow(table):
    table.start("yacht", "Anna", "Béla")
    table.act("score", box="sixes", points=18)
    table.act("score", box="sixes", points=12)
    table.act("finish")
    playing = table.start("kocka-bas")["game"]
    assert table.screen.get("/api/standings").json["yacht"][0]["name"] == "Anna"
    assert table.act("edit", game=1, seat=1, box="sixes", points=24)["game"] == playing
    assert (table.news[0], table.news[-1]) == ("An earlier game was changed.", "Béla wins!")
    assert table.screen.get("/api/standings").json["yacht"][0]["name"] == "Béla"
    assert "not on the table" in table.attempt("undo", game=1).json["error"]


def test_a_rematch_passes_the_start_on_and_keeps_the_seats(table):
    table.start("yacht", "Anna", "Béla", "Cili")
    starters = [table.post("rematch") and table.name("turn") for _game in range(4)]
    assert (starters, table.each("name")) == (["Béla", "Cili", "Anna", "Béla"], ["Anna", "Béla", "Cili"])
    for _turn in range(2):
        table.act("score", box="ones", points=1)
    table.restart()
    assert (table.name("turn"), table.game["round"]) == ("Anna", 1)


def test_dice_rolled_on_a_screen_are_marked_and_stay_hidden(table):
    table.start("kocka-bas")
    assert not table.act("throw", faces=[5, 2], on_screen=True)["game"]["on_screen"]
    table.press("5", "2", "doubt")
    assert (table.game["on_screen"], table.game["reveal"]["truthful"]) == (True, True)


def test_redo_brings_back_a_move_after_a_restart(table):
    table.start("yacht", "Anna", "Béla")
    table.act("score", box="ones", points=3)
    table.act("undo")
    table.restart()
    assert "redo" in table.game["actions"]
    assert table.act("redo")["game"]["players"][0]["total"] == 3
