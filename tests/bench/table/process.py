"""The real `dicetable` command in a process of its own, and a player who talks to it over loopback."""

import json
import re
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path

HOST = "127.0.0.1"
PATIENCE = 60
NO_HARDWARE = 'camera = "none"\nserial_port = "none"\ngpio = "none"\n'


class Refused(Exception):
    def __init__(self, status, sentence):
        super().__init__(status, sentence)
        self.status = status
        self.sentence = sentence


class TableProcess:
    def __init__(self, data_dir, command="serve"):
        with socket.create_server((HOST, 0)) as probe:
            self.port = probe.getsockname()[1]
        self._connection = HTTPConnection(HOST, self.port, timeout=PATIENCE)
        arguments = [command, "--port", str(self.port), "--data-dir", str(data_dir)]
        data_dir.mkdir(exist_ok=True)
        if command == "serve":
            (settings := data_dir / "no-hardware.toml").write_text(NO_HARDWARE)
            arguments += ["--config", str(settings)]
        self.launched = time.perf_counter()
        self.process = subprocess.Popen(
            [sys.executable, "-c", "from server.cli import main; main()", *arguments],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._connection.close()
        self.process.terminate()
        self.output = self.process.communicate(timeout=PATIENCE)[0]

    def first_page(self):
        """Waits for it, and returns the seconds since the launch."""
        while self.process.poll() is None and time.perf_counter() - self.launched < PATIENCE:
            with suppress(ConnectionRefusedError):
                self.get("/")
                return time.perf_counter() - self.launched
            time.sleep(0.005)
        self.process.kill()
        raise ConnectionError(f"The table did not start: {self.process.stdout.read()}")

    def get(self, path):
        return self._ask("GET", path)

    def visit(self, path):
        """Like `get`, but as someone else, on a connection of its own."""
        with closing(HTTPConnection(HOST, self.port, timeout=PATIENCE)) as connection:
            connection.request("GET", path)
            return connection.getresponse().read()

    def post(self, path, body):
        return json.loads(self._ask("POST", path, json.dumps(body), {"Content-Type": "application/json"}))

    def _ask(self, *request):
        try:
            self._connection.request(*request)
            answer = self._connection.getresponse()
            content = answer.read()
        except BaseException:
            self._connection.close()
            raise
        if answer.status >= 400:
            raise Refused(answer.status, json.loads(content)["error"])
        return content

    def state(self):
        return json.loads(self.get("/api/state"))

    def megabytes(self):
        """Resident memory, on Linux."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) * 1024 / 1e6
