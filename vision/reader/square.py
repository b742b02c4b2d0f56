"""A square in the picture. Points and directions are complex numbers, in pixels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vision.reading import Point


@dataclass(frozen=True)
class Square:
    centre: complex
    edge: complex

    @property
    def side(self) -> float:
        return abs(self.edge)

    @property
    def corners(self) -> tuple[Point, Point, Point, Point]:
        a, b, c, d = (self.centre + self.edge * (1 + 1j) / 2 * 1j**turn for turn in range(4))
        return (a.real, a.imag), (b.real, b.imag), (c.real, c.imag), (d.real, d.imag)

    def reach(self, points: NDArray[np.complex64]) -> NDArray[np.float32]:
        """How far out each point lies, in sides: a half on the outline."""
        local = (points - self.centre) / self.edge
        return np.asarray(np.maximum(np.abs(local.real), np.abs(local.imag)))
