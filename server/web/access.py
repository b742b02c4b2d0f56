"""Anyone on the network may watch. Changing anything takes the key, or the table's own computer."""

import hmac
import re
from collections.abc import Callable
from dataclasses import dataclass
from io import BytesIO
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, g, jsonify, make_response, redirect, request

from server import i18n
from server.games.refusals import N_, Refusal
from server.table.admission import Answer
from server.web.addresses import is_numeric, own_names

KEY_COOKIE = "table_key"
IS_RELAYED = "dicetable.is_relayed"
"""In a request's environment: asks whether a proxy or a tunnel opened its connection."""
_COOKIE_SECONDS = 365 * 24 * 3600
_READING = ("GET", "HEAD", "OPTIONS")
_PROXY_HEADER = re.compile(
    r"(x-)?(original-)?forwarded(-.+)?|via|.+-(real|client|connecting)-ip", re.IGNORECASE
)


class Forbidden(Refusal):
    pass


class Missing(Refusal):
    pass


@dataclass
class AccessPolicy:
    key: str
    host_names: frozenset[str]
    addresses: Callable[[], list[str]]
    """Where phones may reach the table now, such as `http://192.168.1.20:8080`, the likeliest first."""
    admits_phone: Callable[[str], Answer]
    """Asks, for the phone of that name, whether the table lets it in."""
    change_key: Callable[[], None]
    """Replaces `key`, counts that in `key_changes`, and then tells the screens."""
    key_changes: int = 0
    when_key_changed: Callable[[], None] = lambda: None
    phone_came: bool = False
    """Whether any other device has reached the table since it started."""

    def fits(self, key: str) -> bool:
        return hmac.compare_digest(key.encode(), self.key.encode())

    def request_has_key(self) -> bool:
        bearer = request.authorization.token if request.authorization else None
        return self.fits(bearer or request.cookies.get(KEY_COOKIE, "")) or _is_from_this_computer()

    def require_key(self) -> None:
        if not self.request_has_key():
            raise Forbidden(N_("Only players can change the game. Scan the code on the table's screen."))

    def join_url(self, address: str | None = None) -> str | None:
        """At that address if it is one of the table's, and else at the likeliest."""
        addresses = self.addresses()
        if not addresses:
            return None
        return f"{address if address in addresses else addresses[0]}/join/{self.key}"

    def describe(self, *, has_key: bool) -> Response:
        addresses = self.addresses()
        return jsonify(
            has_key=has_key,
            address=addresses[0] if addresses else None,
            addresses=addresses if has_key else addresses[:1],
            join_url=self.join_url() if has_key else None,
            phone_came=self.phone_came,
        )

    def with_key(self, response: Response) -> Response:
        response.set_cookie(KEY_COOKIE, self.key, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
        return response


def access_blueprint(access: AccessPolicy) -> Blueprint:
    blueprint = Blueprint("access", __name__)

    @blueprint.before_app_request
    def guard() -> None:
        _refuse_foreign_host(access.host_names)
        _refuse_other_sites()
        # A browser on this computer that opens the address for phones comes from that same address.
        if not _is_over_loopback() and request.remote_addr != request.host.partition(":")[0]:
            access.phone_came = True
        if request.method not in _READING and request.endpoint != "access.ask":
            access.require_key()

    @blueprint.get("/api/access")
    def describe() -> Response:
        return access.describe(has_key=access.request_has_key())

    @blueprint.get("/api/access/qr.svg")
    def qr_code() -> Response:
        access.require_key()
        if not (url := access.join_url(request.args.get("address"))):
            raise Missing(N_("The table is not on a network, so phones cannot join."))
        picture = BytesIO()
        if request.args.get("then") == "camera":
            url += "?then=camera"
        segno.make_qr(url).save(picture, kind="svg", light="#fff", omitsize=True)
        return Response(picture.getvalue(), mimetype="image/svg+xml")

    @blueprint.get("/join/<key>")
    def join(key: str) -> Response:
        if not access.fits(key):
            raise Forbidden(N_("That is not this table's code. Scan the one on its screen."))
        page = "/camera/phone" if request.args.get("then") == "camera" else "/play"
        return access.with_key(make_response(redirect(page)))

    @blueprint.post("/api/access/ask")
    def ask() -> Response | tuple[Response, int]:
        if not access.request_has_key():
            # Phones behind one router share an address, and differ by a ticket that each makes up.
            answer = access.admits_phone(f"{request.remote_addr} {request.args.get('ticket', '')[:64]}")
            if not answer.admitted:
                sentence = i18n.translate(N_("Ask someone at the table to hold OK down."), g.language)
                return jsonify(error=sentence, code=answer.code, is_next=answer.is_next), 403
        return access.with_key(jsonify(has_key=True))

    @blueprint.post("/api/access/key")
    def change_key() -> Response:
        """Shuts out every phone but the caller."""
        access.change_key()
        access.when_key_changed()
        return access.with_key(access.describe(has_key=True))

    return blueprint


def _is_over_loopback() -> bool:
    return request.remote_addr is not None and ip_address(request.remote_addr).is_loopback


def _is_from_this_computer() -> bool:
    """Whether the request began here. One that a proxy or a tunnel passes on comes over loopback too."""
    host, port = _addressed_to()
    is_own_host = (
        (ip_address(host).is_loopback or host == "0.0.0.0") if is_numeric(host) else host in own_names(())
    )
    return (
        _is_over_loopback()
        and is_own_host
        and port == int(request.environ["SERVER_PORT"])
        and not any(_PROXY_HEADER.fullmatch(name) for name, _value in request.headers)
        # A proxy may add no header and rewrite the host, but a page still says where it was loaded from.
        and (not request.referrer or request.referrer.lower().startswith(request.host_url.lower()))
        and request.environ["SERVER_PROTOCOL"] != "HTTP/1.0"  # no browser speaks it, but old proxies do
        and not request.environ.get(IS_RELAYED, lambda: False)()
    )


def _addressed_to() -> tuple[str, int]:
    """The host and the port in the sender's address bar."""
    try:
        address = urlsplit(f"//{request.host}")
        return (address.hostname or "").removesuffix("."), address.port or (443 if request.is_secure else 80)
    except ValueError:
        return "", 0


def _refuse_foreign_host(names: frozenset[str]) -> None:
    """Another site can point its own name at the table, but never a bare address."""
    host, _port = _addressed_to()
    if host not in names and not is_numeric(host):
        raise Forbidden(
            N_("Unknown host name. Use the table's address, or add the name to “hosts” in its settings.")
        )


def _refuse_other_sites() -> None:
    """A link from elsewhere may open a page, and nothing more."""
    headers = request.headers
    follows_link = request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document"
    from_elsewhere = headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and not follows_link
    # Over plain HTTP browsers send Sec-Fetch-Site only to localhost, but Origin with every change.
    origin = headers.get("Origin")
    if from_elsewhere or (origin is not None and origin.partition("://")[2].lower() != request.host.lower()):
        raise Forbidden(N_("Requests from other sites' pages are refused."))
