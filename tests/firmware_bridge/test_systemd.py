import socket
import uuid

import pytest

from firmware_bridge.systemd import Watchdog, power_off


@pytest.mark.parametrize("abstract", [False, True])
def test_the_first_beat_says_ready_and_the_rest_are_throttled(abstract, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = f"@dice-{uuid.uuid4()}" if abstract else "notify"
    monkeypatch.setenv("NOTIFY_SOCKET", name)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(name.replace("@", "\0"))
        systemd.setblocking(False)
        watchdog = Watchdog(iter([0, 0.5, 1.5]).__next__)
        for _ in range(3):
            watchdog.beat()
        assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1\nWATCHDOG=1", b"WATCHDOG=1"]
        with pytest.raises(BlockingIOError):
            systemd.recv(99)


def test_a_refused_shutdown_is_logged_with_its_reason(tmp_path, monkeypatch, caplog):
    stand_in = tmp_path / "systemctl"
    stand_in.write_text('#!/bin/sh\necho "$1 denied." >&2\nexit 1\n')
    stand_in.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    power_off()
    assert "Can't shut down: poweroff denied." in caplog.text
