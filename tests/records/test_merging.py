"""Backups are whole, and merges neither lose a game nor count one twice."""

import json
import shlex
import shutil
import sqlite3
from contextlib import closing, suppress
from functools import partial
from random import Random

import pytest

from server.games import GAMES
from server.games.refusals import Refusal
from server.records import export, importing, paper, renaming, spreadsheet
from server.records.download import write_backup
from server.records.ledger import Ledger
from server.records.summaries import full_accounts
from server.store import Archive, Store, backups, copies, files, housekeeper
from server.store.merging import Outcome
from server.store.paper import add, add_import, undo_import
from server.table.actions import parse_action
from server.table.match import Match
from tests.records.evenings import download, finish, games_of, get, play, scores, upload
from tests.records.plays import NAMES
from tests.records.test_secrecy import any_move
from tests.store.folders import dicetable, run_sql

NOTHING = {"added": 0, "updated": 0, "diverged": [], "decisions": 0}


def bluffing_round(table):
    """A bluff that is believed, and a true claim that is doubted."""
    table.act("throw", faces=[3, 2])
    table.act("claim", value=52)
    table.act("throw", faces=[6, 4])
    table.act("claim", value=64)
    table.act("doubt")


def restore_and_merge_as_advised(table, backup, meanwhile=lambda: None):
    table.close()
    path = table.data_dir / "download"
    path.write_bytes(backup)
    advice = dicetable("restore", "--data-dir", table.data_dir, path).output.splitlines()[-1]
    table.restart()
    meanwhile()
    table.close()
    output = dicetable(*shlex.split(advice.rpartition("run: ")[2])[1:]).output
    table.restart()
    return output


def test_a_download_adds_nothing_to_its_own_table_and_takes_no_dice_from_it(table):
    for moves in ("finish", "void"):
        table.start("kocka-bas", recap=False)
        bluffing_round(table)
        table.act("throw", faces=[5, 4])
        table.act(moves)
    play(table, Anna=20, Béla=10)
    before = list(table.store.games())
    assert upload(table, download(table)) == NOTHING
    assert list(table.store.games()) == before


def test_a_download_of_the_second_format_is_known_by_its_unmarked_ones(table, tmp_path_factory):
    table.start("kocka-bas", recap=False)
    bluffing_round(table)
    table.act("finish")
    table.close()
    run_sql(table.store.path, "DROP TRIGGER game_added; DROP TABLE identities; PRAGMA user_version=2")
    old = shutil.copyfile(table.store.path, tmp_path_factory.mktemp("old") / "download")
    run_sql(old, "UPDATE events SET body = replace(body, '[2,3]', '[1,1]')")
    table.restart()
    assert upload(table, old.read_bytes()) == NOTHING
    assert table.store.game(1).events[0]["faces"] == [2, 3]


def test_a_game_that_was_played_on_is_there_once_at_its_furthest(table):
    table.start("yacht", "Anna", "Béla")
    table.act("score", box="chance", points=20)
    backup = download(table)
    table.act("rename", seat=1, name="Cili")
    finish(table, 25)
    table.start("yacht", "Dani")
    table.act("edit", game=1, seat=0, box="chance", points=30)
    assert "Added 1 game from" in (output := restore_and_merge_as_advised(table, backup))
    assert "Brought 1 game up to date" in output
    assert (scores(table), scores(table, "discarded=1")) == ([{"Dani": 0}, {"Anna": 30, "Cili": 25}], [])


def test_a_rename_is_merged_back_and_reaches_games_that_were_played_without_it(table):
    play(table, Anna=20, Bela=10)
    backup = download(table)
    table.post("people/rename", name="Bela", to="Béla")
    restore_and_merge_as_advised(table, backup, meanwhile=lambda: play(table, Anna=5, Bela=6))
    assert games_of(table) == {"Anna": 2, "Béla": 2}


def test_of_two_copies_that_were_played_on_apart_one_counts_and_the_other_can_take_its_place(table, other):
    play(table, Anna=20, Béla=10)
    upload(other, download(table))
    for each, points in ((table, 25), (other, 30), (other, 29)):
        each.act("edit", game=1, seat=1, box="chance", points=points)
    assert upload(table, download(other)) == {**NOTHING, "diverged": [2]}
    assert scores(table) == [{"Anna": 20, "Béla": 29}]
    assert [(game["id"], game["superseded_by"]) for game in get(table, "history?discarded=1")["games"]] == [
        (1, 2)
    ]

    table.post("history/1/bring-back")
    upload(table, download(other))
    upload(other, download(table))
    assert scores(table) == scores(other) == [{"Anna": 20, "Béla": 25}]


def test_the_game_on_the_table_follows_a_merge(table, other):
    table.start("yacht", "Anna", "Béla")
    upload(other, download(table))
    other.post("resume", game=1)
    other.act("score", box="chance", points=20)
    upload(table, download(other))
    assert table.each("total") == [20, 0]

    table.act("score", box="chance", points=5)
    finish(other, 6)
    upload(table, download(other))
    assert (table.game["id"], table.each("total")) == (2, [20, 6])


