"""Asks the operating system whether a proxy or a tunnel holds the other end of a connection over loopback.

Nothing that is sent can show this, since such a program may pass on whatever its visitor writes.
"""

import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

# docs/api.md lists them. Those that always add a header, such as Caddy and Apache, need no place here.
_RELAY = re.compile(
    r"(nginx|openresty|haproxy|socat\d?|nc|ncat|netcat|nc\.\w+|ssh|plink|putty|dbclient|stunnel\d?|rinetd|redir"
    r"|systemd-socket-\w*|docker-proxy|ngrok|frpc|bore|rathole|chisel|cloudflared|tailscaled)(\.exe)?",
    re.IGNORECASE,
)
_ESTABLISHED = "01"


class Ports(NamedTuple):
    """Those of a connection, from the side of whoever opened it."""

    own: int
    table: int


def is_relayed(ports: Ports) -> bool:
    """Whether a relay may have opened this connection: one is running, and no other program holds it."""
    relays = [pid for pid in psutil.pids() if _RELAY.fullmatch(_name_of(pid))]
    if not relays:
        return False
    # The table may not look into other users' programs, but Linux says whose each connection is.
    if sys.platform == "linux" and _user_of(ports) not in (None, *_users_of(relays)):
        return False
    return _holder_of(ports) in (None, *relays)


def _name_of(pid: int) -> str:
    with suppress(OSError, ValueError, psutil.Error):
        if sys.platform == "linux":  # several times quicker, and a move may be waiting
            return Path(f"/proc/{pid}/comm").read_bytes().decode().strip()
        return psutil.Process(pid).name()
    return ""


def _users_of(pids: Iterable[int]) -> set[int]:
    users: set[int] = set()
    for pid in pids:
        with suppress(psutil.NoSuchProcess):
            users.update(psutil.Process(pid).uids())
    return users


def _user_of(ports: Ports) -> int | None:
    with Path("/proc/net/tcp").open(encoding="ascii") as connections:
        for _number, near, far, state, _queues, _timer, _retries, user, *_ in map(str.split, connections):
            if (near[-4:], far[-4:], state) == (f"{ports.own:04X}", f"{ports.table:04X}", _ESTABLISHED):
                return int(user)
    return None


def _holder_of(ports: Ports) -> int | None:
    """The id of the process that has this connection open, if the table may know it."""

    def is_it(near: tuple[object, ...], far: tuple[object, ...]) -> bool:
        return (*near[1:], *far[1:]) == ports

    with suppress(psutil.AccessDenied):
        return next(
            (each.pid for each in psutil.net_connections("tcp") if is_it(each.laddr, each.raddr)), None
        )
    for program in psutil.process_iter():  # macOS tells only of one program at a time
        with suppress(psutil.Error):
            if any(is_it(each.laddr, each.raddr) for each in program.net_connections("tcp")):
                return program.pid
    return None
