"""What dice lie on and among: cloth, wood, trays, keyboards, lamps. Colours are linear."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.reader.pips import Floats
from vision.training.styles import colour

_CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))


def cloud(rng: Generator, size: int, cells: int | np.integer, rows: int | None = None) -> Floats:
    """Smooth noise with so many bumps along a side."""
    bumps = rng.standard_normal((rows or int(cells), int(cells)), np.float32)
    return np.asarray(cv2.resize(bumps, (size, size), interpolation=cv2.INTER_CUBIC))


def ramp(rng: Generator, size: int) -> Floats:
    """Signed distance from a random line, in picture widths."""
    angle, steps = rng.uniform(0, 2 * np.pi), np.linspace(-0.5, 0.5, size, dtype=np.float32)
    slope = steps[:, None] * float(np.sin(angle)) + steps * float(np.cos(angle))
    return np.asarray(slope + float(rng.uniform(-0.3, 0.3)), np.float32)


def backdrop(rng: Generator, size: int, like_dice: Floats) -> Floats:
    if rng.random() < 0.2:  # a bare table: pale, or so like the dice that little but their pips shows
        bare = colour(rng, (0, 0.2), (0.6, 1))
        if rng.random() < 0.4:
            bare = like_dice * (rng.uniform(0.6, 1.3) * rng.uniform(0.92, 1.08, 3)).astype(np.float32)
        return np.asarray(np.exp(cloud(rng, size, 3) * 0.15)[..., None] * bare)
    base = colour(
        rng, (0, 1 if rng.random() < 0.5 else 0.3), (0.05, 0.4) if rng.random() < 0.35 else (0.3, 1)
    )
    if rng.random() < 0.25:
        base = like_dice * np.float32(rng.uniform(0.5, 1.4))
    picture = np.exp(_weave(rng, size) + cloud(rng, size, 3) * 0.2)[..., None] * base
    if rng.random() < 0.2:
        _add_print(rng, picture)
    elif rng.random() < 0.25:
        _add_patches(rng, picture)
    for _ in range(rng.choice([0, 2, 6, 14])):
        _add_clutter(rng, picture)
    for _ in range(rng.choice([0, 1, 3], p=[0.7, 0.2, 0.1])):
        _add_lookalike(rng, picture)
    if rng.random() < 0.15:
        picture += _sheen(rng, size)[..., None]
    if rng.random() < 0.3:
        picture[:] = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.6, 3))
    return np.asarray(picture, np.float32)


def add_bowl(rng: Generator, picture: Floats, centre: complex, radius: float) -> None:
    """The rings of a cup, a cap or a dish, from this radius outwards."""
    tint = picture.mean(axis=(0, 1)) if rng.random() < 0.5 else colour(rng, (0, 0.3), (0.1, 0.6))
    rings = radius * np.cumprod(rng.uniform(1.02, 1.25, rng.integers(1, 7)))
    for ring in rings[::-1]:
        _add_disc(picture, centre, ring, tint * np.exp(rng.normal(0, 0.5)))


def add_slab(picture: Floats, centre: complex, edge: complex, aspect: float, ink: Floats) -> None:
    """A rectangle with this edge, and another that is `aspect` times as long."""
    corners = centre + edge / 2 * np.array([complex(x, y * aspect) for x, y in _CORNERS])
    outline = np.rint(np.column_stack([corners.real, corners.imag])).astype(np.int32)
    cv2.fillConvexPoly(picture, outline, ink.tolist())


def _add_disc(picture: Floats, centre: complex, radius: float, ink: Floats) -> None:
    cv2.circle(picture, (round(centre.real), round(centre.imag)), round(radius), ink.tolist(), -1)


def _add_print(rng: Generator, picture: Floats) -> None:
    """The dots, checks or stripes of a tablecloth, or the lines of a score sheet."""
    rows, columns = np.indices(picture.shape[:2], np.float32)
    pitch, angle = np.exp(rng.uniform(np.log(14), np.log(100))), rng.uniform(0, np.pi)
    places = (columns + 1j * rows) * complex(np.exp(1j * angle) / pitch) + complex(*rng.random(2))
    down = places.imag * rng.uniform(1, 1.3)
    across = places.real + np.floor(down) * rng.choice([0, 0.5])
    kind = rng.choice(["dots", "checks", "stripes"], p=[0.65, 0.2, 0.15])
    if kind == "dots":
        power = rng.choice([1.3, 2, 2, 2, 4])
        cover = np.abs(across % 1 - 0.5) ** power + np.abs(down % 1 - 0.5) ** power
        cover = cover < rng.uniform(0.08, 0.3) ** power
    else:
        width = rng.choice([0.5, rng.uniform(0.04, 0.4)])
        cover = (down % 1 < width) * 0.5 + ((places.real if kind == "checks" else down) % 1 < width) * 0.5
    ink = colour(rng, (0, 0.2), (0.8, 1)) if rng.random() < 0.45 else colour(rng, (0, 1), (0.05, 0.7))
    picture += (ink - picture) * cover[..., None]


def _add_lookalike(rng: Generator, picture: Floats) -> None:
    """A plug with two square holes, a button, or a strip with holes."""
    centre = complex(*rng.uniform(0.1, 0.9, 2)) * len(picture)
    edge = complex(rng.uniform(26, 70) * np.exp(1j * rng.uniform(0, 2 * np.pi)))
    body, hole = colour(rng, (0, rng.choice([0.15, 1])), (0.35, 1)), colour(rng, (0, 0.4), (0.02, 0.3))
    shadow, fall = picture.mean(axis=(0, 1)) * np.float32(rng.uniform(0.2, 1)), complex(*rng.normal(0, 3, 2))
    kind = rng.choice(["plug", "button", "strip"], p=[0.45, 0.35, 0.2])
    if kind == "plug":
        aspect, spread, width = rng.uniform(0.9, 1.3), rng.uniform(0.18, 0.27), rng.uniform(0.14, 0.22)
        add_slab(picture, centre + fall, edge, aspect, shadow)
        add_slab(
            picture, centre + edge * 1.3j, edge * rng.uniform(1.1, 1.5), 1.3, colour(rng, (0, 1), (0, 0.9))
        )
        add_slab(picture, centre, edge, aspect, body)
        row = centre + edge * 1j * rng.uniform(-0.15, 0.1)
        for way in (-1, 1):
            add_slab(picture, row + edge * way * spread, edge * width, 0.85, hole)
    elif kind == "button":
        _add_disc(picture, centre + fall, abs(edge) / 2, shadow)
        _add_disc(picture, centre, abs(edge) / 2, body)
        _add_disc(picture, centre, abs(edge) * 0.38, body * np.float32(rng.uniform(0.6, 1)))
        spread, radius = rng.uniform(0.11, 0.17), rng.uniform(0.045, 0.07)
        for turn in (1, -1, 1j, -1j)[: rng.choice([2, 4])]:
            _add_disc(picture, centre + edge * turn * spread, abs(edge) * radius, hole)
    else:
        add_slab(picture, centre + fall, edge, 5, shadow)
        add_slab(picture, centre, edge, 5, body)
        pitch, radius = rng.uniform(0.5, 1.5), rng.uniform(0.07, 0.2)
        for step in (-1, 0, 1):
            _add_disc(picture, centre + edge * 1j * step * pitch, abs(edge) * radius, hole)


def _weave(rng: Generator, size: int) -> Floats:
    kind, depth = (
        rng.choice(["plain", "cloth", "wood", "dots"], p=[0.45, 0.3, 0.16, 0.09]),
        rng.uniform(0.05, 0.7),
    )
    if kind == "plain":
        return cloud(rng, size, size // 2) * 0.04
    if kind == "cloth" and rng.random() < 0.5:
        pile = np.abs(cloud(rng, size, rng.integers(8, 45)))
        return np.asarray(
            (pile - np.roll(pile, rng.integers(1, 5, 2), (0, 1)) + pile - 0.8) * depth, np.float32
        )
    if kind == "cloth":
        threads = cloud(rng, size, rng.integers(10, 50)) + cloud(rng, size, rng.integers(40, 120))
        return np.asarray(threads * depth * 0.7, np.float32)
    if kind == "wood":
        pattern = cloud(rng, size, rng.integers(20, 100), rows=int(rng.integers(2, 8))) * depth * 0.6
    else:
        steps = np.arange(size, dtype=np.float32) * rng.uniform(0.2, 0.9)
        warp, weft = np.sin(steps), np.sin(steps * rng.choice([1, rng.uniform(0.6, 1)]))
        dots = warp[:, None] + weft + cloud(rng, size, 40) * rng.uniform(0, 0.6)
        pattern = np.clip((dots - rng.uniform(0.5, 1.3)) * 3, 0, 1) * depth * float(rng.choice([-4, 3]))
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 180), 1)
    return np.asarray(cv2.warpAffine(pattern, turn, (size, size), borderMode=cv2.BORDER_REFLECT))


def _add_patches(rng: Generator, picture: Floats) -> None:
    """Overlapping ovals of every size, which is roughly what any room looks like."""
    tint = picture.mean(axis=(0, 1))
    for length in sorted(4 / rng.uniform(0.03, 1, rng.integers(8, 90)), reverse=True):
        ink = tint * np.exp(rng.normal(0, 0.9)) if rng.random() < 0.7 else colour(rng, (0, 0.6), (0.05, 1))
        axes = int(length), int(length * rng.uniform(0.1, 1)) + 1
        cv2.ellipse(
            picture,
            rng.integers(0, len(picture), 2).tolist(),
            axes,
            rng.uniform(0, 180),
            0,
            360,
            ink.tolist(),
            -1,
        )


def _sheen(rng: Generator, size: int) -> Floats:
    """A lamp mirrored in varnish or glitter."""
    grain = cloud(rng, size, rng.integers(8, 70), rows=int(rng.integers(20, 70)))
    glow = np.maximum(cloud(rng, size, 3) + 0.5, 0)
    return np.asarray(np.maximum(grain - rng.uniform(-0.5, 1.6), 0) * glow * rng.uniform(0.1, 1), np.float32)


def _add_clutter(rng: Generator, picture: Floats) -> None:
    size = len(picture)
    x, y, far_x, far_y = rng.integers(0, size, 4).tolist()
    ink, other = (colour(rng, (0, rng.random()), (0.02, 1)).tolist() for _ in range(2))
    small, thick = int(rng.integers(2, 13)), int(rng.integers(1, 12))
    kind = rng.choice(["spot", "spots", "seam", "ring", "washer", "line", "slab", "keys", "text"])
    if kind == "spot":
        cv2.circle(
            picture, (x, y), small * int(rng.integers(1, 3)), ink if rng.random() < 0.5 else (2, 2, 2), -1
        )
    elif kind == "spots":
        step = rng.normal(0, small * 2.5, 2)
        for index in range(rng.integers(2, 7)):
            at = (x, y) + step * index + rng.normal(0, small * rng.choice([0, 2]), 2)
            cv2.circle(picture, (int(at[0]), int(at[1])), small // 2 + 2, ink, -1)
    elif kind == "seam":
        stitch = int(rng.integers(1, 5))
        count = int(np.hypot(far_x - x, far_y - y) / (stitch * rng.uniform(3, 6)))
        for at in np.linspace((x, y), (far_x, far_y), count):
            cv2.circle(picture, (int(at[0]), int(at[1])), stitch, ink, -1)
    elif kind == "ring":
        cv2.circle(picture, (x, y), int(rng.integers(15, size)), ink, thick * int(rng.integers(1, 5)))
    elif kind == "washer":
        cv2.circle(picture, (x, y), small * int(rng.integers(2, 6)), ink, -1)
        cv2.circle(picture, (x, y), int(small * rng.uniform(0.3, 1.2)) + 1, other, -1)
    elif kind == "line":
        cv2.line(picture, (x, y), (far_x, far_y), ink, thick)
    elif kind == "slab":
        cv2.fillConvexPoly(picture, rng.integers(-size // 4, size * 5 // 4, (3, 2)).astype(np.int32), ink)
    elif kind == "keys":
        key = small * 3 + 12
        for left in range(x, x + 3 * key, key):
            for top in (y, y + key):
                cv2.rectangle(picture, (left, top), (left + key - 4, top + key - 4), ink, -1)
                _write(picture, _letters(rng, 1), (left + key // 4, top + key * 2 // 3), key / 70, other)
    else:
        _write(picture, _letters(rng, 9), (x - 40, y), rng.uniform(0.3, 1.3), ink)


def _letters(rng: Generator, count: int) -> str:
    return "".join(rng.choice(list("ABCDEGHKMOQRSWXaeocs0123456789#@+%"), count))


def _write(picture: Floats, text: str, at: tuple[int, int], scale: float, ink: list[float]) -> None:
    # OpenCV 5 writes on 8-bit pictures only.
    mask = np.zeros(picture.shape[:2], np.uint8)
    cv2.putText(mask, text, at, cv2.FONT_HERSHEY_SIMPLEX, scale, 255, 1 + int(scale * 1.5))
    picture[mask > 100] = ink
