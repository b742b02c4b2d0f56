"""Reads varied frames from the simulator: python -m tests.bench.simulated [--frames N] [--failures DIR]"""

import sys
from collections import Counter, defaultdict
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import click
import cv2
from tqdm import tqdm

from tests.bench.reader import print_faces, unread
from tests.bench.reader_baseline import NO_TAP, OUTCOMES, WRONG, hold_to_baseline, outcome, record_option
from vision.annotate import annotate
from vision.reader import read_dice
from vision.reading import Mount
from vision.simulator.scene import STANDARD_LENS, WIDE_LENS
from vision.simulator.stills import READABLE, still

MOST_REFUSED = 0.005
LENSES = {"wide": WIDE_LENS, "standard": STANDARD_LENS}


def judge(seed, lens, failures):
    scene = still(seed, lens)
    reading = read_dice(scene.picture, expected=scene.count, mount=Mount.BELOW)
    result = outcome(reading, scene.faces)
    if failures and (result == WRONG or (result != NO_TAP and scene.kind in READABLE)):
        name = f"{result}-{seed}-{scene.kind}-{scene.style}-{''.join(map(str, scene.faces)) or scene.count}"
        cv2.imwrite(failures / f"{name}.png", scene.picture)
        cv2.imwrite(failures / f"{name}.seen.png", annotate(scene.picture, reading, Mount.BELOW))
    faces = scene.faces if scene.kind in READABLE else ()
    return str(scene.kind), result, faces, unread(reading, faces, Mount.BELOW)


@click.command()
@click.option("--frames", default=10_000, show_default=True)
@click.option("--first-seed", default=0, show_default=True)
@click.option("--jobs", type=click.IntRange(1), help="Processes to use.  [default: one for each core]")
@click.option("--lens", type=click.Choice(LENSES), default="wide", show_default=True)
@click.option("--failures", type=click.Path(path_type=Path), help="A folder for the pictures that fail.")
@record_option
def main(frames, first_seed, jobs, lens, failures, record):
    """Fails on any wrong answer, below the baseline, or if over 0.5% of the readable frames are refused."""
    if failures:
        failures.mkdir(parents=True, exist_ok=True)
    kinds, thrown, unreadable = defaultdict(Counter), Counter(), Counter()
    with Pool(jobs, cv2.setNumThreads, [1]) as pool:
        seeds = range(first_seed, first_seed + frames)
        results = pool.imap(partial(judge, lens=LENSES[lens], failures=failures), seeds, 20)
        for kind, result, faces, missed in tqdm(results, total=frames, leave=False, disable=None):
            kinds[kind][result] += 1
            thrown.update(faces)
            unreadable.update(missed)
    print_faces(thrown, unreadable)
    readable, total = sum((kinds[kind] for kind in READABLE), Counter()), sum(kinds.values(), Counter())
    print(f"\n{'scene':12}", *(f"{name:>8}" for name in OUTCOMES))
    for kind, tally in [*sorted(kinds.items()), ("readable", readable), ("all", total)]:
        print(f"{kind:12}", *(f"{tally[name]:8}" for name in OUTCOMES))
    refused = (readable.total() - readable[NO_TAP]) / max(1, readable.total())
    print(f"{total[WRONG]} wrong; {refused:.2%} of the readable frames refused")
    hold_to_baseline(f"simulated {lens} {frames} from {first_seed}", kinds, record)
    sys.exit(bool(total[WRONG] or refused > MOST_REFUSED))


if __name__ == "__main__":
    main()
