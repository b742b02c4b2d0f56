"""Families of renders that tempt the reader into a wrong answer. Each makes a picture from a random source.

It answers with the picture, the count to give, and the true faces, which are none if it must be refused.
"""

from dataclasses import replace

import cv2
import numpy as np

from tests.vision.reader_fixtures import (
    BLACK,
    CASINO,
    CLEAR,
    IVORY,
    PURPLE,
    RED,
    SIZE,
    SMOKE,
    at_an_angle,
    lay,
    paint,
    shot,
    table,
)
from vision.training.lens import smear


def _face(rng):
    return int(rng.integers(1, 7))


def _draw(canvas, points, centre, turn, shade):
    places = centre + np.array(points) * turn
    cv2.fillConvexPoly(canvas, np.int32(np.column_stack([places.real, places.imag]).round()), (shade,) * 3)


def _box(middle, width, height):
    return [middle + complex(x * width, y * height) / 2 for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1))]


def spotted_cloth(rng):
    """Its spots are like pips, and its colour like the die's."""
    colours, ground, ink = [(IVORY, (0.65, 0.75, 0.8), 0.02), (RED, (0.02, 0.02, 0.45), 0.9)][rng.integers(2)]
    canvas, pips = table(np.float32(ground) * rng.uniform(0.85, 1.1)), _face(rng)
    if rng.random() < 0.5:  # checks, of about a die's size
        rows, columns = np.indices((SIZE, SIZE)) // rng.integers(45, 75)
        canvas *= np.float32(1 - rng.uniform(0.1, 0.4) * ((rows + columns) % 2))[..., None]
    for x, y in rng.integers(0, SIZE, (rng.integers(20, 90), 2)).tolist():
        cv2.circle(canvas, (x, y), int(rng.integers(5, 8)), (ink,) * 3, cv2.FILLED)
    return shot(lay(canvas, pips, spin=rng.uniform(0, 3), colours=colours)), None, [pips]


def steep_and_turned(rng):
    pips = _face(rng)
    colours = [IVORY, RED, BLACK][rng.integers(3)]
    lamp = (*rng.uniform(-0.8, 0.8, 2), -0.7)
    canvas = at_an_angle(pips, rng.uniform(48, 78), spin=rng.uniform(0, 6), colours=colours, lamp=lamp)
    return np.rot90(shot(canvas, rng.uniform(0.5, 1)), rng.integers(1, 4)), 1, [pips]


def tiny_and_enlarged(rng):
    pips, colours = _face(rng), [IVORY, BLACK][rng.integers(2)]
    canvas = at_an_angle(pips, rng.uniform(20, 65), spin=rng.uniform(0, 6), colours=colours)
    scale = rng.uniform(0.11, 0.26)
    tiny = cv2.resize(shot(canvas), None, fx=scale, fy=scale)  # with no averaging, as many tools shrink
    return cv2.resize(tiny, (SIZE, SIZE), interpolation=cv2.INTER_CUBIC), 1, [pips]


def lookalike(rng):
    """A USB plug or a button lies beside a die."""
    canvas, pips = table(rng.uniform(0.05, 0.3)), _face(rng)
    centre, turn = 205 + 200j, rng.uniform(50, 70) * np.exp(1j * rng.uniform(0, 6.3))
    if rng.random() < 0.6:
        _draw(canvas, _box(1.1j, 1.3, 1.2), centre, turn, 0.02)
        _draw(canvas, _box(0, 1, 1.05), centre, turn, rng.uniform(0.4, 0.8))
        for x in (-0.23, 0.23):
            _draw(canvas, _box(x, 0.19, 0.17), centre, turn, 0.02)
    else:
        circle = np.exp(2j * np.pi * np.arange(24) / 24)
        _draw(canvas, circle / 2, centre, turn, rng.uniform(0.5, 0.8))
        for way in (1, -1, 1j, -1j)[: rng.choice([2, 4])]:
            _draw(canvas, way * 0.15 + circle * 0.065, centre, turn, 0.03)
    return shot(lay(canvas, pips, 75, 75, spin=rng.uniform(0, 3))), None, [pips]


def clear_die_on_its_edge(rng):
    colours = replace(CLEAR, clear=rng.uniform(0.2, 0.35))
    canvas = lay(
        table(0.02),
        _face(rng),
        shape=CASINO,
        colours=colours,
        spin=rng.integers(4) * np.pi / 2,
        tilt=rng.uniform(0.72, 0.85),
    )
    return np.rot90(shot(canvas), rng.integers(4)), 1, []


def glint_on_a_dark_two(rng):
    spin = rng.uniform(0, 3)
    canvas = lay(table(rng.uniform(0.03, 0.3)), 2, spin=spin, colours=BLACK)
    pip = 150 + 150j + 17.5 * (1 + 1j) * np.exp(1j * spin) * rng.uniform(0, 1.3)
    rows, columns = np.mgrid[:SIZE, :SIZE]
    steps = (columns + 1j * rows - pip) * np.exp(1j * rng.uniform(0, 3)) / rng.uniform(7, 24)
    glint = rng.uniform(0.6, 3) * np.exp(-((steps.real / rng.uniform(1, 2.5)) ** 2) - steps.imag**2)
    return shot(canvas + np.float32(glint)[..., None]), 1, [2]


