"""Nobody gets in. Every request here goes to Flask's test client, never to a socket."""

import re
import socket
from contextlib import closing

import pytest

from server.settings import Settings
from tests.table.harness import ADDRESS, Night

CLAIM = {"type": "claim", "value": 51}


@pytest.fixture
def phone(table):
    table.start("kocka-bas")
    return table.phone()


def paths(table, method):
    """An address for each of the application's routes that takes this method."""
    rules = (rule for rule in table.app.url_map.iter_rules() if method in rule.methods)
    return [re.sub("<[^>]+>", "1", rule.rule) for rule in rules]


def can_play(phone, **options):
    return phone.post("/api/actions", json=CLAIM, **options).status_code == 200


def test_without_the_key_every_change_is_refused(table, phone):
    before = table.game
    changes = [path for method in ("POST", "PUT", "PATCH", "DELETE") for path in paths(table, method)]
    assert "/api/actions" in changes
    for path in changes:
        assert phone.post(path, json=CLAIM, headers={"X-Forwarded-For": "127.0.0.1"}).status_code == 403
    assert not can_play(phone, headers={"Authorization": "Bearer kulcs-é"})
    assert table.game == before


def test_nothing_that_a_watcher_can_fetch_holds_the_key(table, phone):
    assert phone.get("/api/state").json == table.state
    for path in [*paths(table, "GET"), "/board", "/play"]:
        with phone.get(path) as answer:
            body = next(answer.response) if path == "/api/events" else answer.data
            assert table.store.key not in f"{answer.headers}{body}", path
    assert phone.get("/api/access/qr.svg").status_code == 403
    assert phone.get("/api/access").json == {
        "has_key": False,
        "address": ADDRESS,
        "addresses": [ADDRESS],
        "join_url": None,
        "phone_came": True,
    }


def test_a_phone_joins_by_the_code_and_stays_in_after_a_restart(table, phone):
    assert table.screen.get("/api/access/qr.svg").mimetype == "image/svg+xml"
    answer = phone.get(table.screen.get("/api/access").json["join_url"].removeprefix(ADDRESS))
    assert (answer.location, "HttpOnly" in answer.headers["Set-Cookie"]) == ("/play", True)
    table.restart()
    phone.application = table.app
    assert can_play(phone)


def test_a_script_sends_the_key_in_a_header(table, phone):
    assert can_play(phone, headers={"Authorization": f"Bearer {table.store.key}"})


def test_holding_ok_lets_in_a_phone_that_asks_and_believes_nothing(table, phone):
    table.press("3", "1")
    assert phone.post("/api/access/ask").status_code == 403
    assert table.state["asking"]
    with table.holding("ok"):
        table.wait(1)
        assert phone.post("/api/access/ask").json == {"has_key": True}
    assert (table.game["phase"], table.state["asking"]) == ("answer", False)
    assert can_play(phone)


def test_a_short_press_of_ok_believes_and_lets_nobody_in(table, phone):
    table.press("3", "1")
    phone.post("/api/access/ask")
    with table.holding("ok"):
        table.wait(0.3)
        assert phone.post("/api/access/ask").status_code == 403
    assert table.game["phase"] == "raise"
    table.wait(3)
    assert not table.state["asking"]


def ask(phone, ticket=""):
    return phone.post(f"/api/access/ask?ticket={ticket}").json


def keep_asking(table, phone, seconds, *tickets):
    for _ in range(seconds):
        table.wait(1)
        answers = [ask(phone, ticket) for ticket in tickets]
    return answers


def test_a_hold_admits_only_the_phone_whose_number_is_shown(table, phone):
    other = table.phone()
    first, second = ask(phone, "first"), ask(other, "second")
    assert (first["is_next"], second["is_next"]) == (True, False)
    assert first["code"] == table.state["asking_code"] != second["code"]
    with table.holding("ok"):
        table.wait(1)
        assert ("has_key" in ask(other, "second"), ask(phone, "first")) == (False, {"has_key": True})
        assert "has_key" not in keep_asking(table, other, 5, "second")[0]
    assert table.state["asking_code"] == second["code"]
    with table.holding("ok"):
        assert keep_asking(table, other, 1, "second") == [{"has_key": True}]


def test_a_hold_that_ends_between_two_asks_still_admits(table, phone):
    ask(phone)
    with table.holding("ok"):
        table.wait(1.1)
    assert ask(phone) == {"has_key": True}


def test_a_slow_ok_believes_once_it_is_let_go(table, phone):
    table.press("3", "1")
    with table.holding("ok"):
        table.wait(2)
        assert table.game["phase"] == "answer"
    assert table.game["phase"] == "raise"


