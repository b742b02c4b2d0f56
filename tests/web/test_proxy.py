"""A real nginx and a real socat on loopback, in front of a table on the same computer."""

import json
import re
from base64 import b64encode
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import psutil
import pytest

from server.web.listener import listen
from server.web.serving import web_server
from tests.daemons import daemon, free_port

RECIPE = re.search(r"(?s)```nginx\n(.*?)```", (Path(__file__).parents[2] / "docs/api.md").read_text("utf-8"))[
    1
]
# With no word of the visitor, as people first write it.
BARE = "server { listen 8000; location / { proxy_pass http://127.0.0.1:8080; } }"
# What that does since nginx 1.29.7.
TRACELESS = BARE.replace("proxy_pass", 'proxy_http_version 1.1; proxy_set_header Connection ""; proxy_pass')
LOGIN = {"Authorization": f"Basic {b64encode(b'granny:knitting').decode()}"}


@pytest.fixture
def table_port(table):
    with listen("127.0.0.1", 0) as listener, web_server(table.app, listener), closing(table.loop.broadcast):
        yield listener.port


@pytest.fixture
def proxy(program, table_port, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")

    @contextmanager
    def run(site):
        port = free_port()
        here = {"8000": f"127.0.0.1:{port}", "8080": str(table_port), "/etc/nginx": str(folder)}
        site = re.sub("|".join(here), lambda found: here[found[0]], site)
        spools = "".join(
            f"{use}_temp_path {folder};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (folder / "dicetable.passwords").write_text("granny:{PLAIN}knitting\n")
        (folder / "nginx.conf").write_text(
            f"daemon off; master_process off; pid {folder}/pid; events {{}}"
            f"http {{ access_log off; {spools} {site} }}"
        )
        nginx = program("nginx", "/usr/sbin/nginx")
        with daemon([nginx, "-e", folder / "log", "-c", folder / "nginx.conf"], port):
            yield port

    return run


def ask(port, method, path, headers=LOGIN):
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    connection.request(method, path, headers={**headers, "Connection": "close"})
    return connection.getresponse()


def assert_only_watches(table, port, headers):
    table.start("yacht")
    key = table.store.key
    assert json.load(ask(port, "GET", "/api/state", headers)) == table.state
    assert json.load(ask(port, "GET", "/api/access", headers))["join_url"] is None
    for request in "POST /api/rematch", "POST /api/access/key", "GET /api/access/qr.svg", "GET /api/camera":
        assert ask(port, *request.split(), headers).status == 403, request
    assert table.store.key == key


@pytest.mark.parametrize("site", [RECIPE, BARE, TRACELESS], ids=["recipe", "bare", "traceless"])
def test_a_visitor_may_watch_and_no_more_and_the_tables_own_computer_still_plays(
    table, table_port, proxy, site
):
    with proxy(site) as port:
        assert_only_watches(table, port, LOGIN)
        assert json.load(ask(table_port, "GET", "/api/access", {}))["has_key"]


@pytest.mark.parametrize("lists_all", [True, False], ids=["linux", "as-on-macos"])
def test_a_plain_tunnel_is_a_strangers_whatever_is_sent_through_it(
    program, table, table_port, monkeypatch, lists_all
):
    def refuse(_kind):
        raise psutil.AccessDenied

    if not lists_all:
        monkeypatch.setattr(psutil, "net_connections", refuse)
    port, as_if_local = free_port(), {"Host": f"127.0.0.1:{table_port}"}
    with daemon(
        [program("socat"), f"TCP-LISTEN:{port},bind=127.0.0.1,fork", f"TCP:127.0.0.1:{table_port}"], port
    ):
        assert_only_watches(table, port, as_if_local)
        with_key = as_if_local | {"Authorization": f"Bearer {table.store.key}"}
        assert json.load(ask(port, "GET", "/api/access", with_key))["has_key"]
        assert json.load(ask(table_port, "GET", "/api/access", {}))["has_key"]


def test_the_recipe_wants_its_password_passes_no_key_and_shows_each_move_at_once(table, proxy):
    with proxy(RECIPE) as port:
        assert ask(port, "GET", "/", {}).status == 401
        cookies = {"Cookie": f"table_key={table.store.key}; language=hu"}
        assert ask(port, "GET", "/api/camera", LOGIN | cookies).status == 403
        assert b'lang="hu"' in ask(port, "GET", "/", LOGIN | cookies).read()
        as_a_module = {"Origin": f"http://127.0.0.1:{port}"}
        assert ask(port, "GET", "/static/lib/start.js", LOGIN | as_a_module).status == 200
        with ask(port, "GET", "/api/events") as events:
            table.start("yacht")
            assert any(b'"kind":"yacht"' in line for line in events)
