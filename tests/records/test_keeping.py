"""Discarding games, computer players and the backup to download, at a whole table."""

import random
import sqlite3
from contextlib import closing
from dataclasses import replace
from unittest import mock

import pytest

from server.doctor.results import Verdict
from server.doctor.storage import check_games
from server.games import GAMES
from server.games.kocka_bas.moves import Believe, Claim, Doubt
from server.games.moves import Finish
from server.records.download import write_backup
from server.store import Store
from server.store.backups import restore
from tests.records.evenings import get
from tests.records.plays import Play, seen
from tests.records.site import Site
from tests.records.test_secrecy import PLAYERS, everything, rough_game, with_other_hidden_dice
from tests.store.folders import run_sql


def ids(table, query=""):
    return [game["id"] for game in get(table, f"history?{query}")["games"]]


def anna_wins_at_yacht(table, *others):
    table.start("yacht", "Anna", *others)
    table.throw(6, 6, 6, 6, 6)
    table.act("score", box="poker")
    for _other in table.game["players"][1:]:
        table.act("score", box="ones", points=0)
    table.act("finish")


def test_a_discarded_game_counts_nowhere_until_it_is_brought_back(table):
    def records():
        paths = ("history", "standings", "head-to-head?player=Anna", "regulars", "dice", "export.json")
        return [get(table, path) for path in paths]

    without = records()
    anna_wins_at_yacht(table, "Béla")
    with_it = records()
    assert table.phone().post("/api/history/1/discard").status_code == 403
    table.post("history/1/discard")
    assert (records(), ids(table, "discarded=1"), get(table, "history/1")["discarded"]) == (
        without,
        [1],
        True,
    )
    table.post("history/1/bring-back")
    assert (records(), ids(table, "discarded=1")) == (with_it, [])
    assert table.screen.post("/api/history/2/discard").status_code == 404


def test_discarding_the_game_in_play_takes_it_off_the_table_and_resuming_brings_it_back(table):
    table.start("kocka-bas")
    table.post("history/1/discard")
    assert (table.game, ids(table)) == (None, [])
    table.post("resume", game=1)
    assert ids(table) == [1]


def test_a_computer_is_marked_and_is_not_the_person_of_its_name(table):
    anna_wins_at_yacht(table, "Robi")
    table.start("yacht", {"name": "Robi", "computer": "perfect"}, "Anna")
    table.let_computers_play()
    table.act("score", box="ones", points=0)
    table.act("finish")

    rows = get(table, "standings")["yacht"]
    assert [(row["name"], row["computer"], row["wins"], row["rank"]) for row in rows] == [
        ("Anna", None, 1, 1),
        ("Robi", None, 0, 2),
        ("Robi", "perfect", 1, None),
    ]
    opponents = get(table, "head-to-head?player=Anna")["opponents"]
    assert [(each.get("computer"), each["ahead"]) for each in opponents] == [("perfect", 0), (None, 1)]
    assert get(table, "head-to-head?player=Robi&computer=perfect")["opponents"][0]["ahead"] == 1
    assert (ids(table, "player=Robi"), ids(table, "player=Robi&computer=perfect")) == ([1], [2])
    assert get(table, "dice")["counts"] == [0, 0, 0, 0, 0, 5]
    assert ",perfect," in table.screen.get("/api/export.csv").text

    table.post("history/1/discard")
    regulars = get(table, "regulars")
    assert regulars["names"] == ["Anna"]
    assert regulars["last"]["yacht"]["players"] == [{"name": "Robi", "computer": "perfect"}, "Anna"]


def test_a_game_without_a_recorder_has_plain_records(table):
    with mock.patch.dict(GAMES, plain=replace(GAMES["yacht"], kind="plain", recorder=None)):
        table.start("plain", "Anna", "Béla")
        table.throw(6, 6, 6, 6, 6)
        table.act("score", box="poker")
        table.act("score", box="ones", points=0)
        table.act("finish")
        assert [row["wins"] for row in get(table, "standings")["plain"]] == [1, 0]
        assert get(table, "history/1")["winners"] == [0]
        assert "1,plain," in table.screen.get("/api/export.csv").text


def test_the_doctor_names_a_game_that_was_changed_after_its_record_was_made(table):
    table.start("kocka-bas")
    table.act("claim", value=52)
    assert (ids(table), check_games(table.data_dir).verdict) == ([1], Verdict.OK)
    table.close()
    run_sql(table.store.path, "UPDATE events SET body = replace(body, '52', '59')")
    table.restart()
    found = check_games(table.data_dir)
    assert (found.verdict, "game 1 (its log breaks the rules)" in found.message) == (Verdict.FAILED, True)
    assert (ids(table), get(table, "unplayable")) == ([], {"games": [1]})
    table.post("history/1/discard")
    assert check_games(table.data_dir).verdict is Verdict.OK


def test_the_backup_takes_the_key_waits_for_hidden_dice_and_restores(table, tmp_path_factory):
    anna_wins_at_yacht(table, "Béla")
    table.post("history/1/discard")
    anna_wins_at_yacht(table, "Cili")
    table.start("kocka-bas")
    table.throw(5, 1)
    assert table.phone().get("/api/backup").status_code == 403
    assert "hidden dice" in table.screen.get("/api/backup").json["error"]

    table.start("yacht")
    folder = tmp_path_factory.mktemp("elsewhere")
    with table.screen.get("/api/backup") as answer:
        (folder / "download").write_bytes(answer.data)
    assert table.store.key.encode() not in answer.data
    assert not list(table.data_dir.glob("*.tmp"))
    restore(folder, folder / "download")
    with Store(folder) as store:
        assert [(game.id, game.discarded) for game in store.games()] == [
            (4, False),
            (3, False),
            (2, False),
            (1, True),
        ]
        assert (store.current(), Site(store)("standings")) == (None, get(table, "standings"))


def downloaded(folder, rules, moves):
    """Every row of the backup of one game, and the records before and after restoring it."""
    with Store(folder / "table", wall_clock=int) as store:
        Play(store, "kocka-bas", *PLAYERS, **rules)(*moves)
        write_backup(store, folder / "download")
        before = everything(Site(store))
    restore(folder / "restored", folder / "download")
    with Store(folder / "restored", wall_clock=int) as store:
        assert everything(Site(store)) == before
    with closing(sqlite3.connect(folder / "download")) as db:
        return [line for line in db.iterdump() if not ("the_table" in line or "identities" in line)]


@pytest.mark.parametrize("seed", range(6))
def test_the_backup_gives_the_same_records_and_nothing_of_throws_that_are_secret_for_ever(tmp_path, seed):
    rng = random.Random(seed)
    rules = {"recap": seed % 3 == 0, "scoring": rng.choice(["lives", "faults"]), "lives": 2}
    moves, doubted = rough_game(rules, rng, finish=True)
    other_moves = with_other_hidden_dice(moves, doubted, rng)
    one, other = downloaded(tmp_path / "a", rules, moves), downloaded(tmp_path / "b", rules, other_moves)
    assert rules["recap"] or one == other


def test_the_backup_holds_nothing_of_a_claim_that_undoing_the_finish_would_bring_back(tmp_path):
    def backup(face):
        moves = (
            seen(5, 1),
            Claim(51),
            Doubt(),
            seen(4, 2),
            Claim(42),
            Believe(),
            seen(face, 1),
            Claim(61),
            Finish(),
        )
        return downloaded(tmp_path / str(face), {"recap": True}, moves)

    assert backup(6) == backup(3)