def test_undoing_a_merged_rematch_opens_its_own_first_game(table, other):
    play(table, Cili=5, Dani=6)
    play(other, Anna=20, Béla=10)
    other.post("rematch")
    upload(table, download(other))
    table.post("resume", game=3)
    table.act("undo")
    assert (table.game["id"], table.each("name")) == (2, ["Anna", "Béla"])


def test_an_interrupted_game_is_kept_up_to_its_last_finished_round(table, other):
    table.start("kocka-bas", "Anna", "Béla")
    bluffing_round(table)
    table.act("rename", seat=0, name="Cili")
    table.act("throw", faces=[5, 4])
    table.act("claim", value=66)
    table.start("yacht")
    backup = download(table)
    assert [faces in backup for faces in (b"[4,6]", b"[2,3]", b"[4,5]")] == [True, False, False]

    upload(other, backup)
    game = other.post("resume", game=1)["game"]
    assert (game["round"], game["claim"], other.each("name"), other.each("lives")) == (
        2,
        None,
        ["Cili", "Béla"],
        [2, 3],
    )
    other.act("finish")
    assert [claim["faces"] for claim in get(other, "history/1")["recap"]["claims"]] == [None, [6, 4]]
    for _ in range(5):
        other.act("undo")
    assert "left out the dice" in other.attempt("doubt").json["error"]


def test_a_round_whose_end_was_undone_is_not_finished(table, other):
    table.start("kocka-bas", "Anna", "Béla")
    table.act("lose", seat=1)
    bluffing_round(table)
    table.act("undo")
    table.start("yacht")
    upload(other, download(table))
    assert (other.post("resume", game=1)["game"]["round"], other.each("lives")) == (2, [3, 2])


def test_a_discarded_game_counts_again_when_it_is_played_on_but_not_when_it_is_edited(table):
    play(table, Anna=20, Béla=10)
    table.post("history/1/discard")
    table.act("edit", seat=1, box="chance", points=11)
    assert games_of(table) == {}
    table.act("undo")
    table.act("undo")
    table.act("finish")
    assert games_of(table) == {"Anna": 1, "Béla": 1}


def test_the_later_discard_or_return_stands_but_giving_a_game_up_does_not_cancel_its_result(table, other):
    table.start("yacht", "Anna", "Béla")
    upload(other, download(table))
    other.post("history/1/discard")
    finish(table, 20, 10)
    upload(table, download(other))
    assert len(scores(table)) == 1

    counted = download(table)
    table.post("history/1/discard")
    discarded = download(table)
    assert (upload(table, counted), scores(table)) == (NOTHING, [])
    table.post("history/1/bring-back")
    assert (upload(table, discarded), len(scores(table))) == (NOTHING, 1)


def test_seasons_and_saved_rules_travel_with_a_download(table, other):
    table.post("seasons", name="Winter", **{"from": "2026-12-01"})
    run_sql(table.store.path, "INSERT INTO saved_rules VALUES ('Pub', 'yacht', '{}')")
    assert upload(other, download(table)) == {**NOTHING, "decisions": 2}
    assert get(other, "seasons") == get(table, "seasons")
    with closing(sqlite3.connect(other.store.path)) as db:
        assert db.execute("SELECT name FROM saved_rules").fetchall() == [("Pub",)]


@pytest.mark.parametrize(
    "harm", [lambda data: b"", lambda data: b"Dear diary" * 999, lambda data: data[:9000]]
)
def test_an_upload_that_is_no_backup_changes_nothing(table, harm):
    play(table, Anna=20, Béla=10)
    answer = table.screen.post("/api/restore", data=harm(download(table)))
    assert (answer.status_code, "nothing was changed" in answer.json["error"]) == (400, True)
    assert (len(scores(table)), list(table.data_dir.glob("*.tmp"))) == (1, [])


def test_restoring_on_the_page_ends_the_warning_of_missing_games(table):
    play(table, Anna=20, Béla=10)
    backup = download(table)
    table.close()
    table.store.path.unlink()
    table.restart()
    assert table.store.notice
    upload(table, backup)
    table.close()
    assert table.store.notice is None


def any_schocken_move(match, rng):
    kind = rng.choices(["throw", "undo", "void", "lose", "finish"], [24, 2, 1, 1, 1])[0]
    faces = rng.choices(range(1, 7), k=3)
    return parse_action(match.game, {"type": kind, "faces": faces, "seat": rng.randrange(4), "chips": 2})


def any_kocka_bas_move(match, rng):
    return any_move(match.state, rng, match.length)


def any_sheet_move(match, rng):
    box = {"box": rng.choice(["chance", "ones", "twos"]), "seat": rng.randrange(2)}
    kind = rng.choices(["score", "edit", "undo", "redo", "finish"], [5, 3, 2, 1, 2])[0]
    return parse_action(match.game, {"type": kind, **box, "points": rng.choice([0, 0, 4, 6, 10])})


