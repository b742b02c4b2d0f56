"""The setting `mqtt`: where the broker is, how to log in, and which topics are this table's."""

import re
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote

_PORTS = {"mqtt": 1883, "mqtts": 8883}
# The login reaches to the last @, so a password can be typed as it is. A URL parser would cut it at / or #.
_ADDRESS = re.compile(
    r"(?P<scheme>mqtts?)://((?P<user>[^:]+)(:(?P<password>.*))?@)?"
    r"(?P<host>([\w-]{1,63}\.)*[\w-]{1,63}\.?|\[[0-9a-f:.]+\])(:(?P<port>\d{1,5}))?(/(?P<name>[\w-]{1,40}))?/?",
    re.IGNORECASE | re.ASCII,
)


@dataclass(frozen=True)
class BrokerAddress:
    """As text it is only its scheme, host and port."""

    scheme: str
    host: str
    port: int
    user: str | None = field(repr=False)
    password: str | None = field(repr=False)
    table_name: str | None = field(repr=False)
    """Keeps several tables on one broker apart."""

    @classmethod
    def parse(cls, typed: str) -> Self:
        """Raises a `ValueError` that repeats nothing of it."""
        if not (parts := _ADDRESS.fullmatch(typed.strip())):
            raise ValueError("no broker's address")
        scheme = parts["scheme"].lower()
        if not 0 < (port := int(parts["port"] or _PORTS[scheme])) < 2**16:
            raise ValueError("no such port")
        user, password = (parts[key] and unquote(parts[key]) for key in ("user", "password"))
        return cls(scheme, parts["host"].lower(), port, user, password, parts["name"])

    def __str__(self) -> str:
        return f"{self.scheme}://{self.host}:{self.port}"

    def topic(self, leaf: str) -> str:
        return "/".join(filter(None, ("dicetable", self.table_name, leaf)))
