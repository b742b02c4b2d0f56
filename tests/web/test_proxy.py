"""A real nginx on loopback, in front of a table on the same computer."""

import json
import re
from base64 import b64encode
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest

from server.web.listener import listen
from server.web.serving import web_server
from tests.daemons import daemon, free_port

RECIPE = re.search(r"(?s)```nginx\n(.*?)```", (Path(__file__).parents[2] / "docs/api.md").read_text("utf-8"))[
    1
]
# With no word of the visitor, as people first write it.
BARE = "server { listen 8000; location / { proxy_pass http://127.0.0.1:8080; } }"
LOGIN = {"Authorization": f"Basic {b64encode(b'granny:knitting').decode()}"}


@pytest.fixture
def proxy(program, table, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")

    @contextmanager
    def run(site):
        with (
            listen("127.0.0.1", 0) as listener,
            web_server(table.app, listener),
            closing(table.loop.broadcast),
        ):
            port = free_port()
            here = {"8000": f"127.0.0.1:{port}", "8080": str(listener.port), "/etc/nginx": str(folder)}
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


@pytest.mark.parametrize("site", [RECIPE, BARE], ids=["recipe", "bare"])
def test_a_visitor_may_watch_and_no_more(table, proxy, site):
    table.start("yacht")
    key = table.store.key
    with proxy(site) as port:
        assert json.load(ask(port, "GET", "/api/state")) == table.state
        assert json.load(ask(port, "GET", "/api/access"))["join_url"] is None
        for request in (
            "POST /api/rematch",
            "POST /api/access/key",
            "GET /api/access/qr.svg",
            "GET /api/camera",
        ):
            assert ask(port, *request.split()).status == 403, request
    assert table.store.key == key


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