def _glint(rng, centre, width, edges=(1, 2, 6)):
    """A lamp's reflection: round or long, with a soft edge or a hard one."""
    rows, columns = np.mgrid[:SIZE, :SIZE]
    steps = (columns + 1j * rows - centre) * np.exp(1j * rng.uniform(0, 3)) / width
    spread = (steps.real / rng.choice([1, rng.uniform(1, 2)])) ** 2 + steps.imag**2
    return np.float32(np.exp(-np.minimum(spread ** rng.choice(edges), 30)))[..., None]


def glint_like_a_large_one(rng):
    """It lies on the middle of a dark die, and the outer pips show round it."""
    pips, colours = int(rng.integers(2, 7)), [BLACK, RED, SMOKE, PURPLE][rng.integers(4)]
    canvas = lay(table(rng.uniform(0.1, 0.6)), pips, spin=rng.uniform(0, 3), colours=colours)
    glint = _glint(rng, 150 + 150j + complex(*rng.normal(0, 2, 2)), rng.uniform(11, 20))
    return shot(canvas + glint * rng.uniform(1, 3)), 1, [pips]


def glint_on_a_white_die(rng):
    """It brightens much of the face, in a picture that may burn out short of full white."""
    pips = int(rng.choice([3, 5]))
    canvas = lay(table(rng.uniform(0.03, 0.3)), pips, spin=rng.uniform(0, 3)) * rng.uniform(0.6, 1.2)
    glint = _glint(rng, 150 + 150j + complex(*rng.normal(0, 3, 2)), rng.uniform(10, 30), edges=(1, 2))
    return np.uint8(shot(canvas + glint * rng.uniform(0.6, 1.6)) * rng.uniform(0.8, 1)), 1, [pips]


def unreadable_die(rng):
    """Its pips are lost in a glint, a blur or the dark. It may be one die too many."""
    colours, ground = [(IVORY, 0.1), (RED, 0.5), (BLACK, 0.4)][rng.integers(3)]
    faces, kind = [_face(rng) for _ in range(3)], rng.choice(["glint", "blur", "dark"])
    canvas = lay(lay(table(ground), faces[0], 80, 80, colours=colours), faces[1], 220, 85, colours=colours)
    is_spare = kind != "dark" and rng.random() < 0.5
    if kind == "dark":
        colours = paint((0.01,) * 3, (rng.uniform(0.01, 0.02),) * 3)
    lay(canvas, faces[2], 150, 210, spin=rng.uniform(0, 3), colours=colours)
    if kind == "glint":
        width = rng.uniform(15, 22 if is_spare else 35)  # nothing would show of a spare die under a wider one
        canvas += _glint(rng, 150 + 210j + complex(*rng.normal(0, 8, 2)), width) * 2
    picture = shot(canvas)
    if kind == "blur":
        picture[145:] = smear(rng, picture[145:], rng.uniform(20, 45))
    return (picture, 2, []) if is_spare else (picture, range(1, 6), faces)


def dice_on_paper(rng):
    """From afar the sheet is a face, and the dice are its pips."""
    faces, canvas = [_face(rng), _face(rng)], np.full((4 * SIZE, 4 * SIZE, 3), 0.03, np.float32)
    centre, turn = 2 * SIZE * (1 + 1j), rng.uniform(550, 800) * np.exp(1j * rng.uniform(0, 6.3))
    _draw(canvas, _box(0, 1, 1.1), centre, turn, 0.6)
    for pips, way in zip(faces, (1, -1), strict=True):
        place = centre + way * turn * (0.2 + 0.2j)
        lay(canvas, pips, round(place.real), round(place.imag), colours=PURPLE, spin=rng.uniform(0, 3))
    return shot(canvas, 0.6), None, faces


# The seeds with which each has been misread.
TRAPS = {
    spotted_cloth: (23, 39, 49, 55, 58, 1008, 5107),
    steep_and_turned: (42, 45, 50, 56, 75, 84, 97, 101, 115, 116, 1014, 1022, 1111, 1205, 1374, 5030, 5375),
    tiny_and_enlarged: (91, 1118),
    lookalike: (0, 1, 2, 3, 4, 7, 10, 28),
    clear_die_on_its_edge: (3, 5, 6, 9, 11, 12, 34, 5090),
    glint_on_a_dark_two: (12, 19, 25, 36, 61, 102, 9040),
    glint_like_a_large_one: (1000, 1001, 1007, 1016, 1024, 1047, 9081),
    glint_on_a_white_die: (1000, 1001, 1002, 1010, 1025, 1048, 1185, 5108, 20012, 20091, 20324, 21558),
    unreadable_die: (1000, 1001, 1002, 1004, 1010, 1041, 5049, 5084),
    dice_on_paper: (0, 1, 9014),
}
