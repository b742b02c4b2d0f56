"""A clip, or a folder of pictures, in place of a camera."""

import math
import os
import re
import time
from collections.abc import Generator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import cv2
import numpy as np

from vision.cameras.camera import CameraError
from vision.cameras.usable import require_watchable
from vision.frames import FRAME_RATE, Frame
from vision.pictures import MAX_MEGAPIXELS, NotAPicture, PictureError, load_picture

# A whole clip may state a little more than it shows, as when its sound runs on.
_MOST_MISSING_SECONDS = 0.5
_LONGEST_WATCHED = 1920  # pixels to which the table shrinks a folder's pictures


@dataclass(frozen=True)
class Recording:
    """Plays once and drops no frame: at the recorded speed if `paced`, else as fast as it is read."""

    path: Path
    paced: bool = False

    def frames(self) -> Generator[Frame, None, None]:
        shown_at, previous = time.monotonic(), 0.0
        try:
            for frame in self._pictures() if self.path.is_dir() else self._clip():
                if self.paced:
                    time.sleep(max(0, shown_at + frame.time - previous - time.monotonic()))
                    shown_at, previous = time.monotonic(), frame.time
                yield frame
        except OSError as error:
            raise CameraError(f"The recording {self.path} can't be opened: {error.strerror}.") from error

    def _pictures(self) -> Generator[Frame, None, None]:
        shown = 0
        for path in sorted(filter(Path.is_file, self.path.iterdir()), key=_in_counting_order):
            try:
                frame = Frame(
                    shown / FRAME_RATE, load_picture(path, longest=_LONGEST_WATCHED if self.paced else None)
                )
                if self.paced:
                    require_watchable(*frame.size)
                yield frame
                shown += 1
            except NotAPicture:
                continue
            except PictureError as error:
                raise CameraError(f"{path}: {error}") from error
        if not shown:
            raise CameraError(f"The folder {self.path} holds no pictures.")

    def _clip(self) -> Generator[Frame, None, None]:
        silence_ffmpeg()
        # Given a stream instead of a name, FFmpeg can't mistake the name for an address or a pattern.
        with self.path.open("rb") as stream:
            one_thread = [cv2.CAP_PROP_N_THREADS, 1]  # each would hold frames of its own
            capture = cv2.VideoCapture(stream, cv2.CAP_FFMPEG, one_thread)  # type: ignore[call-overload]
            try:
                if self.paced and capture.isOpened():
                    require_watchable(*frame_size(capture))
                yield from _decode(capture)
            finally:
                capture.release()


def silence_ffmpeg() -> None:
    """We say what is wrong ourselves."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


def frame_size(capture: cv2.VideoCapture) -> tuple[int, int]:
    return round(capture.get(cv2.CAP_PROP_FRAME_WIDTH)), round(capture.get(cv2.CAP_PROP_FRAME_HEIGHT))


def _decode(capture: cv2.VideoCapture) -> Generator[Frame, None, None]:
    if math.prod(frame_size(capture)) > MAX_MEGAPIXELS * 1e6:
        raise CameraError(f"The video's frames are larger than the limit of {MAX_MEGAPIXELS} megapixels.")
    rate = capture.get(cv2.CAP_PROP_FPS)
    stated, reached = capture.get(cv2.CAP_PROP_FRAME_COUNT), 0.0
    if not 1 <= rate <= 480:  # a clip with a variable rate may state none, or its clock's
        rate, stated = FRAME_RATE, 0
    for index in count():
        delivered, picture = capture.read()
        if not delivered:
            break
        reached = max(index / rate, capture.get(cv2.CAP_PROP_POS_MSEC) / 1000) + 1 / rate
        yield Frame(index / rate, np.asarray(picture, np.uint8))
    if index < 2:  # FFmpeg takes one frame, or one tile of it, from picture formats that we don't read
        raise CameraError("The file is neither a picture nor a clip in a known format, or it is cut short.")
    if stated / rate - reached > _MOST_MISSING_SECONDS:
        raise CameraError(
            f"The clip is cut short: it ends after {reached:.1f} of its {stated / rate:.1f} seconds."
        )


def _in_counting_order(path: Path) -> str:
    """Sorts frame9 before frame10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(20), path.name)
