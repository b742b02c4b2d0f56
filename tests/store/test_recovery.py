import os
import shlex
import shutil
import threading
from types import SimpleNamespace

import pytest

from server.store import (
    Archive,
    Store,
    StoreError,
    Summary,
    backups,
    check,
    errors,
    files,
    health,
    housekeeper,
    losses,
)
from tests.store.folders import PAGE, count_games, dicetable, finish_games, scribble

DAMAGE = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "not a database": lambda data: b"Dear diary" * 1000,
    "header": lambda data: scribble(data, 40, 60),
    "an event": lambda data: data.replace(b'{"padding', b'\0"padding'),
    "schema": lambda data: scribble(data, PAGE - 600, 600),
    "a page of events": lambda data: scribble(data, len(data) - PAGE),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_database_is_set_aside_and_the_advice_restores_it(tmp_path, damage):
    folder = tmp_path / "Béla's dice #1"
    database = finish_games(folder, 2)
    database.write_bytes(damaged := DAMAGE[damage](database.read_bytes()))
    with pytest.raises(StoreError, match="damaged"):
        check(folder)

    with Store(folder) as store:
        assert store.current() is None
        advice = shlex.split(str(store.notice).partition("run: ")[2])
    assert (folder / "set-aside-0001" / database.name).read_bytes() == damaged

    assert dicetable(*advice[1:]).exit_code == 0
    assert count_games(folder) == 2


def test_the_advised_backup_outlives_rotation_and_later_damage_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 1)
    finish_games(tmp_path, 3).write_bytes(b"first")
    with Store(tmp_path) as store:
        advice = shlex.split(store.notice.values["command"])
    finish_games(tmp_path, 2).write_bytes(b"second")
    Store(tmp_path).close()

    assert [path.read_bytes() for path in sorted(tmp_path.glob("*/table.sqlite3"))] == [b"first", b"second"]
    dicetable(*advice[1:])
    assert count_games(tmp_path) == 3


def test_damage_found_during_play_is_announced_and_set_aside_at_the_next_start(tmp_path, monkeypatch):
    database = finish_games(tmp_path, 2)
    database.write_bytes(DAMAGE["a page of events"](database.read_bytes()))
    playing, check_pages = threading.Event(), health.check_pages
    monkeypatch.setattr(housekeeper, "CHECK_PATIENCE", 0)
    monkeypatch.setattr(health, "check_pages", lambda path: playing.wait() and check_pages(path))
    with Store(tmp_path) as store:
        playing.set()
    assert store.notice.message == errors.DAMAGED
    with Store(tmp_path) as store:
        assert store.notice.message == losses.SET_ASIDE


def test_backups_rotate(tmp_path, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 2)
    finish_games(tmp_path, 4)
    listed = dicetable("restore", "--list", "--data-dir", tmp_path).stdout.split()
    assert listed == [str(tmp_path / "backups" / f"backup-000{n}.sqlite3") for n in (4, 3)]
    assert len(list((tmp_path / "backups").iterdir())) == 2


def test_play_goes_on_during_a_backup(tmp_path, monkeypatch):
    played_on = threading.Event()
    monkeypatch.setattr(housekeeper, "back_up", lambda folder: played_on.wait(10) and backups.back_up(folder))
    with Store(tmp_path) as store:
        store.append(store.start_game("yacht", {}).id, [{}], finished=True)
        store.start_game("yacht", {})
        played_on.set()
    assert len(backups.backups(tmp_path)) == 1


def test_a_backup_leaves_the_last_of_the_disk_to_the_game(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=2**20))
    with Store(tmp_path) as store:
        store.append(store.start_game("yacht", {}).id, [{}], finished=True)
    assert (store.notice.message, backups.backups(tmp_path)) == (housekeeper.NO_BACKUP, [])


def test_restoring_takes_the_newest_backup_and_keeps_what_it_replaces(tmp_path):
    finish_games(tmp_path, 2)
    with Store(tmp_path) as store:
        store.start_game("yacht", {})
        version = store.next_version()
    assert "set-aside-0001" in dicetable("restore", "--data-dir", tmp_path).output
    assert (count_games(tmp_path), count_games(tmp_path / "set-aside-0001")) == (2, 3)
    with Store(tmp_path) as store:
        assert store.next_version() > version


def test_restoring_is_refused_beside_a_running_table_or_without_a_good_backup(tmp_path):
    assert "no backups" in dicetable("restore", "--data-dir", tmp_path).output
    finish_games(tmp_path, 2)
    with Store(tmp_path):
        assert "Stop it first" in dicetable("restore", "--data-dir", tmp_path).output
    newest = backups.backups(tmp_path)[-1]
    good = newest.read_bytes()
    for damage in DAMAGE.values():
        newest.write_bytes(damage(good))
        result = dicetable("restore", "--data-dir", tmp_path)
        assert (result.exit_code, "nothing was changed" in result.output) == (1, True)
    assert (count_games(tmp_path), list(tmp_path.glob("set-aside*"))) == (2, [])


def test_the_work_after_a_game_may_write_or_fail_and_the_backup_is_still_made(tmp_path):
    def after_game(archive):
        list(archive.summaries(lambda game: Summary({"ready": True}, {}), 1))
        raise RuntimeError

    with Store(tmp_path, after_game=after_game) as store:
        store.append(store.start_game("yacht", {}).id, [{}], finished=True)
    dicetable("restore", "--data-dir", tmp_path)
    assert list(Archive(tmp_path).summaries(None, 1)) == [{"ready": True}]
    assert len(backups.backups(tmp_path)) == 1


def test_damage_that_a_backup_finds_is_announced_and_not_copied(tmp_path):
    with Store(tmp_path) as store:
        game = store.start_game("yacht", {})
        store._db.execute("UPDATE games SET setup = '{'")
        store.append(game.id, [{}], finished=True)
    assert (store.notice.message, backups.backups(tmp_path)) == (errors.DAMAGED, [])


def test_a_copy_with_an_unreadable_move_is_listed_as_damaged(tmp_path):
    finish_games(tmp_path, 1)
    (backup,) = backups.backups(tmp_path)
    backup.write_bytes(DAMAGE["an event"](backup.read_bytes()))
    assert f"{backup}  damaged" in dicetable("restore", "--list", "--data-dir", tmp_path).stderr


def test_a_file_is_synced_before_it_gets_its_name_and_its_folder_afterwards(tmp_path, monkeypatch):
    target, synced = tmp_path / "target", []
    monkeypatch.setattr(os, "fsync", lambda file: synced.append((os.fstat(file).st_ino, target.exists())))
    with files.draft(tmp_path) as draft:
        files.publish(draft, target)
    assert synced == [(target.stat().st_ino, False), (tmp_path.stat().st_ino, True)]


def test_a_draft_that_a_crash_left_behind_is_not_built_on(tmp_path):
    (tmp_path / "draft.tmp").write_bytes(b"half a database")
    with Store(tmp_path) as store:
        assert store.notice is None


def test_catching_up_does_the_work_that_follows_a_game(tmp_path):
    done = []
    with Store(tmp_path, after_game=done.append) as store:
        store.catch_up()
    assert done == [store]
