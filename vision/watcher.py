"""Runs a camera through the tracker on a thread of its own, for as long as the table is on."""

import logging
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Self

from vision.cameras import Camera, CameraError, Recording
from vision.pictures import PictureError
from vision.tracker import Throw, ThrowAgain, Tracker

_log = logging.getLogger(__name__)
_LONGEST_WAIT = 8  # times the first wait between attempts to reconnect


@dataclass(frozen=True)
class CameraStatus:
    connected: bool
    problem: str = ""


class Watcher:
    """Reports throws, "throw again"s and each change of the camera's status, and reconnects by itself.

    `report` is called on the watcher's thread. A recording plays only while the tracker expects dice,
    so that it doesn't run out before a game has started.
    """

    def __init__(
        self,
        camera: Camera,
        tracker: Tracker,
        report: Callable[[Throw | ThrowAgain | CameraStatus], None],
        *,
        retry_seconds: float = 0.5,
    ) -> None:
        self._camera = camera
        self._tracker = tracker
        self._report = report
        self._retry_seconds = retry_seconds
        self._status: CameraStatus | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join(timeout=5)

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def _run(self) -> None:
        patience = 1
        while not self._stopping.is_set():
            try:
                self._watch()
                return
            except CameraError as error:
                problem = str(error)
            except Exception:  # the table must not go blind over one picture
                _log.exception("Watching the table failed")
                problem = "Reading the camera's picture failed; the log has the details."
            was_connected = self._status == CameraStatus(True)
            patience = 1 if was_connected else min(2 * patience, _LONGEST_WAIT)
            self._announce(CameraStatus(False, problem))
            if isinstance(self._camera, Recording):
                return  # starting it over would repeat its throws
            self._stopping.wait(patience * self._retry_seconds)

    def _watch(self) -> None:
        self._tracker.start_afresh()
        with closing(self._camera.frames()) as frames:
            for frame in frames:
                self._announce(CameraStatus(True))
                while isinstance(self._camera, Recording) and not self._tracker.counts:
                    if self._stopping.wait(0.05):
                        break
                if self._stopping.is_set():
                    return
                with suppress(PictureError):
                    if outcome := self._tracker.see(frame):
                        self._report(outcome)
        self._announce(CameraStatus(False, "The recording has ended."))

    def _announce(self, status: CameraStatus) -> None:
        if status != self._status:
            self._status = status
            self._report(status)
