"""Solving in the background, and the cache on disk."""

import ast
import multiprocessing
import os
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from server.coach import Solutions, cache
from server.games import GAMES
from tests.coach.solved import house_rules

YACHT, RULES = GAMES["yacht"], house_rules("yacht")
PATIENCE = 250


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache.platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "dicetable")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))


@pytest.fixture
def solutions():
    with closing(Solutions()) as solutions:
        yield solutions


def solve(rules=RULES):
    """The solution, and each share done that was reported on the way."""
    shares = []
    return cache.load_or_solve(YACHT.advisor, rules, shares.append), shares


def test_a_game_is_solved_once_with_rising_progress_and_again_for_other_house_rules():
    (first, shares), (second, none) = solve(), solve()
    assert (len(shares) > 10, shares == sorted(shares), shares[-1], none) == (True, True, 1, [])
    assert np.array_equal(first, second)
    assert not np.array_equal(first, solve(house_rules("yacht", long_straight=35))[0])


def test_the_solutions_used_longest_ago_give_way_to_a_new_one(monkeypatch):
    monkeypatch.setattr("server.games.yacht.advice.solve", lambda *_: np.zeros(1000))
    monkeypatch.setattr(cache, "_MOST_BYTES", 20_000)
    for points in 30, 35:
        solve(house_rules("yacht", long_straight=points))
        os.utime(cache.path_of(f"yacht-{points}"), (points, points))
    solve()
    solve(house_rules("yacht", long_straight=40))
    assert [cache.path_of(f"yacht-{points}").exists() for points in (30, 35, 40)] == [True, False, True]


@pytest.mark.parametrize(
    "harm",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:9000] + bytes([data[9000] ^ 1]) + data[9001:],
        lambda data: data.replace(b"yacht-30", b"yacht-35"),
    ],
    ids=["empty", "cut short", "one bit", "another game's"],
)
def test_a_damaged_cache_is_made_again(harm, monkeypatch):
    sound, path = np.arange(4096.0), cache.path_of("yacht-30")
    monkeypatch.setattr("server.games.yacht.advice.solve", lambda _sheet, progress: progress(1) or sound)
    solve()
    path.write_bytes(harm(path.read_bytes()))
    again, shares = solve()
    assert (np.array_equal(again, sound), bool(shares), solve()[1]) == (True, True, [])


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, caplog):
    (tmp_path / "dicetable").touch()
    assert solve()[0].max() == pytest.approx(183.0346, abs=5e-5)
    assert "could not be kept" in caplog.text


def test_asking_does_not_wait_and_progress_is_known_meanwhile():
    class Watched(Solutions):
        def __setattr__(self, name, value):
            told.extend([value] * (name == "progress"))
            super().__setattr__(name, value)

    told = []
    with closing(Watched()) as solutions:
        assert solutions.get(YACHT, RULES) is None
        assert np.array_equal(solutions.get(YACHT, RULES, PATIENCE), solve()[0])
    assert (told[:2], told[-2:], len(told) > 10) == ([None, ("yacht", 0)], [("yacht", 1), None], True)


def test_a_solution_on_disk_starts_no_process(solutions, monkeypatch):
    sound, _ = solve()
    monkeypatch.delattr(multiprocessing, "get_context")
    assert np.array_equal(solutions.get(YACHT, RULES, PATIENCE), sound)


def test_loading_parses_no_python_which_could_break_the_routes_that_flask_is_parsing(monkeypatch):
    sound, _ = solve()
    with monkeypatch.context() as patch:
        patch.delattr(ast, "parse")
        loaded = cache.load("yacht-30")
    assert np.array_equal(loaded, sound)


def test_solving_that_failed_is_tried_again_later(caplog):
    now = 0
    with closing(Solutions(lambda: now)) as solutions:
        assert solutions.get(replace(YACHT, kind="unknown"), RULES, PATIENCE) is None
        solve()
        assert (solutions.get(YACHT, RULES, PATIENCE), "unknown failed" in caplog.text) == (None, True)
        now = 60
        assert solutions.get(YACHT, RULES, PATIENCE) is not None


def test_closing_ends_the_work(solutions, caplog):
    yatzy = GAMES["yatzy"], house_rules("yatzy")
    while not solutions.progress:
        solutions.get(*yatzy, wait=0.01)
    solutions.close()
    assert (solutions.get(*yatzy, PATIENCE), cache.load("yatzy"), caplog.text) == (None, None, "")


def test_a_review_waits_its_turn_behind_the_game_in_play(solutions):
    solutions.get(YACHT, RULES)
    assert solutions.get(GAMES["kocka-bas"], house_rules("kocka-bas"), PATIENCE, in_play=False) is not None
    assert cache.load("yacht-30") is not None


def test_a_game_that_was_dropped_is_solved_when_it_comes_back(solutions):
    solutions.get(YACHT, RULES)
    solutions.get(GAMES["yatzy"], house_rules("yatzy"))
    assert solutions.get(YACHT, RULES, PATIENCE) is not None
    assert cache.load("yatzy") is None


def test_the_game_on_the_table_does_not_wait_for_the_solving_of_one_that_was_put_aside(table):
    robi = {"name": "Robi", "computer": "perfect"}
    table.start("yatzy", "Anna", robi)
    while not table.state["coach"]:
        table.wait(1)
    table.start("kocka-bas", robi, "Anna")
    while not table.game["claims"]:
        table.wait(1)
    assert (cache.load("yatzy"), table.state["coach"]) == (None, None)


def test_a_game_with_no_advisor_has_nothing_to_wait_for(solutions):
    assert solutions.get(replace(YACHT, advisor=None), RULES).size == 0


def test_people_play_on_and_every_screen_shows_the_progress_while_a_computer_waits(table):
    table.start("yatzy", "Anna", {"name": "Robi", "computer": "perfect"})
    while not table.state["coach"]:
        table.wait(1)
    table.throw(1, 2, 3, 4, 5)
    state = table.act("score", box="short_straight")
    assert (state["coach"]["kind"], 0 <= state["coach"]["progress"] < 1) == ("yatzy", True)
    assert table.screen.get("/api/coach?at_once=1").status_code == 202
