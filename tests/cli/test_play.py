"""What `dicetable play` does for a laptop."""

import os
from contextlib import closing

import wakepy

from server.cli.play import stay_awake_during_games
from server.cli.running import running_table
from server.demo import simulated_parts
from server.settings import Settings
from server.web.listener import listen
from tests.cli.running import running
from tests.table.harness import ADDRESS


def test_it_opens_the_scoreboard_in_the_browser(tmp_path):
    (tmp_path / "settings.toml").write_text('gpio = "none"\nserial_port = "none"')
    with running("play", tmp_path, env=os.environ | {"BROWSER": "echo Opening %s"}) as table:
        opened = next(line for line in table.process.stdout if "Opening" in line)
        assert opened.endswith(f"Opening http://127.0.0.1:{table.port}/#join\n")
        assert table.stop()[0] == 0


def test_a_spare_port_stands_in_for_a_taken_one(tmp_path, monkeypatch):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    with closing(listen("127.0.0.1", 0)) as taken:
        options = {"on_network": False, "show_code": False, "spare_ports": [taken.port, 0]}
        parts, settings = simulated_parts(seed=1), Settings(port=taken.port)
        with running_table(parts, settings, tmp_path, port=None, **options) as (_table, address):
            assert address.startswith("http://127.0.0.1:") and f":{taken.port}/" not in address


def test_the_terminal_gets_a_new_code_when_the_key_is_changed(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("signal.signal", lambda *_: None)
    options = {"port": 0, "on_network": False, "show_code": True}
    with running_table(simulated_parts(seed=1), Settings(), tmp_path, **options) as (table, _address):
        table.access.addresses = lambda: [ADDRESS]
        link = table.app.test_client().post("/api/access/key").json["join_url"]
    printed = capsys.readouterr().out
    assert link in printed and "█" in printed.partition(link)[2]


def evening(table, awake):
    """Gives the game on the table as it changes, and notes whether the computer is then kept awake."""

    def steps():
        yield
        yield table.start("yacht")
        yield table.act("finish")
        yield table.act("undo")

    for _ in steps():
        yield table.state["game"]
        awake.append(any(mode.active for mode in wakepy.global_modes()))


def test_the_laptop_stays_awake_just_while_a_game_is_on(table, monkeypatch):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    stay_awake_during_games(evening(table, awake := []))
    assert awake == [False, True, False, True]
    assert wakepy.global_modes() == []


def test_a_computer_that_cannot_be_kept_awake_says_so_and_plays_on(table, monkeypatch, caplog):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    stay_awake_during_games(evening(table, awake := []))
    assert awake == [False] * 4
    assert "can't be kept awake" in caplog.text
