"""The picture around a face: its size, its spots, and the other dice."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vision.reader.face import Face
from vision.reader.pips import Pips
from vision.reading import Mount

# A spot is like a pip if it has this share of its size and contrast.
_LIKE_A_PIP = 0.6
# In sides from a face's centre: the furthest that its die's other faces show.
OWN_REACH = 0.85


@dataclass(frozen=True)
class View:
    """What a face is held against."""

    size: complex
    """The picture's width and height."""
    mount: Mount
    pips: Pips
    dice: Sequence[Face] = ()
    """The faces whose counts are clear."""

    def like_pips(
        self, face: Face, least: float = _LIKE_A_PIP, most: float = _LIKE_A_PIP
    ) -> NDArray[np.bool_]:
        """The spots with the `least` share of this face's pips' size and contrast, or more.

        The pips in turn have the `most` share of their size.
        """
        radius, marks = face.marks.radius * face.square.side, face.marks
        is_of_a_size = (self.pips.radii > radius * least) & (self.pips.radii < radius / most)
        return is_of_a_size & (self.pips.contrasts_along(marks.tint) > marks.contrast * least)

    def off_the_dice(self, reach: float, but: Face | None = None) -> NDArray[np.bool_]:
        """The spots that are more than so many sides from the centre of every die."""
        outside = [die.square.reach(self.pips.places) > reach for die in self.dice if die is not but]
        return np.asarray(np.all(outside, axis=0))
