import socket
from contextlib import closing
from threading import Event, Thread

import click
import cv2
import pytest
from click.testing import CliRunner
from gpiozero.pins.mock import MockFactory, MockPWMPin

from firmware_bridge.panel import Panel
from firmware_bridge.pins import Pins
from firmware_bridge.signals import Key
from server.cli.doctor import command
from server.store.files import DATABASE, locked
from tests.daemons import free_port
from tests.firmware_bridge.pico import Pico
from tests.store.folders import run_sql
from vision.simulator import SimulatedTable

PINS = Pins()


@pytest.fixture
def doctor(tmp_path):
    """Runs the command with these settings. No real device is touched unless a test names it."""
    defaults = {"camera": "none", "serial_port": "none", "gpio": "none", "port": free_port()}

    def run(answers="", data_dir=tmp_path, options=(), **settings):
        config = tmp_path / "doctor.toml"
        config.write_text("\n".join(f"{key} = {value!r}" for key, value in (defaults | settings).items()))
        result = CliRunner().invoke(
            command, ["--config", config, "--data-dir", data_dir, *options], input=answers
        )
        assert not isinstance(result.exception, Exception), result.exception
        return result.exit_code, " ".join(result.output.split())

    return run


@pytest.fixture
def header(monkeypatch):
    factory = MockFactory(pin_class=MockPWMPin)
    factory.jammed = []

    def open_panel(pins, gpio, on_press, on_power_held):
        assert on_power_held is None, "testing the power button must not shut down"
        panel = Panel(factory, pins, on_press)
        for pin in factory.jammed:
            factory.pin(pin).drive_low()
        return panel

    monkeypatch.setattr("firmware_bridge.controls.open_panel", open_panel)
    return factory


@pytest.fixture
def builder(monkeypatch):
    """Someone at the terminal, who does `act` with each instruction on the screen."""
    echo = click.echo

    def sit_down(act):
        monkeypatch.setattr("server.cli.doctor._at_a_terminal", lambda: True)
        monkeypatch.setattr(click, "echo", lambda line: (echo(line), act(line)))

    return sit_down


@pytest.fixture
def pico(program, tmp_path):
    def keep_running():
        while not done.is_set():
            pico.run(10)

    done = Event()
    with closing(Pico(program("micropython"), tmp_path)) as pico:
        thread = Thread(target=keep_running)
        thread.start()
        yield pico
        done.set()
        thread.join()


def fingers(header, wiring):
    """Presses the panel's buttons as they are wired."""

    def act(line):
        if pin := wiring.get(line):
            header.pin(pin).drive_low()
            header.pin(pin).drive_high()
        elif line.startswith("Press the power"):
            Thread(target=tap_until_heard, args=[header.pin(PINS.power)], daemon=True).start()

    return act


def tap_until_heard(pin):
    while pin.when_changed and not Event().wait(0.01):
        pin.drive_low() if pin.state else pin.drive_high()


def picture_folder(tmp_path, brightness):
    table = SimulatedTable(seed=1, paced=False)
    table.throw([5, 2])
    *_, frame = table.film()
    (tmp_path / "frames").mkdir()
    for number in range(30):
        cv2.imwrite(
            tmp_path / f"frames/{number:02}.jpg", cv2.convertScaleAbs(frame.picture, alpha=brightness)
        )
    return "frames"


def test_optional_parts_may_be_missing(doctor, tmp_path):
    status, said = doctor(data_dir=tmp_path / "not/yet")
    assert (status, said.endswith("Nothing failed.")) == (0, True)
    assert not (tmp_path / "not").exists()


def test_a_game_that_cannot_be_replayed_is_named_also_while_the_table_runs(doctor, table):
    table.start("kocka-bas")
    table.act("claim", value=52)
    assert "ok Games 1 stored" in doctor(data_dir=table.data_dir)[1]
    run_sql(table.store.path, "UPDATE events SET body = replace(body, '52', '59')")
    status, said = doctor(data_dir=table.data_dir)
    assert (status, "game 1 (its log breaks the rules)" in said, "To fix: Games." in said) == (1, True, True)


