import json
import os
import subprocess
from contextlib import closing
from io import StringIO
from itertools import islice

import segno

from tests.cli.running import COMMAND, running
from tests.fixtures import recordings

GAME = {"kind": "kocka-bas", "players": ["Anna", "Béla", "Cili"]}


def settings(folder, camera):
    """Keeps the tests away from any hardware that this computer has."""
    text = f'camera = {json.dumps(str(camera))}\ngpio = "none"\nserial_port = "none"\n'
    (folder / "settings.toml").write_text(text)


def test_with_no_hardware_it_says_so_plays_by_phone_and_stops_cleanly(tmp_path):
    (no_pictures := tmp_path / "no-camera").mkdir()
    settings(tmp_path, no_pictures)
    with running("serve", tmp_path) as table, closing(table.states()) as states:
        troubled = next(state for state in states if state["trouble"])
        assert [fault["part"] for fault in troubled["trouble"]] == ["camera"]
        table.api("games", GAME)
        table.api("actions", {"type": "throw", "faces": [4, 2]})
        claimed = table.api("actions", {"type": "claim", "value": 63})
        assert claimed in islice(states, 3)
        assert table.fetch("/api/sim/press", {"button": "1"})[0] == 404
        status, errors = table.stop()
    assert (status, "No buttons" in errors, "no-camera" in errors) == (0, True, True)
    assert "Traceback" not in errors and "still running" not in errors

    with running("serve", tmp_path) as table:
        assert table.api("actions", {"type": "doubt"})["game"]["reveal"]["faces"] == [2, 4]


def test_it_plays_from_a_recorded_clip(tmp_path):
    settings(tmp_path, recordings.path("yacht"))
    with running("serve", tmp_path) as table, closing(table.states()) as states:
        next(states)
        table.api("games", {"kind": "yacht", "players": ["Аня"]})
        thrown = (state["game"] for state in states if state["last"] and state["last"]["type"] == "throw")
        assert [game["dice"] for game in islice(thrown, 2)] == [[1, 1, 1, 4, 6], [1, 1, 1, 1, 5]]


def test_play_needs_no_camera_setting_and_prints_the_code_that_serve_keeps_from_its_log(tmp_path):
    (tmp_path / "settings.toml").write_text('gpio = "none"\nserial_port = "none"')
    on_a_network = "import server.web.addresses as a; a.network_addresses = lambda: ['192.0.2.1']; "
    command = [*COMMAND[:-1], on_a_network + COMMAND[-1]]
    as_on_windows = os.environ | {"PYTHONIOENCODING": "cp1252"}

    def printed(table):
        url = table.api("access")["join_url"]
        table.process.terminate()
        return url, table.process.stdout.read()

    with running("play --no-browser", tmp_path, command, env=as_on_windows) as table:
        assert (table.api("camera")["camera"], table.api("state")["mount"]) == ("browser", "above")
        url, text = printed(table)
    drawing = StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    assert url in text and drawing.getvalue() in text

    settings(tmp_path, "none")
    with running("serve", tmp_path, command) as table:
        url, text = printed(table)
    assert "192.0.2.1" in text and url not in text


def test_a_taken_port_or_data_folder_and_a_huge_request_get_a_sentence(tmp_path):
    settings(tmp_path, "none")
    with running("serve", tmp_path) as table:
        for port, cause in [(table.port, "choose another --port"), (0, "Another dice table")]:
            arguments = [*COMMAND, "serve", "--port", str(port), "--data-dir", tmp_path]
            second = subprocess.run(arguments, capture_output=True, text=True, timeout=60)
            assert (second.returncode, cause in second.stderr, "Traceback" in second.stderr) == (
                1,
                True,
                False,
            )
        status, content = table.fetch("/api/games", {}, **{"Content-Length": str(10**9)})
        assert (status, "limit" in json.loads(content)["error"]) == (413, True)
