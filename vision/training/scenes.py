"""A few dice on a table, as any camera might see them, with the truth about each face."""

import cmath
import math
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from vision.reader.pips import Floats
from vision.reading import Picture
from vision.training.backdrops import add_bowl, add_slab, backdrop, cloud, ramp
from vision.training.cube import Cube, draw_cube
from vision.training.lens import develop, glare, photograph, smear
from vision.training.shadows import table_light
from vision.training.styles import Paint, brightness, colour, colour_distance, random_die

_SIZE = 232
# Faces turned further from the camera than this cosine are not the face of anything.
_LEAST_FACING = 0.45
_PIP_PLACES = np.array([complex(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])


@dataclass(frozen=True)
class TrueFace:
    pips: int
    centre: complex
    across: complex
    down: complex
    lean: complex
    """Towards the visible side faces; its length is the sine of the angle of view."""
    clarity: float
    """The share of contrast left at the worst place where a pip could be."""
    visible: float
    """The same share, averaged over those places."""
    contrast: float
    """Between pip and face without any glare, where white is 1."""
    is_side: bool
    see_through: float
    """As `Paint.clear`."""


def render_scene(rng: Generator) -> tuple[Picture, list[TrueFace]]:
    # From afar, whole dice can pass for the pips of a face that isn't there.
    from_afar = rng.random() < 0.1
    side = rng.uniform(18, 30) if from_afar else rng.uniform(38, 52)
    cubes = _scatter(rng, side, most=3 if from_afar else 6)
    canvas = backdrop(rng, _SIZE, cubes[0][1].paint.body)
    if from_afar and rng.random() < 0.6:  # a sheet of paper
        middle = sum(place for place, _ in cubes) / len(cubes)
        edge, paper = _any_direction(rng) * side * rng.uniform(3, 9), colour(rng, (0, 0.2), (0.5, 1))
        add_slab(canvas, middle, edge, rng.uniform(1, 1.4), paper)
    elif rng.random() < 0.14:
        place = cubes[0][0] + side * complex(*rng.normal(0, 0.1, 2))
        add_bowl(rng, canvas, place, side * rng.uniform(0.65, 1.1))
    if rng.random() < 0.12:
        owners, cubes = np.full((_SIZE, _SIZE), -1, np.int8), []
    else:
        owners = _draw_dice(rng, canvas, cubes, side)
    if rng.random() < 0.1:
        _cover(rng, canvas, owners)
    light = _lighting(rng)
    haze = glare(rng, _SIZE, side, [place for place, _ in cubes] or [_SIZE * (0.5 + 0.5j)])
    if rng.random() < 0.15:  # a warm lamp that the camera has not balanced
        canvas *= np.array([0.3, 0.65, 1.2], np.float32) ** rng.uniform(0.3, 1.2)
    picture = develop(canvas * light[..., None] + haze[..., None])
    if rng.random() < 0.18 and all(_shows_in_grey(cube.paint) for _, cube in cubes):
        picture[:] = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)[..., None]
    faces = [
        _truth(cube, axis, place, owners == index, light, haze)
        for index, (place, cube) in enumerate(cubes)
        for axis in range(3)
        if abs(cube.ray[axis]) > _LEAST_FACING
    ]
    faces = [face for face in faces if face.visible > 0.2]
    faces = [replace(face, contrast=0) if _is_bare(picture, face) else face for face in faces]
    if rng.random() < (0.04 if cubes else 0.2):
        length = rng.uniform(0.05, 0.45)
        picture = smear(rng, picture, length * side)
        faces = [replace(face, clarity=min(face.clarity, 0.8 - 2.2 * length)) for face in faces]
    picture = photograph(rng, picture, side)
    height, width = picture.shape[:2]

    def resized(vector: complex) -> complex:
        return complex(vector.real * width, vector.imag * height) / _SIZE

    half = 0.5 + 0.5j
    return picture, [
        replace(
            face,
            centre=resized(face.centre + half) - half,
            across=resized(face.across),
            down=resized(face.down),
        )
        for face in faces
    ]


def _shows_in_grey(paint: Paint) -> bool:
    return all(abs(brightness(paint.body) - brightness(pip)) > 0.12 for pip in paint.pips.values())


def _is_bare(picture: Picture, face: TrueFace) -> bool:
    """One or two spots with no outline round them could as well be dust."""
    ways = np.array([face.across, face.down, -face.across, -face.down])
    points = face.centre + np.array([[0.38], [0.62]]) * ways
    rows, columns = (np.clip(axis, 0, _SIZE - 1).astype(int) for axis in (points.imag, points.real))
    inside, outside = picture[rows, columns].astype(int)
    return face.pips < 3 and int(np.abs(inside - outside).max()) < 5


