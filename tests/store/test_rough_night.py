"""The real `dicetable serve`, killed and starved of disk."""

import resource

import pytest

from tests.bench.table.kills import Night
from tests.bench.table.process import Refused, TableProcess

CLAIM = {"type": "claim", "value": 51}


def storage_trouble(state):
    return [fault for fault in state["trouble"] if fault["part"] == "storage"]


def test_every_acknowledged_move_outlives_a_kill_and_none_is_doubled(tmp_path):
    night = Night(tmp_path, seed=0)
    for _ in range(3):
        night.kill_during_play()
    night.kill_during_start()
    night.end()
    assert night.tally["moves acknowledged"] > 0


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="only Linux can limit another process's files")
def test_play_is_refused_while_the_disk_takes_nothing_and_then_resumes(tmp_path):
    with TableProcess(tmp_path) as table:
        table.first_page()
        game = table.post("/api/games", {"kind": "kocka-bas", "players": ["Anna", "Béla", "Cili"]})["game"]

        usual = resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        with pytest.raises(Refused, match="disk"):
            table.post("/api/actions", CLAIM)
        assert table.state()["game"] == game
        assert b"Anna" in table.get("/api/export.csv")
        assert storage_trouble(table.state())

        resource.prlimit(table.process.pid, resource.RLIMIT_FSIZE, usual)
        state = table.post("/api/actions", CLAIM)
        assert (state["game"]["claim"]["value"], storage_trouble(state)) == (51, [])
