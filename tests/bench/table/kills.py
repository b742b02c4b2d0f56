"""Kills `dicetable serve` at random moments of play and checks what is left after each restart.

python -m tests.bench.table.kills [--kills 1000]
"""

import json
import random
import tempfile
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path

import click
from tqdm import tqdm

from server.games import GAMES
from server.games.moves import Undo
from server.store import Archive, check
from server.store.backups import backups
from server.store.health import check_pages
from server.table.match import Match
from tests.bench.table.process import ForkedTable
from tests.daemons import free_port
from tests.records.plays import NAMES, random_moves

LONGEST_PLAY = 0.5
EVERY_NTH_DURING_START = 10


class Night:
    """`acknowledged` is every change that the table has answered: new games and moves, in order."""

    def __init__(self, data_dir, seed):
        self.data_dir = data_dir
        self.tally = Counter()
        self._rng = random.Random(seed)
        self._archive = Archive(data_dir)
        self._acknowledged = []
        self._unanswered = None
        # Kept all night: tables that each take a new one at every start may come to take the same.
        self._port = free_port()
        self._version = 0
        self._start_seconds = 0

    def kill_during_play(self):
        with ForkedTable(self.data_dir, port=self._port) as table:
            self._start_seconds = table.first_page("/api/state")
            history = self._verify(table)
            threading.Timer(self._rng.uniform(0, LONGEST_PLAY), table.process.kill).start()
            with suppress(ConnectionError, HTTPException):
                while True:
                    history = self._play(table, history)
        self.tally["kills during play"] += 1

    def kill_during_start(self):
        with ForkedTable(self.data_dir, port=self._port) as table:
            killer = threading.Timer(self._rng.uniform(0, 1) * self._start_seconds, table.process.kill)
            killer.start()
            killer.join()
        self.tally["kills during start-up"] += 1

    def end(self):
        with ForkedTable(self.data_dir, port=self._port) as table:
            table.first_page("/api/state")
            self._verify(table)
        check(self.data_dir)
        for backup in backups(self.data_dir):
            check_pages(backup)
        assert not list(self.data_dir.glob("set-aside*"))

    def _play(self, table, history):
        if history is None or history.state.over:
            kind = self._rng.choice(list(GAMES))
            self._send(table, "/api/games", {"kind": kind, "players": NAMES[:3]}, noted=kind)
            self.tally["games"] += 1
            return Match.load(self._archive.current()).history
        undo = history.undone and self._rng.random() < 0.1
        move = Undo() if undo else next(random_moves(history, self._rng))
        self._send(table, "/api/actions", move.to_log(), noted=_essence(move.to_log()))
        self.tally["moves acknowledged"] += 1
        return history.play(move)

    def _send(self, table, path, body, noted):
        self._unanswered = noted
        self._version = table.post(path, body)["version"]
        self._acknowledged.append(noted)
        self._unanswered = None

    def _verify(self, table):
        """The move that was cut off may be there or not. Nothing else may differ."""
        current, stored = self._archive.current(), []
        for game_id in range(1, current.id + 1 if current else 0):
            game = self._archive.game(game_id)
            stored += [game.kind, *map(_essence, game.events)]
        if stored == [*self._acknowledged, self._unanswered]:
            self._acknowledged.append(self._unanswered)
            self.tally["saved but cut off before the answer"] += 1
        self._unanswered = None
        assert stored == self._acknowledged

        state = table.state()
        assert state["version"] > self._version, (self._version, state)
        assert [fault for fault in state["trouble"] if fault["part"] == "storage"] == []
        if current is None:
            return None
        history = Match.load(current).history
        assert state["game"]["id"] == current.id
        assert state["game"]["players"] == json.loads(json.dumps(history.game.view(history.state)["players"]))
        assert state["game"]["turn"] == history.game.view(history.state)["turn"]
        return history


def _essence(event):
    return event["type"], tuple(event.get("faces") or ()), event.get("value"), event.get("box")


def rough_night(data_dir, seed, kills, progress):
    night = Night(data_dir, seed)
    for number in range(kills):
        night.kill_during_play()
        if number % EVERY_NTH_DURING_START == 0:
            night.kill_during_start()
        progress()
    night.end()
    return night.tally


@click.command()
@click.option("--kills", default=1000, show_default=True, help="During play; a tenth more hit the start-up.")
@click.option("--tables", default=4, show_default=True, help="How many share them, side by side.")
@click.option("--seed", default=0, show_default=True)
def main(kills, tables, seed):
    with (
        tempfile.TemporaryDirectory() as folder,
        tqdm(total=kills, disable=None) as bar,
        ThreadPoolExecutor(tables) as pool,
    ):
        nights = [
            pool.submit(
                rough_night, Path(folder, str(n)), f"{seed} {n}", len(range(n, kills, tables)), bar.update
            )
            for n in range(tables)
        ]
        tally = sum((night.result() for night in nights), Counter())
    for what, count in tally.items():
        click.echo(f"{count:>7,} {what}")
    click.echo("No acknowledged move was lost, and none was stored twice.")


if __name__ == "__main__":
    main()
