"""What the tracker is asked for, and what it reports."""

from dataclasses import KW_ONLY, dataclass, field
from typing import TypeAlias

import cv2
import numpy as np

from vision.pictures import to_jpeg
from vision.reading import Die, Mount, Picture, Reading, Trouble

_CROP_PIXELS = 160
_CROP_MARGIN = 0.08  # of the side: shows the die's edge, but not the room behind it


Faces: TypeAlias = tuple[int, ...]
"""Top faces, ascending. They are kept out of every `repr`, so that no log gives them away."""


@dataclass(frozen=True)
class Wanted:
    """What a game asks of the tracker."""

    counts: frozenset[int] = frozenset()
    """The numbers of dice in view that make a throw now; none means any."""
    in_play: int = 0
    """How many dice the game has, keepers off the window included."""
    secret: bool = False
    """The faces are hidden from the players, so which events come, and when, must not depend on them."""


@dataclass(frozen=True)
class Disturbed:
    """The dice last reported have moved, begun to leave or been lost from view: no reading stands."""

    time: float


@dataclass(frozen=True)
class Blind:
    """The camera cannot see from `time` on: no reading stands, and throws may be missed.

    Dice that lie there when sight returns are a `Rest`, whatever their faces.
    """

    time: float


@dataclass(frozen=True)
class Cleared:
    """The dice that lay there are known to be gone: they left, and their empty places are in plain view."""

    time: float


@dataclass(frozen=True)
class Throw:
    """Thrown dice came to rest at `time`. `faces` are those of all dice in view.

    `evidence` is a JPEG of the dice alone, in the same order. `ms` is the reader's time on that frame.
    """

    faces: Faces = field(repr=False)
    evidence: bytes = field(default=b"", repr=False)
    ms: float = 0
    _: KW_ONLY
    time: float = 0
    stayed: Faces = field(default=(), repr=False)
    """Those of `faces` that were lying on the plate, and were not thrown."""
    left: Faces = field(default=(), repr=False)
    """The previous throw's dice that were surely gone from the window at some moment since."""
    aside: tuple[Faces, ...] = field(default=(), repr=False)
    """Each set of keepers off the window that fits what was seen. Only a single one is knowledge."""
    missing: bool = False
    """Too few dice were put aside to make up the number: one has rolled off, or is stacked.

    If it is then thrown in, the next `Throw` has these `faces` as its `stayed`.
    """
    tumbled: bool = False
    """They were seen to tumble, so they were not just slid on or set down under their cup."""


@dataclass(frozen=True)
class Rest:
    """Dice lie still from `time` on, but were not thrown: found there, slid, sorted or left behind."""

    faces: Faces = field(repr=False)
    evidence: bytes = field(default=b"", repr=False)
    time: float = 0


@dataclass(frozen=True)
class MaybeThrown(Rest):
    """Open dice lie still that may have been thrown or only put down, so the players must say which."""


@dataclass(frozen=True)
class ThrowAgain:
    """Dice were thrown and came to rest, but can't be trusted. `reason` names no face."""

    trouble: Trouble
    reason: str
    ms: float = 0
    _: KW_ONLY
    time: float = 0


@dataclass(frozen=True, kw_only=True)
class OneUnclear(ThrowAgain):
    """Open dice were thrown, and all but one are read, so a player need only name that one.

    The `throw` lacks that die in its faces, and shows it last in its evidence. Secret dice never give this.
    """

    throw: Throw


Event: TypeAlias = Disturbed | Blind | Cleared | Throw | Rest | ThrowAgain


@dataclass(frozen=True)
class Watched:
    """Every event from before `until` has been reported."""

    until: float


def evidence(picture: Picture, reading: Reading, mount: Mount = Mount.ABOVE) -> bytes:
    """A JPEG of the dice alone, in the order of their top faces, and any that is unclear last."""
    dice = sorted(reading.dice, key=lambda die: (die.trouble is not None, mount.top_face(die.pips)))
    return to_jpeg(np.hstack([_crop(picture, die) for die in dice]))


def _crop(picture: Picture, die: Die) -> Picture:
    near = _CROP_PIXELS * _CROP_MARGIN / (1 + 2 * _CROP_MARGIN)
    far = _CROP_PIXELS - near
    upright = np.array([(near, near), (far, near), (far, far)], np.float32)
    transform = cv2.getAffineTransform(np.array(die.corners[:3], np.float32), upright)
    return np.asarray(cv2.warpAffine(picture, transform, (_CROP_PIXELS, _CROP_PIXELS)), np.uint8)
