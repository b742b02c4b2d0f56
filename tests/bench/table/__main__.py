"""Measures the table's speed and memory against the real server. docs/performance.md explains each row.

python -m tests.bench.table [speed] [vanished] [records] [busy] [coach] [endless] [memory]
"""

import multiprocessing
import os
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from unittest import mock

import click
import cv2

from server.coach.worker import solve_apart
from server.games import GAMES
from server.store import Archive, check
from server.store.backups import backups
from server.web.streams import MAX_STREAMS
from tests.bench.table.process import Refused, TableProcess, megabytes
from tests.bench.table.screens import Screens
from tests.bench.table.stock import stock
from tests.coach.solved import house_rules
from tests.fixtures import recordings
from tests.records.plays import NAMES
from vision.frames import FRAME_RATE

SCREENS = 25
STORED_GAMES = 10_000
EVENING_GAME, LONG_GAME, ENDLESS_GAME = 300, 5_000, 30_000
STARTS = 5
MOVES_PER_START = 200
MOVES_PAST_VANISHED = 4_000
MOVES_WHILE_BUSY = 300
# Leaves the work in the background some time of its own, as players do.
PAUSE_SECONDS = 0.02

MOVE_MS = 50
TOTALS_MS = 200
SOLVING_SECONDS = {"yahtzee": 15, "yatzy": 40}
MEGABYTES = 200
FLAT_MEGABYTES = 3

TOTALS = (
    "standings",
    "standings?from=2015-01-20&to=2099-12-31",
    "standings?from=2019-01-01&to=2019-12-31",
    "standings?from=2020-06-01&to=2020-06-01",
    "head-to-head?player=Anna",
    "dice",
)
OTHER_RECORDS = ("history", "regulars", "people", "person?player=Anna", "export.csv", "export.json")
PHOTO = Path(recordings.__file__).parents[1] / "reader" / "above" / "mixed-colours.jpg"
PHOTO_PIXELS = 12e6


