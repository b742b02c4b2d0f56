"""waitress, set up for many long streams inside the one process that owns the hardware."""

import json
import logging
import os
import socket
from typing import Any, cast

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask

from server.web.app import MAX_BODY_KIB, TOO_LARGE
from server.web.streams import MAX_STREAMS

# Streams that gave way may be stuck in a write for a while, and ordinary requests need threads too.
_THREADS = 2 * MAX_STREAMS + 8
# A screen that has acknowledged nothing for this long is gone.
_SILENCE_MS = 20_000
_KIB = 1024


def listen(host: str, port: int) -> socket.socket:
    listener = socket.socket()
    try:
        # On Windows this option would let a second table take the same port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        if hasattr(socket, "TCP_USER_TIMEOUT"):  # Linux; accepted connections inherit it
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SILENCE_MS)
        listener.bind((host, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def web_server(app: Flask, listener: socket.socket) -> BaseWSGIServer:
    logging.getLogger("waitress").setLevel(logging.WARNING)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        # A browser keeps up to six connections open.
        connection_limit=500,
        channel_timeout=30,
        cleanup_interval=5,
        # Lets a stream notice that its screen has closed.
        channel_request_lookahead=1,
        # A smaller excess is read to its end, so that its sender is still listening for the refusal.
        max_request_body_size=4 * _KIB * _KIB,
        max_request_header_size=32 * _KIB,
        # Under the size at which waitress spills to the disk, which may be full.
        outbuf_high_watermark=256 * _KIB,
        asyncore_use_poll=True,
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = _Channel
    return server


class _JsonErrorTask(ErrorTask):
    """What waitress refuses by itself is worded like any other refusal."""

    def execute(self) -> None:
        error = cast(Any, self.request).error
        sentence = (
            TOO_LARGE % {"limit": MAX_BODY_KIB} if error.code == 413 else f"{error.reason}: {error.body}."
        )
        body = json.dumps({"error": sentence}).encode()
        self.status = f"{error.code} {error.reason}"
        self.response_headers = [("Content-Type", "application/json")]
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _JsonErrorTask
