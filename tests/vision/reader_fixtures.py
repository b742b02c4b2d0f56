"""Renders one picture for each kind of failure the reader has had: python -m tests.vision.reader_fixtures

The `traced-*` files beside them are path-traced renders of the table's window, and are left as they are.
"""

import csv
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from vision.simulator.stills import still
from vision.training.backdrops import cloud
from vision.training.cube import Cube, draw_cube
from vision.training.lens import develop, smear
from vision.training.styles import Paint, Shape

FOLDER = Path(__file__).parents[1] / "fixtures" / "reader"
SIZE, SIDE = 300, 70

COMMON = Shape(0.1, 0.9, 0.09, 0.09, 0.25, 0.25 + 0.25j, upright_two=False)
BALL = Shape(0.04, 0.72, 0.09, 0.09, 0.18, 0.155 + 0.24j, upright_two=False)
CASINO = Shape(0.01, 0.9, 0.145, 0.145, 0.3, 0.3 + 0.3j, upright_two=False)


def paint(body, pip, clear=False, **others):
    pips = {count: np.float32(others.get(f"pip{count}", pip)) for count in range(1, 7)}
    return Paint(np.float32(body), pips, clear, gloss=0.3, mottle=0, hollow=0.3)


IVORY = paint((0.7, 0.8, 0.85), (0.02, 0.02, 0.02))
RED = paint((0.02, 0.02, 0.5), (0.9, 0.9, 0.9))
CLEAR = paint((0.01, 0.01, 0.05), (1, 1, 1), clear=True)
CHINESE = paint((0.8, 0.8, 0.8), (0.2, 0.04, 0.02), pip1=(0.02, 0.02, 0.6), pip4=(0.02, 0.02, 0.6))


def table(shade=0.08):
    return np.full((SIZE, SIZE, 3), shade, np.float32)


def lay(canvas, pips, x=150, y=150, *, shape=COMMON, colours=IVORY, spin=0.4, tilt=0.0):
    turn = np.float32(
        cv2.Rodrigues(np.array([-tilt, 0.0, 0.0]))[0] @ cv2.Rodrigues(np.array([0.0, 0.0, spin]))[0]
    )
    sides = [count for count in (1, 2, 3) if count not in (pips, 7 - pips)]
    cube = Cube(shape, colours, turn, turn[:2] * SIDE, (*sides, pips))
    shade, covered, _ = draw_cube(np.random.default_rng(pips), cube, SIDE, np.float32([0.3, 0.3, -0.9]), 0.7)
    area = canvas[y - SIDE : y + SIDE + 1, x - SIDE : x + SIDE + 1]
    area[covered] = shade[covered]
    return canvas


def from_above():
    """Each picture's name, its dice, the right answer, and the picture."""
    rng = np.random.default_rng(0)
    cloth = np.exp(cloud(rng, SIZE, 60))[..., None] * table(0.1)
    shadowed = lay(table(0.3), 6)
    shadowed[160:] *= 0.3
    row = table()
    for index, pips in enumerate((2, 1, 4)):
        lay(row, pips, 80 + index * SIDE, spin=0, colours=RED)
    eastern = replace(COMMON, one_radius=0.21, upright_two=True)
    scenes = {
        "narrow-six": (1, "6", lay(table(), 6, shape=BALL)),
        "six-with-touching-pips": (1, "6", lay(table(0.01), 6, shape=CASINO, colours=CLEAR)),
        "far-pips-show-through": (1, "4", lay(table(0.01), 4, shape=CASINO, colours=CLEAR)),
        "big-red-one": (1, "1", lay(table(), 1, shape=eastern, colours=CHINESE)),
        "upright-two": (1, "2", lay(table(), 2, shape=eastern, colours=CHINESE)),
        "spotted-cloth": (2, "2 3", lay(lay(cloth.copy(), 2, 90, 100), 3, 210, 200)),
        "cloth-alone": (1, "refuse", cloth),
        "shadow-across-the-face": (1, "6", shadowed),
        "touching-row": (3, "1 2 4", row),
        "mixed-colours": (2, "3 5", lay(lay(table(0.25), 5, 90, 100), 3, 210, 200, colours=RED)),
        "side-face-in-view": (1, "5", lay(table(), 5, tilt=0.35)),
        "seen-from-the-side": (1, "refuse", lay(table(), 5, spin=0.1, tilt=0.8)),
        "cut-off": (1, "refuse", lay(table(), 6, spin=0)[:160]),
    }
    for name, (dice, faces, canvas) in scenes.items():
        yield name, dice, faces, cv2.GaussianBlur(develop(canvas), (0, 0), 0.8)
    yield "moving", 1, "refuse", smear(rng, develop(lay(table(), 3)), SIDE * 0.45)


def from_below():
    seeds = {
        "dust-in-pairs": 227,
        "dust-beside-a-row": 57,
        "black-dice-touching": 246,
        "cocked-six": 161,
        "cocked-among-five": 130,
        "cocked-towards-the-lens": 6445,
        "glint-on-a-five": 9753,
        "haze-over-a-five": 3088,
    }
    for name, seed in seeds.items():
        scene = still(seed)
        faces = () if scene.kind == "glare" else scene.faces
        yield name, scene.count, " ".join(map(str, faces)) or "refuse", scene.picture[40:680, 320:960]


def write(folder, pictures):
    folder.mkdir(parents=True, exist_ok=True)
    labels = folder / "labels.csv"
    rows = [row for row in csv.reader(labels.read_text().splitlines()) if row[0].startswith("traced-")]
    for name, dice, faces, picture in pictures:
        cv2.imwrite(folder / f"{name}.jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 88])
        rows.append([f"{name}.jpg", dice, faces])
    with labels.open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([["file", "dice", "faces"], *rows])


if __name__ == "__main__":
    write(FOLDER / "above", from_above())
    write(FOLDER / "below", from_below())
