"""Reads the dice in one picture."""

import cv2
import numpy as np

from vision.reader.layouts import Layout, find_layouts
from vision.reader.pips import Pips, find_pips
from vision.reading import Die, Mount, Picture, Reading, Trouble


def read_dice(
    picture: Picture,
    *,
    expected: int | None = None,
    mount: Mount = Mount.ABOVE,
    die_side: float | None = None,
) -> Reading:
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    pips = find_pips(grey)
    layouts = [layout for layout in find_layouts(pips) if _is_plain(grey, pips, layout)]
    chosen: list[Layout] = []
    for layout in sorted(layouts, key=lambda layout: (-len(layout.pips), layout.side)):
        if all(
            not layout.pips & other.pips
            and abs(layout.centre - other.centre) > 0.7 * other.side
            and 0.55 < layout.side / other.side < 1.8
            for other in chosen
        ):
            chosen.append(layout)
    dice = tuple(_die(layout) for layout in chosen)
    if not dice:
        return Reading(trouble=Trouble.NO_DICE, reason="saw no dice")
    if expected not in (None, len(dice)):
        saw = "1 die" if len(dice) == 1 else f"{len(dice)} dice"
        return Reading((), dice, Trouble.WRONG_COUNT, f"saw {saw}, expected {expected}")
    return Reading(tuple(sorted(mount.top_face(die.pips) for die in dice)), dice)


def _is_plain(grey: Picture, pips: Pips, layout: Layout) -> bool:
    steps = np.linspace(-0.36, 0.36, 13)
    points = (layout.centre + steps[:, None] * layout.across + steps * layout.down).ravel()
    own = pips.take(np.array(list(layout.pips)))
    points = points[(np.abs(points[:, None] - own.centres @ [1, 1j]) > own.radii * 1.4).all(axis=1)]
    if (
        len(points) < 10
        or abs(own.contrasts.mean()) < 25
        or own.radii.mean() < 3
        or own.roundness.mean() < 0.8
    ):
        return False
    rows, columns = points.imag.astype(int), points.real.astype(int)
    shades = grey[rows.clip(0, grey.shape[0] - 1), columns.clip(0, grey.shape[1] - 1)]
    return bool(shades.std() < 0.13 * abs(own.contrasts.mean()))


def _die(layout: Layout) -> Die:
    a, b, c, d = (
        layout.centre + (x * layout.across + y * layout.down) / 2
        for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    )
    return Die(len(layout.pips), ((a.real, a.imag), (b.real, b.imag), (c.real, c.imag), (d.real, d.imag)))
