"""Keeps a camera watching the table, and swaps or calibrates it while the table runs."""

import logging
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Self, TypeVar

from server.camera.bug_report import BugReport
from server.camera.calibrating import calibrate
from server.camera.page_dialogue import PageDialogue
from server.camera.preview import Preview, Still
from server.camera.setup import CameraSetup
from server.games.refusals import N_, Illegal, Refusal
from server.table.loop import Loop
from vision.calibration import Calibration, CalibrationError
from vision.cameras import SWITCHED_OFF, BrowserCamera, Camera, CameraError, may_be_anywhere
from vision.pictures import PictureError
from vision.reading import Mount
from vision.tracker import Event, OneUnclear, Throw, ThrowAgain, Tracker, Watched
from vision.watcher import CameraStatus, Watcher

log = logging.getLogger(__name__)

T = TypeVar("T")

_OPENING = CameraStatus(connected=False, problem="The camera is being opened.")
_CALIBRATING = CameraStatus(connected=False, problem="The camera is being calibrated.")
_OVERRIDDEN = {
    Mount.BELOW: N_(
        "The camera seems to be under the window, but “mount” in the settings keeps a calibration from "
        "changing that. Choose “Under the window”, or every face will be read wrongly."
    ),
    Mount.ABOVE: N_(
        "The camera seems to be above the dice, but “mount” in the settings keeps a calibration from "
        "changing that. Choose “Above the dice”, or every face will be read wrongly."
    ),
}
_RETRY_SECONDS = 0.5
_PHONE_RETRY_SECONDS = 0.01  # waiting for a phone costs nothing, and its first frames should count


class NotSaved(Refusal):
    pass


