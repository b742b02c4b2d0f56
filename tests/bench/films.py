"""Plays labelled films through the tracker and the real table, as a computer of any speed would get them.

The films run at 30 frames a second. Their folder's `labels.csv` has a row for each gesture: its `file`, its
name as `gesture`, and the frames of its `start` and `end`. Its `verdict` is throw, none, refuse or either.
`thrown`, `kept` aside and `in_view` at the end are faces with spaces between. A film with more than two dice
is one turn of Yacht; any other is Kocka-Bas.
"""

import csv
import math
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

import cv2

from server.assembly import Parts
from tests.bench.reader_baseline import AGAIN, NO_TAP, ONE_TAP, WRONG
from tests.table.harness import Night, WatchedControls
from tests.vision.watching import REPORTS
from vision.frames import FRAME_RATE, Frame
from vision.reading import Mount
from vision.tracker import MaybeThrown, OneUnclear, ThrowAgain, Tracker

UNKNOWN_FACE = 0
"""Labels a keeper that came to lie cocked."""

FRAME_SECONDS, READING_SECONDS = 0.002, {Mount.BELOW: 0.025, Mount.ABOVE: 0.09}
"""The mean processor time for a frame with motion, and for one that is read, on the docs' x86-64 machine.

A slow run charges these and not the clock's time, so that it gives the same result on any machine.
"""


def labelled_films(folder, pattern="*"):
    films = defaultdict(list)
    with (folder / "labels.csv").open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            faces = {key: tuple(map(int, row[key].split())) for key in ("thrown", "kept", "in_view")}
            films[folder / row["file"]].append(row | faces | {key: int(row[key]) for key in ("start", "end")})
    return {film: gestures for film, gestures in films.items() if film.match(pattern)}


def pictures_of(film):
    capture = cv2.VideoCapture(str(film), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    while (picture := capture.read()[1]) is not None:
        yield picture


def cost_of(reports, gesture):
    """What these reports of a labelled throw cost the players."""
    if not reports:
        return "missed"
    *earlier, report = reports
    if any(type(each) is not ThrowAgain for each in earlier):
        return WRONG  # it was counted twice
    if type(report) is ThrowAgain:
        return AGAIN
    if isinstance(report, MaybeThrown):
        return ONE_TAP if report.faces == gesture["in_view"] else WRONG
    throw = report.throw if isinstance(report, OneUnclear) else report
    unread = Counter(gesture["in_view"]) - Counter(throw.faces)
    if Counter(throw.faces) - Counter(gesture["in_view"]):
        return WRONG
    unclear = int(throw is not report)
    # A keeper that was left out is asked about. Two questions count as a new try.
    if unread.total() > unclear:
        is_asked = (unread - Counter(gesture["kept"])).total() <= unclear and len(throw.aside) != 1
        return WRONG if not is_asked else AGAIN if unclear else ONE_TAP
    if unclear:
        return ONE_TAP if unread else WRONG
    if len(throw.aside) != 1:
        return ONE_TAP
    due = Counter(face for face in gesture["thrown"] + gesture["kept"] if face != UNKNOWN_FACE)
    return NO_TAP if due <= Counter(throw.faces + throw.aside[0]) else WRONG


class Screening:
    """One film. Each frame is charged `slowness` times its usual cost, and those that pass are lost."""

    def __init__(self, film, gestures, slowness, mount):
        self.name, self.gestures, self.slowness, self.mount = film.name, gestures, slowness, mount
        self.pictures = list(pictures_of(film))
        self.is_yacht = any(len(gesture["in_view"]) > 2 for gesture in gestures)
        self.tally, self.notes, self.reports = Counter(seconds=len(self.pictures) / FRAME_RATE), [], []

    def play(self):
        parts = Parts(None, Tracker(self.mount), WatchedControls, mount=self.mount)
        with tempfile.TemporaryDirectory() as folder, closing(Night(Path(folder), parts)) as table:
            table.start("yacht" if self.is_yacht else "kocka-bas")
            self.table, self.next_frame = table, 0
            for number, gesture in enumerate(self.gestures):
                self.watch_until(gesture["end"])
                if not self.is_yacht:
                    self.check_cup(gesture)
                elif self.mount is Mount.BELOW and number and self.gestures[number - 1]["verdict"] == "throw":
                    self.check_five_dice(self.gestures[: number + 1])
        self.check_reports()
        return self

    def watch_until(self, end):
        table = self.table
        while self.next_frame < min(end, len(self.pictures)):
            frame = Frame(self.next_frame / FRAME_RATE, self.pictures[self.next_frame])
            started_at, table.now = max(table.now, frame.time), frame.time
            table.timeline.arrive(frame)
            started = time.thread_time()
            events = table.tracker.watch(frame)
            self.tally["processor seconds"] += time.thread_time() - started
            was_read = table.tracker.latest and table.tracker.latest.time == frame.time
            table.now = started_at + self.slowness * (
                READING_SECONDS[self.mount] if was_read else FRAME_SECONDS
            )
            table.timeline.tell(events, table.tracker.known_until)
            table.loop.settled()
            self.reports += [(table.now, each) for each in events if isinstance(each, REPORTS)]
            self.next_frame = max(self.next_frame + 1, math.floor(table.now * FRAME_RATE))

    def check_cup(self, gesture):
        lying = self.table.loop.ask(lambda table: table.window.resting and table.window.resting.faces)
        if lying is None:
            self.count(
                "cup unread" if gesture["in_view"] else "cup away", gesture, fine=not gesture["in_view"]
            )
        else:
            right = lying == gesture["in_view"]
            self.count("cup read" if right else "cup wrong", gesture, lying, fine=right)

    def check_five_dice(self, so_far):
        throws = [gesture for gesture in so_far if gesture["verdict"] == "throw"]
        game, last = self.table.game, throws[-1]
        due = Counter(face for face in last["thrown"] + last["kept"] if face != UNKNOWN_FACE)
        if game["throws"] != len(throws) or not (game["question"] or due <= Counter(game["dice"])):
            self.count("dice wrong", last, (game["throws"], game["dice"]))
        elif len(throws) > 1:
            self.count("asked" if game["question"] else "known", last, fine=not game["question"])

    def check_reports(self):
        refused = None
        for gesture in self.gestures:
            start, end = gesture["start"] / FRAME_RATE, gesture["end"] / FRAME_RATE
            timed = [(at, each) for at, each in self.reports if start <= each.time < end]
            reports = [each for _, each in timed]
            faces = [getattr(getattr(each, "throw", each), "faces", "again") for each in reports]
            if gesture["verdict"] == "throw":
                cost = cost_of(reports, gesture)
                self.count(cost, gesture, faces, fine=cost == NO_TAP)
                refused = gesture["in_view"] if faces == ["again"] else None
                if timed and timed[0][0] > end:
                    self.count("late", gesture, f"{timed[0][0] - end:.2f} s")
            elif reports and all(isinstance(each, MaybeThrown) for each in reports):
                if gesture["verdict"] == "none":
                    self.count("needless question", gesture, faces)
            elif faces == [refused]:  # the throw was read after all
                refused = None
            elif faces not in {"none": [[]], "refuse": [["again"]]}.get(gesture["verdict"], [faces]):
                self.count("false", gesture, faces)

    def count(self, outcome, gesture, detail="", *, fine=False):
        self.tally[outcome] += 1
        if not fine:
            self.notes.append(
                f"{self.name}, {gesture['gesture']} from frame {gesture['start']}: {outcome} {detail}"
            )
