"""The checks for a face that is not the top of a flat die.

A lean is the sine of the angle of view, pointing towards the side faces that show.
"""

import cmath
import math
from collections.abc import Sequence
from statistics import median

from vision.reader.face import Face
from vision.reader.face_check import Prediction
from vision.reader.view import View
from vision.reading import Mount

# A face that is more skewed than this is seen from over 60 degrees.
_MOST_SKEW = 0.34
# The face check's chance of a side, from shading and shadow: for any face, for one with upright edges, and
# for one that leans this far to the left or right, as the top in an upright picture does not.
_SIDE, _SIDE_IF_UPRIGHT, _SIDE_IF_SIDEWAYS, _SIDEWAYS = 0.25, 0.2, 0.05, 0.45
# In radians: how far perspective turns an edge that stands on the table from the picture's rows or columns.
_UPRIGHT = 0.22
# A lean that shows another face of the die, and one from which the face check can tell which is the top.
_SLIGHT_LEAN, PLAIN_LEAN = 0.2, 0.45
# Beside a side, the top has more than this share of its light, or of the contrast of its pips.
_LIT_LIKE_A_TOP, _PIPS_LIKE_A_TOP = 0.75, 0.6
# A side that leans further than this has a top so plain that it is found instead.
_TURNED_AWAY = 0.7
# The face check's chance of a side that is too much for a lone die with upright edges, past this lean.
_SIDE_IF_ALONE, _LEAN_IF_ALONE = 0.095, 0.4
# Faces whose leans differ by less than this, perspective aside, are parallel.
_PARALLEL = 0.25


def _has_upright_edges(face: Face) -> bool:
    """Every side has, however the picture is turned over. A top has by chance."""
    return any(abs(cmath.phase(face.square.seen(edge) ** 4)) < 4 * _UPRIGHT for edge in (1, 1j))


def _is_like_a_side(face: Face, view: View) -> bool:
    """Seen from low down, a side has the top above it. So has a top, but only low in a wide picture."""
    chance, lean = face.prediction.side_face, face.prediction.lean
    if chance > (_SIDE_IF_SIDEWAYS if abs(lean.real) > _SIDEWAYS else _SIDE):
        return True
    perspective = max(face.square.centre.imag - view.size.imag / 2, 0) / max(view.size.real, view.size.imag)
    return _has_upright_edges(face) and (chance > _SIDE_IF_UPRIGHT or -lean.imag > _SLIGHT_LEAN + perspective)


def _is_beside_its_top(face: Face, view: View) -> bool:
    """In a picture that is turned over, only the light tells a side that faces the camera from a top."""
    lean = abs(face.prediction.lean)
    if not _has_upright_edges(face):
        return False
    if _SLIGHT_LEAN < lean < PLAIN_LEAN and face.next_face.light > _LIT_LIKE_A_TOP:
        return True
    # Several dice seldom all turn a side squarely to the camera, and their pips crowd one another's faces.
    return len(view.dice) < 2 and (
        (lean > _LEAN_IF_ALONE and face.prediction.side_face > _SIDE_IF_ALONE)
        or (lean < _TURNED_AWAY and face.next_face.pip_contrast > _PIPS_LIKE_A_TOP)
    )


def _could_be_on_its_edge(face: Face) -> bool:
    """It then shows just two faces. If it is clear, as dice with light pips may be, no shade tells of it."""
    lean = face.prediction.lean
    is_hinged = abs(cmath.phase((lean / face.square.edge) ** 4)) < 4 * _UPRIGHT
    return face.marks.are_light and abs(lean) > PLAIN_LEAN and is_hinged


def is_too_steep(face: Face, view: View) -> bool:
    """A face that could be no top passes if it is parallel to another die's top."""
    if view.mount is Mount.BELOW:
        return False
    tops = (die for die in view.dice if die is not face and not _is_like_a_side(die, view))
    return abs(face.square.skew) > _MOST_SKEW or (
        (_is_like_a_side(face, view) or _is_beside_its_top(face, view) or _could_be_on_its_edge(face))
        and all(_lean_between(face, top) > _PARALLEL for top in tops)
    )


