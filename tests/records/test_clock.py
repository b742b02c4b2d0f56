"""A Pi with no network wakes up on the day on which it was switched off."""

from contextlib import closing
from datetime import datetime

import pytest

from server.clock import WallClock
from tests.records.evenings import get
from tests.table.harness import Night

SWITCHED_OFF, TODAY = datetime(2026, 12, 1, 20).timestamp(), datetime(2027, 1, 9, 20).timestamp()


class NightAway(Night):
    def wall_clock(self):
        return WallClock(lambda: SWITCHED_OFF + self.now, lambda: self.now, self.data_dir / "timesync")


@pytest.fixture
def table(tmp_path):
    (tmp_path / "timesync").mkdir()
    with closing(NightAway(tmp_path)) as night:
        yield night


def start(table, client, clock):
    client.post("/api/games", json={"kind": "yacht", "players": ["Anna"]}, headers={"X-Clock": clock})
    return get(table, "seasons")["today"]


def test_games_are_dated_by_a_players_phone_until_the_network_gives_the_time(table):
    start(table, table.screen, f"{TODAY:.0f}")
    table.wait(5 * 3600)
    start(table, table.screen, f"{SWITCHED_OFF + table.now:.0f}")  # the Pi's own screen
    assert [game["date"] for game in get(table, "history")["games"]] == ["2027-01-10", "2027-01-09"]
    (table.data_dir / "timesync/synchronized").touch()
    assert start(table, table.screen, f"{TODAY:.0f}") == "2026-12-02"


def test_a_watcher_and_nonsense_set_no_clock(table):
    assert start(table, table.phone(), f"{TODAY:.0f}") == "2026-12-01"
    assert {start(table, table.screen, clock) for clock in ("soon", "9" * 30, "inf")} == {"2026-12-01"}
