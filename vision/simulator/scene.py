"""What stands on the simulated table at one moment.

Lengths are in millimetres from the middle of the plate's top, with z upwards. Colours are blue, green, red.
"""

import math
from dataclasses import dataclass, replace
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Colour: TypeAlias = tuple[float, float, float]
Array: TypeAlias = NDArray[np.float64]

CANVAS = 720
"""In pixels: the side of the square round the window, and the height of a frame."""

FACE_NORMALS = {1: (0, 0, 1), 6: (0, 0, -1), 2: (1, 0, 0), 5: (-1, 0, 0), 3: (0, 1, 0), 4: (0, -1, 0)}
_QUARTER = math.pi / 2
_TURN_TO_TOP = {
    1: (0, 0, 0),
    6: (math.pi, 0, 0),
    2: (0, -_QUARTER, 0),
    5: (0, _QUARTER, 0),
    3: (_QUARTER, 0, 0),
    4: (-_QUARTER, 0, 0),
}


def rotation(x: float, y: float, z: float) -> Array:
    """Turns about this axis, by its length in radians."""
    return np.asarray(cv2.Rodrigues(np.array([x, y, z], float))[0], float)


@dataclass(frozen=True)
class Lens:
    """Looks straight up from `depth` under the plate's top, and sees `view` degrees from top to bottom."""

    depth: float
    view: float

    @property
    def pixels_per_mm(self) -> float:
        """On the plate."""
        return CANVAS / 2 / (self.depth * math.tan(math.radians(self.view / 2)))

    def project(self, points: ArrayLike) -> Array:
        """Canvas pixels of points in space."""
        space = np.asarray(points, float)
        on_plate: Array = space[..., :2] * self.depth / (self.depth + space[..., 2:])
        return CANVAS / 2 + self.pixels_per_mm * on_plate


WIDE_LENS = Lens(depth=108, view=67)
"""The Camera Module 3 Wide, in the low box."""
STANDARD_LENS = Lens(depth=180, view=41.35)


@dataclass(frozen=True)
class DieStyle:
    """`rounding`, `pip_radius` and `pip_offset` are shares of the side."""

    body: Colour = (222, 226, 224)
    pips: Colour = (32, 32, 32)
    side: float = 16
    rounding: float = 0.1
    pip_radius: float = 0.09
    pip_offset: float = 0.25
    big_red_one: bool = False
    glossy: bool = False


@dataclass(frozen=True)
class Cube:
    """A die that shows `top` once its `tilt` is zero. Its lowest point is `height` above the plate."""

    top: int
    x: float = 0
    y: float = 0
    yaw: float = 0
    tilt: float = 0
    height: float = 0
    style: DieStyle = DieStyle()

    @property
    def orientation(self) -> Array:
        return rotation(0, 0, self.yaw) @ rotation(self.tilt, 0, 0) @ rotation(*_TURN_TO_TOP[self.top])

    @property
    def centre(self) -> Array:
        radius = self.style.side * self.style.rounding
        reach = (self.style.side / 2 - radius) * (abs(math.cos(self.tilt)) + abs(math.sin(self.tilt)))
        return np.array([self.x, self.y, self.height + radius + reach])


@dataclass(frozen=True)
class Cup:
    """Mouth down. A tilted cup stands on one point of its rim."""

    x: float = 0
    y: float = 0
    height: float = 0
    tilt: float = 0
    radius: float = 43


@dataclass(frozen=True)
class Coaster:
    """The clear sheet on which cup and dice travel. Its underside is `height` above the plate."""

    x: float = 0
    y: float = 0
    height: float = 0
    radius: float = 55
    thickness: float = 2


@dataclass(frozen=True)
class Hand:
    """Reaches in from the bottom of the picture, with its forefinger's tip here."""

    x: float
    y: float
    height: float


@dataclass(frozen=True)
class Cover:
    """Something out of focus, right on the lens. It hides the share `x` of the picture, from the left."""

    colour: Colour
    x: float = 0


@dataclass(frozen=True)
class Look:
    """All that stays the same through an evening. `wear` runs from 0 (new) to 1 (overdue for cleaning)."""

    cup: Colour = (44, 42, 42)
    room: Colour = (84, 88, 94)
    lamps: tuple[tuple[float, float], ...] = ((-38, -36),)
    glints: tuple[tuple[float, float, float], ...] = ()  # x, y and radius
    wear: float = 0.1
    blur_pixels: float = 0.8
    noise_levels: float = 2
    seed: int = 0
    lens: Lens = WIDE_LENS


@dataclass(frozen=True)
class Scene:
    dice: tuple[Cube, ...] = ()
    cup: Cup | None = None
    hand: Hand | None = None
    light: float = 1
    coaster: Coaster | None = None
    cover: Cover | None = None

    def on(self, coaster: Coaster) -> "Scene":
        """The same dice and cup, raised from the plate to the top of this coaster."""
        rise = coaster.height + coaster.thickness
        dice = tuple(replace(die, height=die.height + rise) for die in self.dice)
        cup = self.cup and replace(self.cup, height=self.cup.height + rise)
        return replace(self, dice=dice, cup=cup, coaster=coaster)
