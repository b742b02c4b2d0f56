"""Nothing is lost in silence."""

import errno
import shlex
import shutil
import subprocess

import pytest

from server.store import Store, StoreError, Summary, backups, check, files, losses, schema
from tests.store.folders import (
    count_games,
    dicetable,
    finish_games,
    notice,
    run_sql,
    scribble,
    scribble_on_table,
)


@pytest.fixture(autouse=True)
def few_backups(monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 3)


def follow(advice):
    return dicetable(*shlex.split(str(advice).rpartition("run: ")[2])[1:])


def test_a_deleted_database_is_told_of_at_every_start_and_no_later_backup_pushes_its_games_out(tmp_path):
    finish_games(tmp_path, 6).unlink()
    assert notice(tmp_path).message == losses.MISSING
    finish_games(tmp_path, 5)
    assert [path.stem for path in files.backups(tmp_path)] == [f"backup-{n:04}" for n in (6, 9, 10, 11)]

    restored = follow(notice(tmp_path))
    assert (count_games(tmp_path), notice(tmp_path)) == (6, None)
    assert "--merge" in restored.output


def test_games_played_since_a_loss_can_be_merged_with_the_restored_ones_once(tmp_path):
    finish_games(tmp_path, 3).write_bytes(b"damaged")
    with Store(tmp_path) as store:
        store.append(store.start_game("yacht", {"new": 1}).id, [{"n": 0}], finished=True)
        store.set_discarded(store.start_game("yacht", {"new": 2}).id, True)

    result = dicetable("restore", "--data-dir", tmp_path)
    assert "backup-0003.sqlite3  3 games (3 finished), the last on 20" in result.output
    assert "set-aside-0001/table.sqlite3  damaged" in result.output
    assert "has 2 games that this lacks" in result.output
    assert count_games(tmp_path) == 3

    assert "Added 2 games" in follow(result.output).output
    assert "Added 0 games" in follow(result.output).output
    with Store(tmp_path) as store:
        assert (store.game(4).setup, store.game(4).events) == ({"new": 1}, ({"n": 0},))
        assert (store.game(4).finished, store.game(4).discarded, store.game(5).discarded) == (1, 0, 1)


@pytest.mark.parametrize(
    "failing", [(schema, "create"), (files, "set_aside"), (losses, "note_missing_games")]
)
def test_damage_on_a_full_disk_is_still_told_of_once_the_table_can_start(tmp_path, monkeypatch, failing):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    finish_games(tmp_path, 2).write_bytes(b"damaged")
    with monkeypatch.context() as patch, pytest.raises(StoreError, match="disk is full"):
        patch.setattr(*failing, full)
        Store(tmp_path)
    assert [notice(tmp_path).message for _ in range(2)] == [losses.SET_ASIDE] * 2
    follow(notice(tmp_path))
    assert (count_games(tmp_path), notice(tmp_path)) == (2, None)


def test_a_loss_with_no_backup_is_told_of_until_it_is_dismissed(tmp_path):
    with Store(tmp_path) as store:
        store.start_game("yacht", {})
    store.path.unlink()
    assert [notice(tmp_path).message for _ in range(2)] == [losses.MISSING_WITHOUT_BACKUP] * 2
    dicetable("restore", "--dismiss", "--data-dir", tmp_path)
    assert notice(tmp_path) is None


def test_putting_a_backup_back_by_hand_ends_the_warning(tmp_path):
    database = finish_games(tmp_path, 2)
    database.unlink()
    assert notice(tmp_path)
    shutil.copyfile(files.backups(tmp_path)[-1], database)
    assert notice(tmp_path) is None


def test_an_older_database_put_back_by_hand_is_noticed(tmp_path):
    database = finish_games(tmp_path, 2)
    shutil.copyfile(files.backups(tmp_path)[0], database)
    assert notice(tmp_path).message == losses.GAMES_AND_MOVES_LOST


def test_restore_does_not_pick_a_copy_that_is_poorer_than_the_database(tmp_path):
    finish_games(tmp_path, 2)
    files.backups(tmp_path)[-1].unlink()
    result = dicetable("restore", "--data-dir", tmp_path)
    assert (result.exit_code, count_games(tmp_path)) == (1, 2)
    follow(result.output)
    assert count_games(tmp_path) == 1
    # What that set aside is now the fullest copy.
    dicetable("restore", "--data-dir", tmp_path)
    assert count_games(tmp_path) == 2


def test_rotation_keeps_a_backup_that_has_other_moves_under_the_same_id(tmp_path):
    with Store(tmp_path) as store:
        store.append(store.start_game("yacht", {}).id, [{"n": 0}, {"n": 1}], finished=True)
    run_sql(store.path, "UPDATE events SET body = '{}' WHERE number = 1")
    finish_games(tmp_path, 4)
    assert [path.stem[-1] for path in files.backups(tmp_path)] == ["1", "3", "4", "5"]


def test_rotation_keeps_a_backup_that_it_cannot_read(tmp_path):
    finish_games(tmp_path, 1)
    files.backups(tmp_path)[0].write_bytes(b"damaged")
    finish_games(tmp_path, 3)
    assert len(files.backups(tmp_path)) == 4


