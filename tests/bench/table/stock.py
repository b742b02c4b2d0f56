"""Data folders to measure on. In each, the current game is the same endless one of Kocka-Bas."""

import random
import sqlite3
from contextlib import closing
from itertools import islice

from server.records.summaries import briefs
from server.store import Store
from tests.records.plays import NAMES, Play, random_moves

DIFFERENT_GAMES = 40

_COPIES = """
CREATE TEMP TABLE copies AS
    WITH RECURSIVE n(id) AS (SELECT {different} + 1 UNION ALL SELECT id + 1 FROM n WHERE id < {games})
    SELECT id AS copy, (id - 1) % {different} + 1 AS original FROM n;
INSERT INTO games SELECT copy, kind, setup, started, length, finished
    FROM copies CROSS JOIN games ON id = original;
INSERT INTO events SELECT copy, number, body FROM copies CROSS JOIN events ON game = original;
INSERT INTO summaries SELECT copy, edition, json_set(brief, '$.id', copy), full_zlib
    FROM copies CROSS JOIN summaries ON game = original;
"""


def stock(data_dir, *, games=0, moves=0):
    rng = random.Random(0)
    if games:
        _store_games(data_dir, games, rng)
    with Store(data_dir) as store:
        play = Play(store, "kocka-bas", *NAMES, scoring="faults")
        play(*islice(random_moves(play.history, rng), moves))
    return data_dir


def _store_games(data_dir, games, rng):
    """Whole games of both kinds, copied over and over with their summaries."""
    with Store(data_dir) as store:
        for _ in range(DIFFERENT_GAMES // 2):
            Play(store, "kocka-bas", *rng.sample(NAMES, rng.randint(3, 8))).to_the_end(rng)
            Play(store, "yacht", *rng.sample(NAMES, 2)).to_the_end(rng)
        list(briefs(store))
    with closing(sqlite3.connect(store.path)) as db:
        db.executescript(_COPIES.format(different=DIFFERENT_GAMES, games=games))
