"""Labelled patches: the reader's own guesses on rendered scenes, and the true faces slightly off."""

import cmath
import math

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from vision.reader.face_check import CLASSES, NO_FACE, POSE_VALUES, VEILED
from vision.reader.layouts import find_layouts
from vision.reader.pips import Floats
from vision.reader.pyramid import Pyramid
from vision.reader.square import Square
from vision.training.scenes import TrueFace, render_scene

NOT_PLAIN = CLASSES
"""The label of a square that may be called veiled or no face, but must not be given a count."""

# In sides, and in log size: a square this close to a face is that face, and one beyond _MISSED is none.
_HIT = (0.2, 0.55)
_MISSED = (0.3, 0.75)
# Shares of a pip's contrast. Between these a face is neither plainly veiled nor plainly clear.
_VEILED_BELOW, _CLEAR_ABOVE = 0.2, 0.33
# Teaching that a die is there when little of it shows would make every smudge a die.
_LEAST_VISIBLE, _LEAST_CONTRAST = 0.55, 0.06
# Cosines of a tilt that must be noticed, and of one too slight to see.
_TILTED = (0.92, 0.97)
# The sine of an angle of view beyond which a face may be taken for one or not.
_STEEPEST = 0.85
# Through a die this clear, from beyond this sine, the pips of several faces mingle.
_GLASSY, _STEEPEST_IF_GLASSY = 0.17, 0.62
_GUESSES_PER_SCENE = 14


def make_samples(seeds: range) -> tuple[NDArray[np.uint8], Floats]:
    """Patches, and for each its class followed by its pose."""
    patches, targets = [], []
    for seed in seeds:
        rng = np.random.default_rng(seed)
        picture, faces = render_scene(rng)
        pyramid = Pyramid(picture)
        guesses = [layout.square for layout in find_layouts(pyramid.pips(0))]
        # Early guesses are the convincing ones, so favour them.
        order = np.argsort(np.arange(len(guesses)) * rng.random(len(guesses)))
        squares = [guesses[index] for index in order[: _GUESSES_PER_SCENE * (1 if faces else 2)]]
        squares += [
            _near(rng, face, error)
            for face in faces
            for error in (0.02, rng.choice([0.08, 0.3], p=[0.7, 0.3]))
        ]
        for square in squares:
            if (target := _target(square, faces)) is not None:
                patches.append(pyramid.patch(square))
                targets.append(target)
    return np.stack(patches), np.array(targets, np.float32)


def _edge(face: TrueFace) -> complex:
    """The edge of the square nearest to the face's parallelogram."""
    handedness = 1 if (face.across.conjugate() * face.down).imag > 0 else -1
    return (face.across - face.down * 1j * handedness) / 2


def _skew(face: TrueFace) -> complex:
    """The parallelogram's departure from that square, as `Square.skew` has it."""
    return (face.across - _edge(face)) / _edge(face).conjugate()


def _squareness(face: TrueFace) -> float:
    """The cosine of the face's tilt, from how foreshortened it is."""
    return (1 - abs(_skew(face))) / (1 + abs(_skew(face)))


def _near(rng: Generator, face: TrueFace, error: float) -> Square:
    edge = _edge(face)
    wobble = cmath.rect(math.exp(rng.normal(0, min(error * 2, 0.25))), rng.normal(0, error * 4))
    return Square(face.centre + edge * complex(*rng.normal(0, error, 2)), edge * wobble)


def _target(square: Square, faces: list[TrueFace]) -> list[float] | None:
    """None where either answer could be defended."""
    nothing: list[float] = [NO_FACE] + [0.0] * POSE_VALUES
    if not faces:
        return nothing
    face = min(faces, key=lambda face: abs(face.centre - square.centre))
    edge = _edge(face)
    miss, size = abs(face.centre - square.centre) / abs(edge), math.log(abs(edge) / square.side)
    if miss > _MISSED[0] or abs(size) > _MISSED[1]:
        return nothing
    if miss > _HIT[0] or abs(size) > _HIT[1] or _VEILED_BELOW < face.clarity < _CLEAR_ABOVE:
        return None
    is_hidden = face.visible < _LEAST_VISIBLE and face.clarity <= _VEILED_BELOW
    if is_hidden or (face.see_through > _GLASSY and abs(face.lean) > _STEEPEST_IF_GLASSY):
        return [NOT_PLAIN, *nothing[1:]]
    if face.visible < _LEAST_VISIBLE or face.contrast < _LEAST_CONTRAST or abs(face.lean) > _STEEPEST:
        return None
    offset = (face.centre - square.centre) / square.edge
    angle = cmath.rect(1, 4 * cmath.phase(edge / square.edge))
    lean = face.lean * square.side / square.edge
    skew = _skew(face) * square.edge.conjugate() / square.edge
    tilted = float(np.interp(_squareness(face), _TILTED, (1, 0)))
    label = face.pips if face.clarity > _VEILED_BELOW else VEILED
    pairs = [part for pair in (offset, angle, lean, skew) for part in (pair.real, pair.imag)]
    return [label, *pairs, size, tilted, face.is_side]
