"""What the table says to systemd."""

import logging
import os
import socket
import subprocess
import time
from collections.abc import Callable

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_BEATS = 1


class Watchdog:
    """Speaks sd_notify(3). Outside a service it does nothing."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._clock = clock
        self._last_beat: float | None = None

    def beat(self) -> None:
        """Says that the caller's loop is turning. The first beat also says that the table is ready."""
        now, last = self._clock(), self._last_beat
        if not self._address or (last is not None and now - last < _SECONDS_BETWEEN_BEATS):
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
                channel.setblocking(False)
                channel.sendto(b"READY=1\nWATCHDOG=1" if last is None else b"WATCHDOG=1", self._address)
        except OSError as error:
            log.warning("Can't reach systemd: %s", error)
        else:
            self._last_beat = now


def power_off() -> None:
    """Shuts the computer down. systemd stops the table first, with SIGTERM."""
    answer = subprocess.run(
        ["systemctl", "poweroff", "--no-ask-password", "--check-inhibitors=no"],
        capture_output=True,
        text=True,
    )
    if answer.returncode:
        log.error("Can't shut down: %s Run hardware/install.sh again.", answer.stderr.strip())
