"""House rules that a table saves under a name."""

import pytest

from server.store.saved_rules import MOST_SAVED


def saved(table):
    return [(each["name"], each["kind"]) for each in table.screen.get("/api/saved-rules").json["saved"]]


def attempt(table, path="", **body):
    return table.screen.post(f"/api/saved-rules{path}", json=body).status_code


def test_they_outlast_a_restart_start_a_game_and_can_be_replaced_and_deleted(table):
    table.post("saved-rules", name="Oma's", kind="yahtzee", rules={"bonus": 10})
    table.post("saved-rules", name=" kocsma ", kind="kocka-bas", preset="maexchen", rules={"lives": 5})
    table.post("saved-rules", name="OMA'S", kind="yahtzee", rules={"full_house": 30})
    table.restart()
    assert saved(table) == [("kocsma", "kocka-bas"), ("OMA'S", "yahtzee")]
    pub, granny = table.phone().get("/api/saved-rules").json["saved"]
    assert (granny["rules"]["bonus"], granny["rules"]["full_house"]) == (35, 30)
    rules = table.post("games", **pub, players=["Anna", "Béla"])["game"]["rules"]
    assert (rules["lives"], rules["concede_21"]) == (5, True)
    table.post("saved-rules/delete", name="Kocsma")
    assert (saved(table), attempt(table, "/delete", name="kocsma")) == ([("OMA'S", "yahtzee")], 409)


@pytest.mark.parametrize(
    ("wrong", "status"),
    [
        ({"name": " "}, 400),
        ({"name": "x" * 41}, 400),
        ({"rules": {"bonus": -1}}, 400),
        ({"kind": "yatzy"}, 409),
    ],
)
def test_a_refusal_leaves_them_as_they_were(table, wrong, status):
    before = table.post("saved-rules", name="Ours", kind="yacht", rules={"bonus": 10})
    assert attempt(table, **{"name": "ours", "kind": "yacht", **wrong}) == status
    assert table.screen.get("/api/saved-rules").json == before


def test_a_watcher_can_neither_save_nor_delete(table):
    table.post("saved-rules", name="Ours", kind="yacht")
    for path in ("/api/saved-rules", "/api/saved-rules/delete"):
        assert table.phone().post(path, json={"name": "Ours", "kind": "yacht"}).status_code == 403


def test_at_the_limit_a_set_can_still_be_replaced(table):
    for number in range(MOST_SAVED):
        table.post("saved-rules", name=str(number), kind="yacht")
    assert [attempt(table, name=name, kind="yacht") for name in ("more", "7")] == [409, 200]
