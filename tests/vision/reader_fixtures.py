"""Renders a picture for each check, and each kind of failure: python -m tests.vision.reader_fixtures

Those in `below` are frames from the simulator and from a path tracer (`traced-*`), and are left as they are.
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
from vision.training.shadows import table_light
from vision.training.styles import Paint, Shape

FOLDER = Path(__file__).parents[1] / "fixtures" / "reader"
SIZE, SIDE = 300, 70

COMMON = Shape(0.1, 0.9, 0.09, 0.09, 0.25, 0.25 + 0.25j, upright_two=False)
BALL = Shape(0.04, 0.72, 0.09, 0.09, 0.18, 0.155 + 0.24j, upright_two=False)
CASINO = Shape(0.01, 0.9, 0.145, 0.145, 0.3, 0.3 + 0.3j, upright_two=False)


def paint(body, pip, clear=0, **others):
    pips = {count: np.float32(others.get(f"pip{count}", pip)) for count in range(1, 7)}
    return Paint(np.float32(body), pips, clear, gloss=0.3, mottle=0, hollow=0.3)


IVORY = paint((0.7, 0.8, 0.85), (0.02, 0.02, 0.02))
RED = paint((0.02, 0.02, 0.5), (0.9, 0.9, 0.9))
CLEAR = paint((0.01, 0.01, 0.05), (1, 1, 1), clear=0.2)
BLACK = paint((0.012, 0.012, 0.012), (0.5, 0.5, 0.5))
PURPLE = paint((0.25, 0.03, 0.2), (0.02, 0.17, 0.08))
SMOKE = paint((0.03, 0.03, 0.035), (0.008, 0.008, 0.16))
AMBER = replace(paint((0.005, 0.05, 0.22), (0.4, 0.6, 0.7), clear=0.08), side_shade=-1)
WORN = replace(paint((0.6, 0.65, 0.65), (0.2, 0.22, 0.22)), hollow=0.8, bowl_light=0.5)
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


def at_an_angle(pips, degrees, *, spin=0.4, colours=IVORY, lamp=(0.3, 0.3, -0.9), on=None):
    """A die and its shadow, from a camera held upright and so far from straight down."""
    rng, canvas = np.random.default_rng(pips), table(0.3) if on is None else on
    tilt, turn = (
        np.float32(cv2.Rodrigues(np.array(axis))[0])
        for axis in ([-np.radians(degrees), 0, 0], [0.0, 0, spin])
    )
    sides = [count for count in (1, 2, 3) if count not in (pips, 7 - pips)]
    cube = Cube(COMMON, colours, tilt @ turn, (tilt @ turn)[:2] * SIDE, (*sides, pips), -tilt[:, 2])
    lamp = tilt @ np.float32(lamp)
    canvas *= table_light(rng, SIZE, [(150 + 150j, cube)], lamp, SIDE)[..., None]
    shade, covered, _ = draw_cube(rng, cube, SIDE, lamp, 0.7)
    canvas[150 - SIDE : 151 + SIDE, 150 - SIDE : 151 + SIDE][covered] = shade[covered]
    return canvas


def glint(strength, width):
    rows, columns = np.mgrid[:SIZE, :SIZE] - 150
    return np.float32(strength * np.exp(-(rows**2 + columns**2) / width**2))[..., None]


def spot(canvas, x, y, radius, shade, *, flat=1.0, angle=0):
    """Paints one more pip, so far from the middle of the picture."""
    axes = round(radius), round(radius * flat)
    return cv2.ellipse(canvas, (150 + x, 150 + y), axes, angle, 0, 360, (shade,) * 3, cv2.FILLED)


def blank(body=0.75):
    """A die with no pips."""
    return lay(
        table(), 1, spin=0, colours=paint((body,) * 3, (body,) * 3), shape=replace(COMMON, one_radius=0.001)
    )


def shot(canvas, scale=1.0):
    soft = cv2.GaussianBlur(develop(canvas), (0, 0), 0.8)
    return cv2.resize(soft, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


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
    cup = cv2.circle(table(0.25), (150, 150), 58, (0.05,) * 3, cv2.FILLED)
    ring = lay(table(0.01), 1, shape=replace(COMMON, one_radius=0.15)) * spot(table(0.2), 0, 0, 24, 1.2)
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
        "seen-from-45-degrees": (1, "5", at_an_angle(5, 45, spin=0.1)),
        "seen-from-the-side": (1, "refuse", at_an_angle(5, 70, spin=0.1)),
        "big-white-one-in-a-cup": (1, "1", lay(cup, 1, shape=eastern, colours=BLACK)),
        "green-on-purple": (
            2,
            "3 5",
            lay(lay(table(0.5), 5, 90, 100, colours=PURPLE), 3, 210, 200, colours=PURPLE),
        ),
        "red-on-smoke": (1, "5", lay(table(0.5), 5, colours=SMOKE)),
        "amber": (1, "6", at_an_angle(6, 20, colours=AMBER)),
        "dim-white-under-a-low-lamp": (1, "4", at_an_angle(4, 10, colours=WORN, lamp=(0.9, 0.2, -0.3)) * 0.4),
        "turned-at-an-angle": (1, "5", np.rot90(at_an_angle(5, 25)).copy()),
        "pips-whirled-into-a-ring": (1, "refuse", ring),
        "cut-off": (1, "refuse", lay(table(), 6, spin=0)[:160]),
    }
    for name, (dice, faces, canvas) in scenes.items():
        yield name, dice, faces, shot(canvas)
    yield "wide-glint-on-a-three", 1, "refuse", shot(lay(table(), 3) + glint(2, 20))
    yield "moving", 1, "refuse", smear(rng, develop(lay(table(), 3)), SIDE * 0.45)


def for_checks():
    """The same and a mount, for pictures that only the check of that name refuses."""
    spinning = blank()
    for x, y in ((17, 17), (-17, 17), (-17, -17), (17, -17)):
        spot(spinning, x, y, 8, 0.02, flat=0.75, angle=135 if x == y else 45)
    plug = blank()
    plug[144:157, 128:141] = plug[144:157, 160:173] = 0.02
    pictures = {
        "cut-off": shot(lay(table(), 5, spin=0)[:172]),
        "small": shot(lay(table(), 5), 0.2),
        "veiled": smear(np.random.default_rng(0), shot(lay(table(), 3)), 22),
        "glare": shot(lay(table(), 3) + glint(1.2, 7)),
        "glint": shot(spot(lay(table(0.3), 5, colours=SMOKE), 0, 0, 15, 2)),
        "steep": np.rot90(shot(at_an_angle(5, 65, spin=0.1))),
        "unsure": shot(spot(lay(table(), 2), 0, 0, 3, 0.2)),
        "dust": shot(lay(table(0.02), 2, colours=replace(paint((0.022,) * 3, (0.25,) * 3), gloss=0))),
        "spare-pip": shot(spot(lay(table(), 5, spin=0), 0, 26, 6, 0.02)),
        "ghost-pip": shot(spot(lay(table(0.01), 2, colours=BLACK), 0, 0, 7, 0.23)),
        "spun": shot(spinning),
        "square-pips": shot(plug),
    }
    for name, picture in pictures.items():
        yield name, 1, "refuse", picture, "above"
    yield "stray-lean", 2, "refuse", shot(lay(lay(table(), 5, 80), 3, 220, tilt=0.6)), "above"
    lamp = lay(table(0.2), 1, spin=0, shape=replace(COMMON, one_radius=0.2), colours=BLACK)
    lamp[140:160, 178:] = lamp[150, 175]
    yield "lamp", 1, "refuse", shot(lamp), "below"
    for name, seed in {"haze": 5000728, "tilted": 3065, "stray-pips": 5000791}.items():
        scene = still(seed)
        yield name, scene.count, "refuse", scene.picture[:, 280:1000], "below"


def write(folder, columns, pictures):
    folder.mkdir(parents=True, exist_ok=True)
    rows = [columns]
    for name, dice, faces, picture, *more in pictures:
        cv2.imwrite(folder / f"{name}.jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 88])
        rows.append([f"{name}.jpg", dice, faces, *more])
    with (folder / "labels.csv").open("w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


if __name__ == "__main__":
    write(FOLDER / "above", ["file", "dice", "faces"], from_above())
    write(FOLDER / "checks", ["file", "dice", "faces", "mount"], for_checks())
