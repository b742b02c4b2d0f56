"""One moment of a camera's view."""

from functools import cached_property

import cv2
import numpy as np

from vision.pictures import PictureError
from vision.reading import Picture

FRAME_RATE = 30
"""Frames a second that cameras are asked for, and that a folder of pictures is taken to have."""

_GLIMPSE_PIXELS = 320  # along the longer edge; a die on the table is then about 20 wide


class Frame:
    """A picture and its time in seconds.

    A JPEG is decoded only when it is looked at, so a frame that nobody needs costs nothing.
    Looking at a garbled one raises `PictureError`.
    """

    def __init__(self, time: float, content: Picture | bytes) -> None:
        self.time = time
        self._content = content

    @cached_property
    def picture(self) -> Picture:
        if isinstance(self._content, bytes):
            return _decode(self._content, cv2.IMREAD_COLOR)
        return self._content

    @cached_property
    def glimpse(self) -> Picture:
        """A small, cheap copy: enough to tell whether anything moves."""
        if isinstance(self._content, bytes):
            return _shrink(_decode(self._content, cv2.IMREAD_REDUCED_COLOR_4))
        return _shrink(self._content)


def _decode(jpeg: bytes, flags: int) -> Picture:
    picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), flags)
    if picture is None:
        raise PictureError("The camera sent a garbled frame.")
    return np.asarray(picture, np.uint8)


def _shrink(picture: Picture) -> Picture:
    """Halves until small enough, which OpenCV does several times faster than any other scaling."""
    while max(picture.shape[:2]) > 1.5 * _GLIMPSE_PIXELS and min(picture.shape[:2]) > 1:
        rows, columns = picture.shape[0] // 2, picture.shape[1] // 2
        half = cv2.resize(picture[: 2 * rows, : 2 * columns], (columns, rows), interpolation=cv2.INTER_AREA)
        picture = np.asarray(half, np.uint8)
    return picture
