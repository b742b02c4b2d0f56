"""Every later version must open this database. Add a fixture for a new format; never remake this one."""

from pathlib import Path

import pytest

from tests.records.evenings import download, get, upload
from tests.store import test_first_format, test_second_format
from tests.store.folders import table_of
from tests.store.test_second_format import results

FIXTURE = Path(__file__).parents[1] / "fixtures" / "third_format" / "table.sqlite3"
NOTHING = {"added": 0, "updated": 0, "diverged": [], "decisions": 0}


@pytest.fixture(params=["opened", "restored"])
def table(request, tmp_path):
    with table_of(FIXTURE, request.param, tmp_path) as night:
        yield night


def test_the_running_game_resumes_with_its_hidden_dice(table):
    assert (table.store.key, table.store.notice) == ("key-of-the-third-format", None)
    table.act("doubt")
    assert (table.game["reveal"]["value"], table.each("lives")) == (42, [2, 3])


def test_finished_games_keep_their_results_under_the_names_that_were_given_later(table):
    """They hold `score` with points, `edit`, `redo`, `join` on a sheet, `lose`, a preset and paper."""
    assert results(table) == {
        1: ({"Anna": 22, "Béla": 9, "Cili": 12}, [0]),
        2: ({"Anna": 7, "Béla": 10, "Player 3": 15}, [2]),
        3: ({"Anna": 1, "Győző": 0}, [0]),
        4: ({"Anna": 1050, "Галя": 600}, [0]),
        5: ({"Anna": 0, "Győző": 0, "Галя": 2}, [0, 1]),
        6: ({"Anna": 270, "Győző": 242}, [0]),
    }
    assert [game["preset"] for game in get(table, "history?to=2019-12-24")["games"]] == ["kniffel"]
    assert get(table, "history/2?at_once=1")["turns"][0]["seat"] == 1  # a rematch, begun by the next player


def test_what_people_decided_still_stands(table):
    discarded = get(table, "history?discarded=1")["games"]
    assert {game["id"]: game["superseded_by"] for game in discarded} == {7: None, 8: 2}
    assert [change["to"] for change in get(table, "people")["changes"]] == ["Cili", "Béla"]
    assert get(table, "seasons")["seasons"] == [{"name": "Winter", "from": "2026-12-01", "to": "2027-02-28"}]
    assert [(each["name"], each["rules"]["lives"]) for each in get(table, "saved-rules")["saved"]] == [
        ("Pub", 5)
    ]


def test_dice_that_a_download_concealed_stay_unknown(table):
    table.post("resume", game=9)
    table.act("finish")
    assert [claim["faces"] for claim in get(table, "history/9?at_once=1")["recap"]["claims"]] == [
        None,
        [6, 4],
    ]


@pytest.mark.parametrize("how", ["opened", "restored"])
@pytest.mark.parametrize("fixture", [test_first_format.FIXTURE, test_second_format.FIXTURE, FIXTURE])
def test_a_backup_of_any_format_merges_as_the_games_that_the_table_has_since_played_on(
    tmp_path, fixture, how
):
    with table_of(fixture, how, tmp_path) as table:
        table.act("doubt")
        table.start("yacht")
        assert [upload(table, backup) for backup in (fixture.read_bytes(), download(table))] == [NOTHING] * 2
