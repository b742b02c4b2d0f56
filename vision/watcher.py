"""Runs a camera through the tracker on a thread of its own, for as long as the table is on."""

import logging
import math
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from typing import Self

from vision.cameras import Camera, CameraError, Recording, usable_frames
from vision.frames import Frame
from vision.pictures import PictureError
from vision.tracker import Blind, Event, Tracker, Watched

_log = logging.getLogger(__name__)
_LONGEST_WAIT = 8  # times the first wait between attempts to reconnect
_WATCHED_SECONDS = 0.05  # between two `Watched` with nothing else to tell


@dataclass(frozen=True)
class CameraStatus:
    connected: bool
    problem: str = ""


class Timeline:
    """Hands events on with their times moved from the frames' clock onto the table's, never going back."""

    def __init__(self, clock: Callable[[], float], on_plate: Callable[[Event | Watched], None]) -> None:
        self._clock = clock
        self._on_plate = on_plate
        self._offset = self._arrived = 0.0
        self._latest = self._told = -math.inf
        self._seen_at: float | None = None

    def arrive(self, frame: Frame) -> None:
        self._arrived = self._clock()
        self._offset = self._arrived - frame.time

    def tell(self, events: list[Event], known_until: float) -> None:
        for event in events:
            if not (isinstance(event, Blind) and self._seen_at is None):  # `go_blind` has said so
                self._on_plate(replace(event, time=self._moved(event.time)))
        self._seen_at = self._arrived
        if events or self._arrived - self._told >= _WATCHED_SECONDS:
            self._told = self._arrived
            self._on_plate(Watched(self._moved(known_until)))

    def go_blind(self) -> None:
        if self._seen_at is not None:
            self._latest, self._seen_at = max(self._latest, self._seen_at), None
            self._on_plate(Blind(self._latest))
            self._on_plate(Watched(self._latest))

    def _moved(self, frame_time: float) -> float:
        self._latest = max(self._latest, frame_time + self._offset)
        return self._latest


class Watcher:
    """Sends the tracker's events to `on_plate`, timed by `clock`, and reconnects by itself.

    Each change of the camera's status goes to `report`. Both are called on the watcher's thread. A recording
    plays only while the tracker expects dice, so that it doesn't run out before a game has started.
    """

    def __init__(
        self,
        camera: Camera,
        tracker: Tracker,
        report: Callable[[CameraStatus], None],
        *,
        on_plate: Callable[[Event | Watched], None],
        retry_seconds: float = 0.5,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._camera = camera
        self._tracker = tracker
        self._report = report
        self._retry_seconds = retry_seconds
        self._timeline = Timeline(clock, on_plate)
        self._status: CameraStatus | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="watcher", daemon=True)
        self.frame: Frame | None = None
        """The camera's latest frame while it works. It shows the hidden dice."""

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
        frames = self._camera.frames()
        with closing(frames if isinstance(self._camera, Recording) else usable_frames(frames)) as frames:
            for frame in frames:
                self.frame = frame
                self._announce(CameraStatus(True))
                while isinstance(self._camera, Recording) and not self._tracker.counts:
                    if self._stopping.wait(0.05):
                        break
                if self._stopping.is_set():
                    return
                self._timeline.arrive(frame)
                with suppress(PictureError):
                    self._timeline.tell(self._tracker.watch(frame), self._tracker.known_until)
        self._announce(CameraStatus(False, "The recording has ended."))

    def _announce(self, status: CameraStatus) -> None:
        if not status.connected:
            self.frame = None
            self._timeline.go_blind()
        if status != self._status:
            self._status = status
            self._report(status)
