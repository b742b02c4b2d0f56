"""The demo swaps only the outermost layer: frames are rendered, and clicks drive mock pins."""

from flask import Blueprint

from firmware_bridge.mock import MockControls
from server.assembly import Parts
from server.demo.routes import simulator_blueprint
from server.demo.stage import Stage
from server.table.loop import Loop
from vision.reading import Mount
from vision.simulator import SimulatedTable
from vision.tracker import Tracker


def simulated_parts(seed: int | None = None) -> Parts:
    plate = SimulatedTable(seed, paced=False)

    def routes(loop: Loop) -> Blueprint:
        return simulator_blueprint(Stage(loop, plate, seed))

    return Parts(plate, Tracker(Mount.BELOW), MockControls, routes)
