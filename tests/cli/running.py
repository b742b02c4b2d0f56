"""`dicetable serve` or `demo` as a process of its own, reached over loopback."""

import http.client
import json
import re
import subprocess
import sys
from contextlib import closing, contextmanager

COMMAND = [sys.executable, "-c", "from server.cli import main; main()"]


class Running:
    def __init__(self, process):
        self.process = process
        greeting = process.stdout.readline()
        assert greeting, process.stderr.read()
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", greeting)[1])

    def connect(self):
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60))

    def fetch(self, path, body=None, **headers):
        with self.connect() as connection:
            method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
            connection.request(method, path, content, {"Content-Type": "application/json", **headers})
            answer = connection.getresponse()
            return answer.status, answer.read()

    def api(self, path, body=None):
        status, content = self.fetch(f"/api/{path}", body)
        assert status == 200, content
        return json.loads(content)

    def states(self):
        with self.connect() as connection:
            connection.request("GET", "/api/events")
            for line in connection.getresponse():
                if line.startswith(b'data: {"version"'):
                    yield json.loads(line.removeprefix(b"data: "))

    def stop(self):
        """Sends SIGTERM, and returns the exit status and what went to stderr."""
        self.process.terminate()
        _, errors = self.process.communicate(timeout=60)
        return self.process.returncode, errors


@contextmanager
def running(subcommand, data_dir, command=COMMAND, **options):
    arguments = [*command, *subcommand.split(), "--port", "0", "--data-dir", data_dir]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(arguments, **pipes, **options) as process:
        try:
            yield Running(process)
        finally:
            process.kill()
