"""The small game of the docs, at a whole table."""

import pytest

from tests.games.pig import SOURCE, register_pig


@pytest.fixture(autouse=True)
def pig(monkeypatch, tmp_path_factory):
    register_pig(monkeypatch, tmp_path_factory.mktemp("pig"))


def test_it_is_under_sixty_lines():
    assert len(SOURCE.splitlines()) < 60


def test_a_game_by_camera_and_panel_reaches_the_records(table):
    table.start("pig", "Anna", "Béla", target=10)
    for face in (5, 1, 4, 4):
        table.throw(face)
    assert (table.name("turn"), table.game["turn_points"]) == ("Béla", 8)
    table.wait(2)
    table.press("ok")
    assert table.news == ["The total of Béla goes from 0 to 8.", "Anna is next."]
    table.restart()
    for face in (6, 5):
        table.act("throw", faces=[face])
    table.press("ok")
    assert (table.each("total"), table.game["winners"], table.game["round"]) == ([11, 8], [0], 2)
    turns = table.screen.get("/api/history/1").json["turns"]
    assert [(each["seat"], len(each["throws"]), each["points"]) for each in turns] == [
        (0, 2, 0),
        (1, 2, 8),
        (0, 2, 11),
    ]
    assert [row["wins"] for row in table.screen.get("/api/standings").json["pig"]] == [1, 0]
    assert table.screen.get("/api/dice").json["counts"] == [1, 0, 0, 2, 1, 0]
    assert ",Anna,1,1,11,points" in table.screen.get("/api/export.csv").text
    again = table.post("rematch")["game"]
    assert (again["turn"], again["rules"]) == (1, {"target": 10})


def test_it_refuses_corrects_and_undoes_like_any_other(table):
    table.start("pig", "Anna", "Béla")
    assert (table.attempt("bank").status_code, table.attempt("throw", faces=[2, 3]).status_code) == (409, 400)
    table.act("throw", faces=[3])
    table.act("throw", faces=[1])
    assert (table.act("correct", faces=[6])["game"]["turn_points"], table.name("turn")) == (9, "Anna")
    assert (table.act("undo")["game"]["turn_points"], table.name("turn")) == (0, "Béla")
    assert table.act("finish")["game"]["winners"] == []
