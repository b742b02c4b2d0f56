"""A simulated table with a tracker on it, and ways to spoil what the camera sees."""

import cv2
import numpy as np

from vision.frames import Frame
from vision.reading import Mount
from vision.simulator import Mishap, SimulatedTable
from vision.simulator.render import Renderer
from vision.simulator.scene import Cube, Cup, DieStyle, Look, Scene
from vision.simulator.stills import STYLES
from vision.tracker import MaybeThrown, Throw, ThrowAgain, Tracker
from vision.watcher import Watcher

BLANK = DieStyle(pips=DieStyle().body)
REPORTS = Throw | ThrowAgain | MaybeThrown
AGAIN, ASKED = "throw again", "was that a throw?"
_GESTURES = [
    "throw",
    "throw the same",
    "throw badly",
    "peek",
    "slide",
    "lift",
    "sort",
    "pass_hand",
    "dim",
    "clear",
]


class WatchedTable:
    """Each gesture of the simulated table is played through the tracker, and answers with its reports."""

    def __init__(self, *counts, seed=0, mount=Mount.BELOW, lens=None, calibration=None, **table):
        self.table = SimulatedTable(seed, **table)
        self.tracker = Tracker(mount, calibration)
        self.tracker.expect(counts)
        self.lens = lens or (lambda frame: frame)
        self.events, self.reports = [], []
        self.frames_to_spare = None

    def __getattr__(self, gesture):
        def play(*args, **options):
            getattr(self.table, gesture)(*args, **options)
            return self.watch(self.table.film())

        return play

    def watch(self, frames):
        reports = []
        for frame in filter(None, map(self.lens, frames)):
            events = self.tracker.watch(frame)
            self.events += events
            if throws := [event for event in events if isinstance(event, REPORTS)]:
                reports += throws
                self.frames_to_spare = 0
            elif reports:
                self.frames_to_spare += 1
        self.reports += reports
        return told(reports)


def told(reports):
    """The faces of each throw, or what the players are told instead."""
    return [
        each.faces if isinstance(each, Throw) else ASKED if isinstance(each, MaybeThrown) else AGAIN
        for each in reports
    ]


def watcher_of(camera, tracker, report, **options):
    """A watcher that sends its throws, and the camera's status, to `report`."""

    def on_plate(event):
        if isinstance(event, Throw):
            report(event)

    return Watcher(camera, tracker, report, on_plate=on_plate, **options)


def picture_of(*tops, cup=True, light=1, **look):
    """Dice in a row in the middle of the window. It has room for five, so a sixth lies beside the row."""
    row = tops[:5]
    dice = tuple(Cube(top, x=24 * place - 12 * (len(row) - 1), yaw=0.4) for place, top in enumerate(row))
    dice += tuple(Cube(top, y=26, yaw=0.4) for top in tops[5:])
    return Renderer(Look(**look)).render([Scene(dice, Cup() if cup else None, light=light)])


def frames_of(*scenes):
    """Frames from pairs of a picture and for how many frames it stays."""
    pictures = [picture for picture, frames in scenes for _ in range(frames)]
    return [Frame(index / 30, picture) for index, picture in enumerate(pictures)]


def hand_held(frame):
    """Sways by a few pixels a frame, and turns a little."""
    time = frame.time
    sway = cv2.getRotationMatrix2D((640, 360), np.sin(2 * time), 1)
    sway[:, 2] += 14 * np.sin(5 * time), 10 * np.cos(7 * time)
    return Frame(time, cv2.warpAffine(frame.picture, sway, (1280, 720), borderMode=cv2.BORDER_REPLICATE))


def covered(picture, up_to):
    """As a camera above sees a hand that reaches in from the left."""
    return cv2.line(picture.copy(), (0, 360), (up_to - 130, 360), (120, 145, 195), 260)


def random_table(random, *counts):
    look = Look(room=(random.uniform(15, 150),) * 3, wear=random.uniform(0, 0.5), seed=random.getrandbits(32))
    style = random.choice(list(STYLES.values()))
    return WatchedTable(*counts, seed=random.getrandbits(32), look=look, style=style)


def yacht_turn(random):
    """Keepers moved at random. Yields how, what was reported, and the dice on and off the plate."""
    table = random_table(random, 1, 2, 3, 4, 5)
    table.clear()
    table.throw([random.randint(1, 6) for _ in range(5)])
    dice = table.table
    for _rethrow in range(2):
        how = random.choice(["slid", "slid", "overhanging", "carried", "changed mind", "one rolls off"])
        keepers = random.sample(dice.faces, random.randrange(len(dice.faces)))
        table.reports.clear()
        table.put_aside(keepers, overhang=how == "overhanging", carry=how == "carried")
        if how == "changed mind" and dice.aside:
            table.take_back([random.choice(dice.aside)])
        faces = [random.randint(1, 6) for _ in range(5 - len(dice.aside))]
        rolls_off = how == "one rolls off" and len(faces) > 1
        table.throw(faces, rolls_off=rolls_off)
        yield how, list(table.reports), dice.faces, dice.aside
        if rolls_off:
            return


def evening(random, gestures):
    """Random play on a random table. Yields each gesture's name, what was reported, and what was due."""
    count = random.choice([2, 5])
    table = random_table(random, count)
    lying = []
    for _ in range(gestures):
        gesture = random.choice(_GESTURES) if lying else "throw"
        if gesture in ("throw", "throw the same", "throw badly"):
            random.shuffle(lying)
            keep = lying[: random.randrange(5) if count == 5 and gesture != "throw badly" else 0]
            same = gesture == "throw the same"
            faces = lying[len(keep) :] if same else [random.randint(1, 6) for _ in range(count - len(keep))]
            mishap = random.choice(list(Mishap)) if gesture == "throw badly" else None
            lying = [] if mishap else keep + faces
            yield gesture, table.throw(faces, keep, mishap), [AGAIN if mishap else tuple(sorted(lying))]
        elif gesture == "peek":
            yield gesture, table.peek() + table.peek(False), []
        elif gesture == "dim":
            yield gesture, table.dim(random.uniform(0.5, 1.1)), []
        else:
            lying = [] if gesture == "clear" else lying
            yield gesture, getattr(table, gesture)(), []