class CameraService:
    """Without a `setup`, the camera that it is given can be looked through but not changed."""

    def __init__(self, loop: Loop, clock: Callable[[], float], setup: CameraSetup | None) -> None:
        self._loop = loop
        self._clock = clock
        self._changing = threading.RLock()
        self._watching = ExitStack()
        self._watcher: Watcher | None = None
        self._calibrator: threading.Thread | None = None
        self._closed = False
        self.setup = setup
        self.camera: Camera | None = None
        self.mount = Mount.BELOW
        self.asks_mount = False
        """Pictures come, but `mount` is only a guess, so the game is told nothing of them."""
        self.calibration: Calibration | None = None
        self.status = _OPENING
        self.dialogue: PageDialogue | None = None
        self.report = BugReport()
        self.preview = Preview(lambda: loop.hidden)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._changing:
            self._closed = True
            self._watching.close()
        self.stop_calibrating()

    @property
    def hidden(self) -> str | None:
        return self._loop.hidden

    def still(self) -> Still | None:
        """What the camera sees now, if there is a picture and it may be shown."""
        self._fetch_frame()
        try:
            return self.preview.still()
        except PictureError:
            return None

    def start(self, camera: Camera | None, tracker: Tracker, mount: Mount) -> None:
        """Begins with the setup's camera, or else with this one."""
        if self.setup:
            self._open(self.setup)
        else:
            self._watch(camera, tracker, mount)

    def choose(self, change: Callable[[CameraSetup], CameraSetup]) -> None:
        with self._changing:
            before = self._free_setup()
            try:
                setup = change(before)
            except CalibrationError as error:
                raise NotSaved(N_("That could not be saved: %(reason)s"), reason=str(error)) from error
            if setup != before:
                self.dialogue = None  # what it said was of another camera, or another mount
                self._stop(_OPENING)
                self._open(setup)
                self._loop.settled()  # the last camera's trouble goes before the answer does

    def start_calibrating(self) -> None:
        """Takes the camera from the game until the calibration ends, as it does when another game starts."""
        with self._changing:
            setup, game_id = self._free_setup(), self._game_id()
            if self.hidden:
                raise Illegal(N_("The picture is hidden, so the camera cannot be calibrated now."))
            self._stop(_CALIBRATING)
            self.camera = setup.open()
            self.preview.use(self.mount, None)
            self.dialogue = PageDialogue(
                self.preview.see,
                lambda: self.hidden is not None or self._game_id() != game_id,
                self._clock,
            )
            self._calibrator = threading.Thread(
                target=self._calibrate,
                args=(setup, self.camera, self.dialogue),
                name="calibration",
                daemon=True,
            )
            self._calibrator.start()

    def stop_calibrating(self) -> None:
        if self.dialogue and self._calibrator:
            self.dialogue.cancelled = True
            self._calibrator.join(timeout=5)

    def _game_id(self) -> int | None:
        return self._loop.ask(lambda table: table.match.id if table.match else None)

    def _free_setup(self) -> CameraSetup:
        if self.setup is None:
            raise Illegal(N_("The demo has only its simulated camera."))
        if self.dialogue and self.dialogue.running:
            raise Illegal(N_("The camera is being calibrated."))
        return self.setup

    def _calibrate(self, setup: CameraSetup, camera: Camera, dialogue: PageDialogue) -> None:
        try:
            calibration = calibrate(camera, self.mount, dialogue)
            setup = setup.with_calibration(calibration)
            dialogue.say(N_("The calibration is saved."))
            if setup.mount(calibration) is not calibration.mount:
                dialogue.say(_OVERRIDDEN[calibration.mount])
        except Refusal as refusal:
            dialogue.say(refusal.message, **refusal.values)
        except (CameraError, PictureError, CalibrationError) as error:
            dialogue.say(N_("The calibration failed: %(reason)s"), reason=str(error))
        except Exception:
            log.exception("The calibration failed")
            dialogue.say(N_("Something went wrong in the table. Its log has the details."))
        finally:
            with self._changing:
                if not self._closed:
                    self._open(setup)
                dialogue.running = False

    def _open(self, setup: CameraSetup) -> None:
        self.setup = setup
        try:
            self.calibration = setup.calibration()
        except CalibrationError as error:
            log.warning("%s Until then the table plays uncalibrated.", error)
            self.calibration = None
        mount = setup.mount(self.calibration)
        tracker = Tracker(mount, self.calibration)
        asked_for = setup.source != "none" and (setup.is_named or self.calibration is not None)
        self._loop.set_camera(tracker, mount, setup.source, asked_for=asked_for)
        self._watch(None if setup.source == "none" else setup.open(self.calibration), tracker, mount)

    def _watch(self, camera: Camera | None, tracker: Tracker, mount: Mount) -> None:
        self.camera, self.mount = camera, mount
        self.preview.use(mount, self.calibration)
        if camera is None:
            self._note_status(CameraStatus(connected=False, problem=SWITCHED_OFF))
            return
        # A watcher whose camera hangs outlives its stopping, and must not be heard from afterwards.
        replaced = threading.Event()
        self._watcher = watcher = Watcher(
            camera,
            tracker,
            _unless(replaced, self._note_status),
            clock=self._clock,
            on_plate=_unless(replaced, self._note_event),
            retry_seconds=_PHONE_RETRY_SECONDS if isinstance(camera, BrowserCamera) else _RETRY_SECONDS,
        )
        self._watching.enter_context(watcher)
        if isinstance(camera, BrowserCamera):
            self._watching.callback(camera.close)
        self._watching.callback(replaced.set)

    def _stop(self, status: CameraStatus) -> None:
        self._watcher = None
        self._watching.close()
        self._note_status(status)

    def _fetch_frame(self) -> None:
        watcher = self._watcher
        if frame := watcher and watcher.frame:
            self.preview.see(frame)

    def _note_status(self, status: CameraStatus) -> None:
        self.status = status
        is_unknown = self.setup is not None and self.setup.known_mount(self.calibration) is None
        self.asks_mount = status.connected and is_unknown and may_be_anywhere(self.camera)
        if not status.connected:
            self.preview.forget_frame()
        self._loop.report(status, asks_mount=self.asks_mount)

    def _note_event(self, event: Event | Watched) -> None:
        if self.asks_mount:
            if isinstance(event, Throw | OneUnclear | ThrowAgain):
                self._loop.refuse_throw(Illegal(N_("First say on a screen where the camera is.")))
            return
        self._loop.see(event)
        self._fetch_frame()
        if isinstance(event, ThrowAgain) and (frame := self.preview.frame()):
            with suppress(PictureError):
                self.report.add(frame.picture, event.reason, self.mount)


def _unless(muted: threading.Event, callback: Callable[[T], None]) -> Callable[[T], None]:
    return lambda news: None if muted.is_set() else callback(news)
