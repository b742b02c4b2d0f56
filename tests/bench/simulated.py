"""Reads varied frames from the simulator: python -m tests.bench.simulated [--frames N] [--failures DIR]"""

import sys
from collections import Counter, defaultdict
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import click
import cv2
from tqdm import tqdm

from vision.annotate import annotate
from vision.reader import read_dice
from vision.reading import Mount
from vision.simulator.stills import READABLE, still

MOST_REFUSED = 0.005


def judge(seed, failures):
    scene = still(seed)
    reading = read_dice(scene.picture, expected=scene.count, mount=Mount.BELOW)
    result = "refused" if not reading.sure else "right" if reading.faces == scene.faces else "wrong"
    if failures and (result == "wrong" or (result == "refused" and scene.kind in READABLE)):
        name = f"{result}-{seed}-{scene.kind}-{scene.style}-{''.join(map(str, scene.faces)) or scene.count}"
        cv2.imwrite(failures / f"{name}.png", scene.picture)
        cv2.imwrite(failures / f"{name}.seen.png", annotate(scene.picture, reading, Mount.BELOW))
    return str(scene.kind), result


@click.command()
@click.option("--frames", default=10_000, show_default=True)
@click.option("--first-seed", default=0, show_default=True)
@click.option("--jobs", default=1, show_default=True, help="Processes to use.")
@click.option("--failures", type=click.Path(path_type=Path), help="A folder for the pictures that fail.")
def main(frames, first_seed, jobs, failures):
    """Fails on any wrong answer, or if over 0.5% of the readable frames are refused."""
    if failures:
        failures.mkdir(parents=True, exist_ok=True)
    kinds = defaultdict(Counter)
    with Pool(jobs, cv2.setNumThreads, [1]) as pool:
        results = pool.imap(partial(judge, failures=failures), range(first_seed, first_seed + frames), 20)
        for kind, result in tqdm(results, total=frames, leave=False, disable=None):
            kinds[kind][result] += 1
    readable, total = sum((kinds[kind] for kind in READABLE), Counter()), sum(kinds.values(), Counter())
    print(f"{'scene':12}{'right':>8}{'refused':>8}{'wrong':>8}")
    for kind, tally in [*sorted(kinds.items()), ("readable", readable), ("all", total)]:
        print(f"{kind:12}{tally['right']:8}{tally['refused']:8}{tally['wrong']:8}")
    refused = readable["refused"] / max(1, readable.total())
    print(f"{total['wrong']} wrong; {refused:.2%} of the readable frames refused")
    sys.exit(bool(total["wrong"] or refused > MOST_REFUSED))


if __name__ == "__main__":
    main()
