"""A phone's camera, whose browser sends each frame to the table."""

import threading
import time
from collections.abc import Callable, Generator
from contextlib import suppress

from vision.cameras.camera import CameraError
from vision.cameras.newest import STALL_SECONDS
from vision.frames import Frame, why_unwatchable
from vision.pictures import PictureError

MAX_FRAME_SIDE = 1920


class BrowserCamera:
    """Takes frames from one sender at a time, on any thread. Each gets the time of its arrival."""

    def __init__(
        self, stall_seconds: float = STALL_SECONDS, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._stall_seconds = stall_seconds
        self._clock = clock
        self._changed = threading.Condition()
        self._sender: str | None = None
        self._heard_at = 0.0
        self._waiting: Frame | None = None
        self._closed = False

    def hand_to(self, sender: str) -> None:
        with self._changed:
            self._sender, self._heard_at, self._waiting = sender, self._clock(), None

    def receive(self, sender: str, jpeg: bytes) -> bool:
        """Takes a frame, unless another sender is the camera and still sending."""
        _check(jpeg)
        with self._changed:
            now = self._clock()
            if self._sender not in (None, sender) and now - self._heard_at < self._stall_seconds:
                return False
            self._sender, self._heard_at, self._waiting = sender, now, Frame(now, jpeg)
            self._changed.notify_all()
        return True

    def close(self) -> None:
        """Ends any wait for a frame."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def frames(self) -> Generator[Frame, None, None]:
        sender = None
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._closed, self._stall_seconds)
                frame, self._waiting = self._waiting, None
                if frame is None:
                    raise CameraError("No phone is sending pictures. Set one up on the page /camera.")
                if sender not in (None, self._sender):  # its view must not pass for the last one's
                    raise CameraError("Another phone has become the camera.")
                sender = self._sender
            yield frame


def _check(jpeg: bytes) -> None:
    """Reads only the header: a few bytes can stand for a huge picture."""
    with suppress(PictureError):
        size = Frame(0, jpeg).size
        if max(size) <= MAX_FRAME_SIDE and not why_unwatchable(*size):
            return
    raise PictureError(
        f"A frame must be a JPEG of at most {MAX_FRAME_SIDE} pixels a side, and no thin strip."
    )