ANY_MOVE = {"yacht": any_sheet_move, "kocka-bas": any_kocka_bas_move, "schocken": any_schocken_move}


def rough_evening(store, rng):
    """Starts, plays on, discards and renames at random. Returns how many games it started."""
    started = 0
    for _ in range(4):
        games = list(store.games())
        if not games or rng.random() < 0.2:
            game = GAMES[rng.choice(list(ANY_MOVE))]
            games, started = (
                [store.game(Match.start(store, game, NAMES[:4], game.parse_rules({})).id)],
                started + 1,
            )
        match = Match.load(rng.choice(games))
        for _ in range(rng.randrange(16)):
            with suppress(Refusal):
                match = match.commit(store, ANY_MOVE[match.game.kind](match, rng))
        if rng.random() < 0.2:
            store.set_discarded(match.id, rng.random() < 0.5)
        with suppress(Refusal):
            if rng.random() < 0.15:
                renaming.rename(
                    store, Ledger().results(store), {"name": rng.choice(NAMES), "to": rng.choice(NAMES)}
                )
    store.set_current(None)
    return started


def contents(folder):
    """Every version of every game, and the records, without the games' numbers."""
    archive = Archive(folder)
    versions = [(archive.uid(game.id), game.discarded, json.dumps(game.events)) for game in archive.games()]
    records = [(archive.uid(game["id"]), json.dumps({**game, "id": 0})) for game in full_accounts(archive)]
    assert len(dict(records)) == len(records) == sum(not discarded for _, discarded, _ in versions)
    return sorted(versions), dict(records)


@pytest.mark.parametrize("seed", range(3))
def test_any_order_of_merges_gives_the_same_games_each_once(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(housekeeper, "back_up", lambda _folder: None)
    rng, tables, taken, started = Random(seed), [tmp_path / "one", tmp_path / "two"], [], 0
    for evening in range(8):
        folder = tables[evening % 2]
        with Store(folder, wall_clock=int) as store:
            started += rough_evening(store, rng)
            write_backup(store, tmp_path / f"download-{evening}")
        taken += [
            tmp_path / f"download-{evening}",
            shutil.copyfile(store.path, tmp_path / f"backup-{evening}"),
        ]
        rng.choice([backups.merge, backups.merge, backups.restore])(folder, rng.choice(taken))

    for folder in tables:
        for copy in rng.sample(taken, len(taken)):
            backups.merge(folder, copy)
    versions, records = contents(tables[0])
    assert (versions, records) == contents(tables[1])
    assert len(versions) > len({uid for uid, *_ in versions}) == started
    for copy in rng.sample(taken, 4):
        assert copies.only_in(copy, tables[0] / files.DATABASE) == []
        assert backups.merge(tables[0], copy) == Outcome()


@pytest.mark.parametrize("seed", range(3))
def test_exports_that_are_imported_among_the_merges_count_no_game_twice(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(housekeeper, "back_up", lambda _folder: None)
    rng, tables, exports, taken = Random(seed), [tmp_path / "one", tmp_path / "two"], [], []
    for evening in range(10):
        with Store(folder := tables[evening % 2], wall_clock=lambda: 1.7e9) as store:
            players = [{"name": name, "score": evening} for name in rng.sample(NAMES, 2)]
            game = paper.paper_game("yacht", None, "2019-12-24", players, None)
            store.take_in(partial(add, [importing.Records(store).prepared(game)], 0), rewrites=False)
            match = Match.start(store, yacht := GAMES["yacht"], NAMES[:1], yacht.parse_rules({}))
            for move in ({"type": "score", "box": "chance", "points": 10 + evening}, {"type": "finish"}):
                match = match.commit(store, parse_action(yacht, move))
            with suppress(Refusal):
                change = {"name": rng.choice(NAMES), "to": f"Guest {evening}"}
                renaming.rename(store, Ledger().results(store), change)
            for data in rng.sample(exports, min(2, evening)):
                new = importing.Records(store).compare(spreadsheet.read(data).games).new
                if store.take_in(partial(add_import, new, 0), rewrites=False) and rng.random() < 0.3:
                    store.take_in(partial(undo_import, None, 0), rewrites=False)
            exports.append(b"".join(export.as_csv(store)))
            taken.append(tmp_path / f"download-{evening}")
            write_backup(store, taken[-1])
        if rng.random() < 0.4:
            backups.merge(folder, rng.choice(taken))
        totals = [game["players"][0]["score"] for game in full_accounts(Archive(folder))]
        assert len(totals) == len(set(totals))

    for folder in tables:
        for copy in rng.sample(taken, len(taken)):
            backups.merge(folder, copy)
    assert contents(tables[0]) == contents(tables[1])
    archive = Archive(tables[0])
    assert archive.superseded()
    assert sorted(game["players"][0]["score"] for game in full_accounts(archive)) == list(range(20))
    assert not any(importing.Records(archive).compare(spreadsheet.read(data).games).new for data in exports)
    assert backups.merge(tables[0], taken[-1]) == Outcome()
