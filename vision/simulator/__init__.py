"""A simulated camera: renders of the view from under the plate."""

from vision.simulator.landing import Mishap
from vision.simulator.scene import DieStyle, Look
from vision.simulator.table import SimulatedTable

__all__ = ["DieStyle", "Look", "Mishap", "SimulatedTable"]
