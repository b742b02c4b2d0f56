"""Real servers that a test starts on loopback, and stops again."""

import socket
import subprocess
import time
from contextlib import contextmanager

PATIENCE_SECONDS = 30


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def eventually(look):
    """What `look` gives, once that is something. Another process runs on the real clock."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return found


@contextmanager
def daemon(command, port):
    """The running process, once it listens on that port."""

    def listens():
        assert process.poll() is None, f"{command[0]} ended."
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen(command) as process:
        try:
            eventually(listens)
            yield process
        finally:
            process.kill()
