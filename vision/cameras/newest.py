"""Keeps a live camera drained, so that a slow reader skips frames instead of falling behind."""

import threading
from collections.abc import Callable, Generator
from contextlib import closing

from vision.cameras.camera import CameraError
from vision.frames import Frame

STALL_SECONDS = 3.0
_PATIENCE_AT_START = 3  # times as long, for the sensor to power up and its exposure to settle


def newest_of(
    feed: Generator[Frame, None, None], stall_seconds: float, interrupt: Callable[[], None] = lambda: None
) -> Generator[Frame, None, None]:
    """Runs `feed` on a thread of its own, and yields only the last frame that it has produced.

    `interrupt` is called at the end, to wake a feed that is waiting for its device.
    """
    arrival = threading.Condition()
    waiting: Frame | None = None
    failure: CameraError | None = None
    done = threading.Event()

    def drain() -> None:
        nonlocal waiting, failure
        try:
            with closing(feed):
                for frame in feed:
                    if done.is_set():
                        return
                    with arrival:
                        waiting = frame
                        arrival.notify()
        except CameraError as error:
            with arrival:
                failure = error
                arrival.notify()

    def has_news() -> bool:
        return bool(waiting or failure)

    thread = threading.Thread(target=drain, name="camera", daemon=True)
    thread.start()
    timeout = stall_seconds * _PATIENCE_AT_START
    try:
        while True:
            with arrival:
                arrival.wait_for(has_news, timeout)
                frame, waiting = waiting, None
            if frame is None:
                raise failure or CameraError(f"The camera sent no picture for {timeout:g} seconds.")
            timeout = stall_seconds
            yield frame
    finally:
        done.set()
        interrupt()
        thread.join(stall_seconds)  # the device must be free before anyone opens it again
