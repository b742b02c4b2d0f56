"""The real `dicetable serve` in a process of its own, and a player who talks to it over loopback."""

import json
import multiprocessing
import os
import re
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

from server.cli import main
from tests.daemons import free_port

HOST = "127.0.0.1"
PATIENCE = 60


class Refused(Exception):
    def __init__(self, status, sentence):
        super().__init__(status, sentence)
        self.status = status
        self.sentence = sentence


class TableProcess:
    def __init__(self, data_dir, camera="none", port=None):
        self.port = port or free_port()
        self._connection = HTTPConnection(HOST, self.port, timeout=PATIENCE)
        data_dir.mkdir(exist_ok=True)
        settings = data_dir / "no-hardware.toml"
        settings.write_text(f'camera = {json.dumps(str(camera))}\nserial_port = "none"\ngpio = "none"\n')
        self.launched = time.perf_counter()
        self.process = self._launch(
            ["serve", "--port", str(self.port), "--data-dir", str(data_dir), "--config", str(settings)]
        )

    def _launch(self, arguments):
        command = [sys.executable, "-c", "from server.cli import main; main()", *arguments]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._connection.close()
        self.process.terminate()
        self.output = self._wait()

    def _is_running(self):
        return self.process.poll() is None

    def _wait(self):
        """Returns what it printed."""
        return self.process.communicate(timeout=PATIENCE)[0]

    def first_page(self, path="/"):
        """Waits for it, and returns the seconds since the launch."""
        while self._is_running() and time.perf_counter() - self.launched < PATIENCE:
            with suppress(ConnectionRefusedError):
                self.get(path)
                return time.perf_counter() - self.launched
            time.sleep(0.005)
        self.process.kill()
        raise ConnectionError(f"The table did not start: {self._wait()}")

    def get(self, path):
        return _ask(self._connection, "GET", path)

    def post(self, path, body):
        headers = {"Content-Type": "application/json"}
        return json.loads(_ask(self._connection, "POST", path, json.dumps(body), headers))

    def visit(self, path, upload=None):
        """A request by someone else, on a connection of its own."""
        with closing(HTTPConnection(HOST, self.port, timeout=PATIENCE)) as connection:
            return _ask(connection, "POST" if upload else "GET", path, upload)

    def state(self):
        return json.loads(self.get("/api/state"))

    def megabytes(self):
        return megabytes(self.process.pid)


class ForkedTable(TableProcess):
    """Starts several times sooner, from a process that has already imported the command."""

    _forks = multiprocessing.get_context("forkserver")
    _forks.set_forkserver_preload([__name__, "server.cli.serve"])

    def _launch(self, arguments):
        process = self._forks.Process(target=_run_quietly, args=[arguments])
        process.start()
        return process

    def _is_running(self):
        return self.process.is_alive()

    def _wait(self):
        self.process.join(PATIENCE)
        return f"exit code {self.process.exitcode}"


def _run_quietly(arguments):
    with Path(os.devnull).open("w") as sys.stdout:
        sys.stderr = sys.stdout
        main(arguments)


def megabytes(pid, which="VmRSS"):
    """Resident memory, on Linux. `VmHWM` is its peak."""
    return int(re.search(rf"{which}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) * 1024 / 1e6


def _ask(connection, *request):
    try:
        connection.request(*request)
        answer = connection.getresponse()
        content = answer.read()
    except BaseException:
        connection.close()
        raise
    if answer.status >= 400:
        raise Refused(answer.status, json.loads(content)["error"])
    return content
