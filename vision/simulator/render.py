"""Turns a scene into the camera's picture: room, shapes, plate, lens and sensor."""

from collections.abc import Sequence
from statistics import NormalDist

import cv2
import numpy as np

from vision.reading import Picture
from vision.simulator.scene import CANVAS, Colour, Look, Scene
from vision.simulator.shapes import disc, draw_coaster, draw_cup, draw_die, draw_hand, fill

WIDTH, HEIGHT = 1280, CANVAS
_WINDOW_RADIUS = 60
_LID, _LAMP = (19, 19, 18), (250, 252, 255)
_COVER_BLUR = 0.1  # of the width
_NOISE_SLACK = 64  # rows by which one sheet of noise is shifted from frame to frame
# The normal distribution by random byte, which is far quicker than drawing from it for each pixel.
_BELL = np.array([NormalDist().inv_cdf((byte + 0.5) / 256) for byte in range(256)])


class Renderer:
    def __init__(self, look: Look) -> None:
        self._look = look
        self._random = np.random.default_rng(look.seed)
        self._room = _plain(CANVAS, look.room)
        for x, y in look.lamps:
            fill(self._room, look.lens.project(disc(x, y, 0, 4.5)), _LAMP)
        self._lid = np.full((CANVAS, CANVAS), 255, np.uint8)
        cv2.circle(
            self._lid, (CANVAS // 2,) * 2, round(_WINDOW_RADIUS * look.lens.pixels_per_mm), 0, cv2.FILLED
        )
        self._image = _plain(WIDTH, _LID)
        self._exposed: Sequence[Scene] = ()
        self._box = _plain(CANVAS, _LID)
        self._plate = self._marks_on_plate()
        draws = self._random.integers(256, size=(HEIGHT + _NOISE_SLACK, WIDTH), dtype=np.uint8)
        levels = cv2.convertScaleAbs(_BELL, alpha=look.noise_levels, beta=128)
        self._noise = cv2.cvtColor(cv2.LUT(draws, levels), cv2.COLOR_GRAY2BGR)

    def render(self, moments: Sequence[Scene]) -> Picture:
        """One frame. Several moments of an open shutter blur whatever moves between them."""
        if moments != self._exposed:
            self._exposed = moments
            self._expose(moments)
        shift = self._random.integers(_NOISE_SLACK)
        noise = self._noise[shift : shift + HEIGHT]
        return np.asarray(cv2.addWeighted(self._image, moments[-1].light, noise, 1, -128), np.uint8)

    def _expose(self, moments: Sequence[Scene]) -> None:
        canvas: cv2.typing.MatLike = self._draw(moments[0])
        for seen, scene in enumerate(moments[1:], start=2):
            canvas = cv2.addWeighted(canvas, 1 - 1 / seen, self._draw(scene), 1 / seen, 0)
        cv2.copyTo(self._box, self._lid, canvas)
        margin = (WIDTH - CANVAS) // 2
        canvas = cv2.add(canvas, self._plate)
        self._image = _plain(WIDTH, _LID)
        self._image[:, margin:-margin] = cv2.GaussianBlur(canvas, (0, 0), self._look.blur_pixels)
        if cover := moments[-1].cover:
            hidden = np.clip((cover.x * (1 + _COVER_BLUR) - np.linspace(0, 1, WIDTH)) / _COVER_BLUR, 0, 1)[
                :, None
            ]
            self._image = (self._image * (1 - hidden) + hidden * cover.colour).astype(np.uint8)

    def _draw(self, scene: Scene) -> Picture:
        canvas, lens = self._room.copy(), self._look.lens
        if scene.hand:
            draw_hand(canvas, lens, scene.hand)
        if scene.cup:
            draw_cup(canvas, lens, scene.cup, self._look.cup)
        # A die further from the axis shows a side that a nearer one may hide.
        for die in sorted(scene.dice, key=lambda die: (-die.height, -np.hypot(die.x, die.y))):
            draw_die(canvas, lens, die)
        if scene.coaster:
            draw_coaster(canvas, lens, scene.coaster, np.random.default_rng(self._look.seed))
        return canvas

    def _marks_on_plate(self) -> Picture:
        """Scratches, dust, smears and glints. They all add light."""
        random, wear = self._random, self._look.wear
        marks = np.zeros((CANVAS, CANVAS), np.uint8)
        for _ in range(round(50 * wear)):
            start = random.uniform(40, CANVAS - 40, 2)
            ends = np.array([start, start + random.normal(0, 35, 2)], np.int32)
            cv2.polylines(marks, [ends], False, random.uniform(15, 70), 1, cv2.LINE_AA)
        for _ in range(round(120 * wear)):
            x, y = random.integers(40, CANVAS - 40, 2).tolist()
            cv2.circle(marks, (x, y), int(random.integers(1, 3)), random.uniform(30, 120), -1, cv2.LINE_AA)
        smears = [(*random.uniform(-45, 45, 2), random.uniform(7, 14), 35) for _ in range(int(4 * wear))]
        across = (np.arange(CANVAS, dtype=np.float32) - CANVAS / 2) / self._look.lens.pixels_per_mm
        for x, y, radius, level in [*smears, *((*glint, 254) for glint in self._look.glints)]:
            patch = np.outer(np.exp(-(((across - y) / radius) ** 2)), np.exp(-(((across - x) / radius) ** 2)))
            cv2.add(marks, (level * patch).astype(np.uint8), marks)
        return np.asarray(cv2.cvtColor(marks, cv2.COLOR_GRAY2BGR), np.uint8)


def _plain(width: int, colour: Colour) -> Picture:
    picture = np.empty((HEIGHT, width, 3), np.uint8)
    cv2.rectangle(picture, (0, 0), (width, HEIGHT), colour, cv2.FILLED)
    return picture
