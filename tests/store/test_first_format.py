"""Every later version must open this database. Add a fixture for a new format; never remake this one."""

import shutil
from pathlib import Path

import pytest

from server.store import Archive, Store, check
from server.store.backups import merge
from tests.store.folders import table_of

FIXTURE = Path(__file__).parents[1] / "fixtures" / "first_format" / "table.sqlite3"


@pytest.fixture(params=["opened", "restored"])
def table(request, tmp_path):
    with table_of(FIXTURE, request.param, tmp_path) as night:
        yield night


def test_the_running_game_resumes_with_its_hidden_throw(table):
    assert (table.store.key, table.store.notice) == ("key-of-the-first-format", None)
    assert (table.game["claim"], table.game["reveal"]) == ({"seat": 1, "value": 65}, None)
    table.act("doubt")
    assert sorted(table.game["reveal"]["faces"]) == [2, 4]
    assert table.each("lives") == [3, 2, 3]
    assert table.screen.get(table.game["picture"]).data.startswith(b"\xff\xd8")


def test_finished_games_keep_their_results(table):
    """Between them they hold every type of event, undo and correction included."""
    kocka_bas, yacht = (table.screen.get(f"/api/history/{game}").json for game in (2, 1))
    scores = [{player["name"]: player["score"] for player in game["players"]} for game in (kocka_bas, yacht)]
    assert scores == [{"Anna": 2, "Győző": 2, "Béla": 1, "Cili": 0}, {"Галя": 107, "Фёдор": 104}]
    assert [claim["faces"] for claim in kocka_bas["recap"]["claims"]] == [
        [5, 1],
        [4, 2],
        [2, 1],
        None,
        [6, 6],
    ]
    assert (yacht["players"][0]["boxes"]["poker"], yacht["players"][1]["boxes"]["long_straight"]) == (50, 35)
    assert [game["winners"] for game in table.screen.get("/api/history").json["games"]] == [[], [3], [0]]


def test_it_can_be_read_without_being_upgraded(tmp_path):
    copy = shutil.copyfile(FIXTURE, tmp_path / "table.sqlite3")
    assert [Archive(tmp_path).game(game).kind for game in (1, 2)] == ["yacht", "kocka-bas"]
    assert copy.read_bytes() == FIXTURE.read_bytes()


def test_its_games_can_be_discarded(table):
    table.store.set_discarded(2, True)
    assert [game["id"] for game in table.screen.get("/api/history").json["games"]] == [3, 1]


def test_it_is_sound_and_takes_in_games_of_a_later_format(tmp_path):
    folder = tmp_path / "old"
    folder.mkdir()
    shutil.copyfile(FIXTURE, folder / "table.sqlite3")
    check(folder)
    with Store(tmp_path / "new") as store:
        store.set_discarded(store.start_game("yacht", {}).id, True)
    assert merge(folder, store.path).added == 1
    assert Archive(folder).game(4).discarded
