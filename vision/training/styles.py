"""The kinds of dice people own. Lengths are in die sides; colours are linear blue, green, red."""

import colorsys
import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from vision.reader.pips import Floats

_LUMA = np.array([0.114, 0.587, 0.299], np.float32)


def colour(rng: Generator, saturation: tuple[float, float], value: tuple[float, float]) -> Floats:
    shown = colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), rng.uniform(*value))
    return np.array(shown, np.float32) ** 2


def brightness(linear: Floats) -> float:
    return float(np.sqrt(linear) @ _LUMA)


def colour_distance(one: Floats, other: Floats) -> float:
    """In luma and chroma, as the reader measures contrast. From black to white is 1."""
    blue, _, red = step = np.sqrt(one) - np.sqrt(other)
    luma = float(step @ _LUMA)
    return math.hypot(luma, 0.713 * (red - luma), 0.564 * (blue - luma))


@dataclass(frozen=True)
class Shape:
    edge_radius: float
    ball_radius: float
    """Many dice are a cube cut by a ball; from 0.87 the ball misses the corners."""
    pip_radius: float
    one_radius: float
    spread: float
    six_spread: complex
    upright_two: bool

    def pips(self, count: int) -> list[complex]:
        if count == 6:
            return [
                complex(x * self.six_spread.real, y * self.six_spread.imag)
                for x in (-1, 1)
                for y in (-1, 0, 1)
            ]
        if count == 2 and self.upright_two:
            return [self.spread * 0.85j, self.spread * -0.85j]
        corners = [1 + 1j, -1 - 1j, 1 - 1j, -1 + 1j][: count - count % 2]
        return [corner * self.spread for corner in corners] + [0j] * (count % 2)


@dataclass(frozen=True)
class Paint:
    body: Floats
    pips: dict[int, Floats]
    clear: float
    """The share of their light with which the far pips show through. 0 for an opaque die."""
    gloss: float
    mottle: float
    hollow: float
    """How strongly a pip's bowl is shaded."""
    side_shade: float = 0.45
    """How much darker the sides are than the top. Negative where they glow, as amber does."""
    bowl_light: float = 0.08
    """The light on the wall of a pip's bowl that faces the lamp."""


def random_die(rng: Generator) -> tuple[Shape, Paint]:
    kind = rng.choice(["ball", "rounded", "casino"], p=[0.42, 0.45, 0.13])
    return _shape(rng, kind), _paint(rng, clear=rng.random() < (0.7 if kind == "casino" else 0.14))


def _shape(rng: Generator, kind: str) -> Shape:
    radius, spread = rng.uniform(0.06, 0.125), rng.uniform(0.2, 0.29)
    edge, ball = rng.uniform(0.03, 0.2), 0.9
    if kind == "ball":
        edge, ball, spread = rng.uniform(0.01, 0.08), rng.uniform(0.68, 0.79), rng.uniform(0.16, 0.255)
    elif kind == "casino":
        edge, radius, spread = rng.uniform(0.005, 0.04), rng.uniform(0.1, 0.14), rng.uniform(0.27, 0.33)
    rows = max(spread * rng.uniform(1, 1.12), rng.uniform(0.2, 0.25))
    radius = min(radius, rows * 0.49, spread * 0.68)
    columns = max(spread * (1 if rng.random() < 0.45 else rng.uniform(0.58, 1)), radius * 1.15)
    one = radius if rng.random() < 0.5 else rng.uniform(radius, 0.25)
    return Shape(edge, ball, radius, one, spread, complex(columns, rows), rng.random() < 0.12)


def _paint(rng: Generator, clear: bool) -> Paint:
    while True:
        kinds = {"pale": 0.35, "bright": 0.23, "black": 0.17, "two-colour": 0.17, "shallow": 0.08}
        kind = "clear" if clear else rng.choice(list(kinds), p=list(kinds.values()))
        body, pip = _body_and_pip(rng, kind)
        pips = dict.fromkeys(range(1, 7), pip)
        if kind == "pale" and rng.random() < 0.35:
            other = pip if rng.random() < 0.5 else colour(rng, (0.7, 1), (0.2, 0.6))
            red = np.array([0.02, 0.02, rng.uniform(0.3, 0.8)], np.float32)
            pips = dict.fromkeys(pips, other) | {1: red, 4: red if rng.random() < 0.6 else other}
        if all(colour_distance(body, ink) > (0.08 if ink.min() == 1 else 0.14) for ink in pips.values()):
            break
    gloss, hollow = (rng.random(2) ** 2).tolist()
    if kind == "shallow":
        hollow = rng.uniform(0.3, 1)
    return Paint(
        body,
        pips,
        clear=0.02 + 0.34 * rng.random() ** 1.5 if clear else 0,
        gloss=gloss,
        mottle=rng.uniform(0.1, 0.5) if clear else rng.uniform(0, 0.6) ** 3,
        hollow=hollow,
        side_shade=rng.uniform(-1.5, 0) if clear and rng.random() < 0.35 else rng.uniform(0.05, 0.7),
        bowl_light=rng.uniform(0.1, 1) if kind == "shallow" or rng.random() < 0.08 else 0.08,
    )


def _body_and_pip(rng: Generator, kind: str) -> tuple[Floats, Floats]:
    dark, light = colour(rng, (0, 0.6), (0.03, 0.28)), colour(rng, (0, 0.25), (0.75, 1))
    if kind == "pale":
        return colour(rng, (0, 0.45), (0.6, 1)), dark
    if kind == "shallow":  # the pips are worn, or were never painted
        body = colour(rng, (0, 0.4), (0.55, 1))
        return body, body * np.float32(rng.uniform(0.1, 0.5))
    if kind == "black":
        return colour(rng, (0, 0.4), (0.03, 0.35)), light * np.float32(min(rng.uniform(0.2, 2), 1))
    if kind == "two-colour" or (kind == "clear" and rng.random() < 0.2):
        return colour(rng, (0, 1), (0.1, rng.choice([0.35, 0.9]))), colour(rng, (0.5, 1), (0.35, 0.95))
    if kind == "clear":
        return colour(rng, (0.3, 1), (0.03, rng.choice([0.35, 0.9]))), light
    if rng.random() < 0.15:
        return colour(rng, (0, 0.5), (0.75, 0.95)), np.ones(3, np.float32)
    body = colour(rng, (0.4, 1), (0.35, 1))
    return body, dark if rng.random() < brightness(body) else light
