"""Data folders to measure on. In each, the current game is the same endless one of Kocka-Bas."""

import random
import sqlite3
from contextlib import closing
from itertools import cycle, islice

from server.games import GAMES
from server.records.summaries import briefs
from server.store import Store
from tests.records.plays import NAMES, Play, random_moves

DIFFERENT_GAMES = 40
PEOPLE = [f"{name}{more}" for name in NAMES for more in ("", " Sr", " Jr")]
# 10,000 games take from 2015 to 2024.
FIRST_START, GAP_SECONDS = 1_420_070_400, 8 * 3600

_COPIES = """
CREATE TEMP TABLE copies AS
    WITH RECURSIVE n(id) AS (SELECT {different} + 1 UNION ALL SELECT id + 1 FROM n WHERE id < {games})
    SELECT id AS copy, (id - 1) % {different} + 1 AS original FROM n;
INSERT INTO games SELECT copy, kind, setup, {first_start} + copy * {gap}, length, finished
    FROM copies CROSS JOIN games ON id = original;
INSERT INTO events SELECT copy, number, body FROM copies CROSS JOIN events ON game = original;
INSERT INTO summaries SELECT copy, edition, json_set(
        brief, '$.id', copy,
        '$.started', strftime('%Y-%m-%dT%H:%M:%SZ', {first_start} + copy * {gap}, 'unixepoch')
    ), full_zlib
    FROM copies CROSS JOIN summaries ON game = original;
"""


def stock(data_dir, *, games=0, moves=0):
    rng = random.Random(0)
    if games:
        _store_games(data_dir, games, rng)
    with Store(data_dir) as store:
        play = Play(store, "kocka-bas", *NAMES, scoring="faults")
        play(*islice(random_moves(play.history, rng), moves))
        next(briefs(store))
    return data_dir


def _store_games(data_dir, games, rng):
    """Whole games of every kind, copied over and over with their summaries."""
    with Store(data_dir, wall_clock=lambda: FIRST_START) as store:
        for kind, game in islice(cycle(GAMES.items()), DIFFERENT_GAMES):
            Play(store, kind, *rng.sample(PEOPLE, rng.randint(2, 8 if game.secret else 4))).to_the_end(rng)
        list(briefs(store))
    with closing(sqlite3.connect(store.path)) as db:
        db.executescript(
            _COPIES.format(different=DIFFERENT_GAMES, games=games, first_start=FIRST_START, gap=GAP_SECONDS)
        )
