"""Measures the table's speed and memory against the real server. docs/performance.md explains each row.

python -m tests.bench.table [speed] [vanished] [records] [coach] [memory]
"""

import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import islice
from pathlib import Path

import click
from tqdm import trange

from server.coach import Coach
from server.store import Archive, check
from server.store.backups import backups
from server.table.match import Match
from server.web.streams import MAX_STREAMS
from tests.bench.table.process import TableProcess
from tests.bench.table.screens import Screens
from tests.bench.table.stock import stock
from tests.records.plays import NAMES, random_moves

SCREENS = 25
GAMES = 10_000
LONG_GAME = 5_000
THROWS = 10_000
THROWS_PER_ROUND = 5
STARTS = 5
MOVES_PER_START = 200
MOVES_PAST_VANISHED = 4_000
FLAT_MEGABYTES = 3
RECORD_ROUTES = (
    *("history", "history/2", "regulars", "standings", "head-to-head?player=Anna", "dice"),
    *("export.csv", "export.json"),
)


class Bench:
    def __init__(self, folder, rendered):
        self._folder = folder
        self._rendered = rendered
        self._stock = cache(lambda name, **size: stock(folder / name, **size))
        self.misses = 0

    def speed(self):
        """The three tables take turns, so that a busy moment of the machine hits them alike."""
        folders = {
            "empty table": self._stock("empty"),
            f"{GAMES:,} stored games": self._stock("many", games=GAMES),
            f"{LONG_GAME:,} moves in one game": self._stock("long", moves=LONG_GAME),
        }
        starts, moves = ({name: [] for name in folders} for _ in range(2))
        for _ in range(STARTS):
            for name, data_dir in folders.items():
                with TableProcess(data_dir) as table, Screens(table.port) as screens:
                    starts[name].append(table.first_page())
                    screens.add_live(SCREENS)
                    moves[name] += islice(move_times(table, screens, data_dir), MOVES_PER_START)
        for what, unit, target, figures in (
            (f"Move to {SCREENS} screens, p95", "ms", 50, {name: p95(moves[name]) for name in folders}),
            ("Start to first page", "s", 2, {name: statistics.median(starts[name]) for name in folders}),
        ):
            for name, figure in figures.items():
                self._report(f"{what}, {name}", figure, unit, target)
                if name != "empty table":
                    self._report("  against the empty table", figure / figures["empty table"], "x", 1.5)

    def vanished(self):
        data_dir = self._stock("vanished")
        with TableProcess(data_dir) as table, Screens(table.port) as screens:
            table.first_page()
            screens.add_vanished(MAX_STREAMS)
            waited = seconds(screens.add_live, SCREENS)
            times = list(islice(move_times(table, screens, data_dir), MOVES_PAST_VANISHED))
        self._report(f"{SCREENS} screens get in past {MAX_STREAMS} vanished ones", waited, "s")
        self._report("  then a move, p95", p95(times), "ms", 50)
        self._report(f"  the slowest of {len(times):,}", max(times), "ms")

    def records(self):
        data_dir = self._stock("many", games=GAMES)
        with TableProcess(data_dir) as table, Screens(table.port) as screens:
            table.first_page()
            check(data_dir)  # takes as long as the table's own check, which would skew the figures
            for route in RECORD_ROUTES:
                taken = seconds(table.get, f"/api/{route}")
                self._report(f"/api/{route}, {GAMES:,} games", 1000 * taken, "ms")
            screens.add_live(SCREENS)
            with ThreadPoolExecutor(1) as visitor:
                visits = [
                    visitor.submit(table.visit, f"/api/{route}") for route in ("history/4", "standings")
                ]
                moves = move_times(table, screens, data_dir)
                self._report_until(visits[-1].done, "Move during a review and the standings, p95", moves)
            earlier, size = backups(data_dir), Archive(data_dir).path.stat().st_size / 1e6
            for action in ("finish", "undo"):
                table.post("/api/actions", {"type": action})
            moves = move_times(table, screens, data_dir)
            self._report_until(
                lambda: backups(data_dir) != earlier, f"Move during a backup of {size:.0f} MB, p95", moves
            )

    def coach(self):
        self._report("Solving Yacht", statistics.median(seconds(Coach, 30) for _ in range(3)), "s", 3)

    def memory(self):
        """The rendered throws are spread evenly among typed ones, so a leak in either shows as growth."""
        rng, sizes, game = random.Random(0), [], None
        rendered = {number * THROWS // self._rendered for number in range(self._rendered)}
        with TableProcess(self._folder / "demo", "demo") as table:
            table.first_page()
            for number in trange(THROWS, disable=None, leave=False):
                if game is None or game["winners"]:
                    table.post("/api/games", {"kind": "kocka-bas", "players": NAMES})
                throw = {"type": "throw", "faces": rng.choices(range(1, 7), k=2)}
                table.post("/api/sim/throw" if number in rendered else "/api/actions", throw)
                if number % THROWS_PER_ROUND == 0:
                    table.post("/api/actions", {"type": "claim", "value": 51})
                    game = table.post("/api/actions", {"type": "doubt"})["game"]
                    if game["phase"] == "faces":
                        game = table.post("/api/actions", throw)["game"]
                sizes.append(table.megabytes())
        fifth = THROWS // 5
        growth = statistics.median(sizes[-fifth:]) - statistics.median(sizes[fifth : 2 * fifth])
        self._report(
            f"Memory after {THROWS:,} throws, {self._rendered:,} of them rendered", sizes[-1], "MB", 150
        )
        self._report("  growth from the second fifth to the last", growth, "MB", FLAT_MEGABYTES)

    def _report_until(self, done, what, moves):
        times = list(islice(moves, 20))
        while not done():
            times.append(next(moves))
        self._report(what, p95(times), "ms", 50)

    def _report(self, what, figure, unit, target=None):
        missed = target is not None and figure > target
        self.misses += missed
        verdict = "" if target is None else f"target {target} {unit}{', MISSED' if missed else ''}"
        click.echo(f"{what:<58}{figure:>9.2f} {unit:<3} {verdict}")


def move_times(table, screens, data_dir):
    """Plays on, giving the milliseconds from sending each move until the last screen has it."""
    for move in random_moves(Match.load(Archive(data_dir).current()).history, random.Random(0)):
        sent = time.perf_counter()
        version = table.post("/api/actions", move.to_log())["version"]
        for screen in screens.live:
            screen.wait_for(version)
        yield 1000 * (time.perf_counter() - sent)


def seconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def p95(figures):
    return statistics.quantiles(figures, n=20)[-1]


PARTS = {
    part.__name__: part for part in (Bench.speed, Bench.vanished, Bench.records, Bench.coach, Bench.memory)
}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option(
    "--rendered",
    type=click.IntRange(1, THROWS),
    default=100,
    show_default=True,
    help="How many of the throws for memory go through the simulated camera.",
)
def main(parts, rendered):
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder), rendered)
        for part in parts or PARTS:
            click.echo(f"({part} took {seconds(PARTS[part], bench):.0f} s)\n")
    raise SystemExit(bool(bench.misses))


if __name__ == "__main__":
    main()
