"""python -m tests.bench.tracker [FILMS [--mount above] [--only PATTERN] [--slowness N]] [--record]

With a folder of labelled films, it plays those. Without, it times a still table and plays at random. It fails
on a throw that is wrong, missed or false, and when more throws need a tap than in `tracker_baseline.json`.
"""

import logging
import random
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path

import click
import cv2

from tests.bench.films import Screening, cost_of, labelled_films
from tests.bench.reader_baseline import NO_TAP, ONE_TAP, OUTCOMES, WRONG, hold_to_baseline, record_option
from tests.vision.watching import evening, yacht_turn
from vision.cameras.ribbon import split_jpegs
from vision.frames import FRAME_RATE, Frame
from vision.pictures import to_jpeg
from vision.reading import Mount
from vision.simulator import SimulatedTable
from vision.tracker import Tracker

MOST_OF_A_CORE = 0.1
MOST_LATE, MOST_NEEDLESS, LEAST_KNOWN = 0.02, 0.02, 0.85
BASELINE = Path(__file__).with_name("tracker_baseline.json")


def share_of_a_core(faces, quality, seconds=20):
    """From the bytes of a camera's pipe, through decoding, to the tracker's answer."""
    table, tracker = SimulatedTable(seed=0), Tracker(Mount.BELOW)
    tracker.expect([5])
    table.throw(faces) if faces else table.clear()
    for last in table.film():
        tracker.see(last)
    table.dim(1)
    stills = [to_jpeg(frame.picture, quality) for frame in table.film()]
    stream = (stills[index % len(stills)] for index in range(seconds * FRAME_RATE))
    started = time.process_time()
    for index, jpeg in enumerate(split_jpegs(stream), start=1):
        assert tracker.see(Frame(last.time + index / FRAME_RATE, jpeg)) is None
    return (time.process_time() - started) / seconds


def play_films(films, slowness, mount):
    """Whether every target is met, and what the throws cost the players."""
    tally = Counter()
    for film, gestures in films.items():
        screening = Screening(film, gestures, slowness, mount).play()
        tally += screening.tally
        for note in screening.notes:
            print(f"  {note}")

    def line(title, *outcomes):
        if any(tally[outcome] for outcome in outcomes):
            counts = (f"{tally[each]} {each.removeprefix('cup ').removeprefix('dice ')}" for each in outcomes)
            print(f"  {title}: {', '.join(counts)}")

    costs = Counter({cost: tally[cost] for cost in (*OUTCOMES, "missed")})
    share = tally["processor seconds"] / tally["seconds"]
    print(f"{slowness:g} times slower" if slowness else f"Every frame: {share:.1%} of a core, decoding apart")
    line(f"{costs.total()} throws", *costs, "late", "false", "needless question")
    line("Five dice after a second or third throw", "known", "asked", "dice wrong")
    line("The cup's dice at the end of a gesture", "cup read", "cup unread", "cup wrong")
    return (
        not any(tally[fault] for fault in (WRONG, "missed", "false", "dice wrong", "cup wrong"))
        # From above, a slow computer needs longer for two readings than the films leave between gestures.
        and (tally["late"] <= MOST_LATE * costs.total() or (mount is Mount.ABOVE and slowness > 0))
        and tally["needless question"] <= MOST_NEEDLESS * costs.total()
        and tally["known"] >= LEAST_KNOWN * (tally["known"] + tally["asked"])
        and (mount is Mount.BELOW or slowness > 0 or share < MOST_OF_A_CORE)
    ), costs


def keep_at_random(turns):
    """What the throws cost the players, by how the keepers were moved."""
    tally = defaultdict(Counter)
    for seed in range(turns):
        for how, reports, thrown, aside in yacht_turn(random.Random(seed)):
            cost = cost_of(reports, {"in_view": thrown, "thrown": thrown, "kept": aside})
            if cost == NO_TAP and reports[0].aside != (aside,):  # a die that rolled off was taken for kept
                cost = WRONG
            tally[f"keepers {how}"][cost] += 1
            if cost not in (NO_TAP, ONE_TAP):
                print(f"turn {seed}, {how}: {cost} {reports}")
    for how, costs in sorted(tally.items()):
        print(f"{how}: " + ", ".join(f"{costs[cost]} {cost}" for cost in OUTCOMES))
    return tally


def play_at_random(evenings):
    """Whether every target is met."""
    shares = []
    for scene, faces in ("five dice", [1, 2, 3, 5, 6]), ("no dice", []):
        for quality in 50, 90:  # rpicam-vid's default, and a webcam's finest
            shares.append(share_of_a_core(faces, quality))
            print(f"still table, {scene}, JPEG quality {quality}: {shares[-1]:.1%} of a core")
    played, failed = Counter(), Counter()
    for seed in range(evenings):
        for step, (gesture, reported, due) in enumerate(evening(random.Random(seed), gestures=20)):
            played[gesture] += 1
            if reported != due:
                failed[gesture] += 1
                print(f"evening {seed}, gesture {step}, {gesture}: {reported} instead of {due}")
    for gesture, times in sorted(played.items()):
        print(f"{gesture:16}{times - failed[gesture]:5} of {times} right")
    return not failed and max(shares) < MOST_OF_A_CORE


@click.command()
@click.argument("films", required=False, type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--mount", type=click.Choice([mount.value for mount in Mount]), default="below", show_default=True
)
@click.option("--only", default="*", metavar="PATTERN", help="The names of the films to play.")
@click.option(
    "--slowness",
    type=click.FloatRange(0),
    multiple=True,
    default=(0, 12),
    show_default=True,
    help="Times its usual cost that each frame of a film is charged.",
)
@click.option("--evenings", default=25, show_default=True, help="Of 20 random gestures each.")
@click.option("--turns", default=60, show_default=True, help="Of Yacht, with random keepers.")
@record_option
def main(films, mount, only, slowness, evenings, turns, record):
    cv2.setNumThreads(1)
    logging.disable(logging.WARNING)
    if films:
        runs = {each: play_films(labelled_films(films, only), each, Mount(mount)) for each in slowness}
        passed = [is_met for is_met, _ in runs.values()]
        sets = {f"{only}, {each:g} times slower" if each else only: runs[each][1] for each in runs}
        hold_to_baseline(films.resolve().name, sets, record, BASELINE)
    else:
        are_right, keepers = play_at_random(evenings), keep_at_random(turns)
        passed = [are_right, not any(costs[WRONG] or costs["missed"] for costs in keepers.values())]
        hold_to_baseline(f"{turns} turns", keepers, record, BASELINE)
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