class Bench:
    def __init__(self, folder, minutes):
        self._folder = folder
        self._minutes = minutes
        self._stock = cache(lambda name, **size: stock(folder / name, **size))
        self.misses = 0

    def speed(self):
        """The three tables take turns, so that a busy moment of the machine hits them alike."""
        folders = {
            "empty table": self._stock("empty"),
            f"{STORED_GAMES:,} stored games": self._stock("many", games=STORED_GAMES),
            f"{LONG_GAME:,} moves in one game": self._stock("long", moves=LONG_GAME),
        }
        starts, moves = ({name: [] for name in folders} for _ in range(2))
        for _ in range(STARTS):
            for name, data_dir in folders.items():
                with TableProcess(data_dir) as table, Screens(table.port) as screens:
                    starts[name].append(table.first_page())
                    screens.add_live(SCREENS)
                    moves[name] += islice(move_times(table, screens), MOVES_PER_START)
        for name in folders:
            self._report(f"Move to {SCREENS} screens, p95, {name}", p95(moves[name]), "ms", MOVE_MS)
        for name in folders:
            self._report(f"Start to first page, {name}", statistics.median(starts[name]), "s", 2)

    def vanished(self):
        with TableProcess(self._stock("vanished")) as table, Screens(table.port) as screens:
            table.first_page()
            screens.add_vanished(MAX_STREAMS)
            waited = seconds(screens.add_live, SCREENS)
            times = list(islice(move_times(table, screens), MOVES_PAST_VANISHED))
        self._report(f"{SCREENS} screens get in past {MAX_STREAMS} vanished ones", waited, "s")
        self._report("  then a move, p95", p95(times), "ms", MOVE_MS)
        self._report(f"  the slowest of {len(times):,}", max(times), "ms")

    def records(self):
        """Each is the first of its kind once the table has read its results, and the first after a game."""
        with TableProcess(self._stock("many", games=STORED_GAMES)) as table:
            table.first_page()
            self._report("Standings at once after a start", seconds(table.get, "/api/standings"), "s")
        with self._full_table() as (table, data_dir), Screens(table.port) as screens:
            self._report(f"The database of {STORED_GAMES:,} games", _size(data_dir), "MB")
            first = {route: seconds(table.get, f"/api/{route}") for route in (*TOTALS, *OTHER_RECORDS)}
            table.post("/api/games", {"kind": "kocka-bas", "players": NAMES, "rules": {"scoring": "faults"}})
            screens.add_live(1)
            list(islice(move_times(table, screens), EVENING_GAME))
            for route, taken in first.items():
                if route in TOTALS:
                    table.post("/api/actions", {"type": "finish"})
                    taken = max(taken, seconds(table.get, f"/api/{route}"))
                    table.post("/api/actions", {"type": "undo"})
                self._report(f"/api/{route}", 1000 * taken, "ms", TOTALS_MS if route in TOTALS else None)

    def busy(self):
        with self._full_table() as (table, data_dir), Screens(table.port) as screens:
            screens.add_live(SCREENS)
            yatzy, photo = f"/api/history/{list(GAMES).index('yatzy') + 1}", phone_photo()

            def solve():
                while b'"solving":null' not in table.visit(f"{yatzy}?at_once=1"):
                    time.sleep(1)

            def read_photo():
                with suppress(Refused):  # the game has moved on by the time that it is read
                    table.visit("/api/photo", photo)

            self._report_busy("a solve of Yatzy", table, screens, solve, repeated=False)
            self._report_busy("reviews", table, screens, lambda: table.visit(yatzy))
            self._report_busy("photos", table, screens, read_photo)
            self._report_busy("exports", table, screens, lambda: table.visit("/api/export.json"))
            moves, times = move_times(table, screens, PAUSE_SECONDS), []
            while len(times) < MOVES_WHILE_BUSY:
                earlier = backups(data_dir)
                table.post("/api/actions", {"type": "finish"})
                table.post("/api/actions", {"type": "undo"})
                while backups(data_dir) == earlier:
                    times.append(next(moves))
            self._report(f"Move during backups, p95 of {len(times):,}", p95(times), "ms", MOVE_MS)

    def coach(self):
        """The table's own worker, on one core, with an empty cache."""
        for kind in (kind for kind, game in GAMES.items() if game.advisor):
            with mock.patch.dict(os.environ, XDG_CACHE_HOME=str(self._folder / f"cache-{kind}")):
                start, reports = time.perf_counter(), solve_apart(kind, house_rules(kind))
                next(reports)
            (worker,) = multiprocessing.active_children()
            os.sched_setaffinity(worker.pid, [min(os.sched_getaffinity(0))])
            for _report in reports:
                with suppress(TypeError):  # it has just ended
                    peak = megabytes(worker.pid, "VmHWM")
            self._report(f"Solving {kind}", time.perf_counter() - start, "s", SOLVING_SECONDS.get(kind))
            self._report("  the solving process at its largest", peak, "MB", MEGABYTES)

    def endless(self):
        with TableProcess(self._stock("endless", moves=ENDLESS_GAME)) as table:
            self._report(f"Start to first page, {ENDLESS_GAME:,} moves in one game", table.first_page(), "s")
            self._report("  memory at its largest", megabytes(table.process.pid, "VmHWM"), "MB", MEGABYTES)

    def memory(self):
        """Recorded frames at their own speed, scored as they are read, with screens looking on."""
        clip, sizes, throws, rng = self._folder / "evening.avi", [], 0, random.Random(0)
        repeat_recording(clip, frames=int(self._minutes * 60 * FRAME_RATE))
        with TableProcess(self._folder / "watching", camera=clip) as table, Screens(table.port) as screens:
            table.first_page()
            screens.add_live(SCREENS)
            state, end = table.state(), time.monotonic() + self._minutes * 60
            while time.monotonic() < end:
                if (game := state["game"]) is None or game["finished"]:
                    state = table.post("/api/games", {"kind": "yacht", "players": NAMES[:2]})
                elif game["options"]:
                    state = table.post(
                        "/api/actions", {"type": "score", "box": rng.choice([*game["options"]])}
                    )
                    throws += 1
                else:
                    time.sleep(0.1)
                    state = table.state()
                    sizes.append(table.megabytes())
                screens.wait_for(state["version"])
        fifth = len(sizes) // 5
        growth = statistics.median(sizes[-fifth:]) - statistics.median(sizes[fifth : 2 * fifth])
        self._report(
            f"Memory at its largest, over {throws} throws that were read", max(sizes), "MB", MEGABYTES
        )
        self._report("  growth from the second fifth to the last", growth, "MB", FLAT_MEGABYTES)

    @contextmanager
    def _full_table(self):
        data_dir = self._stock("many", games=STORED_GAMES)
        with TableProcess(data_dir) as table:
            table.first_page()
            check(data_dir)  # takes as long as the table's own check, which `speed` covers
            table.get("/api/unplayable")  # waits until the results are in memory
            yield table, data_dir

    def _report_busy(self, what, table, screens, work, *, repeated=True):
        """Plays while somebody else has `work` done, once or until there are enough moves."""
        moves, times = move_times(table, screens, PAUSE_SECONDS), []

        def keep_busy():
            work()
            while repeated and len(times) < MOVES_WHILE_BUSY:
                work()

        with ThreadPoolExecutor(1) as visitor:
            visit = visitor.submit(keep_busy)
            while not visit.done():
                times.append(next(moves))
            visit.result()
        self._report(f"Move during {what}, p95 of {len(times):,}", p95(times), "ms", MOVE_MS)

    def _report(self, what, figure, unit, target=None):
        missed = target is not None and figure > target
        self.misses += missed
        verdict = "" if target is None else f"target {target} {unit}{', MISSED' if missed else ''}"
        click.echo(f"{what:<58}{figure:>9.2f} {unit:<3} {verdict}")


