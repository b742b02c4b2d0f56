"""Reads renders that tempt the reader into a wrong answer: python -m tests.bench.traps"""

from collections import Counter

import click
import cv2
import numpy as np

from tests.bench.reader_baseline import OUTCOMES, hold_to_baseline, outcome, record_option
from tests.vision.reader_traps import TRAPS
from vision.reader import read_dice


@click.command()
@click.option("--pictures", default=100, show_default=True, help="Of each kind.")
@click.option("--first-seed", default=20_000, show_default=True)
@record_option
def main(pictures, first_seed, record):
    """Prints the outcomes for each kind, and fails if any is below the baseline."""
    cv2.setNumThreads(1)
    sets = {trap.__name__: Counter() for trap in TRAPS}
    print(f"{'':24}", *(f"{name:>8}" for name in OUTCOMES))
    for trap, (name, outcomes) in zip(TRAPS, sets.items(), strict=True):
        for seed in range(first_seed, first_seed + pictures):
            picture, expected, faces = trap(np.random.default_rng(seed))
            outcomes[outcome(read_dice(picture, expected=expected), faces)] += 1
        print(f"{name:24}", *(f"{outcomes[kind]:8}" for kind in OUTCOMES))
    hold_to_baseline(f"traps {pictures} from {first_seed}", sets, record)


if __name__ == "__main__":
    main()
