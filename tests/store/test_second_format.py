"""Every later version must open this database. Add a fixture for a new format; never remake this one."""

import gzip
import json
from pathlib import Path

import pytest

from server.records.summaries import summarise
from server.store import StoredGame
from tests.store.folders import table_of

FIXTURE = Path(__file__).parents[1] / "fixtures" / "second_format" / "table.sqlite3"


@pytest.fixture(params=["opened", "restored"])
def table(request, tmp_path):
    with table_of(FIXTURE, request.param, tmp_path) as night:
        yield night


def results(table, query=""):
    games = table.screen.get(f"/api/history?{query}").json["games"]
    return {
        game["id"]: ({player["name"]: player["score"] for player in game["players"]}, game["winners"])
        for game in games
        if game["finished"]
    }


def test_the_running_game_resumes_with_the_dice_that_its_claim_froze(table):
    assert (table.store.key, table.store.notice) == ("key-of-the-second-format", None)
    assert (table.game["claim"], table.game["reveal"]) == ({"seat": 0, "value": 65}, None)
    table.act("doubt")
    assert (table.game["reveal"]["value"], table.each("lives")) == (42, [2, 3])


def test_finished_games_keep_their_results(table):
    """They hold a computer's moves, `seen`, `keep`, `turn`, a joker and a game with no result."""
    assert results(table) == {
        4: ({"Anna": 0}, []),
        2: ({"Anna": 2, "Béla": 1, "Győző": 1}, [0]),
        1: ({"Галя": 170, "Robi": 36}, [0]),
    }
    rows = table.screen.get("/api/standings").json["yahtzee"]
    assert [(row["name"], row["computer"]) for row in rows] == [("Галя", None), ("Robi", "casual")]
    assert table.screen.get("/api/dice").json["counts"] == [2, 1, 1, 5, 0, 5]


def test_a_discarded_game_is_still_discarded_and_can_be_brought_back(table):
    assert results(table, "discarded=1") == {3: ({"Anna": 6}, [0])}
    table.post("history/3/bring-back")
    assert table.screen.get("/api/standings").json["yatzy"][0]["games"] == 1


def test_rough_games_keep_the_results_that_the_second_release_gave_them():
    """Random legal moves of the first two formats, each log with the result that it had then."""
    games = json.loads(gzip.decompress(FIXTURE.with_name("random_games.json.gz").read_bytes()))
    assert len(games) == 240
    for number, then in enumerate(games):
        stored = StoredGame(number, then["kind"], then["setup"], 0, then["finished"], tuple(then["events"]))
        now = json.loads(json.dumps(summarise(stored).brief))
        winners = [now["players"][seat]["name"] for seat in now["winners"]]
        assert (now["finished"], sorted(winners)) == (then["finished"], sorted(then["winners"])), number
        for was, player in zip(then["players"], now["players"], strict=True):
            assert player == player | was, number