def _rotation(vector: complex, spin: float = 0) -> Floats:
    return np.asarray(cv2.Rodrigues(np.array([vector.real, vector.imag, spin], float))[0], np.float32)


def _any_direction(rng: Generator) -> complex:
    return cmath.rect(1, rng.uniform(0, math.tau))


def _places(rng: Generator, side: float, most: int) -> list[tuple[complex, float]]:
    """Centres and angles on the table, often in touching rows."""
    placed: list[tuple[complex, float]] = []
    wanted, touching = rng.integers(1, most + 1), rng.choice([0, 0.4, 0.85])
    for _ in range(40):
        place, angle = complex(*rng.uniform(-0.4, 0.4, 2)) * _SIZE, rng.uniform(0, math.tau)
        if placed and rng.random() < touching:
            beside, angle = placed[rng.integers(len(placed))]
            step = complex(
                rng.uniform(1, 1.06), rng.normal(0, rng.choice([0.02, 0.35]))
            ) * 1j ** rng.integers(4)
            place = beside + step * cmath.rect(side, angle)
            angle += rng.normal(0, 0.03) + rng.integers(4) * math.pi / 2
        if max(abs(place.real), abs(place.imag)) < 0.41 * _SIZE and all(
            _apart((place - other) / side, angle, other_angle) for other, other_angle in placed
        ):
            placed.append((place, angle))
        if len(placed) == wanted:
            break
    return placed


def _apart(offset: complex, angle: float, other_angle: float) -> bool:
    needed = 0.46 + (abs(math.cos(angle - other_angle)) + abs(math.sin(angle - other_angle))) / 2
    turned = [offset * cmath.rect(1, -each) for each in (angle, other_angle)]
    return any(max(abs(each.real), abs(each.imag)) > needed for each in turned)


def _scatter(rng: Generator, side: float, most: int) -> list[tuple[complex, Cube]]:
    # The camera may be rolled any way, so that the check can't take the upper face for the top.
    slant = rng.choice([0, rng.uniform(0, 0.45), rng.uniform(0.4, 1.2)], p=[0.42, 0.2, 0.38])
    tilt = _rotation(_any_direction(rng) * slant)
    off_axis = complex(*rng.normal(0, 0.1 if slant else 0.17, 2))
    distance = side * rng.uniform(6, 25)
    (shape, paint), mixed = random_die(rng), rng.random() < 0.4
    cubes = []
    for place, angle in _places(rng, side, most):
        if mixed:
            shape, paint = random_die(rng)
        turn = tilt @ _rotation(0, angle)
        if rng.random() < (0.04 if slant > 0.4 else 0.17):
            turn = turn @ _rotation(
                1j ** rng.integers(4) * rng.uniform(0.3, 0.8)
                + complex(*rng.normal(0, rng.choice([0.02, 0.15]), 2))
            )
        x, y, _ = tilt @ (place.real, place.imag, 0)
        shear = off_axis - complex(x, y) / distance
        projection = np.array([[1, 0, shear.real], [0, 1, shear.imag]], np.float32) @ turn * np.float32(side)
        # A one has the least to show that it is a die, so it is taught most.
        pairs = rng.permutation([1, 2, 3]) if rng.random() < 0.85 else [*rng.permutation([2, 3]), 1]
        counts = tuple(
            int(count if rng.random() < (0.62 if count == 1 else 0.5) else 7 - count) for count in pairs
        )
        cubes.append(
            (
                complex(round(x + _SIZE / 2), round(y + _SIZE / 2)),
                Cube(shape, paint, turn, projection, counts, -tilt[:, 2]),
            )
        )
    return cubes


