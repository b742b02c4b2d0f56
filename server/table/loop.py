"""The table's thread. Hardware callbacks and requests only hand it work."""

import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing
from random import Random, SystemRandom
from typing import Literal, Self, TypeVar

from firmware_bridge.controls import Controls
from firmware_bridge.signals import Health, Press
from firmware_bridge.systemd import Watchdog
from server.coach import Solutions
from server.games.refusals import N_, Refusal
from server.store import Store
from server.table import trouble
from server.table.admission import Answer
from server.table.broadcast import Broadcast, EncodedView
from server.table.buttons import Buttons
from server.table.computers import Computers
from server.table.suspense import Due, Suspense
from server.table.table import Table
from server.table.view import View
from vision.reading import Mount
from vision.tracker import Event, Tracker, Wanted, Watched
from vision.watcher import CameraStatus

log = logging.getLogger(__name__)

T = TypeVar("T")

_TICK_SECONDS = 0.25
_URGENT_SECONDS = 0.02  # while `ok` is held, moves are hurried, or a verdict is about to be told
_PANEL_WORKS = (Health.READY, Health.NOISY, Health.STUCK)


class Stopping(Refusal):
    def __init__(self) -> None:
        super().__init__(N_("The table is shutting down."))


class Loop:
    """Its public methods are for any thread. It tells `tracker` which dice to look for.

    `chance` throws the computer players' dice; by default the system's random source does.
    """

    def __init__(
        self,
        store: Store,
        open_controls: Callable[[Callable[[Press], None]], Controls],
        tracker: Tracker,
        mount: Mount,
        clock: Callable[[], float],
        *,
        language: str = "en",
        chance: Random | None = None,
    ) -> None:
        self._jobs: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._accepting = threading.Lock()
        self._stopped = False
        self._tracker = tracker
        self._has_camera, self._camera_works = False, True
        self._mqtt_trouble: Refusal | None = None
        self.solutions = Solutions()
        self._suspense = Suspense(View(0, mount))
        self._watchdog = Watchdog()
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)
        self.broadcast = Broadcast()
        self._table = Table(store, clock, self._output)
        self.controls = open_controls(self._press)
        self._buttons = Buttons(self._table, lambda: self.controls.ok_held, language)
        self._computers = Computers(self._table, self.solutions, chance or SystemRandom())
        self._table.screens.begin(mount)
        self._tick()

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Finishes the work already handed in."""
        with closing(self.controls), closing(self.solutions), closing(self.broadcast):
            with self._accepting:
                self._stopped = True
                self._jobs.put(None)
            self._thread.join()

    def ask(self, job: Callable[[Table], T]) -> T:
        """Runs `job` on the table's thread, and returns or raises what it does."""
        answer: Future[T] = Future()

        def run() -> None:
            try:
                answer.set_result(job(self._table))
            except Exception as error:
                answer.set_exception(error)

        with self._accepting:
            if self._stopped:
                raise Stopping
            self._jobs.put(run)
        return answer.result()

    def change(self, job: Callable[[Table], None]) -> EncodedView:
        """The view that `job` left, whatever has happened since."""

        def run(table: Table) -> EncodedView:
            job(table)
            self._tick()
            return self.broadcast.latest

        return self.ask(run)

    def settled(self) -> EncodedView:
        """The view once everything handed in so far has been dealt with."""
        return self.change(lambda _table: None)

    def ask_for_key(self, phone: str) -> Answer:
        return self.ask(lambda _table: self._buttons.admission.ask(phone))

    @property
    def hidden(self) -> Literal["game", "dice"] | None:
        """Why no picture of the window may be shown, if none may."""
        return self._table.secrecy.hidden

    def set_camera(self, tracker: Tracker, mount: Mount, source: str, *, asked_for: bool = False) -> None:
        """Takes another camera's word from now on. What the last one read no longer stands."""

        def swap(table: Table) -> None:
            self._tracker = tracker
            self._direct_tracker()
            self._has_camera = asked_for
            table.secrecy.use_camera(source)
            table.lose_camera()
            table.screens.show(mount=mount)

        self.ask(swap)

    def see(self, sighting: Event | Watched) -> None:
        """What happened on the window, with its time on the table's clock."""
        self._jobs.put(lambda: self._table.see(sighting))

    def refuse_throw(self, why: Refusal) -> None:
        """Tells the players, if a game is on, why a throw did not count."""
        self._jobs.put(lambda: self._table.screens.announce(why) if self._table.match else None)

    def report(self, status: CameraStatus, *, asks_mount: bool = False) -> None:
        self._jobs.put(lambda: self._camera_changed(status, asks_mount))

    def report_mqtt(self, refusal: Refusal | None) -> None:
        """The next tick shows it."""
        self._mqtt_trouble = refusal

    def _press(self, press: Press) -> None:
        self._jobs.put(lambda: self._buttons.press(press))

    def _run(self) -> None:
        while job := self._next_job():
            try:
                job()
                self._tick()
            except Exception:  # one bad press or throw must not end the night
                log.exception("The table could not deal with something")
            else:
                self._watchdog.beat()

    def _next_job(self) -> Callable[[], None] | None:
        try:
            is_urgent = self._buttons.admission.ok_waits or self._table.hurried or self._suspense.held
            return self._jobs.get(timeout=_URGENT_SECONDS if is_urgent else _TICK_SECONDS)
        except queue.Empty:
            return lambda: None

    def _tick(self) -> None:
        if due := self._suspense.release(self._table.clock()):
            self._signal(due)
        self._table.screens.tick()
        self._buttons.tick()
        self._computers.tick()
        controls, solving = self.controls.status, self.solutions.progress
        is_missed = self._has_camera and not self._camera_works
        faults = trouble.faults(
            camera_is_missed=is_missed,
            controls=controls,
            storage=self._table.storage_trouble,
            mqtt=self._mqtt_trouble,
        )
        coach = solving and {"kind": solving[0], "progress": round(solving[1], 2)}
        has_panel = controls.panel in _PANEL_WORKS
        self._table.screens.show(trouble=faults, camera=self._has_camera, panel=has_panel, coach=coach)

    def _camera_changed(self, status: CameraStatus, asks_mount: bool) -> None:
        self._table.screens.show(asks_mount=asks_mount)
        self._camera_works = status.connected
        self._has_camera |= status.connected
        if asks_mount:
            log.warning("Say on a screen whether the camera is above or below the dice.")
        elif status.connected:
            log.info("The camera is watching.")
        else:
            log.warning("%s", status.problem)
            self._table.lose_camera()

    def _direct_tracker(self) -> None:
        self._tracker.want(self._table.resolver.wanted if self._table.match else Wanted())

    def _output(self, view: View) -> None:
        self._direct_tracker()
        self.broadcast.publish(view)
        self._signal(self._suspense.take(view, self._table.clock()))

    def _signal(self, due: Due) -> None:
        game = self._suspense.game
        self.controls.light_seat(game["turn"] if game else None)
        if due.cue:
            self.controls.cue(due.cue)
