"""The picture around a face: its size, its spots, and the other dice."""

from collections.abc import Sequence
from dataclasses import dataclass

from vision.reader.face import Face
from vision.reader.pips import Pips
from vision.reading import Mount


@dataclass(frozen=True)
class View:
    """What a face is held against."""

    size: complex
    """The picture's width and height."""
    mount: Mount
    pips: Pips
    dice: Sequence[Face] = ()
    """The faces whose counts are clear."""
