"""One moment of a camera's view."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from io import BytesIO

import cv2
import numpy as np
from PIL import Image

from vision.pictures import PictureError
from vision.reading import Picture

FRAME_RATE = 30
"""Frames a second that cameras are asked for, and that a folder of pictures is taken to have."""

# The tracker holds several frames, and scales them by their short side.
MAX_FRAME_MEGAPIXELS, MAX_FRAME_ASPECT = 2.1, 4

_THUMBNAIL_PIXELS = 320  # along the longer edge; a die on the table is then about 20 wide


class Frame:
    """A picture and its time in seconds.

    A JPEG is decoded only when it is looked at, so a frame that nobody needs costs nothing.
    Looking at a garbled one raises `PictureError`.
    """

    def __init__(self, time: float, content: Picture | bytes) -> None:
        self.time = time
        self._content = content

    @cached_property
    def size(self) -> tuple[int, int]:
        """The width and height, without decoding."""
        if isinstance(self._content, bytes):
            with _opened(self._content) as image:
                return image.size
        return self._content.shape[1], self._content.shape[0]

    @cached_property
    def picture(self) -> Picture:
        if isinstance(self._content, bytes):
            return _decode(self._content)
        return self._content

    @cached_property
    def thumbnail(self) -> Picture:
        """A small, cheap copy: enough to tell whether anything moves."""
        if isinstance(self._content, bytes):
            return shrink(_decode(self._content, reduction=4), 1.5 * _THUMBNAIL_PIXELS)
        return shrink(self._content, 1.5 * _THUMBNAIL_PIXELS)


def why_unwatchable(width: int, height: int) -> str | None:
    """What to change, if watching frames of this size would take too much memory."""
    if width * height <= MAX_FRAME_MEGAPIXELS * 1e6 and max(width, height) <= MAX_FRAME_ASPECT * min(
        width, height
    ):
        return None
    return (
        f"The camera's frames are {width} by {height} pixels. The limit is {MAX_FRAME_MEGAPIXELS} "
        f"megapixels, with one side at most {MAX_FRAME_ASPECT} times the other. "
        "Set the camera to 1280 by 720."
    )


@contextmanager
def _opened(jpeg: bytes) -> Iterator[Image.Image]:
    """Uses Pillow, because OpenCV prints a warning for each frame that a webcam has padded."""
    try:
        with Image.open(BytesIO(jpeg), formats=["JPEG"]) as image:
            yield image
    except (OSError, Image.DecompressionBombError) as error:
        raise PictureError("The camera sent a garbled frame.") from error


def _decode(jpeg: bytes, reduction: int = 1) -> Picture:
    with _opened(jpeg) as image:
        image.draft("RGB", (max(1, image.width // reduction), max(1, image.height // reduction)))
        colours = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    return np.asarray(cv2.cvtColor(colours, cv2.COLOR_RGB2BGR), np.uint8)


def shrink(picture: Picture, longest: float) -> Picture:
    """Halves until no edge is over `longest`, which OpenCV does far faster than any other scaling."""
    while max(picture.shape[:2]) > longest and min(picture.shape[:2]) > 1:
        rows, columns = picture.shape[0] // 2, picture.shape[1] // 2
        half = cv2.resize(picture[: 2 * rows, : 2 * columns], (columns, rows), interpolation=cv2.INTER_AREA)
        picture = np.asarray(half, np.uint8)
    return picture
