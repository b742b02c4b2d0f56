"""The camera's live picture, for the pages that set it up."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from vision.calibration import Calibration, Window
from vision.frames import Frame
from vision.quality import Finding, check_picture
from vision.reader import read_dice
from vision.reading import Mount, Picture, Reading

# However many pages ask, the picture is read no more often.
_FRESH_SECONDS = 0.2


@dataclass(frozen=True)
class Still:
    """A frame and what is in it. The dice's corners count from the window's."""

    time: float
    picture: Picture
    window: Window
    mount: Mount
    reading: Reading = field(repr=False)
    findings: list[Finding]


class Preview:
    """Keeps and shows no frame while dice are `hidden`. Safe from any thread."""

    def __init__(self, hidden: Callable[[], object]) -> None:
        self._hidden = hidden
        self._lock = threading.RLock()
        self._reading = threading.Lock()
        self.use(Mount.BELOW, None)

    def use(self, mount: Mount, calibration: Calibration | None) -> None:
        with self._lock:
            self._camera = mount, calibration
            self.forget_frame()

    def see(self, frame: Frame) -> None:
        with self._lock:
            self._frame: Frame | None = frame
            self.frame()

    def forget_frame(self) -> None:
        with self._lock:
            self._frame = None
            self._still: Still | None = None

    def frame(self) -> Frame | None:
        """The newest frame, if there is one that may be shown."""
        with self._lock:
            if self._hidden():
                self.forget_frame()
            return self._frame

    def still(self) -> Still | None:
        """The same, read. May raise `PictureError`."""
        with self._reading:
            with self._lock:
                camera, frame, still = self._camera, self.frame(), self._still
            if frame and not (still and 0 <= frame.time - still.time < _FRESH_SECONDS):
                still = _read(frame, *camera)  # unlocked, or the watcher would wait for it
            with self._lock:
                self._still = still if self.frame() and self._camera is camera else None
                return self._still


def _read(frame: Frame, mount: Mount, calibration: Calibration | None) -> Still:
    picture = frame.picture
    rows, columns = picture.shape[:2]
    window = calibration.window if calibration and calibration.fits(picture) else Window(0, 0, columns, rows)
    reading = read_dice(window.cut(picture), mount=mount)
    return Still(
        frame.time, picture, window, mount, reading, check_picture(window.cut(picture), reading, mount)
    )
