"""Tells a camera that sends pictures from one that only sends frames."""

from collections.abc import Generator
from contextlib import closing, suppress

from vision.cameras.camera import CameraError
from vision.cameras.newest import STALL_SECONDS
from vision.frames import Frame, why_unwatchable
from vision.pictures import PictureError

_LOOK_SECONDS = 0.5
# Levels of 255. A covered lens gives even noise, which video's range puts near 16. A lit box never does.
_BLACK_LEVEL, _NOISE_LEVELS = 24, 6


def usable_frames(frames: Generator[Frame, None, None]) -> Generator[Frame, None, None]:
    """Yields `frames` from the first usable one, and raises `CameraError` once they stay black or garbled."""
    usable_at: float | None = None
    faulty_since: float | None = None
    with closing(frames):
        for frame in frames:
            with suppress(PictureError):  # a garbled frame has no size
                require_watchable(*frame.size)
            if usable_at is None or frame.time - usable_at >= _LOOK_SECONDS:
                if fault := _fault(frame):
                    faulty_since = frame.time if faulty_since is None else faulty_since
                    if frame.time - faulty_since >= STALL_SECONDS:
                        raise CameraError(fault)
                else:
                    usable_at, faulty_since = frame.time, None
            if usable_at is not None:
                yield frame


def require_watchable(width: int, height: int) -> None:
    if problem := why_unwatchable(width, height):
        raise CameraError(problem)


def _fault(frame: Frame) -> str | None:
    try:
        lightest, darkest = int(frame.thumbnail.max()), int(frame.thumbnail.min())
    except PictureError:
        return "The camera sends only garbled pictures. Check its cable, and plug a webcam in without a hub."
    if lightest <= _BLACK_LEVEL and lightest - darkest <= _NOISE_LEVELS:
        return "The camera sends only black pictures. Uncover the lens, and check that the light is on."
    return None