def test_a_missing_camera_fails_with_advice(doctor):
    status, said = doctor(camera="/dev/v4l/by-id/unplugged")
    assert status == 1
    assert 'set camera = "none". To fix: Camera.' in said


@pytest.mark.parametrize(
    ("brightness", "status", "line"), [(1, 0, "ok Picture"), (0.03, 1, "FAILED Picture The picture is dark.")]
)
def test_the_picture_is_judged(doctor, tmp_path, brightness, status, line):
    found, said = doctor(camera=picture_folder(tmp_path, brightness))
    assert (found, line in said) == (status, True), said


def test_a_snapshot_is_saved_under_a_free_name_and_overwrites_nothing(doctor, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    camera = picture_folder(tmp_path, 1)
    (tmp_path / "snapshot-1.jpg").write_text("mine")
    assert doctor(options=["--snapshot"], camera=camera)[0] == 0
    assert cv2.imread(tmp_path / "snapshot-2.jpg").shape[1] == 1280
    status, said = doctor(options=["--snapshot", "snapshot-1.jpg"], camera=camera)
    assert (status, "File exists" in said, (tmp_path / "snapshot-1.jpg").read_text()) == (1, True, "mine")


def test_a_damaged_database_fails_and_is_left_alone(doctor, tmp_path):
    (tmp_path / DATABASE).write_bytes(b"junk" * 500)
    status, said = doctor()
    assert (status, said.endswith("To fix: Storage.")) == (1, True)
    assert (tmp_path / DATABASE).read_bytes() == b"junk" * 500


def test_a_folder_that_cannot_be_made_fails(doctor, tmp_path):
    (tmp_path / "file").touch()
    assert "FAILED Storage Can't write in" in doctor(data_dir=tmp_path / "file/data")[1]


def test_a_port_in_use_fails(doctor):
    with socket.create_server(("127.0.0.1", 0)) as other:
        assert "FAILED Address Can't use port" in doctor(port=other.getsockname()[1])[1]


def test_beside_a_running_table_it_explains_itself(doctor, tmp_path):
    with locked(tmp_path):
        status, said = doctor(camera="/dev/v4l/by-id/unplugged")
    assert (status, "FAILED" in said) == (3, False)
    assert "sudo systemctl stop dicetable" in said


def test_a_named_pico_must_be_there(doctor, tmp_path):
    status, said = doctor(serial_port=str(tmp_path / "ttyACM9"))
    assert (status, "Plug the Pico in" in said) == (1, True)


def test_a_jammed_button_is_found_with_nobody_there(doctor, header):
    header.jammed = [PINS.undo]
    status, said = doctor()
    assert (status, "Down without being pressed: undo." in said) == (1, True)


def test_a_good_panel_passes_the_walk(doctor, header, builder):
    builder(fingers(header, {f"Press {key}.": PINS.of(key) for key in Key}))
    status, said = doctor("y\ny\n")
    assert status == 0
    assert all(f"ok {part}" in said for part in ["GPIO", "Buttons All 9", "Power button", "Buzzer", "Light"])


def test_the_walk_names_swapped_and_loose_wires(doctor, header, builder, monkeypatch):
    monkeypatch.setattr("server.doctor.walk.PATIENCE_SECONDS", 1)
    wiring = {f"Press {key}.": PINS.of(key) for key in Key}
    builder(fingers(header, wiring | {"Press 1.": PINS.two, "Press 2.": PINS.one, "Press undo.": None}))
    status, said = doctor("n\ny\n")
    assert status == 1
    assert "Button 1 came as 2." in said
    assert "Nothing came from undo." in said
    assert said.endswith("To fix: Buttons, Buzzer.")


def test_the_walk_visits_each_seat_of_a_real_pico(doctor, pico, builder):
    def press_seat(line):
        if line.startswith("Press seat"):
            pico.closed_pins = {int(line.split()[-1].rstrip(".")) - 1}

    builder(press_seat)
    status, said = doctor("n\n3\ny\nn\n", serial_port=str(pico.port))
    assert (status, "ok Seats All 3 work." in said) == (0, True), said
