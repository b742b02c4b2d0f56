"""A network camera, or a phone's camera app, by its http:// or rtsp:// address."""

import re
import time
from collections.abc import Generator
from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.cameras.camera import CameraError
from vision.cameras.newest import STALL_SECONDS, newest_of
from vision.cameras.recording import frame_size, silence_ffmpeg
from vision.cameras.usable import require_watchable
from vision.frames import Frame

ADDRESS = re.compile(r"(?:http|rtsp)s?://[^\s/]\S*")
_HOST_AND_PORT = re.compile(r"([\w.-]+|\[[\w:.%]+\])(:\d{1,5})?")
_OPEN_SECONDS = 10.0  # FFmpeg listens to some streams for 5 s before it gives a frame
_MOST_FAILURES = 5000  # reads in a row: FFmpeg skips the rest of a bad frame a line at a time


@dataclass(frozen=True)
class Stream:
    address: str = field(repr=False)
    stall_seconds: float = STALL_SECONDS

    def frames(self) -> Generator[Frame, None, None]:
        return newest_of(self._feed(), self.stall_seconds, start_seconds=_OPEN_SECONDS + self.stall_seconds)

    def _feed(self) -> Generator[Frame, None, None]:
        silence_ffmpeg()
        name = origin(self.address)
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(1000 * _OPEN_SECONDS)]
        limits += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(1000 * self.stall_seconds)]
        capture = cv2.VideoCapture(self.address, cv2.CAP_FFMPEG, limits)
        try:
            if not capture.isOpened():
                raise CameraError(
                    f"No video comes from {name}. Check that the camera is on, and that this is the address "
                    "of its stream and not of its web page."
                )
            if capture.get(cv2.CAP_PROP_FRAME_COUNT) > 0:  # it would race by, and again on each retry
                raise CameraError(f"{name} sends a file, not a live stream. Save it, and give its path.")
            require_watchable(*frame_size(capture))
            if capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"MJPG"):
                # Hands over each JPEG itself. FFmpeg would fill up one that is cut short from an older frame.
                capture.set(cv2.CAP_PROP_FORMAT, -1)
            failures, heard_at = 0, time.monotonic()
            while failures < _MOST_FAILURES and time.monotonic() - heard_at < self.stall_seconds:
                delivered, content = capture.read()
                failures = 0 if delivered else failures + 1
                if delivered:
                    heard_at = time.monotonic()
                    yield Frame(
                        heard_at, np.asarray(content, np.uint8) if content.ndim == 3 else content.tobytes()
                    )
            raise CameraError(f"The stream from {name} has stopped.")
        finally:
            capture.release()


def origin(address: str) -> str:
    """The scheme, host and port, for a log or a page. Cameras take passwords in every other part."""
    scheme, _, rest = address.partition("://")
    authority = re.split("[/?#]", rest)[0]
    host = authority.rpartition("@")[2]
    # With a bare /, ? or # in a password, what looks like the host is the password's first half.
    may_be_cut = re.search("[:@]", authority) and re.match("[^=]*@", rest[len(authority) :])
    return f"{scheme}://{host if _HOST_AND_PORT.fullmatch(host) and not may_be_cut else '…'}"
