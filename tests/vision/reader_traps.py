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
    at_an_angle,
    lay,
    shot,
    table,
)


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
    spotted_cloth: (23, 39, 49, 55, 58, 1008),
    steep_and_turned: (42, 45, 50, 56, 75, 84, 97, 101, 115, 116, 1014),
    tiny_and_enlarged: (91,),
    lookalike: (0, 1, 2, 3, 4, 7, 10, 28),
    clear_die_on_its_edge: (3, 5, 6, 9, 11, 12, 34),
    glint_on_a_dark_two: (12, 19, 25, 36, 61, 102),
    dice_on_paper: (0, 1),
}