def _draw_dice(
    rng: Generator, canvas: Floats, cubes: list[tuple[complex, Cube]], side: float
) -> NDArray[np.int8]:
    """Paints the dice and their shadows, and answers which die each pixel shows."""
    # A low lamp leaves the top dim, lights one side, and throws a long shadow.
    slant = _any_direction(rng) * (rng.uniform(1.3, 4) if rng.random() < 0.2 else rng.uniform(0, 1.3))
    up = cubes[0][1].up
    lamp = np.array([slant.real, slant.imag, 0], np.float32)
    lamp += up * (1 - lamp @ up)
    lamp /= np.linalg.norm(lamp)
    ambient, reach = min(rng.uniform(0.25, 1.15), 1), int(side * 0.95)
    padded = _SIZE + 2 * reach
    layer, owners = np.zeros((padded, padded, 3), np.float32), np.full((padded, padded), -1, np.int8)
    nearest = np.full((padded, padded), np.inf, np.float32)
    for index, (place, cube) in enumerate(cubes):
        shade, covered, depth = draw_cube(rng, cube, reach, lamp, ambient)
        depth -= ((place - _SIZE * (0.5 + 0.5j)) * complex(up[0], -up[1])).real / up[2] / side
        left, top = (int(np.clip(each, 0, _SIZE - 1)) for each in (place.real, place.imag))
        area = np.s_[top : top + 2 * reach + 1, left : left + 2 * reach + 1]
        front = covered & (depth < nearest[area])
        layer[area][front], owners[area][front], nearest[area][front] = shade[front], index, depth[front]
    layer, owners = layer[reach:-reach, reach:-reach], owners[reach:-reach, reach:-reach]
    cover = (owners >= 0).astype(np.float32)
    # Dice on glass, seen square on from below, throw no shadow.
    if up[2] > -1 or rng.random() < 0.6:
        canvas *= table_light(rng, _SIZE, cubes, lamp, side)[..., None]
    # Seen through frosted glass, only the face that touches it has sharp marks.
    frost = int(rng.integers(5, 12)) if rng.random() < 0.06 else 1
    core = cv2.erode(cover, np.ones((frost, frost), np.uint8))[..., None]
    canvas += (layer - canvas) * cover[..., None]
    if frost > 1:
        canvas += (cv2.blur(canvas, (frost, frost)) - canvas) * (1 - core)
    return owners


def _cover(rng: Generator, canvas: Floats, owners: NDArray[np.int8]) -> None:
    """A finger, or the rim of a cup or window, in front of the dice."""
    mask = np.zeros((_SIZE, _SIZE), np.uint8)
    x, y, far_x, far_y = rng.integers(0, _SIZE, 4).tolist()
    if rng.random() < 0.5:
        cv2.line(mask, (x, y), (far_x, far_y), 1, int(rng.integers(20, 50)))
    else:
        cv2.circle(mask, (x, y), int(rng.integers(140, 220)), 1, 80)
    canvas[mask > 0], owners[mask > 0] = colour(rng, (0, 0.5), (0.05, 0.9)), -1


def _lighting(rng: Generator) -> Floats:
    gain = rng.choice(
        [rng.uniform(0.06, 0.4), rng.uniform(0.5, 1.3), rng.uniform(1.3, 3)], p=[0.13, 0.65, 0.22]
    )
    light = np.exp(cloud(rng, _SIZE, 3) * rng.uniform(0, 0.35)) * float(gain)
    if rng.random() < 0.2:
        light *= 1 - np.clip(ramp(rng, _SIZE) * rng.uniform(5, 60), 0, 1) * rng.uniform(0.3, 0.85)
    return np.asarray(light, np.float32)


def _truth(
    cube: Cube, axis: int, place: complex, shown: NDArray[np.bool_], light: Floats, haze: Floats
) -> TrueFace:
    edges = [complex(*cube.projection[:, (axis + step) % 3]) for step in range(3)]
    inwards = edges[0] * float(np.sign(cube.ray[axis]))
    centre, count = place - inwards / 2, cube.facing(axis)
    spots = centre + (_PIP_PLACES.real * edges[1] + _PIP_PLACES.imag * edges[2]) * cube.shape.spread
    shares, faintest = [], 1.0
    for spot in spots:
        at = int(np.clip(spot.imag, 0, _SIZE - 1)), int(np.clip(spot.real, 0, _SIZE - 1))
        plain, hazy = (
            colour_distance(
                np.minimum(cube.paint.body * light[at] + veil, 1),
                np.minimum(cube.paint.pips[count] * light[at] + veil, 1),
            )
            for veil in (0, haze[at])
        )
        shares.append(hazy / max(plain, 1e-3) * float(shown[at]))
        faintest = min(faintest, plain)
    lean = inwards / (abs(inwards) + 1e-9) * math.sqrt(max(0, 1 - float(cube.ray[axis]) ** 2))
    visible = sum(shares) / len(shares)
    return TrueFace(
        count, centre, edges[1], edges[2], lean, min(shares), visible, faintest, axis != 2, cube.paint.clear
    )
