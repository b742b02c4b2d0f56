"""`dicetable read`: the dice in pictures, and the throws in clips."""

import json
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import click
import cv2
from tqdm import tqdm

from vision.annotate import annotate, verdict
from vision.cameras import CameraError, Recording
from vision.pictures import NotAPicture, PictureError, load_picture
from vision.reader import read_dice
from vision.reading import Mount, Picture, Reading
from vision.tracker import Tracker


@dataclass(frozen=True)
class _Result:
    picture: Picture
    reading: Reading
    ms: float
    frame: int | None = None


@click.command("read")
@click.option(
    "--mount",
    type=click.Choice([mount.value for mount in Mount]),
    default=Mount.ABOVE.value,
    show_default=True,
    help="Where the camera was.",
)
@click.option("--dice", type=click.IntRange(min=1), metavar="N", help="Refuse any other number of dice.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each result.")
@click.option(
    "--annotate",
    "annotations",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Save pictures of what was seen, and of why it was refused.",
)
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
def command(
    mount: str, dice: int | None, as_json: bool, annotations: Path | None, files: tuple[str, ...]
) -> None:
    """Read the dice in pictures, or the throws in clips."""
    all_opened = True
    for file in tqdm(files, unit="file", delay=1, leave=False, disable=None if len(files) > 1 else True):
        name = click.format_filename(file)
        try:
            result = None
            for result in _read(Path(file), Mount(mount), dice):
                tqdm.write(_as_json(name, result) if as_json else _as_text(name, result))
                sys.stdout.flush()
                if annotations:
                    _save(annotate(result.picture, result.reading, Mount(mount)), annotations, name, result)
            if result is None:
                tqdm.write(f"{name}: no throw", sys.stderr if as_json else sys.stdout)
        except (PictureError, CameraError) as error:
            all_opened = False
            tqdm.write(f"{name}: {error}", sys.stderr)
    sys.exit(0 if all_opened else 1)


def _read(path: Path, mount: Mount, dice: int | None) -> Iterator[_Result]:
    if path.is_dir():
        raise PictureError(f"This is a folder. Name the files in it, as in {path / '*.jpg'}.")
    try:
        picture = load_picture(path)
    except NotAPicture:
        yield from _read_clip(path, mount, dice)
    else:
        started = time.perf_counter()
        reading = read_dice(picture, expected=dice, mount=mount)
        yield _Result(picture, reading, 1000 * (time.perf_counter() - started))


def _read_clip(path: Path, mount: Mount, dice: int | None) -> Iterator[_Result]:
    tracker = Tracker(mount)
    tracker.expect([dice] if dice else [])
    frames = tqdm(Recording(path).frames(), unit=" frames", delay=1, leave=False, disable=None)
    for index, frame in enumerate(frames):
        if tracker.see(frame) and (seen := tracker.latest):
            yield _Result(seen.picture, seen.reading, seen.ms, index)


def _as_text(name: str, result: _Result) -> str:
    where = name if result.frame is None else f"{name}, frame {result.frame}"
    return f"{where}: {verdict(result.reading)}"


def _as_json(name: str, result: _Result) -> str:
    reading = result.reading
    line = {
        "file": name,
        "status": "ok" if reading.sure else "unsure",
        "faces": reading.faces,
        "reason": None if reading.sure else reading.reason,
        "ms": round(result.ms, 1),
        "frame": result.frame,
    }
    return json.dumps({key: value for key, value in line.items() if value is not None})


def _save(picture: Picture, folder: Path, name: str, result: _Result) -> None:
    """Never overwrites: the folder may be the one that holds the originals."""
    stem = Path(name).stem + ("" if result.frame is None else f"-frame{result.frame}")
    paths = (folder / (f"{stem}-{copy}.png" if copy > 1 else f"{stem}.png") for copy in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        next(path for path in paths if not path.exists()).write_bytes(cv2.imencode(".png", picture)[1].data)
    except OSError as error:
        raise click.ClickException(f"Can't save a picture in {folder}: {error.strerror}.") from error
