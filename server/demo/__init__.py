"""The demo swaps only the outermost layer: frames are rendered, and clicks drive mock pins."""

import time
from collections.abc import Callable
from pathlib import Path

from flask import Blueprint

from firmware_bridge.mock import MockControls
from server.assembly import Parts
from server.demo.cup import Cup
from server.demo.routes import simulator_blueprint
from server.demo.stage import DemoClock, Stage
from server.table.loop import Loop
from server.table.table import Table
from vision.reading import Mount
from vision.simulator import SimulatedTable
from vision.tracker import Tracker

_FIRST_GAME = {
    "kind": "kocka-bas",
    "players": ["Guest", {"name": "Robi", "computer": "casual"}, {"name": "Ada", "computer": "perfect"}],
}


def simulated_parts(
    seed: int | None = None,
    data_dir: Path | None = None,
    *,
    with_computers: bool = False,
    clock: Callable[[], float] = time.monotonic,
) -> Parts:
    """The cup is kept in `data_dir`. `with_computers` starts a game against them, unless one is running."""
    plate, cup = SimulatedTable(seed, paced=False), Cup.load(data_dir)
    empty, demo_clock = plate.snapshot(), DemoClock(clock)
    placed = plate.place(cup.faces, cup.aside) if cup.faces + cup.aside and not cup.at_seat else None

    def routes(loop: Loop) -> Blueprint:
        stage = Stage(loop, demo_clock, plate, seed, empty, data_dir)
        stage.wait_for(placed)
        if with_computers:
            loop.change(_start_first_game)
        return simulator_blueprint(stage)

    return Parts(plate, Tracker(Mount.BELOW), MockControls, routes, clock=demo_clock)


def _start_first_game(table: Table) -> None:
    if table.match is None or table.match.is_over:
        table.start(_FIRST_GAME)
