import os
import re
import shlex
import socket
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
UNITS = list(ROOT.glob("hardware/pi/*.service"))
INSTALLER = ROOT / "hardware/install.sh"
PROGRAM = Path(sys.executable).with_name("dicetable")


def test_the_scripts_pass_shellcheck(program):
    scripts = [
        "hardware/install.sh",
        "hardware/pi/dicetable",
        ".ci/install-from-conda",
        "play-macos.command",
    ]
    checked = subprocess.run([program("shellcheck"), *scripts], cwd=ROOT, capture_output=True, text=True)
    assert (checked.returncode, checked.stdout) == (0, "")


def test_systemd_accepts_the_units(program, tmp_path):
    for unit in UNITS:
        text = unit.read_text().replace("/opt/dicetable/current/bin/dicetable", str(PROGRAM))
        (tmp_path / unit.name).write_text(text)
    command = [program("systemd-analyze"), "verify", *tmp_path.iterdir()]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert (checked.returncode, "dicetable" in checked.stderr) == (0, False), checked.stderr


def unit_arguments(name):
    """What a unit passes to `dicetable`, with the working directory as the data folder."""
    command = re.search("ExecStart=(.+)", (ROOT / f"hardware/pi/{name}.service").read_text())[1]
    return shlex.split(command.replace("/var/lib/dicetable", "."))[1:]


def test_the_kiosk_opens_the_scoreboard_on_the_tables_port(tmp_path):
    (tmp_path / "settings.toml").write_text("port = 8123")
    (tmp_path / "cage").write_text('#!/bin/sh\necho "$@"')
    (tmp_path / "cage").chmod(0o755)
    command = [PROGRAM, *unit_arguments("dicetable-kiosk")]
    shown = subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"PATH": "."}, text=True)
    assert re.fullmatch(r"-s -- chromium --kiosk .* http://127.0.0.1:8123/board\n", shown)


@pytest.fixture
def install(tmp_path):
    """Runs the installer's choosing and enabling, on a stand-in for systemctl and with nothing copied."""
    script = f"source {shlex.quote(str(INSTALLER))}"
    script += """
        units=. udev_rules=.
        install() {
            [[ $* != *hotspot.service* ]] || touch dicetable-hotspot.service
            [[ $* != *kiosk.rules* ]] || command install "$@"
        }
        systemctl() {
            case $1 in
            is-enabled) [[ -e $3.enabled ]] ;;
            enable) touch "$3.enabled" ;;
            disable) rm -f "$3.enabled" ;;
            esac
        }
        choose_options "$@"
        install_service
    """

    def run(*options):
        command = ["bash", "-c", script, "install", *options]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        return done.stderr or {unit.stem for unit in tmp_path.glob("dicetable-*.enabled")}

    return run


def test_an_upgrade_keeps_the_installers_options(install, tmp_path):
    (tmp_path / "NetworkManager.enabled").touch()
    assert install() == install() == {"dicetable-hotspot"}
    assert install("--kiosk", "--no-hotspot") == install() == {"dicetable-kiosk"}
    assert install("--no-kiosk", "--hotspot") == {"dicetable-hotspot"}


def test_only_the_kiosk_ignores_the_tvs_remote_control(install, tmp_path):
    install("--kiosk")
    assert "LIBINPUT_IGNORE_DEVICE" in (tmp_path / "70-dicetable-kiosk.rules").read_text()
    install("--no-kiosk")
    assert list(tmp_path.glob("*.rules")) == []


def test_the_installer_refuses_options_that_cannot_work(install, tmp_path):
    (tmp_path / "display-manager.enabled").touch()
    assert "needs NetworkManager" in install("--hotspot")
    assert "needs Raspberry Pi OS Lite" in install("--kiosk")
    assert "--kisok is not an option" in install("--kisok")
    assert install() == set()


def test_the_units_command_reports_ready_keeps_beating_and_stops_cleanly(tmp_path, monkeypatch):
    arguments = unit_arguments("dicetable")
    monkeypatch.chdir(tmp_path)
    Path("settings.toml").write_text('camera = "none"\nserial_port = "none"\ngpio = "none"')
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        systemd.settimeout(30)
        environment = os.environ | {"NOTIFY_SOCKET": "notify"}
        with subprocess.Popen([PROGRAM, *arguments, "--port", "0"], env=environment) as table:
            try:
                heard = [systemd.recv(99), systemd.recv(99)]
            finally:
                table.terminate()
    assert (heard, table.returncode) == ([b"READY=1\nWATCHDOG=1", b"WATCHDOG=1"], 0)
