"""A whole table in one process: the real loop, database, application and buttons, on a virtual clock."""

from contextlib import ExitStack, contextmanager
from dataclasses import replace

from firmware_bridge.mock import MockControls
from firmware_bridge.signals import Health, Key, Press, Status
from server.assembly import Parts, assemble
from server.clock import WallClock
from server.games.dice import without
from server.settings import Settings
from server.store import StoreError
from server.store.errors import FULL
from server.table.buttons import BOUNCE_SECONDS
from tests.games.playing import FOUR
from vision.frames import FRAME_RATE, Frame
from vision.reading import Mount, Trouble
from vision.tracker import Blind, Disturbed, MaybeThrown, Rest, Throw, ThrowAgain, Tracker, Watched
from vision.watcher import CameraStatus, Timeline

ROBI = {"name": "Robi", "computer": "perfect"}
ADDRESS = "http://192.0.2.1:8080"
HANDLING_SECONDS = 1.1


class WatchedControls(MockControls):
    """Mock pins, with seats to press at and a note of what is sounded and lit."""

    status = Status(Health.READY, Health.READY)

    def __init__(self, on_press):
        super().__init__(on_press)
        self.on_press = on_press
        self.cues = []
        self.lights = []

    def cue(self, cue):
        self.cues.append(cue)

    def light_seat(self, seat):
        self.lights.append(seat)


class Night:
    """An evening at the table, in the players' verbs.

    Handling dice takes time, and the camera's reports carry it. Until `report_late` says otherwise, the
    camera keeps up with the clock.
    """

    def __init__(self, data_dir, parts=None, settings=None):
        self.data_dir = data_dir
        self.now = 0.0
        self._settings = settings or Settings()
        self._given_parts = parts or Parts(None, Tracker(Mount.BELOW), WatchedControls)
        self._keeps_up = False
        self._lying = ()
        self._running = ExitStack()
        self._switch_on()

    def parts(self, clock):
        return replace(self._given_parts, clock=clock)

    def wall_clock(self):
        return WallClock(lambda: 0, timesync=self.data_dir / "no timesync")

    def _switch_on(self):
        self._parts = replace(self.parts(lambda: self.now), wall_clock=self.wall_clock())
        table = self._running.enter_context(
            assemble(self._parts, self._settings, self.data_dir, lambda: [ADDRESS])
        )
        self.app, self.loop, self.store, self.controls = (
            table.app,
            table.loop,
            table.store,
            table.loop.controls,
        )
        self.screen = self.app.test_client()
        self.timeline = Timeline(lambda: self.now, self.loop.see)
        self.camera_works(True)

    @property
    def tracker(self):
        return self._parts.tracker

    def close(self):
        self._running.close()

    def restart(self):
        self.close()
        self._switch_on()

    def phone(self):
        """A browser elsewhere on the network, without the key."""
        client = self.app.test_client()
        client.environ_base["REMOTE_ADDR"] = "192.0.2.7"
        return client

    def post(self, path, **body):
        answer = self.screen.post(f"/api/{path}", json=body)
        assert answer.status_code == 200, answer.text
        return answer.json

    def start(self, kind, *names, **rules):
        return self.post("games", kind=kind, players=names or FOUR, rules=rules)

    def let_computers_play(self):
        """Passes time until a person is to act. The solution that they play by comes first."""
        match = self.loop.ask(lambda table: table.match)
        self.loop.solutions.get(match.game, match.state.rules, wait=250)
        while self.loop.ask(lambda table: table.match.waits_for_computer):
            before = self.state["last"]
            self.wait(4)
            assert self.state["last"] != before, self.notice

    def act(self, action, **body):
        return self.post("actions", type=action, **body)

    def attempt(self, action, **body):
        return self.screen.post("/api/actions", json={"type": action, **body})

    def camera_works(self, works):
        if not works:
            self.loop.see(Blind(self.now))
            self._keeps_up = False
        self.loop.report(CameraStatus(works))
        self.loop.settled()

    def throw(self, *faces, **seen):
        """The tracker's report of a throw, with a "picture" that gives its faces away."""
        faces, seen = tuple(sorted(faces)), {"left": without(self._lying, seen.get("stayed", ())), **seen}
        self._handle(lambda time: Throw(faces, bytes(faces), time=time, **seen))
        self._lying = faces

    def take_dice_away(self):
        self._handle()

    def lay(self, *faces):
        """Dice come to lie on the window without being thrown."""
        self._handle(lambda time: Rest(tuple(sorted(faces)), bytes(sorted(faces)), time))

    def knock_over(self, *faces):
        """Dice show these faces, and the camera cannot tell whether they were thrown."""
        self._handle(lambda time: MaybeThrown(faces, bytes(faces), time))
        self._lying = faces

    def throw_badly(self, trouble=Trouble.NOT_FLAT):
        self._handle(lambda time: ThrowAgain(trouble, "a die is cocked", time=time))

    def _handle(self, outcome=None):
        began = self.now + 0.05
        self.now += HANDLING_SECONDS
        self.report_late(Disturbed(began), *([outcome(self.now)] if outcome else []), until=self.now)
        self._keeps_up = True

    def report_late(self, *events, until):
        """What a slow camera reports, each with its own time, and how far it has then got."""
        self._keeps_up = False
        for event in (*events, Watched(until)):
            self.loop.see(event)
        self.loop.settled()

    def watch(self, frames):
        """Shows frames to the real tracker and reader, as the watcher does. Returns their events."""
        self._keeps_up, seen = False, []
        for picture in (frame.picture for frame in frames):
            self.now += 1 / FRAME_RATE
            frame = Frame(self.now, picture)
            self.timeline.arrive(frame)
            events = self.tracker.watch(frame)
            self.timeline.tell(events, self.tracker.known_until)
            if events:
                seen += events
                self.loop.settled()
        self.loop.settled()
        return seen

    def press(self, *buttons):
        for button in buttons:
            if button == "undo":  # a quicker one would be a slip
                self.wait(BOUNCE_SECONDS + 0.01)
            self.controls.press(Key(button))
            self.loop.settled()

    def press_at_seat(self, seat):
        self.controls.on_press(Press(Key.DOUBT, seat))
        self.loop.settled()

    @contextmanager
    def holding(self, button):
        self.controls.push(Key(button))
        self.loop.settled()
        yield
        self.controls.release(Key(button))
        self.loop.settled()

    @contextmanager
    def disk_full(self):
        def refuse(*_args, **_options):
            raise StoreError(FULL)

        writes = ("append", "start_game", "set_current")
        vars(self.store).update(dict.fromkeys(writes, refuse))
        yield
        for write in writes:
            delattr(self.store, write)

    def wait(self, seconds):
        self.now += seconds
        if self._keeps_up:
            self.loop.see(Watched(self.now))
        self.loop.settled()

    @property
    def state(self):
        return self.screen.get("/api/state").json

    @property
    def game(self):
        return self.state["game"]

    @property
    def notice(self):
        notice = self.state["notice"]
        return notice and notice["message"] % notice["values"]

    @property
    def news(self):
        return [each["message"] % each["values"] for each in self.state["news"]]

    def each(self, key):
        return [player[key] for player in self.game["players"]]

    def name(self, key):
        game = self.game
        return game["players"][game[key]]["name"]