def test_holding_ok_to_choose_a_new_game_believes_nothing(table, phone):
    table.press("3", "1")
    with table.holding("ok"):
        table.wait(3.1)
    assert (table.game["phase"], table.state["chooser"]["step"]) == ("answer", "game")


@pytest.mark.parametrize("seconds_early", [0.4, 2.5])
def test_a_hold_begun_before_the_phone_asked_neither_admits_nor_believes(table, phone, seconds_early):
    table.press("3", "1")
    with table.holding("ok"):
        table.wait(seconds_early)
        code = ask(phone)["code"]
        assert "has_key" not in keep_asking(table, phone, 2, "")[0]
    assert table.game["phase"] == "answer"
    assert table.notice == f"Let go of OK, and hold it again to let phone {code} in."


def test_a_phone_that_nobody_wants_gives_way_but_not_under_a_finger(table, phone):
    ask(phone, "pest")
    pest, friend = keep_asking(table, phone, 15, "pest", "friend")
    assert (pest["is_next"], table.state["asking_code"]) == (False, friend["code"])
    with table.holding("ok"):  # meant for the number that was there a moment ago
        assert {"has_key": True} not in keep_asking(table, phone, 2, "pest", "friend")
    with table.holding("ok"):
        pest, friend = keep_asking(table, phone, 1, "pest", "friend")
    assert ("has_key" in pest, "has_key" in friend) == (False, True)


def test_changing_the_key_shuts_out_every_other_phone_for_good(table, phone):
    host, old_link = table.phone(), f"/join/{table.store.key}"
    for client in phone, host:
        client.get(old_link)
    assert host.post("/api/access/key").json["join_url"] == f"{ADDRESS}/join/{table.store.key}"
    assert (can_play(phone), phone.get(old_link).status_code) == (False, 403)
    table.restart()
    phone.application = host.application = table.app
    assert (can_play(phone), can_play(host)) == (False, True)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:3000"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "["},
    ],
)
def test_other_sites_and_foreign_names_are_refused_even_at_the_table(table, headers):
    table.start("kocka-bas")
    screen = table.app.test_client(use_cookies=False)
    assert screen.post("/api/actions", json=CLAIM, headers=headers).status_code == 403
    assert screen.get("/api/access", headers=headers).status_code == 403
    assert table.game["claim"] is None


@pytest.mark.parametrize(
    "headers",
    [
        {"X-Forwarded-For": "127.0.0.1"},
        {"X-Forwarded-Proto": "https"},
        {"Forwarded": "for=192.0.2.7"},
        {"X-Real-IP": "192.0.2.7"},
        {"CF-Connecting-IP": "192.0.2.7"},
        {"Via": "1.1 proxy"},
        {"Host": "192.0.2.1"},
        {"Host": "localhost:8000"},
        {"Referer": "http://dice.example.org/"},
    ],
    ids=str,
)
def test_a_forwarded_request_is_a_strangers_until_it_brings_the_key(table, headers):
    table.start("kocka-bas")
    visitor = table.app.test_client(use_cookies=False)
    options = {
        "environ_overrides": {"HTTP_" + key.upper().replace("-", "_"): headers[key] for key in headers}
    }
    assert visitor.get("/api/access", **options).json["join_url"] is None
    assert not can_play(visitor, **options)
    assert can_play(visitor, headers={"Authorization": f"Bearer {table.store.key}"}, **options)


def test_a_form_cannot_make_a_move(table):
    table.start("kocka-bas")
    answer = table.screen.post("/api/actions", data='{"type": "finish"}', content_type="text/plain")
    assert (answer.status_code, table.game["finished"]) == (400, False)


def test_a_link_from_elsewhere_opens_a_page_that_cannot_be_framed(table):
    answer = table.screen.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert answer.status_code == 200
    assert "frame-ancestors 'none'" in answer.headers["Content-Security-Policy"]


def test_the_table_answers_to_its_own_names_and_addresses(tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Kocka")
    with closing(Night(tmp_path, settings=Settings(hosts=("dice.lan",)))) as table:
        for host in ["192.0.2.1:8080", "[::1]:8080", "kocka.local:8080", "KOCKA", "dice.lan."]:
            headers = {"Host": host, "Origin": f"http://{host}"}
            assert table.screen.get("/api/state", headers=headers).status_code == 200, host


def test_the_tables_own_browser_is_no_phone_at_any_address(table):
    table.screen.get("/", headers={"Host": "192.0.2.1:8080"}, environ_overrides={"REMOTE_ADDR": "192.0.2.1"})
    assert not table.screen.get("/api/access").json["phone_came"]
    table.phone().get("/")
    assert table.screen.get("/api/access").json["phone_came"]
