import codecs
import csv
import io
import json

import pytest
from click.testing import CliRunner

from server.cli import main
from server.games.kocka_bas.moves import Claim, Doubt
from server.games.moves import Finish
from server.games.yacht.moves import Score
from tests.records.plays import Play, seen


def export(store, *arguments):
    command = ["export", "--data-dir", str(store.data_dir), *map(str, arguments)]
    return CliRunner().invoke(main, command, catch_exceptions=False)


def rows(data, delimiter=","):
    assert data.startswith(codecs.BOM_UTF8)
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig")), delimiter=delimiter))


def test_the_command_gives_what_the_page_does_while_the_table_runs(store, site, tmp_path):
    Play(store, "yacht", "Győző", "Фёдор")(
        seen(1, 2, 3, 4, 5), Score("long_straight"), Score("twos", points=0), Finish()
    )
    Play(store, "kocka-bas", "Anna", "Béla", "Cili")(seen(3, 1), Claim(66), Doubt())
    assert export(store).stdout_bytes == site.get("export.json").data
    export(store, tmp_path / "games.CSV")
    assert (tmp_path / "games.CSV").read_bytes() == site.get("export.csv").data

    kocka_bas, yacht = json.loads(export(store).stdout)["games"]
    assert (kocka_bas["claims"][0]["faces"], yacht["turns"][0]["points"]) == ([3, 1], 30)
    *_, winner, loser = rows(site.get("export.csv").data)
    assert (winner["name"], winner["won"], winner["long_straight"], winner["ones"]) == (
        "Győző",
        "1",
        "30",
        "",
    )
    assert (loser["name"], loser["place"]) == ("Фёдор", "2")


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("-Zoli-", "'-Zoli-"),
        ("007", "'007"),
        ("True", "'True"),
        ("x;=1+1", "x;'=1+1"),
        ('Anna-Mária "Ancsa", jr.', 'Anna-Mária "Ancsa", jr.'),
        ("🎲", "🎲"),
    ],
)
def test_names_stay_text_in_a_spreadsheet(store, site, name, cell):
    Play(store, "yacht", name)
    assert rows(site.get("export.csv").data)[0]["name"] == cell
    assert site("export.json")["games"][0]["players"][0]["name"] == name


@pytest.mark.parametrize("language", ["de", "hu", "ru"])
def test_an_excel_that_splits_at_semicolons_gets_them(store, site, language):
    Play(store, "yacht", "Győző")
    site.language = language
    assert rows(site.get("export.csv").data, ";")[0]["name"] == "Győző"
    assert export(store, "--semicolons").stdout_bytes == site.get("export.csv").data


def test_an_export_that_cannot_be_made_names_the_cause(store, tmp_path):
    assert json.loads(export(store).stdout) == {"format": 1, "games": []}
    assert "No such file" in export(store, tmp_path / "nowhere" / "games.csv").stderr
    assert "the database itself" in export(store, store.path).stderr
    assert "No games are stored" in export(store, "--data-dir", tmp_path / "nowhere").stderr


def test_the_first_columns_stay_in_place_and_every_sheet_has_its_own(store, site):
    Play(store, "yatzy", "Anna")(seen(6, 6, 1, 2, 3), Score("one_pair"))
    Play(store, "yahtzee", "Anna")(seen(6, 6, 6, 6, 6), Score("yahtzee"), seen(6, 6, 6, 6, 6), Score("sixes"))
    yahtzee, yatzy = rows(site.get("export.csv").data)
    assert ",".join(yatzy).startswith(
        "game,kind,started,finished,seat,name,won,place,score,scored_in,claims,bluffs,got_away,doubts,"
        "right_doubts,ones,twos,threes,fours,fives,sixes,four_of_a_kind,full_house,short_straight,"
        "long_straight,poker,chance,"
    )
    assert (yatzy["one_pair"], yatzy["yahtzee"], yatzy["bonus"]) == ("12", "", "0")
    assert (yahtzee["yahtzee"], yahtzee["extra"], yahtzee["score"]) == ("50", "100", "180")
