import configparser
import os
import shlex
import socket
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
UNIT = (ROOT / "hardware/pi/dicetable.service").read_text()
PROGRAM = Path(sys.executable).with_name("dicetable")


def test_the_scripts_pass_shellcheck(program):
    scripts = ["hardware/install.sh", "hardware/pi/dicetable", ".ci/install-micropython"]
    checked = subprocess.run([program("shellcheck"), *scripts], cwd=ROOT, capture_output=True, text=True)
    assert (checked.returncode, checked.stdout) == (0, "")


def test_systemd_accepts_the_unit(program, tmp_path):
    unit = tmp_path / "dicetable.service"
    unit.write_text(UNIT.replace("/opt/dicetable/current/bin/dicetable", str(PROGRAM)))
    checked = subprocess.run([program("systemd-analyze"), "verify", unit], capture_output=True, text=True)
    assert (checked.returncode, "dicetable" in checked.stderr) == (0, False), checked.stderr


def test_the_units_command_reports_ready_keeps_beating_and_stops_cleanly(tmp_path, monkeypatch):
    unit = configparser.ConfigParser()
    unit.read_string(UNIT)
    _, *arguments = shlex.split(unit["Service"]["ExecStart"].replace("/var/lib/dicetable", "."))
    monkeypatch.chdir(tmp_path)
    Path("settings.toml").write_text('camera = "none"\nserial_port = "none"\ngpio = "none"')
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notify")
        systemd.settimeout(int(unit["Service"]["WatchdogSec"]))
        environment = os.environ | {"NOTIFY_SOCKET": "notify"}
        with subprocess.Popen([PROGRAM, *arguments, "--port", "0"], env=environment) as table:
            try:
                heard = [systemd.recv(99), systemd.recv(99)]
            finally:
                table.terminate()
    assert (heard, table.returncode) == ([b"READY=1\nWATCHDOG=1", b"WATCHDOG=1"], 0)
