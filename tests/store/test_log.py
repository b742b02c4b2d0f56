import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from server.store import Archive, Store, StoreError, Summary, errors, in_use, log, schema


def test_games_events_pictures_and_key_outlive_the_process(tmp_path):
    with Store(tmp_path) as store:
        old = store.start_game("yacht", {"players": ["Béla"]})
        store.append(old.id, [{"n": 0}, {"n": 1}], finished=False, picture=b"jpeg")
        store.append(old.id, [{"n": 2}], finished=False)
        new = store.start_game("kocka-bas", {})
        key = store.key
    with Store(tmp_path) as store:
        assert (store.current(), store.key) == (new, key)
        store.set_current(old.id)
        assert store.current().events == ({"n": 0}, {"n": 1}, {"n": 2})
        assert store.current().setup == {"players": ["Béla"]}
        assert [store.picture(old.id, number) for number in range(3)] == [None, b"jpeg", None]
        assert store.game(3) is store.game(10**30) is None


def test_a_discarded_game_keeps_its_log_and_can_be_brought_back(tmp_path):
    def ids(store, **which):
        return [each["id"] for each in store.summaries(lambda game: Summary({"id": game.id}, {}), 1, **which)]

    with Store(tmp_path) as store:
        for _ in range(3):
            store.append(store.start_game("yacht", {}).id, [{"n": 0}], finished=False)
        for game_id in (2, 2, 4):
            store.set_discarded(game_id, True)
    with Store(tmp_path) as store:
        assert not store.start_game("yacht", {}).discarded
        assert (ids(store), ids(store, discarded=True)) == ([4, 3, 1], [2])
        assert (store.game(2).discarded, store.game(2).events) == (True, ({"n": 0},))
        store.set_discarded(2, False)
        assert (ids(store), ids(store, discarded=True)) == ([4, 3, 2, 1], [])


def test_a_changed_key_outlives_the_process(tmp_path):
    with Store(tmp_path) as store:
        old, new = store.key, store.change_key()
        assert store.key == new != old
    with Store(tmp_path) as store:
        assert store.key == new


def test_versions_keep_rising_across_restarts(tmp_path):
    seen = []
    for changes in (1, 2 * log.VERSION_BLOCK + 1, 1):
        with Store(tmp_path) as store:
            seen += [store.next_version() for _ in range(changes)]
    assert seen == sorted(set(seen))


