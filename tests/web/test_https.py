"""The secure site, on loopback."""

import http.client
import socket
import ssl
from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import pytest

from server.web.certificate import FILE_NAME, certificate_file
from server.web.https import SecureSite

NOW = datetime(2030, 1, 1, tzinfo=UTC)


def fetch(table, port, path):
    """Checks the certificate in full, against itself."""
    context = ssl.create_default_context(cafile=table.data_dir / FILE_NAME)
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    with closing(http.client.HTTPSConnection("127.0.0.1", port, timeout=8, context=context)) as connection:
        connection.request("GET", path)
        return connection.getresponse()


def test_it_starts_when_a_phone_asks_and_serves_only_the_camera(table):
    assert not (table.data_dir / FILE_NAME).exists()
    link = urlsplit(table.screen.get("/camera/https").location)
    joined = fetch(table, link.port, f"{link.path}?{link.query}")
    assert (link.scheme, joined.headers["Location"]) == ("https", "/camera/phone")
    assert "Strict-Transport-Security" not in joined.headers
    statuses = [
        fetch(table, link.port, path).status for path in ("/camera/phone", "/api/camera", "/api/events")
    ]
    assert statuses == [200, 200, 404]
    assert (table.data_dir / FILE_NAME).stat().st_mode & 0o077 == 0


def test_silent_connections_hold_up_nobody(table):
    port = urlsplit(table.screen.get("/camera/https").location).port
    with ExitStack() as stack:
        for _ in range(50):
            stack.enter_context(socket.create_connection(("127.0.0.1", port), 8, ("127.0.0.2", 0)))
        assert fetch(table, port, "/api/camera").status == 200


def test_a_browser_that_breaks_off_to_warn_leaves_no_traceback_in_the_log(table, caplog):
    with closing(SecureSite(table.app, table.data_dir, ["localhost"], "127.0.0.1", 0)) as site:
        wary = http.client.HTTPSConnection("127.0.0.1", site.port(), timeout=8)
        with pytest.raises(ssl.SSLCertVerificationError):
            wary.connect()
        assert fetch(table, site.port(), "/api/camera").status == 200
    assert "Traceback" not in caplog.text


def test_a_phone_that_was_given_another_port_finds_the_table_there_after_every_start(table):
    def site():
        return closing(SecureSite(table.app, table.data_dir, ["localhost"], "127.0.0.1", wanted))

    with socket.create_server(("127.0.0.1", 0)) as taken:
        wanted = taken.getsockname()[1]
        with site() as first:
            spare = first.port()
            assert fetch(table, spare, "/api/camera").status == 200
        with site() as second:
            assert second.port() == spare
    with site() as third:
        assert third.port() == wanted
        assert [fetch(table, port, "/api/camera").status for port in (wanted, spare)] == [200, 200]


def test_the_certificate_is_kept_until_it_runs_out_or_is_damaged(tmp_path):
    def made(now):
        return certificate_file(tmp_path, ["kocka.local", "béla"], ["192.0.2.1"], now).read_bytes()

    first = made(NOW)
    assert first == made(NOW + timedelta(days=700)) == made(NOW - timedelta(days=700))
    second = made(NOW + timedelta(days=800))
    assert second != first
    (tmp_path / FILE_NAME).write_bytes(second[100:])
    assert b"BEGIN PRIVATE KEY" in made(NOW)
