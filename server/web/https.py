"""HTTPS beside the plain pages, because a browser lends its camera only to a secure page.

It serves only what a phone needs to be the camera.
"""

import logging
import threading
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from datetime import UTC, datetime
from pathlib import Path
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.exceptions import NotFound

from server.games.refusals import N_, Refusal
from server.store.files import SPARE_PORT, write_whole
from server.web.addresses import network_addresses
from server.web.certificate import certificate_file
from server.web.listener import Listener, listen
from server.web.serving import web_server

log = logging.getLogger(__name__)

_PATHS = ("/camera/phone", "/api/camera", "/api/access", "/join/", "/static/", "/language/", "/messages.js")
_MAX_CONNECTIONS = 24  # a browser opens six


class NoHttps(Refusal):
    pass


class SecureSite:
    """Starts when its port is first asked for, so a table with a camera of its own opens no second port."""

    def __init__(
        self, app: WSGIApplication, data_dir: Path, names: Iterable[str], host: str, port: int
    ) -> None:
        self._app = app
        self._data_dir = data_dir
        self._names = names
        self._host = host
        self._wanted_port = port
        self._starting = threading.Lock()
        self._servers = ExitStack()
        self._port: int | None = None

    def port(self) -> int:
        with self._starting:
            if self._port is None:
                try:
                    self._port = self._start()
                except OSError as error:
                    log.error("HTTPS could not be started: %s", error)
                    raise NoHttps(N_("The table cannot offer HTTPS. Its log has the details.")) from error
            return self._port

    def close(self) -> None:
        with self._starting:
            self._servers.close()

    def _start(self) -> int:
        addresses = ["127.0.0.1", *network_addresses()]
        certificate = certificate_file(self._data_dir, self._names, addresses, datetime.now(UTC))
        listeners = self._listeners()
        for listener in listeners:
            self._servers.enter_context(web_server(self._camera_only, listener, certificate))
        if self._wanted_port not in (0, listeners[0].port):
            log.warning("Port %s is taken, so HTTPS is on %s.", self._wanted_port, listeners[0].port)
        return listeners[0].port

    def _listeners(self) -> list[Listener]:
        """The wanted port, and any that once stood in for it: a phone that was sent there keeps trying it."""
        note, listeners = self._data_dir / SPARE_PORT, []
        with suppress(OSError):
            listeners.append(listen(self._host, self._wanted_port, _MAX_CONNECTIONS))
        with suppress(OSError, ValueError, OverflowError):
            listeners.append(listen(self._host, int(note.read_bytes()), _MAX_CONNECTIONS))
        if not listeners:
            listeners.append(listen(self._host, 0, _MAX_CONNECTIONS))
            with suppress(OSError):  # with a full disk it still serves tonight
                write_whole(note, str(listeners[0].port))
        return listeners

    def _camera_only(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return (self._app if environ["PATH_INFO"].startswith(_PATHS) else NotFound())(environ, start_response)
