"""Casts rays at one die, a cube of side 1 in its own frame."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from vision.reader.pips import Floats
from vision.training.backdrops import cloud
from vision.training.styles import Paint, Shape


@dataclass(frozen=True)
class Cube:
    shape: Shape
    paint: Paint
    turn: Floats
    """From the die's frame to the camera's, where z points away."""
    projection: Floats
    """From the die's frame to pixels, 2 x 3."""
    counts: tuple[int, ...]
    """The pips on the face at the negative end of each axis. The last is the top face."""
    up: Floats = field(default_factory=lambda: np.array([0, 0, -1], np.float32))
    """Away from the table, in the camera's frame."""

    @cached_property
    def ray(self) -> Floats:
        ray = np.cross(self.projection[0], self.projection[1])
        return np.asarray(ray / np.linalg.norm(ray), np.float32)

    def facing(self, axis: int) -> int:
        """The pips on whichever face across `axis` the camera sees."""
        return self.counts[axis] if self.ray[axis] > 0 else 7 - self.counts[axis]


def draw_cube(
    rng: Generator, cube: Cube, reach: int, lamp: Floats, ambient: float
) -> tuple[Floats, NDArray[np.bool_], Floats]:
    """Colour, coverage and depth in a square of pixels `reach` either side of the die's centre."""
    size = 2 * reach + 1
    pixels = np.mgrid[-reach : reach + 1, -reach : reach + 1][::-1].reshape(2, -1).astype(np.float32)
    hit, points = _trace(cube, np.linalg.pinv(cube.projection).astype(np.float32) @ pixels)
    normals, shade = _normals(cube.shape, points), np.zeros((size * size, 3), np.float32)
    lamp = lamp @ cube.turn
    albedo = cube.paint.body * np.exp(
        cube.paint.mottle * cloud(rng, size, rng.integers(3, 14)).ravel()[hit, None]
    )
    if cube.paint.clear:
        _see_through(rng, cube, points, albedo)
    nearest = np.abs(points).argmax(axis=0)
    for axis in range(3):
        on = np.flatnonzero(nearest == axis)
        albedo[on] = _spotted(rng, cube, axis, points[:, on], albedo[on], lamp)
    halfway = (lamp - cube.ray) / np.linalg.norm(lamp - cube.ray)
    shine = np.maximum(halfway @ normals, 0) ** 60 * cube.paint.gloss * 0.9
    # Flat faces that mirror the lamp are hazy, not blank.
    shine = np.where(np.abs(normals).max(axis=0) > 0.999, shine * 0.12, shine)
    up = cube.up @ cube.turn
    # Sides see less of the room than the top does, and least at their foot.
    room = 1 - cube.paint.side_shade * (1 - np.maximum(up @ normals, 0)) * (1 - 0.6 * (up @ points))
    lit = ambient * room + (1 - ambient) * np.maximum(lamp @ normals, 0) * 1.3
    shade[hit] = albedo * lit[:, None] + shine[:, None]
    depth = np.full(size * size, np.inf, np.float32)
    depth[hit] = cube.turn[2] @ points
    return shade.reshape(size, size, 3), np.isfinite(depth).reshape(size, size), depth.reshape(size, size)


def _distance(shape: Shape, points: Floats) -> Floats:
    beyond = np.maximum(np.abs(points) - (0.5 - shape.edge_radius), 0)
    box = np.sqrt((beyond * beyond).sum(axis=0)) - shape.edge_radius
    return np.asarray(np.maximum(box, np.sqrt((points * points).sum(axis=0)) - shape.ball_radius))


def _trace(cube: Cube, origins: Floats) -> tuple[NDArray[np.intp], Floats]:
    ray = cube.ray[:, None] + np.float32(1e-7)
    enter = ((-0.5 * np.sign(ray) - origins) / ray).max(axis=0)
    hit = np.flatnonzero(enter < ((0.5 * np.sign(ray) - origins) / ray).min(axis=0))
    points = origins[:, hit] + ray * enter[hit]
    for _ in range(7):
        points += ray * np.minimum(_distance(cube.shape, points), 1) * 1.2
    landed = _distance(cube.shape, points) < 0.012
    return hit[landed], points[:, landed]


def _normals(shape: Shape, points: Floats) -> Floats:
    normals = np.maximum(np.abs(points) - (0.485 - shape.edge_radius), 1e-6) * np.sign(points)
    normals /= np.linalg.norm(normals, axis=0) + 1e-12
    ball = np.clip((np.linalg.norm(points, axis=0) - shape.ball_radius + 0.03) / 0.03, 0, 1)
    normals = normals * (1 - ball) + points * ball / shape.ball_radius
    return np.asarray(normals / (np.linalg.norm(normals, axis=0) + 1e-12), np.float32)