# In die sides. The camera is taken to be at least this far from the dice, and under the plate at most so far.
_NEAREST_CAMERA, _FURTHEST_CAMERA = 6.0, 25.0
# The face check's usual error in a lean.
_LEAN_ERROR = 0.1
# Short axis over long, of the shape that a flat face's pips share.
_LEAST_ROUNDNESS = 0.78
# The same, below which a face that is smaller than the others is suspect by that share, up to the second.
_OVAL, _MOST_SHRINKAGE = 0.92, 0.15
# A die that is cocked towards the lens shows little of any one sign, so they are added: the lean that
# perspective can't explain, and this share of the chance of a tilt and of the pips' flatness.
_OTHER_SIGNS = 0.3
# A die within so many sides can pass for this one's own side, so a lean towards it counts for this share. A
# die that rests on its neighbour shows the side that is turned away.
_TOUCHING, _BY_A_NEIGHBOUR = 1.3, 0.6
# The sum that calls for a second opinion, and for a refusal.
_SUSPECT, _COCKED = 0.14, 0.25


def is_tilted(face: Face, view: View) -> bool:
    """Under the plate a flat die is not foreshortened, and shows its sides towards the camera's axis."""
    if view.mount is Mount.ABOVE:
        return False
    axis, roundness = view.size / 2, face.marks.shared_roundness
    perspective = _perspective([die for die in view.dice if die is not face], axis)
    way = _sides_to(face, axis)

    steps = (_sides_to(face, die.square.centre) for die in view.dice if die is not face)
    touching = [step for step in steps if abs(step) < _TOUCHING]

    # A face that is tipped up lies further away. Its die's size means nothing unless its pips are oval too.
    usual = median(die.square.side for die in view.dice if die is not face) if len(view.dice) > 1 else 0
    shrinkage = (
        min(1 - face.square.side / usual, _MOST_SHRINKAGE)
        if usual > face.square.side and roundness < _OVAL
        else 0
    )

    def signs(seen: Prediction) -> float:
        stray = _stray(seen.lean, way, *perspective)
        if any(abs(cmath.phase(stray / step)) < math.pi / 4 for step in touching):
            stray *= _BY_A_NEIGHBOUR
        return abs(stray) + shrinkage + _OTHER_SIGNS * (seen.tilted + 1 - roundness)

    first = signs(face.prediction)
    return roundness < _LEAST_ROUNDNESS or (
        first > _SUSPECT and (first + signs(face.second_opinion)) / 2 > _COCKED
    )


# The lean that perspective can't explain, between two dice.
_MOST_STRAY = 0.4


def leans_astray(face: Face, view: View) -> bool:
    """A camera above may be tilted, but it is tilted alike for every die."""
    strays = (_lean_between(face, die) for die in view.dice if die is not face)
    return view.mount is Mount.ABOVE and min(strays, default=0) > _MOST_STRAY


def _lean_between(face: Face, other: Face) -> float:
    return abs(_stray(face.prediction.lean - other.prediction.lean, _sides_to(face, other.square.centre)))


def _sides_to(face: Face, towards: complex) -> complex:
    """The step from a face to a point, in sides."""
    return (towards - face.square.centre) / face.square.side


def _perspective(dice: Sequence[Face], axis: complex) -> tuple[float, float]:
    """The least and most lean, for each side of distance from the axis, that these dice bear out."""
    ways = [_sides_to(die, axis) for die in dice]
    spread = math.hypot(*map(abs, ways))
    if not spread:
        return 1 / _FURTHEST_CAMERA, 1 / _NEAREST_CAMERA
    pull = sum((die.prediction.lean * way.conjugate()).real for die, way in zip(dice, ways, strict=True))
    least, most = (
        min(max((pull / spread + error) / spread, 1 / _FURTHEST_CAMERA), 1 / _NEAREST_CAMERA)
        for error in (-_LEAN_ERROR, _LEAN_ERROR)
    )
    return least, most


def _stray(lean: complex, way: complex, least: float = 0, most: float = 1 / _NEAREST_CAMERA) -> complex:
    """What is left of `lean` after any that perspective would give a die so far from the axis."""
    return lean - way * min(max((lean / way).real, least), most) if way else lean
