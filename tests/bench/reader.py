"""Scores and times the reader on any folder with a `labels.csv`."""

import csv
import statistics
import time
from collections import Counter, defaultdict
from pathlib import Path

import click
import cv2
from tqdm import tqdm

from tests.bench.reader_baseline import AGAIN, NO_TAP, OUTCOMES, hold_to_baseline, outcome, record_option
from vision.pictures import PictureError, load_picture
from vision.reader import read_dice
from vision.reading import Mount

COPIES = {
    "mirrored": lambda picture: cv2.flip(picture, 1),
    "turned": lambda picture: cv2.rotate(picture, cv2.ROTATE_90_COUNTERCLOCKWISE),
    "upside-down": lambda picture: cv2.rotate(picture, cv2.ROTATE_180),
    "dimmed": lambda picture: cv2.convertScaleAbs(picture, alpha=0.5),
    "smaller": lambda picture: cv2.resize(picture, None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA),
    "larger": lambda picture: cv2.resize(picture, None, fx=2.5, fy=2.5, interpolation=cv2.INTER_CUBIC),
}


def unread(reading, faces, mount):
    """The true faces that a refused picture's clear dice don't account for."""
    clear = Counter(mount.top_face(die.pips) for die in reading.dice if not die.trouble)
    return Counter() if reading.sure else Counter(faces) - clear


def print_faces(thrown, refused):
    """A face that is refused more than the others loads the dice."""
    print(f"\n{'top face':<16}{'dice':>9}{'refused':>9}{'share':>9}")
    for face in sorted(thrown):
        print(f"{face:<16}{thrown[face]:>9}{refused[face]:>9}{refused[face] / thrown[face]:>9.1%}")


def blob_baseline(picture):
    return cv2.SimpleBlobDetector_create().detect(
        cv2.cvtColor(cv2.medianBlur(picture, 7), cv2.COLOR_BGR2GRAY)
    )


def timed(work, *args, **options):
    start = time.process_time()
    result = work(*args, **options)
    return result, (time.process_time() - start) * 1000


def labelled_rows(folder):
    labels = folder / "labels.csv"
    if not labels.is_file():
        raise click.ClickException(f"{labels} does not exist")
    with labels.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file)
        if not {"file", "dice", "faces"} <= set(rows.fieldnames or ()):
            raise click.ClickException(
                f"{labels} must start with the comma-separated columns file,dice,faces"
            )
        return [row for row in rows if row["file"]]


def print_table(title, groups):
    print(f"\n{title:<24}", *(f"{name:>8}" for name in ("pictures", *OUTCOMES, "read ms", "of blob")))
    for name, results in sorted(groups.items()):
        outcomes, reads, blobs = zip(*results, strict=True)
        read = statistics.median(reads)
        counts = (f"{count:>8}" for count in (len(results), *map(outcomes.count, OUTCOMES)))
        print(f"{name:<24}", *counts, f"{read:>8.1f} {read / statistics.median(blobs):>8.2f}")


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--mount", type=click.Choice([mount.value for mount in Mount]), default="above", show_default=True
)
@click.option("--scene", "scenes", multiple=True, help="Only pictures of this scene. May be repeated.")
@click.option("--no-count", is_flag=True, help="Don't tell the reader how many dice there are.")
@click.option("--one-too-many", is_flag=True, help="Expect one die fewer, so that any answer is wrong.")
@click.option("--copy", "copies", type=click.Choice(COPIES), multiple=True, help="Alter each picture first.")
@record_option
def main(folder, mount, scenes, no_count, one_too_many, copies, record):
    """Prints results by face, scene and source (sub-folder), and fails if any is below the baseline."""
    cv2.setNumThreads(1)
    tables = {title: defaultdict(list) for title in ("scene", "source", "total")}
    thrown, refused, sets = Counter(), Counter(), defaultdict(Counter)
    rows = [row for row in labelled_rows(folder) if not scenes or row.get("scene") in scenes]
    for row in tqdm(rows, disable=None, leave=False):
        try:
            faces = [int(face) for face in row["faces"].split() if face != "refuse"]
            if one_too_many and len(faces) < 2:
                continue
            picture = load_picture(folder / row["file"])
            for copy in copies:
                picture = COPIES[copy](picture)
            expected = None if no_count else int(row["dice"]) - one_too_many
            reading, read_ms = timed(read_dice, picture, expected=expected, mount=mount)
        except (PictureError, ValueError) as error:
            raise click.ClickException(f"the row for {row['file']}: {error}") from error
        faces = [] if one_too_many else faces
        result = outcome(reading, faces)
        if result != (NO_TAP if faces else AGAIN):
            tqdm.write(f"{result}: {row['file']}: {reading.reason or reading.faces}")
        thrown.update(faces)
        refused.update(unread(reading, faces, Mount(mount)))
        scene, source = row.get("scene") or "-", Path(row["file"]).parent.name or "-"
        sets[f"{source} {scene}".removeprefix("- ")][result] += 1
        measures = result, read_ms, timed(blob_baseline, picture)[1]
        for title, name in zip(tables, (scene, source, "all"), strict=True):
            tables[title][name].append(measures)
    print_faces(thrown, refused)
    for title, groups in tables.items():
        print_table(title, groups)
    run = [folder.resolve().name, mount, *copies, *["no-count"] * no_count, *["one-too-many"] * one_too_many]
    hold_to_baseline(" ".join(run), sets, record)


if __name__ == "__main__":
    main()
