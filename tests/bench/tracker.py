"""What watching costs, and a soak of random play: python -m tests.bench.tracker [--evenings N]"""

import random
import sys
import time
from collections import Counter

import click
import cv2

from tests.vision.watching import evening
from vision.cameras.ribbon import split_jpegs
from vision.frames import FRAME_RATE, Frame
from vision.pictures import to_jpeg
from vision.reading import Mount
from vision.simulator import SimulatedTable
from vision.tracker import Tracker

MOST_OF_A_CORE = 0.1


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


@click.command()
@click.option("--evenings", default=25, show_default=True, help="Of 20 gestures each.")
def main(evenings):
    cv2.setNumThreads(1)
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
    sys.exit(bool(failed) or max(shares) >= MOST_OF_A_CORE)


if __name__ == "__main__":
    main()
