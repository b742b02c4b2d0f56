"""What glass and cheap cameras do to a picture."""

import cmath

import cv2
import numpy as np
from numpy.random import Generator

from vision.reader.pips import Floats
from vision.reading import Picture
from vision.training.backdrops import cloud


def glare(rng: Generator, size: int, side: float, near: list[complex]) -> Floats:
    """Light that the plate adds: glints, haze, scratches and dust."""
    haze = np.zeros((size, size), np.float32)
    if rng.random() < 0.3:
        for _ in range(rng.integers(3, 40)):
            start = rng.integers(0, size, 2)
            end = start + rng.normal(0, side * rng.choice([0.01, 0.5]), 2).astype(int)
            cv2.line(haze, start.tolist(), end.tolist(), rng.uniform(0.02, 0.35), int(rng.choice([1, 1, 2])))
        haze[:] = cv2.blur(haze, (2, 2)) + np.maximum(cloud(rng, size, 4), 0) * rng.uniform(0, 0.08)
    if rng.random() < 0.3:
        dust = np.zeros_like(haze)
        for _ in range(rng.integers(4, 45)):
            speck = rng.integers(0, size, 2).tolist()
            cv2.circle(dust, speck, int(rng.choice([1, 1, 2, 2, 3])), rng.uniform(0.1, 0.65) ** 2, -1)
        haze += cv2.blur(dust, (2, 2))
    if rng.random() < 0.3:
        rows, columns = np.indices((size, size), np.float32)
        for _ in range(rng.integers(1, 4)):
            at = near[rng.integers(len(near))] + complex(*rng.normal(0, side * rng.choice([0.2, 0.5]), 2))
            width, length = side * (0.1 + 0.6 * rng.random() ** 2), rng.choice([1, rng.uniform(1, 4)])
            steps = (columns + 1j * rows - at) * cmath.rect(1 / width, rng.uniform(0, np.pi))
            spread = (steps.real / length) ** 2 + steps.imag**2
            haze += np.exp(-np.minimum(spread ** rng.choice([1, 1, 2]), 30)) * rng.uniform(0.4, 1.5) ** 2
    return haze


def develop(linear: Floats) -> Picture:
    return np.asarray(cv2.convertScaleAbs(cv2.sqrt(np.maximum(linear, 0)), alpha=255), np.uint8)


def smear(rng: Generator, picture: Picture, length: float) -> Picture:
    reach = int(length / 2) + 1
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    angle = rng.uniform(0, np.pi)
    x, y = round(np.cos(angle) * length / 2), round(np.sin(angle) * length / 2)
    cv2.line(kernel, (reach - x, reach - y), (reach + x, reach + y), 1)
    return np.asarray(cv2.filter2D(picture, -1, kernel / kernel.sum()), np.uint8)


def photograph(rng: Generator, picture: Picture, side: float) -> Picture:
    """Shrinks, softens, sharpens, adds noise and compresses. Now and then the pixels are not square."""
    scale = min((rng.uniform(12, 28) if rng.random() < 0.24 else rng.uniform(28, 50)) / side, 1)
    stretch = rng.uniform(0.7, 1.4) if rng.random() < 0.1 else 1
    size = round(len(picture) * scale), round(len(picture) * scale * stretch)
    soft = cv2.GaussianBlur(picture, (0, 0), side * (0.009 + 0.045 * rng.random() ** 4))
    shot = cv2.resize(soft, size, interpolation=cv2.INTER_AREA).astype(np.float32)
    if rng.random() < 0.25:  # many cameras burn out short of full white
        shot *= rng.uniform(0.7, 1)
    if rng.random() < 0.3:
        shot += (shot - cv2.GaussianBlur(shot, (0, 0), rng.uniform(0.8, 2))) * rng.uniform(0.3, 1.3)
    shot += rng.standard_normal((*shot.shape[:2], 1), np.float32) * (0.5 + 6 * rng.random() ** 3)
    quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 100))]
    encoded = cv2.imencode(".jpg", np.clip(shot, 0, 255).astype(np.uint8), quality)[1]
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR), np.uint8)
