"""The real web server, on loopback."""

import http.client
import json
import socket
from contextlib import ExitStack, closing

import pytest

from server.web.app import MAX_BODY_KIB, MAX_HEADER_KIB
from server.web.camera import PHOTO_KIB
from server.web.listener import MAX_CONNECTIONS, listen
from server.web.serving import web_server
from server.web.streams import MAX_STREAMS

GAME = json.dumps({"kind": "yacht", "players": ["Anna"]}).encode()
WATCHER = "127.0.0.2"


@pytest.fixture
def connect(table):
    """Opens a connection from some address. The server stops while they are all still open."""

    def connect(source="127.0.0.1"):
        connection = http.client.HTTPConnection("127.0.0.1", listener.port, 60, (source, 0))
        connection.connect()
        return connections.enter_context(closing(connection))

    with ExitStack() as connections, listen("127.0.0.1", 0) as listener, web_server(table.app, listener):
        yield connect


def ask(connection, path, body=None, **headers):
    connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json", **headers})
    answer = connection.getresponse()
    return answer.status, json.load(answer)


def watch(connection):
    connection.request("GET", "/api/events")
    return connection.getresponse()


def test_idle_connections_give_way_to_a_move_and_players_and_screens_keep_theirs(connect):
    player, stream = connect(), watch(connect(WATCHER))
    ask(player, "/api/state")
    idle = [connect(WATCHER) for _ in range(MAX_CONNECTIONS)]

    assert idle[0].sock.recv(1) == b""
    assert ask(connect(), "/api/games", GAME)[0] == ask(player, "/api/state")[0] == 200
    assert any(b"Anna" in line for line in stream)


def test_a_screen_that_closes_frees_its_place_although_the_tables_clock_stands_still(connect):
    screens = [connect() for _ in range(MAX_STREAMS)]
    assert {watch(screen).status for screen in screens} == {200}
    assert watch(connect()).status == 503
    screens[5].sock.shutdown(socket.SHUT_WR)
    while screens[5].sock.recv(4096):
        pass
    assert watch(connect()).status == 200


def test_a_body_may_come_in_chunks_and_has_the_same_limit(connect):
    longest = GAME.ljust(MAX_BODY_KIB * 1024)
    assert ask(connect(), "/api/games", iter([longest[:9], longest[9:]]))[1]["game"]["kind"] == "yacht"
    assert ask(connect(), "/api/games", iter([longest, b" "]))[0] == 413


def test_the_sender_of_too_large_a_photo_hears_why_it_is_refused(connect):
    status, answer = ask(connect(), "/api/photo", bytes((PHOTO_KIB + 2048) * 1024))
    assert (status, f"{PHOTO_KIB} KiB" in answer["error"]) == (413, True)


def test_headers_have_their_limit(connect):
    sizes = (MAX_HEADER_KIB - 1) * 1024, MAX_HEADER_KIB * 1024
    assert [ask(connect(), "/api/state", Cookie="x" * size)[0] for size in sizes] == [200, 431]