@pytest.mark.parametrize(
    "harm",
    [
        lambda database: scribble_on_table(database, "summaries"),
        lambda database: run_sql(database, "DROP TABLE summaries"),
        lambda database: run_sql(database, "ALTER TABLE summaries RENAME brief TO other"),
    ],
)
def test_a_damaged_cache_is_made_again_and_nothing_is_set_aside(tmp_path, harm):
    def lengths(store):
        return list(store.summaries(lambda game: Summary({"length": len(game.events)}, {}), 1))

    finish_games(tmp_path, 2)
    with Store(tmp_path) as store:
        store.append(store.start_game("yacht", {}).id, [{}], finished=False, picture=b"jpeg")
        store.set_discarded(1, True)
        before = (store.key, store.current(), lengths(store))
    harm(store.path)
    assert dicetable("export", "--data-dir", tmp_path).exit_code == 0
    with Store(tmp_path) as store:
        assert (store.key, store.current(), lengths(store)) == before
        assert (store.notice, store.picture(3, 0)) == (None, b"jpeg")
    check(tmp_path)
    assert not list(tmp_path.glob("set-aside*"))


def test_damaged_pictures_cost_no_game(tmp_path):
    scribble_on_table(finish_games(tmp_path, 2), "pictures")
    assert (notice(tmp_path), count_games(tmp_path)) == (None, 2)


@pytest.mark.parametrize(("start", "length"), [(0, 68), (56, 8), (60, 1), (60, 4), (61, 3), (63, 30)])
def test_a_damaged_header_is_not_taken_for_a_newer_version(tmp_path, start, length):
    database = finish_games(tmp_path, 1)
    database.write_bytes(scribble(database.read_bytes(), start, length))
    with pytest.raises(StoreError, match="database is damaged"):
        check(tmp_path)
    assert notice(tmp_path).message == losses.SET_ASIDE


def test_a_header_that_is_damaged_beside_a_likely_format_is_not_taken_for_a_newer_version(tmp_path):
    database = finish_games(tmp_path, 1)
    run_sql(database, "PRAGMA user_version=77")
    database.write_bytes(scribble(database.read_bytes(), 0, 16))
    assert notice(tmp_path).message == losses.SET_ASIDE


def test_a_game_with_a_move_missing_is_damage(tmp_path):
    run_sql(finish_games(tmp_path, 1), "DELETE FROM events WHERE number = 7")
    assert notice(tmp_path).message == losses.SET_ASIDE


def copy_as_if_killed(store, folder, *, without=()):
    """Runs in another process, since closing a file of the database here would drop SQLite's locks."""
    subprocess.run(["cp", "-r", store.data_dir, folder], check=True)
    for name in without:
        (folder / name).unlink()
    return folder


def test_losing_the_wal_after_a_kill_loses_no_move(tmp_path):
    with Store(tmp_path / "table") as store:
        game = store.start_game("yacht", {})
        for number in range(13):
            store.append(game.id, [{"n": number}], finished=False)
        killed = copy_as_if_killed(store, tmp_path / "killed", without=["table.sqlite3-wal"])
    with Store(killed) as store:
        assert (len(store.current().events), store.notice) == (13, None)


def test_missing_games_and_lost_moves_are_both_told_of_and_logged(tmp_path, caplog):
    finish_games(tmp_path, 2).unlink()
    with Store(tmp_path) as store:
        store.append(store.start_game("yacht", {}).id, [{"n": 0}], finished=False)
    run_sql(store.path, "DELETE FROM events")
    run_sql(store.path, "UPDATE games SET length = 0")
    caplog.clear()
    with Store(tmp_path) as store:
        both = store.notice
        store.start_game("yacht", {})
        assert (both.message, store.notice.message) == (losses.GAMES_AND_MOVES_LOST, losses.MISSING)
        assert caplog.messages == [str(store.notice), losses.MOVES_LOST]
    assert follow(both).exit_code == 0
    assert count_games(tmp_path) == 2


def test_moves_that_were_only_in_a_lost_wal_are_told_of(tmp_path):
    with Store(tmp_path / "table") as store:
        game = store.start_game("yacht", {})
        store.append(game.id, [{"n": 0}], finished=False)
        with store._snapshot() as reader:  # as during a backup
            reader.execute("SELECT * FROM games").fetchall()
            store.append(game.id, [{"n": 1}], finished=False)
            killed = copy_as_if_killed(store, tmp_path / "killed", without=["table.sqlite3-wal"])
    with Store(killed) as store:
        assert (len(store.current().events), store.notice.message) == (1, losses.MOVES_LOST)
        store.start_game("yacht", {})
        assert store.notice is None
    assert notice(killed) is None


@pytest.mark.parametrize(
    "name",
    [
        "table.sqlite3",
        "table.sqlite3-wal",
        "table.sqlite3-journal",
        "table.lock",
        "backups/backup-0001.sqlite3",
        "backups/../settings.toml",
        "calibration.json",
        "games-missing",
    ],
)
def test_an_export_overwrites_nothing_of_the_tables_own(tmp_path, name):
    folder = tmp_path / "table"
    finish_games(folder, 1)
    (link := tmp_path / "games.json").symlink_to(folder / name)
    for target in (folder / name, link):
        result = dicetable("export", target, "--data-dir", folder)
        assert (result.exit_code, "table's own files" in result.output) == (1, True)
    assert dicetable("export", folder / "games.json", "--data-dir", folder).exit_code == 0


def test_a_table_that_uv_started_shows_a_command_that_works_in_its_terminal(tmp_path, monkeypatch):
    monkeypatch.setenv("UV", "uv")
    assert losses.restore_command(tmp_path).startswith("uv run dicetable restore ")
