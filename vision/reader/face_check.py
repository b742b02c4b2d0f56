"""A small network's prediction for each square: is it a whole, plain face, and how does it lie?"""

import cmath
import math
import threading
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.reader.pips import Floats
from vision.reader.pyramid import Pyramid
from vision.reader.square import Square

MODEL = Path(__file__).with_name("face_check.onnx")
SECOND_MODEL = Path(__file__).with_name("second_opinion.onnx")

# The network's classes. Those between them are pip counts.
NO_FACE = 0
VEILED = 7
CLASSES = 8
# After the classes come the offset, the angle times four, the lean and the skew, as x and y; the log of the
# size; and the log odds that the face is tilted, and that it is a side of its die.
POSE_VALUES = 11

# In grey levels. Keeps the noise of a blank patch from being stretched into marks.
_LEAST_SPREAD = 6.0
# The pose of a square that is no face means nothing, and at a skew of 1 it would have no area.
_MOST_SKEW = 0.5
# The chance of no face at which the first network alone decides.
_PLAINLY_NOTHING = 0.995
# OpenCV keeps the memory of its largest batch for good, and a larger one is no quicker.
_BATCH = 10

_one_at_a_time = threading.Lock()


@dataclass(frozen=True, eq=False)
class Prediction:
    chances: Floats
    """By class."""
    square: Square
    """Where the face really lies."""
    lean: complex
    """Towards the visible side faces; its length is the sine of the angle of view."""
    tilted: float
    """The chance that the face is not square to the camera's axis."""
    side_face: float
    """The chance that it is a side of its die, and not the top."""
    miss: float
    """How far, in sides, the square that was asked about is from `square`."""

    @cached_property
    def count(self) -> int:
        return 1 + int(self.chances[1:VEILED].argmax())

    @cached_property
    def certainty(self) -> float:
        """The chance of a plain face with `count` pips."""
        return float(self.chances[self.count])

    @cached_property
    def body(self) -> complex:
        """Where the middle of its die lies."""
        return self.square.centre + self.lean * self.square.side * (1 + abs(self.square.skew)) / 2

    @cached_property
    def presence(self) -> float:
        """The chance of any face, veiled or plain."""
        return 1 - float(self.chances[NO_FACE])


def network_input(patches: NDArray[np.uint8]) -> Floats:
    """Colours freed of exposure, and a plane of whiteness, since glare only shows in absolute terms."""
    planes = np.empty((len(patches), 4, *patches.shape[1:3]), np.float32)
    planes[:, :3] = patches.transpose(0, 3, 1, 2)
    planes[:, 3] = planes[:, :3].min(axis=1) / 128 - 1
    colours = planes[:, :3].reshape(len(patches), -1)
    colours -= colours.mean(axis=1, keepdims=True)
    colours /= np.sqrt(np.einsum("ij,ij->i", colours, colours) / colours.shape[1])[:, None] + _LEAST_SPREAD
    return planes


class FaceCheck:
    """Predicts the faces in squares of one picture, and remembers: a sharper search asks again.

    Each network has blind spots of its own, so the answers of several `models` are averaged.
    `gain` brightens what they see.
    """

    def __init__(self, pyramid: Pyramid, *models: Path, gain: float = 1) -> None:
        self._gain = gain
        self._pyramid = pyramid
        self._models = models
        self._known: dict[Square, Prediction] = {}

    def predict(self, squares: list[Square]) -> list[Prediction]:
        new = [square for square in squares if square not in self._known]
        for batch in (new[at : at + _BATCH] for at in range(0, len(new), _BATCH)):
            self._known.update(zip(batch, self._ask(batch), strict=True))
        return [self._known[square] for square in squares]

    def _ask(self, squares: list[Square]) -> list[Prediction]:
        patches = [self._pyramid.patch(Square(square.centre, square.edge)) for square in squares]
        planes = network_input(np.stack([cv2.convertScaleAbs(each, alpha=self._gain) for each in patches]))
        outputs = _run(self._models[0], planes)
        # Most squares on a patterned cloth are plainly nothing, and need no more looks.
        if (open_ := _chances(outputs)[:, NO_FACE] < _PLAINLY_NOTHING).any():
            outputs[open_] += sum(_run(model, planes[open_]) for model in self._models[1:])
            outputs[open_] /= len(self._models)
        return list(map(_prediction, squares, _chances(outputs), outputs[:, CLASSES:].tolist()))


def _chances(outputs: Floats) -> Floats:
    odds = np.exp(outputs[:, :CLASSES] - outputs[:, :CLASSES].max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _run(model: Path, planes: Floats) -> Floats:
    with _one_at_a_time:
        network = _network(model)
        network.setInput(planes)
        return np.array(network.forward(), np.float32)


@cache
def _network(model: Path) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(model, np.uint8))


def _prediction(asked: Square, chances: Floats, pose: list[float]) -> Prediction:
    offset, angle, lean, skew = (complex(*pose[at : at + 2]) for at in (0, 2, 4, 6))
    size, tilted, sideways = pose[8:]
    change, turn = (
        cmath.rect(math.exp(min(max(size, -1), 1)), cmath.phase(angle) / 4),
        asked.edge / asked.side,
    )
    skew *= turn**2 / max(1, abs(skew) / _MOST_SKEW)
    square = Square(asked.centre + offset * asked.edge, asked.edge * change, skew)
    miss = abs(offset) + abs(change - 1) / 2
    return Prediction(chances, square, lean * turn, _chance(tilted), _chance(sideways), miss)


def _chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2