def test_versions_keep_rising_though_the_disk_fails_for_a_while_before_a_restart(tmp_path):
    with Store(tmp_path) as store:
        for _ in range(log.VERSION_BLOCK - 1):
            store.next_version()
        store._db.execute("PRAGMA query_only=ON")
        last = max(store.next_version() for _ in range(log.VERSION_BLOCK // 2))
    with Store(tmp_path) as store:
        assert store.next_version() > last


def test_only_the_newest_pictures_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(log, "KEPT_PICTURES", 2)
    with Store(tmp_path) as store:
        game = store.start_game("yacht", {})
        for jpeg in (b"a", b"b", b"c"):
            store.append(game.id, [{}], finished=False, picture=jpeg)
        assert [store.picture(game.id, number) for number in range(3)] == [None, b"b", b"c"]


def test_order_does_not_depend_on_the_clock(tmp_path):
    times = [1_800_000_000, 0, 4_000_000_000]
    with Store(tmp_path, wall_clock=iter(times).__next__) as store:
        for _ in times:
            store.start_game("yacht", {})
        assert [store.game(game_id).started for game_id in (1, 2, 3)] == times
        assert store.current().started == times[-1]


@pytest.mark.parametrize(
    ("fault", "cure", "message"),
    [
        ("max_page_count=1", "max_page_count=100000", errors.FULL),
        ("query_only=ON", "query_only=OFF", errors.READ_ONLY),
    ],
)
def test_a_move_that_cannot_be_saved_is_refused_until_the_disk_clears(tmp_path, fault, cure, message):
    with Store(tmp_path) as store:
        game = store.start_game("yacht", {})
        store._db.execute(f"PRAGMA {fault}")
        with pytest.raises(StoreError) as refusal:
            store.append(game.id, [{"n": "lost"}], finished=True, picture=bytes(20_000))
        assert refusal.value.message == message
        assert store.current() == game
        assert [store.next_version() for _ in range(log.VERSION_BLOCK)][-1] == log.VERSION_BLOCK

        store._db.execute(f"PRAGMA {cure}")
        store.append(game.id, [{"n": 0}], finished=False, picture=bytes(20_000))
        assert store.current().events == ({"n": 0},)


def test_a_second_process_is_refused(tmp_path):
    second = f"import pathlib, server.store; server.store.Store(pathlib.Path({str(tmp_path)!r}))"
    with Store(tmp_path):
        result = subprocess.run([sys.executable, "-c", second], capture_output=True, text=True)
        assert in_use(tmp_path)
    assert "Another dice table is using" in result.stderr
    assert not in_use(tmp_path)


def test_a_newer_database_is_refused_untouched(tmp_path):
    Store(tmp_path).close()
    with closing(sqlite3.connect(Archive(tmp_path).path)) as db:
        db.execute(f"PRAGMA user_version={schema.FORMAT + 1}")

    def contents():
        return {path.name: path.read_bytes() for path in tmp_path.glob("table.sqlite3*")}

    before = contents()
    with pytest.raises(StoreError, match=rf"newer dicetable \(format {schema.FORMAT + 1}"):
        Store(tmp_path)
    assert contents() == before
    assert not in_use(tmp_path)


def test_a_data_folder_that_cannot_be_made_names_the_cause(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="Not a directory"):
        Store(tmp_path / "file" / "data")


def test_summaries_are_worked_out_once_and_again_when_a_game_or_the_edition_changes(tmp_path):
    asked = []

    def summarise(game):
        asked.append(game.id)
        return Summary({"length": len(game.events)}, {"id": game.id})

    with Store(tmp_path) as store:
        for _ in range(2):
            store.start_game("yacht", {})
        list(store.summaries(summarise, 1))
        store.append(1, [{}], finished=False)
        assert list(store.summaries(summarise, 1)) == [{"length": 0}, {"length": 1}]
        assert list(store.summaries(summarise, 1, full=True)) == [{"id": 2}, {"id": 1}]
        assert asked == [2, 1, 1]
        list(store.summaries(summarise, 2))
        assert asked == [2, 1, 1, 2, 1]


def test_the_summary_of_a_game_that_moved_on_meanwhile_is_not_kept(tmp_path):
    def overtaken(game):
        store.append(game.id, [{}], finished=False)
        return Summary({"stale": True}, {})

    with Store(tmp_path) as store:
        store.start_game("yacht", {})
        list(store.summaries(overtaken, 1))
        assert list(store.summaries(lambda game: Summary({}, {}), 1)) == [{}]


def test_a_damaged_summary_is_made_again(tmp_path):
    def summarise(game):
        return Summary({"brief": 1}, {"full": 1})

    with Store(tmp_path) as store:
        store.start_game("yacht", {})
        for full, summary in ((False, {"brief": 1}), (True, {"full": 1})):
            list(store.summaries(summarise, 1))
            store._db.execute("UPDATE summaries SET brief = CAST(x'7bff' AS TEXT), full_zlib = x'7bff'")
            assert list(store.summaries(summarise, 1, full=full)) == [summary]


def test_every_commit_is_synced_to_the_disk(tmp_path):
    """No kill can show this, since the system still writes out what it was handed."""
    full = 2
    with Store(tmp_path) as store:
        settings = store._db.execute("SELECT * FROM pragma_journal_mode, pragma_synchronous").fetchone()
    assert settings == ("wal", full)


def test_a_game_that_has_ended_is_replayed_once_whoever_asks_first(tmp_path):
    replayed, start = [], threading.Barrier(3)

    def summarise(game):
        replayed.append(game.id)
        return Summary({"id": game.id}, {})

    def list_games():
        start.wait()
        list(store.summaries(summarise, 1))

    with Store(tmp_path) as store, ThreadPoolExecutor(3) as threads:
        store.append(store.start_game("yacht", {}).id, [{}], finished=True)
        for asked in list(map(threads.submit, [list_games] * 3)):
            asked.result()
    assert replayed == [1]
