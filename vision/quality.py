"""What is wrong with a camera's picture."""

from collections.abc import Sequence
from contextlib import closing
from enum import Enum, auto

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.calibration import Calibration
from vision.cameras import Camera, CameraError
from vision.pictures import PictureError
from vision.reader import read_dice
from vision.reading import Die, Mount, Picture, Reading, Trouble

_WATCH_SECONDS = 1.5
_SLOWEST_RATE = 10  # frames a second; below it, three agreeing frames take over 300 ms
_DARK_DICE, _DARK_VIEW = 70, 12  # levels of 255; an empty black cup is rightly darker than any die
_MIDDLE = 0.24  # of the picture's height: the radius that a cup covers wherever it stands
_USUAL_SIDE = 0.12  # of the picture's height, for when no die can be made out
_BLURRED_EDGE = 0.085  # sides that an edge takes to rise: half a pip
_BURNT_OUT = 245
_GLINT_AREA = 0.02  # of a face: as large as a pip
_MARK_LEVELS, _DIRTY_SHARE = 10, 0.007  # how far a mark stands out, and how much of the plate is marked
_GRAIN = 3  # times the median relief: as high as noise reaches


class Finding(Enum):
    DARK = auto()
    GLARE = auto()
    BLURRED = auto()
    DIRTY = auto()
    SLOW = auto()


DARK, GLARE, BLURRED, DIRTY, SLOW = Finding


def inspect_camera(
    camera: Camera, mount: Mount, calibration: Calibration | None
) -> tuple[Picture, Reading, list[Finding]]:
    """Watches for a moment, and judges the last picture. Focus can be judged only with dice in view."""
    times = []
    with closing(camera.frames()) as frames:
        for frame in frames:
            times.append(frame.time)
            if frame.time - times[0] >= _WATCH_SECONDS:
                break
    try:
        picture = frame.picture
    except PictureError as error:
        raise CameraError(str(error)) from error
    if calibration and calibration.fits(picture):
        picture = calibration.window.cut(picture)
    slow = len(times) - 1 < _SLOWEST_RATE * (times[-1] - times[0])
    reading = read_dice(picture, mount=mount)
    return picture, reading, check_picture(picture, reading, mount) + [SLOW] * slow


def check_picture(
    picture: Picture, reading: Reading, mount: Mount, *, has_dice: bool = False
) -> list[Finding]:
    """What is wrong with it. `has_dice` says that dice lie there, even if the reader found none."""
    dice = _clear_dice(reading)
    has_dice = has_dice or bool(dice)
    if brightness(picture, reading) < (_DARK_DICE if has_dice else _DARK_VIEW):
        return [DARK]
    grey = picture.max(axis=2)
    side = dice[0].side if dice else _USUAL_SIDE * min(grey.shape)
    if has_dice and _edge_width(grey, _subject(picture, reading)) > _BLURRED_EDGE * side:
        return [BLURRED]
    findings = []
    if mount is Mount.BELOW:
        plate = _middle(picture) & ~_faces(picture, dice, grown=1.6)
        if np.sum(picture.min(axis=2)[plate] > _BURNT_OUT) > _GLINT_AREA * side**2:
            findings.append(GLARE)
        if _marked_share(grey, plate, side) > _DIRTY_SHARE:
            findings.append(DIRTY)
    if dice and reading.trouble is Trouble.GLARE and not findings:
        findings.append(GLARE)
    return findings


def brightness(picture: Picture, reading: Reading) -> float:
    """The level of the dice's lightest parts, be they bodies or pips."""
    return float(np.percentile(picture.max(axis=2)[_subject(picture, reading)], 99))


def _edge_width(grey: Picture, within: NDArray[np.bool_]) -> float:
    """Pixels that the steepest edges take to go from dark to light."""
    across, down = (cv2.Sobel(grey, cv2.CV_32F, *order, scale=1 / 8) for order in ((1, 0), (0, 1)))
    darkest, lightest = np.percentile(grey[within], (1, 99))
    return float((lightest - darkest) / max(1e-3, np.percentile(np.hypot(across, down)[within], 99.5)))


def _marked_share(grey: Picture, plate: NDArray[np.bool_], side: float) -> float:
    """How much of the dark plate is covered by light marks finer than a pip."""
    smooth, fine = cv2.blur(grey, (2, 2)), np.ones((round(side / 10) + 1,) * 2, np.uint8)
    unmarked = cv2.morphologyEx(smooth, cv2.MORPH_OPEN, fine)
    # The ridges between the pips of a die that the reader missed are no marks.
    plate = plate & (cv2.dilate(unmarked, fine, iterations=3) < np.median(grey[_middle(grey)]) + _DARK_DICE)
    if not plate.any():
        return 0
    relief = cv2.subtract(smooth, unmarked)[plate]
    return float(np.mean(relief > _MARK_LEVELS + _GRAIN * np.median(relief)))


def _subject(picture: Picture, reading: Reading) -> NDArray[np.bool_]:
    faces = _faces(picture, _clear_dice(reading), grown=0.9)
    return faces if faces.any() else _middle(picture)


def _clear_dice(reading: Reading) -> list[Die]:
    return [die for die in reading.dice if die.trouble is None]


def _faces(picture: Picture, dice: Sequence[Die], grown: float) -> NDArray[np.bool_]:
    mask = np.zeros(picture.shape[:2], np.uint8)
    for die in dice:
        corners = (np.array(die.corners) - die.centre) * grown + die.centre
        cv2.fillConvexPoly(mask, corners.astype(np.int32), 1)
    return mask > 0


def _middle(picture: Picture) -> NDArray[np.bool_]:
    rows, columns = picture.shape[:2]
    mask = np.zeros((rows, columns), np.uint8)
    cv2.circle(mask, (columns // 2, rows // 2), round(_MIDDLE * min(rows, columns)), 1, cv2.FILLED)
    return mask > 0
