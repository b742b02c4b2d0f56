"""A listening socket that keeps room for new connections, however many a watcher leaves open."""

import os
import socket
import sys
from collections import Counter
from contextlib import suppress
from typing import TypeAlias
from weakref import WeakKeyDictionary

from server.web import relays

# A browser keeps up to six connections open. macOS gives a process only 256 files.
MAX_CONNECTIONS = 150 if sys.platform == "darwin" else 450
# A phone that has acknowledged nothing for this long is gone.
_SILENCE_SECONDS = 20

Peer: TypeAlias = tuple[str, int]


class Listener(socket.socket):
    """With `limit` connections open, a new one closes the stalest idle one of the address with most."""

    def __init__(self, limit: int) -> None:
        # Only if the protocol is named does asyncio send small writes at once.
        super().__init__(proto=socket.IPPROTO_TCP)
        self._limit = limit
        self._open: dict[Peer, socket.socket] = {}
        self._idle: dict[Peer, None] = {}  # the stalest first
        self._relayed: WeakKeyDictionary[socket.socket, bool] = WeakKeyDictionary()

    @property
    def port(self) -> int:
        return int(self.getsockname()[1])

    def accept(self) -> tuple[socket.socket, Peer]:
        connection, peer = super().accept()
        self._open = {other: each for other, each in self._open.items() if each.fileno() >= 0}
        self._idle = {other: None for other in self._idle if other in self._open}
        if len(self._open) >= self._limit and self._idle:
            counts = Counter(address for address, _port in self._idle)
            _hang_up(self._open.pop(max(self._idle, key=lambda other: counts[other[0]])))
        self._open[peer], self._idle[peer] = connection, None
        return connection, peer

    def mark_busy(self, peer: Peer) -> None:
        self._idle.pop(peer, None)

    def mark_idle(self, peer: Peer) -> None:
        self._idle[peer] = None

    def has_left(self, peer: Peer) -> bool:
        """Whether that connection is closed. Any thread may ask."""
        connection = self._open.get(peer)
        return connection is None or connection.fileno() < 0

    def is_relayed(self, peer: Peer) -> bool:
        """Whether that connection over loopback may be a proxy's or a tunnel's. Any thread may ask."""
        if (connection := self._open.get(peer)) is None:
            return True
        if connection not in self._relayed:
            self._relayed[connection] = relays.is_relayed(relays.Ports(peer[1], self.port))
        return self._relayed[connection]

    def hang_up_on_all(self) -> None:
        """Any thread may call it."""
        for connection in self._open.copy().values():
            _hang_up(connection)


def listen(host: str, port: int, limit: int = MAX_CONNECTIONS) -> Listener:
    """Takes the port, or raises `OSError`. The connections that it accepts inherit its options."""
    listener = Listener(limit)
    try:
        # On Windows this option would let a second table take the same port.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name == "posix")
        # Ends an upload whose phone has left the network.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, True)
        if sys.platform == "linux":
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPIDLE, _SILENCE_SECONDS)
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, 1000 * _SILENCE_SECONDS)
        listener.bind((host, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def _hang_up(connection: socket.socket) -> None:
    """The web server sees the connection end, and closes it."""
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