def move_times(table, screens, pause=0):
    """Plays Kocka-Bas on, giving the milliseconds from sending each move until the last screen has it."""
    rng, game = random.Random(0), table.state()["game"]
    while True:
        if game["phase"] == "answer":
            move = {"type": rng.choice(["believe", "believe", "doubt"])}
        elif game["read"]:
            move = {"type": "claim", "value": rng.choice(game["legal_claims"][:3])}
        else:
            move = {"type": "throw", "faces": rng.choices(range(1, 7), k=2)}
        time.sleep(pause)
        sent = time.perf_counter()
        state = table.post("/api/actions", move)
        screens.wait_for(state["version"])
        yield 1000 * (time.perf_counter() - sent)
        game = state["game"]


def phone_photo():
    """A photo of dice, enlarged to a phone's size."""
    picture = cv2.imread(str(PHOTO))
    scale = (PHOTO_PIXELS / picture[..., 0].size) ** 0.5
    return cv2.imencode(".jpg", cv2.resize(picture, None, fx=scale, fy=scale))[1].tobytes()


def repeat_recording(path, frames):
    """Writes the recorded game of Yacht over and over, as a webcam would send it."""
    pictures = [frame.picture for frame in recordings.frames("yacht")]
    clip = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FRAME_RATE, pictures[0].shape[1::-1])
    for picture in islice(cycle(pictures), frames):
        clip.write(picture)
    clip.release()


def _size(data_dir):
    return Archive(data_dir).path.stat().st_size / 1e6


def seconds(function, *arguments):
    start = time.perf_counter()
    function(*arguments)
    return time.perf_counter() - start


def p95(figures):
    return statistics.quantiles(figures, n=20)[-1]


PARTS = ("speed", "vanished", "records", "busy", "coach", "endless", "memory")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--minutes", default=4.0, show_default=True, help="How long `memory` watches recorded frames.")
def main(parts, minutes):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_CACHE_HOME"] = folder  # so that no game is solved already
        bench = Bench(Path(folder), minutes)
        for part in parts or PARTS:
            click.echo(f"({part} took {seconds(getattr(bench, part)):.0f} s)\n")
    raise SystemExit(bool(bench.misses))


if __name__ == "__main__":
    main()
