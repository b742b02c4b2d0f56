"""The measurements that make a calibration."""

import math
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice

import cv2
import numpy as np

from vision.calibration import Calibration, Window
from vision.cameras import AdjustableCamera, Exposure
from vision.quality import brightness
from vision.reader import read_dice
from vision.reading import Mount, Picture
from vision.tracker import Sighting

_WANTED_LEVEL, _LEVEL_TOLERANCE = 200, 30  # bright, with room left for a glint to stand out
_GAMMA = 2.2
_EXPOSURE_TRIES = 6
_SETTLING_FRAMES = 8  # a sensor takes up new settings a few frames late
_RIBBON_SHUTTER_US, _RIBBON_GAIN = 8_000, 8  # at most: longer smears a slide, and more is all noise
_WEBCAM_SHUTTER_US = 30_000  # at most: longer lowers the frame rate
_ROOM_LEVELS = 10  # by which the room seen through the window outshines the black lid
# Of the picture's height, and in sides of a die. A smaller disc is the cup in a dark room.
_SMALLEST_WINDOW, _SMALLEST_WINDOW_SIDES = 0.7, 7
_WINDOW_MARGIN = 1.06


def lock_exposure(camera: AdjustableCamera) -> Exposure | None:
    """With dice in view: takes focus and colour from the camera's automatics, and exposes for the dice."""
    metered = camera.meter()
    if metered is None:
        return None
    camera.exposure = _scaled(metered, 1)
    for _ in range(_EXPOSURE_TRIES):
        with closing(camera.frames()) as frames:
            picture = next(islice(frames, _SETTLING_FRAMES, None)).picture
        level = brightness(picture, read_dice(picture))
        if abs(level - _WANTED_LEVEL) <= _LEVEL_TOLERANCE:
            break
        # Burnt-out dice don't tell by how much they are too bright.
        factor = 1 / 3 if level > 250 else (_WANTED_LEVEL / max(level, 50)) ** _GAMMA
        camera.exposure = _scaled(camera.exposure, factor)
    return camera.exposure


def mounts_that_fit(seen: Sequence[int], on_top: Sequence[int]) -> list[Mount]:
    """The mounts that turn the pips `seen` into those on top: none for a misreading, both for 3 and 4."""
    return [mount for mount in Mount if sorted(map(mount.top_face, seen)) == sorted(on_top)]


def calibration_from(throws: Sequence[Sighting], mount: Mount, exposure: Exposure | None) -> Calibration:
    rows, columns = throws[0].picture.shape[:2]
    lightest = np.max([throw.picture for throw in throws], axis=0)
    die_side = float(np.median([die.side for throw in throws for die in throw.reading.dice]))
    window = _round_window(lightest, die_side) if mount is Mount.BELOW else None
    return Calibration(
        mount=mount,
        picture_size=(columns, rows),
        window=window or Window(0, 0, columns, rows),
        die_side=round(die_side, 1),
        exposure=exposure,
    )


def _scaled(exposure: Exposure, factor: float) -> Exposure:
    if exposure.camera == "usb":  # its gain has no known scale
        return replace(exposure, shutter_us=min(exposure.shutter_us * factor, _WEBCAM_SHUTTER_US))
    light = exposure.shutter_us * exposure.gain * factor
    shutter_us = min(light, _RIBBON_SHUTTER_US)
    return replace(exposure, shutter_us=shutter_us, gain=min(light / shutter_us, _RIBBON_GAIN))


def _round_window(picture: Picture, die_side: float) -> Window | None:
    grey = cv2.medianBlur(picture.max(axis=2), 9)
    rows, columns = grey.shape
    lid = np.median(np.hstack([grey[:, 0], grey[:, -1]]))
    lit = (grey > lid + _ROOM_LEVELS).astype(np.uint8)
    outlines, _ = cv2.findContours(lit, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return None
    disc = max(map(cv2.convexHull, outlines), key=cv2.contourArea)
    (x, y), radius = cv2.minEnclosingCircle(disc)
    smallest = max(_SMALLEST_WINDOW_SIDES * die_side, _SMALLEST_WINDOW * min(rows, columns))
    if 2 * radius < smallest or cv2.contourArea(disc) < 0.9 * math.pi * radius**2:
        return None
    reach = radius * _WINDOW_MARGIN
    left, top = max(0, round(x - reach)), max(0, round(y - reach))
    return Window(left, top, min(columns, round(x + reach)) - left, min(rows, round(y + reach)) - top)