def _to_nearest_pip(shape: Shape, count: int, places: NDArray[np.complex64]) -> NDArray[np.complex64]:
    """Each place's offset from its nearest pip, in pip radii."""
    offsets = places - np.array(shape.pips(count), np.complex64)[:, None]
    nearest = np.take_along_axis(offsets, np.abs(offsets).argmin(axis=0)[None], axis=0)[0]
    return np.asarray(nearest / (shape.one_radius if count == 1 else shape.pip_radius))


def _disc(offsets: NDArray[np.complex64], softness: float = 0.2) -> Floats:
    return np.asarray(np.clip((1 - np.abs(offsets)) / softness + 0.5, 0, 1), np.float32)[:, None]


def _spotted(rng: Generator, cube: Cube, axis: int, points: Floats, albedo: Floats, lamp: Floats) -> Floats:
    u, v = (axis + 1) % 3, (axis + 2) % 3
    places, count, paint = points[u] + 1j * points[v], cube.facing(axis), cube.paint
    offsets = _to_nearest_pip(cube.shape, count, places)
    towards = complex(lamp[u], lamp[v])
    bowl = (offsets * towards.conjugate()).real[:, None] * paint.hollow
    pip = paint.pips[count] * np.clip(1 - bowl * 1.2, 0.2, 2) + np.maximum(-bowl, 0) * paint.bowl_light
    if paint.gloss > 0.25:
        spark = _disc((offsets + towards * 0.6) / rng.uniform(0.15, 0.45), 0.8)
        pip = pip + spark * paint.gloss * rng.uniform(0.2, 1.2)
    if rng.random() < 0.15:
        albedo = albedo * (1 - _disc(offsets / 1.2) * rng.uniform(0.2, 0.7))
    if rng.random() < 0.25:
        for _ in range(rng.integers(1, 5)):
            speck = (places - complex(*rng.uniform(-0.45, 0.45, 2))) / cube.shape.pip_radius
            size = rng.uniform(0.15, 0.8)
            albedo = albedo * (1 - _disc(speck / size, 0.8) * rng.uniform(0.2, 1.1 - size * 0.6))
    if rng.random() < 0.15:
        chip = _disc((offsets - complex(*rng.uniform(-0.6, 0.6, 2))) / rng.uniform(0.15, 0.4), 0.9)
        pip = pip + (albedo - pip) * chip * rng.uniform(0.3, 0.9)
    cover = _disc(offsets)
    if rng.random() < 0.1:
        worn = np.cos((places * complex(*rng.normal(0, 9, 2))).real + rng.uniform(0, 6))[:, None]
        cover = cover * (0.88 + 0.12 * worn)
    return np.asarray(albedo + (pip - albedo) * cover, np.float32)


def _see_through(rng: Generator, cube: Cube, points: Floats, albedo: Floats) -> None:
    """A clear die glows at its edges and shows the pips of its far side, fainter."""
    places, everywhere = points[0] + 1j * points[1], np.arange(points.shape[1])
    # Refraction bends each ray towards the normal of the face that it enters.
    entry = np.abs(points).argmax(axis=0)
    rays = np.repeat(cube.ray[:, None] * np.float32(0.65) + np.float32(1e-6), len(entry), axis=1)
    rays[entry, everywhere] = np.copysign(np.sqrt(1 - 0.65**2 * (1 - cube.ray[entry] ** 2)), cube.ray[entry])
    lengths = (0.5 * np.sign(rays) - points) / rays
    far = (points + rays * lengths.min(axis=0)) / rng.uniform(0.85, 1)
    tint = (cube.paint.body / cube.paint.body.max()) ** (rng.random() * 0.7)
    for axis in range(3):
        on = lengths.argmin(axis=0) == axis
        exits = far[(axis + 1) % 3, on] + 1j * far[(axis + 2) % 3, on]
        ghosts = _disc(_to_nearest_pip(cube.shape, 7 - cube.facing(axis), exits), rng.uniform(0.2, 0.6))
        albedo[on] += ghosts * tint * cube.paint.clear * cube.paint.pips[2]
    rim = np.sort(np.abs(points), axis=0)[1] > rng.uniform(0.44, 0.49)
    albedo += (
        (rim * np.maximum(np.sin((places * complex(*rng.normal(0, 6, 2))).real + 1) + 0.3, 0))[:, None]
        * tint
        * rng.uniform(0, 1.1)
    )
