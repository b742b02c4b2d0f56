"""Periods, seasons and the rating."""

import csv

import pytest

from server.records.ledger import Ledger
from tests.records.evenings import games_of, get, play, refusal, scores, set_clock


def test_a_period_goes_by_the_local_date(in_california, table):
    for moment, name in (
        ("2025-12-31T20:00", "Béla"),
        ("2026-01-01T00:30", "Cili"),
        ("2026-03-01T12:00", "Dani"),
    ):
        set_clock(table, moment)
        play(table, Anna=20, **{name: 10})
    assert games_of(table, "to=2025-12-31") == {"Anna": 1, "Béla": 1}
    assert games_of(table, "from=2026-01-01") == {"Anna": 2, "Cili": 1, "Dani": 1}
    new_year = "from=2026-01-01&to=2026-01-01"
    assert scores(table, new_year) == [{"Anna": 20, "Cili": 10}]
    assert [each["name"] for each in get(table, f"head-to-head?player=Anna&{new_year}")["opponents"]] == [
        "Cili"
    ]
    *_, row = csv.DictReader(table.screen.get("/api/export.csv").text.splitlines())
    assert (row["started"], row["date"]) == ("2026-01-01T04:00:00Z", "2025-12-31")


@pytest.mark.parametrize(
    ("moment", "tonight"), [("2026-01-01T02:00", "2025-12-31"), ("2026-01-01T09:00", "2026-01-01")]
)
def test_tonight_lasts_past_midnight(table, moment, tonight):
    set_clock(table, moment)
    assert get(table, "seasons") == {"today": "2026-01-01", "tonight": tonight, "seasons": []}


def test_a_season_is_named_changed_and_removed(table):
    table.post("seasons", name="Winter", **{"from": "2026-12-01"})
    changed = {"name": "winter", "from": "2026-12-02", "to": "2027-02-28"}
    assert table.post("seasons", **changed)["seasons"] == [changed]
    assert "ends before" in refusal(table, "seasons", **{**changed, "to": "2026-01-01"})
    assert table.post("seasons/remove", name="Winter")["seasons"] == []
    assert "no season" in refusal(table, "seasons/remove", name="Winter")


def test_a_date_that_is_none_is_refused(table):
    for query in ("from=30.12.2026", "to=2026-02-30", "from=20261230", "from=2026-02-02&to=2026-02-01"):
        assert table.screen.get(f"/api/standings?{query}").status_code == 400


def test_every_place_counts_among_those_with_as_many_wins(table):
    for _ in range(2):
        play(table, Anna=30, Béla=10, Cili=20, Dani=25)
    play(table, Béla=30)
    play(table, Éva=30)
    rows = get(table, "standings")["yacht"]
    assert [(row["name"], row["rank"], round(3 * row["ahead_rate"])) for row in rows[:4]] == [
        ("Anna", 1, 3),
        ("Dani", 2, 2),
        ("Cili", 3, 1),
        ("Béla", 4, 0),
    ]
    anna, dani, cili, bela, eva = (row["rating"] for row in rows)
    assert (anna > dani > cili > bela, anna > 1000 > bela, eva) == (True, True, None)


def test_the_ledger_follows_every_change_as_one_that_is_read_anew(table):
    ledger = Ledger()
    paper = {
        "kind": "yacht",
        "date": "2019-12-24",
        "players": [{"name": "Anna", "score": 1}, {"name": "Cili", "score": 2}],
    }
    set_clock(table, "2026-01-01")
    seen = []
    for change in (
        lambda: play(table, Anna=20, Béla=10),
        lambda: play(table, Anna=20, Cili=10),
        lambda: table.act("edit", game=1, seat=1, box="chance", points=30),
        lambda: table.post("results", **paper),
        lambda: table.post("people/rename", name="Cili", to="Béla"),
        lambda: table.post("history/1/discard"),
        lambda: table.act("undo"),
    ):
        change()
        assert ledger.results(table.store) not in seen
        seen.append(ledger.results(table.store))
        assert seen[-1] == Ledger().results(table.store)
