"""Imports that meet renames, backups, corrections and undo count each game once."""

import pytest

from tests.records.evenings import download, finish, games_of, get, play, refusal, scores, set_clock, upload
from tests.store.folders import dicetable

SHEET = "Date,Game,Anna,Cili\n03/04/2019,Yacht,100,200\n05/05/2019,Yacht,150,120\n"
DAY_FIRST = "import?dates=day-first"


@pytest.fixture(autouse=True)
def _today(table, other):
    for each in (table, other):
        set_clock(each, "2026-01-01")


def export(table):
    return table.screen.get("/api/export.csv").data


def past_game(table, more=None, **totals):
    players = [{"name": name, "score": score} for name, score in totals.items()]
    return table.post("results", kind="yacht", date="2019-12-24", players=players, **more or {})


def test_an_export_gives_way_to_its_games_whatever_was_renamed_and_cannot_count_beside_them(table, other):
    past_game(table, Ili=200, Jeno=100)
    play(table, Jeno=20)
    table.post("people/rename", name="Jeno", to="Jenő")
    upload(other, export(table), "import")
    upload(other, download(table))
    discarded = get(other, "history?discarded=1")["games"]
    assert {game["id"]: game["superseded_by"] for game in discarded} == {1: 3, 2: 4}
    assert "imported copy" in refusal(other, "history/1/bring-back")
    other.post("imports/undo")
    assert "imported copy" in refusal(other, "history/2/bring-back")
    upload(table, download(other))
    assert games_of(table) == games_of(other) == {"Ili": 1, "Jenő": 2}


@pytest.mark.parametrize("has_uids", [True, False])
def test_an_imported_result_gives_way_when_its_game_is_played_to_the_end(table, other, has_uids):
    table.start("yacht", "Anna", "Béla")
    upload(other, download(table))
    finish(table, 20, 10)
    upload(other, export(table) if has_uids else export(table).replace(b",uid", b",other"), "import")
    assert games_of(other) == {"Anna": 1, "Béla": 1}
    other.post("resume", game=1)
    finish(other, 20, 11)
    assert scores(other) == [{"Anna": 20, "Béla": 11}]


def test_other_peoples_game_with_the_same_day_and_totals_is_another_game(table, other):
    past_game(table, Anna=2, Béla=1)
    upload(other, export(table), "import")
    table.post("history/1/discard")
    past_game(table, Cili=2, Dani=1)
    assert upload(other, export(table), "import")["added"] == 1


def test_a_former_name_leads_to_its_person_and_a_corrected_row_is_pointed_out(table):
    play(table, Cecília=20)
    upload(table, SHEET, DAY_FIRST)
    table.post("people/rename", name="Cili", to="Cecília")
    assert table.post("people/rename", name="Cecília", to="Cilike")["changes"][0]["date"] == "2026-01-01"
    answer = upload(table, SHEET.replace("150", "151"), DAY_FIRST)
    assert (answer["added"], answer["new_names"], answer["taken_as"]) == (1, [], {"Cili": "Cilike"})
    assert answer["similar"] == [{"id": 3, "title": "Yacht", "date": "2019-05-05"}]
    assert past_game(table, cili=5)["taken_as"] == {"cili": "Cilike"}
    assert games_of(table) == {"Anna": 3, "Cilike": 5}
    for _ in range(2):
        table.post("people/undo")
    assert games_of(table) == {"Anna": 3, "cili": 4, "Cecília": 1}


def test_a_former_name_that_somebody_has_again_is_theirs(table):
    play(table, Cili=20)
    table.post("people/rename", name="Cili", to="Cecília")
    assert get(table, "regulars")["former"] == [{"name": "Cili", "to": "Cecília", "merged": False}]
    assert past_game(table, Cili=5, Cecília=6)["taken_as"] == {}
    assert (upload(table, SHEET, DAY_FIRST)["taken_as"], get(table, "regulars")["former"]) == ({}, [])


def test_a_wrong_import_is_undone_and_made_again(table, other):
    def dates(table):
        return [game["date"] for game in get(table, "history")["games"]]

    wrong = upload(table, SHEET, "import?dates=month-first")["id"]
    upload(other, download(table))
    assert [game["date"] for game in upload(table, SHEET, DAY_FIRST)["similar"]] == ["2019-03-04"]
    assert [each["games"] for each in get(table, "imports")["imports"]] == [1, 2]
    assert table.post("imports/undo", id=wrong) == {"discarded": 2}
    assert "nothing to undo" in refusal(table, "imports/undo", id=wrong)
    assert dicetable("import", "--undo", "--data-dir", table.data_dir).output == "Discarded 1 game.\n"
    assert (dates(table), upload(table, SHEET, DAY_FIRST)["added"]) == ([], 2)
    upload(other, download(table))
    assert dates(table) == dates(other) == ["2019-05-05", "2019-04-03"]


def test_only_the_command_speaks_of_its_options(table, tmp_path_factory):
    (file := tmp_path_factory.mktemp("sheets") / "games.csv").write_text(SHEET)
    assert "See --dates." in dicetable("import", file, "--data-dir", table.data_dir).output
    assert "--" not in table.screen.post("/api/import", data=SHEET).json["error"]


def write_down(table, name, **more):
    return past_game(table, more, Anna=200, **{name: 150})["id"]


@pytest.mark.parametrize("renamed_first", [False, True])
def test_a_result_that_two_tables_spelt_differently_counts_once_while_they_are_one_person(
    table, other, renamed_first
):
    for each, name in (table, "Bela"), (other, "Béla"):
        write_down(each, name)
    if not renamed_first:
        upload(table, download(other))
    table.post("people/rename", name="Bela", to="Béla")
    upload(table, download(other))
    upload(other, download(table))
    assert games_of(table) == games_of(other) == {"Anna": 1, "Béla": 1}
    assert not any(upload(table, download(other)).values())

    (left_out,) = get(table, "history?discarded=1")["games"]
    table.post(f"history/{left_out['id']}/bring-back")
    assert [game["id"] for game in get(table, "history")["games"]] == [left_out["id"]]
    table.post("people/undo")
    assert games_of(table) == {"Anna": 2, "Bela": 1, "Béla": 1}


@pytest.mark.parametrize("which", [0, 1])
def test_discarding_one_spelling_keeps_the_other_until_they_are_known_to_be_one(table, which):
    ids = [write_down(table, name) for name in ("Bela", "Béla")]
    play(table, Bela=20, Cili=10)
    play(table, Béla=20, Cili=10)
    table.post(f"history/{ids[which]}/discard")
    table.post("people/rename", name="Bela", to="Béla")
    assert games_of(table)["Anna"] == 1
    table.post(f"history/{ids[which]}/bring-back")
    table.post(f"history/{ids[which]}/discard")
    assert "Anna" not in games_of(table)


def test_an_equal_result_that_is_added_on_purpose_after_a_rename_counts_too(table):
    first = write_down(table, "Bela")
    table.post("people/rename", name="Bela", to="Béla")
    write_down(table, "Béla", again=True)
    table.post("people/rename", name="Anna", to="Anni")
    assert games_of(table) == {"Anni": 2, "Béla": 2}
    table.post(f"history/{first}/discard")
    assert games_of(table) == {"Anni": 1, "Béla": 1}
