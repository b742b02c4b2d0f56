"""A night at the simulated table: gestures reach the game only as frames, through the real tracker."""

from tests.table.harness import Night
from vision.frames import FRAME_RATE
from vision.simulator import SimulatedTable
from vision.watcher import CameraStatus, Timeline


class FilmedNight(Night):
    """`hands.throw(…)` and the other gestures of `SimulatedTable` are played out and watched at once."""

    def __init__(self, data_dir, seed=0):
        super().__init__(data_dir)
        self.simulated = SimulatedTable(seed, paced=False)
        self.hands = _Hands(self)
        self.events = []
        self.hands.clear()

    def film(self):
        self.events += self.watch(self.simulated.film())

    def lose_camera_during(self, gesture):
        self.timeline.go_blind()
        self.loop.report(CameraStatus(connected=False))
        gesture(self.simulated)
        self.now += sum(1 for _frame in self.simulated.film()) / FRAME_RATE

    def regain_camera(self):
        self.tracker.start_afresh()
        self.camera_works(True)
        self.hands.dim(1)

    def hold_reports(self):
        """As a slow computer would. Returns the function that lets them through."""
        held = []
        self.timeline = Timeline(lambda: self.now, held.append)

        def release():
            self.timeline = Timeline(lambda: self.now, self.loop.see)
            for seen in held:
                self.loop.see(seen)
            self.loop.settled()

        return release


class _Hands:
    def __init__(self, night):
        self._night = night

    def __getattr__(self, gesture):
        def play(*args, **options):
            getattr(self._night.simulated, gesture)(*args, **options)
            self._night.film()

        return play
