"""Tells dice that lie flat from cocked ones, by the side faces that they show.

A flat die shows its sides towards the camera's axis, the more so the further out it lies. A lean is
the sine of the angle of view, pointing towards those sides.
"""

from vision.reader.face import Face
from vision.reader.face_check import Opinion
from vision.reading import Mount

# In die sides. The camera is taken to be at least this far from the dice.
_NEAREST_CAMERA = 6.0
# What perspective cannot explain: under the plate, and between two dice seen from a hand-held camera.
_MOST_STRAY_BELOW = 0.22
_MOST_STRAY_ABOVE = 0.4
# Two signs of a foreshortened face: the check's chance of it, and its pips' shape. Under the plate,
# where the camera is square to the dice, either is enough.
_MOST_TILTED = 0.5
_LEAST_ROUNDNESS = 0.78
# From a steeper angle a side face could pass for the top.
_STEEPEST = 0.62
# Sides that show above a face suggest a camera held low, and that the face is a side itself.
_STEEPEST_UPWARDS = 0.5


def lies_flat(examined: Face, faces: list[Opinion], mount: Mount, axis: complex) -> bool:
    face = examined.opinion
    if abs(face.lean) > _STEEPEST:
        return False
    is_oval = examined.roundness < _LEAST_ROUNDNESS
    if mount is Mount.BELOW:
        square_on = face.tilted < _MOST_TILTED and not is_oval
        return square_on and _stray(face, face.lean, axis) < _MOST_STRAY_BELOW
    if -face.lean.imag > _STEEPEST_UPWARDS or (is_oval and face.tilted > _MOST_TILTED):
        return False
    # The camera may be tilted, but it is tilted alike for every die.
    strays = [
        _stray(face, face.lean - other.lean, other.square.centre) for other in faces if other is not face
    ]
    return not strays or min(strays) < _MOST_STRAY_ABOVE


def _stray(face: Opinion, lean: complex, towards: complex) -> float:
    """How far `lean` is from anything that a camera over `towards` would see."""
    fullest = (towards - face.square.centre) / face.square.side / _NEAREST_CAMERA
    share = min(max((lean / fullest).real, 0), 1) if fullest else 0
    return abs(lean - fullest * share)
