"""Serves the application with uvicorn, over HTTP or HTTPS, inside the one process that owns the hardware."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any
from wsgiref.types import WSGIApplication

import uvicorn
from a2wsgi import WSGIMiddleware

from server.web.access import IS_RELAYED
from server.web.listener import Listener
from server.web.streams import HAS_LEFT, MAX_STREAMS

# Streams that gave way may be stuck in a write for a while, and ordinary requests need threads too.
_THREADS = 2 * MAX_STREAMS + 8
_IDLE_SECONDS = 30
_BACKLOG = 64


@contextmanager
def web_server(app: WSGIApplication, listener: Listener, certificate: Path | None = None) -> Iterator[None]:
    """Serves on a thread of its own, and in the end closes the listener. With a certificate it is HTTPS."""

    def respond(environ: Any, start_response: Any) -> Iterable[bytes]:
        peer = environ["REMOTE_ADDR"], int(environ["REMOTE_PORT"])
        environ[HAS_LEFT] = partial(listener.has_left, peer)
        environ[IS_RELAYED] = partial(listener.is_relayed, peer)
        if "CONTENT_LENGTH" not in environ:  # or Flask would take a body in chunks for an empty one
            environ["wsgi.input_terminated"] = True
        return app(environ, start_response)

    on_threads = WSGIMiddleware(respond, workers=_THREADS)

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        listener.mark_busy(scope["client"])
        try:
            await on_threads(scope, receive, send)
        finally:
            listener.mark_idle(scope["client"])

    config = uvicorn.Config(
        serve,
        loop="asyncio:SelectorEventLoop",  # Windows' default would not ask the listener to accept
        http="h11",
        ws="none",
        lifespan="off",
        proxy_headers=False,
        server_header=False,
        log_config=None,
        log_level="error",
        backlog=_BACKLOG,
        timeout_keep_alive=_IDLE_SECONDS,
        ssl_certfile=certificate,
    )
    config.load()  # here, so that a failure reaches the caller
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=[[listener]], name="web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.should_exit = True
        while thread.is_alive():  # it waits for every response, and a stream has no end of its own
            listener.hang_up_on_all()
            thread.join(0.05)
