"""The named reasons to refuse a face. Each has a picture in tests/fixtures/reader/checks that needs it.

A lean is the sine of the angle of view, pointing towards the side faces that show.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from vision.reader.face import LARGE_PIP, Face
from vision.reader.face_check import VEILED, Prediction
from vision.reader.pips import Pips
from vision.reader.square import Square
from vision.reading import Mount, Trouble


@dataclass(frozen=True)
class View:
    """What a face is held against."""

    size: complex
    """The picture's width and height."""
    mount: Mount
    dice: Sequence[Face] = ()
    """The faces whose counts are clear."""


@dataclass(frozen=True)
class Check:
    name: str
    trouble: Trouble
    fails: Callable[[Face, View], bool]
    lies_flat: bool = True
    """Whether a die that fails it can still be taken to lie flat and still, so that a player may name it."""


# In sides from a face's centre. Pips lie within this square, so all of it must be in the picture.
_PIP_SQUARE = 0.36


def _is_cut_off(face: Face, view: View) -> bool:
    return not all(
        0 <= corner.real <= view.size.real and 0 <= corner.imag <= view.size.imag
        for corner in face.square.around(_PIP_SQUARE)
    )


# In pixels across a face's narrowest way. From above, a pip may be in shade, or crowded by those of a side.
_FEWEST_PIXELS = {Mount.BELOW: 15, Mount.ABOVE: 24}


def _is_too_small(face: Face, view: View) -> bool:
    return face.square.side * (1 - abs(face.square.skew)) < _FEWEST_PIXELS[view.mount]


def _is_veiled(face: Face, view: View) -> bool:
    return bool(face.prediction.chances[VEILED] > 0.5)


# A glint in the middle makes a flawless two of a three, or a four of a five.
_EMPTY_MIDDLES = (2, 4)
# In grey levels. Added light hides a pip only by burning it out. It then outshines the rest of the face, or
# else is so wide that it leaves the other pips little contrast, or, in even light, one a share of another's.
_BURNT_OUT, _GLINT_RISE, _BLEACHED, _PARTLY_BLEACHED = 246, 10, 115, 0.75


def _has_glare(face: Face, view: View) -> bool:
    if face.prediction.count not in _EMPTY_MIDDLES or face.whiteness.middle < _BURNT_OUT:
        return False
    return (
        face.whiteness.middle - face.whiteness.bright_side >= _GLINT_RISE
        or face.marks.contrast < _BLEACHED
        or (view.mount is Mount.BELOW and face.marks.evenness < _PARTLY_BLEACHED)
    )


# A glint also shows as a sheen, in grey levels; as pips washed out to this share of another die's contrast;
# as one pip with this share of another's; or as this chance of a veil, by the face check.
_MOST_SHEEN, _WASHED_OUT, _EVEN, _SLIGHT_VEIL = 30, 0.45, 0.6, 0.04


def _is_hazy(face: Face, view: View) -> bool:
    """Only under the plate, where the light is even."""
    if view.mount is Mount.ABOVE or face.prediction.count not in _EMPTY_MIDDLES:
        return False
    marks = face.marks
    return bool(
        face.whiteness.middle - face.whiteness.dullest_side >= _MOST_SHEEN
        or marks.evenness < _EVEN
        or face.prediction.chances[VEILED] > _SLIGHT_VEIL
        or (marks.fit_layout and any(marks.contrast < _WASHED_OUT * die.marks.contrast for die in view.dice))
    )


# A photo is taken upright, so a top face shows its sides below it: within 37 degrees of straight down.
_DOWNWARDS = 0.8
# Such a face is read up to this skew, which is 55 degrees. Any other may be a side, beyond a lean of 38.
_MOST_SKEW, _MOST_LEAN = 0.27, 0.62


def _leans_down(face: Face) -> bool:
    return face.prediction.lean.imag > _DOWNWARDS * abs(face.prediction.lean)


def _is_too_steep(face: Face, view: View) -> bool:
    return view.mount is Mount.ABOVE and (
        abs(face.square.skew) > _MOST_SKEW
        or (abs(face.prediction.lean) > _MOST_LEAN and not _leans_down(face))
    )


# The face check's chance of a side, from its shading and its shadow: where it leans as a top does, and not.
_SIDE_IF_DOWNWARDS, _SIDE = 0.5, 0.3
# A lean that shows side faces, and the chance of a tilt that does.
_SLIGHT_LEAN, _SLIGHT_TILT = 0.15, 0.35
# A die with less than this chance of being a side shows that the camera is overhead. From there a side
# has more than this skew.
_PLAIN_TOP, _SLIGHT_SKEW = 0.05, 0.06


def _is_seen_from_overhead(die: Face) -> bool:
    return die.prediction.tilted < _SLIGHT_TILT and die.prediction.side_face < _PLAIN_TOP


def _is_a_side(face: Face, view: View) -> bool:
    """Seen from low down, a side has the top above it. So has a top, but only low in a wide picture."""
    prediction = face.prediction
    if view.mount is Mount.BELOW or prediction.tilted < _SLIGHT_TILT:
        return False
    is_square_on = prediction.count > 1 and abs(face.square.skew) < _SLIGHT_SKEW  # one pip can't show it
    if is_square_on and any(map(_is_seen_from_overhead, view.dice)):
        return False
    perspective = max(face.square.centre.imag - view.size.imag / 2, 0) / max(view.size.real, view.size.imag)
    return (
        prediction.side_face > (_SIDE_IF_DOWNWARDS if _leans_down(face) else _SIDE)
        or -prediction.lean.imag > _SLIGHT_LEAN + perspective
    )


# In die sides. The camera is taken to be at least this far from the dice, and under the plate at most so far.
_NEAREST_CAMERA, _FURTHEST_CAMERA = 6.0, 25.0
# The face check's usual error in a lean.
_LEAN_ERROR = 0.1
# Short axis over long, of the shape that a flat face's pips share.
_LEAST_ROUNDNESS = 0.78
# A die that is cocked towards the lens shows little of any one sign, so they are added: the lean that
# perspective can't explain, and this share of the chance of a tilt and of the pips' flatness.
_OTHER_SIGNS = 0.3
# The sum that calls for a second opinion, and for a refusal.
_SUSPECT, _COCKED = 0.14, 0.25


def _is_tilted(face: Face, view: View) -> bool:
    """Under the plate a flat die is not foreshortened, and shows its sides towards the camera's axis."""
    if view.mount is Mount.ABOVE:
        return False
    axis, roundness = view.size / 2, face.marks.shared_roundness
    perspective = _perspective([die for die in view.dice if die is not face], axis)
    way = _sides_to(face, axis)

    def signs(seen: Prediction) -> float:
        stray = _stray(seen.lean, way, *perspective)
        return stray + _OTHER_SIGNS * (seen.tilted + 1 - roundness)

    first = signs(face.prediction)
    return roundness < _LEAST_ROUNDNESS or (
        first > _SUSPECT and (first + signs(face.second_opinion)) / 2 > _COCKED
    )


# The lean that perspective can't explain, between two dice.
_MOST_STRAY = 0.4


def _leans_astray(face: Face, view: View) -> bool:
    """A camera above may be tilted, but it is tilted alike for every die."""
    strays = (
        _stray(face.prediction.lean - die.prediction.lean, _sides_to(face, die.square.centre))
        for die in view.dice
        if die is not face
    )
    return view.mount is Mount.ABOVE and min(strays, default=0) > _MOST_STRAY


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


def _stray(lean: complex, way: complex, least: float = 0, most: float = 1 / _NEAREST_CAMERA) -> float:
    """How far `lean` is from any that perspective would give a die so far from the axis."""
    return abs(lean - way * min(max((lean / way).real, least), most)) if way else abs(lean)


# The face check's chance for a count: where the pips' layout agrees; where that is one spot, which much
# else has too; and where a pip escaped the layout.
_SURE, _SURE_OF_ONE, _SURE_ALONE = 0.9, 0.96, 0.99


def _is_unsure(face: Face, view: View) -> bool:
    sure = _SURE_ALONE if not face.marks.fit_layout else _SURE_OF_ONE if face.prediction.count == 1 else _SURE
    return face.prediction.certainty <= sure and not _is_vouched_for(face, view)


# In grey levels: the most by which dust stands out.
_BRIGHTEST_DUST = 110
# In pixels: below this a weave can mimic a one or a two, so the face check must be surer.
_TINY_SIDE, _SURE_IF_TINY = 28, 0.98
# A cube that is more skewed than this shows its sides, so a patch that does so without them is no cube.
_SQUARE_SKEW = 0.1


def could_be_dust(face: Face) -> bool:
    """One or two spots: shapeless, dull with no outline round them, or as tiny as the knots of a weave."""
    if face.prediction.count > 2:
        return False
    if not face.marks.number:
        return face.prediction.count == 1
    if face.prediction.count == 1 and abs(face.square.skew) > max(abs(face.prediction.lean), _SQUARE_SKEW):
        return True
    if face.square.side < _TINY_SIDE and face.prediction.certainty < _SURE_IF_TINY:
        return True
    return face.marks.contrast < _BRIGHTEST_DUST and face.outlined_sides < 2


def _is_dust(face: Face, view: View) -> bool:
    return could_be_dust(face) and not _is_vouched_for(face, view)


# In sides: the reach of a neighbouring die.
_NEIGHBOUR = 0.65
# Of 32 places round a die, how many may have its own colour by chance. None where lamps are in view.
_MOST_OPEN = 12


def _is_a_lamp(face: Face, view: View) -> bool:
    """A lamp, or one pip of a larger face, is like a large one, but has no body that ends on every side."""
    if face.prediction.count > 1 or face.marks.radius < LARGE_PIP:
        return False
    places = np.array(face.open_border, np.complex64)
    for die in view.dice:
        if die is not face:
            places = places[die.square.reach(places) > _NEIGHBOUR]
    return len(places) > (0 if face.marks.are_light and view.mount is Mount.BELOW else _MOST_OPEN)


# The chance that is enough beside a clear die whose side is within this ratio of its own.
_PROBABLE, _ALIKE = 0.6, 0.85
# A six whose pips are this round, with an outline all round, needs no other die.
_FLAWLESS = 0.93


def _is_vouched_for(face: Face, view: View) -> bool:
    """Its count is sure if it is a die at all, and it looks like a die beside it. Ones often need this."""
    marks, prediction = face.marks, face.prediction
    if not marks.fit_layout or prediction.certainty <= max(_PROBABLE, _SURE * prediction.presence):
        return False
    if prediction.count == 6 and marks.own_roundness > _FLAWLESS and face.outlined_sides == 4:
        return True
    return any(
        _ALIKE < face.square.side / die.square.side < 1 / _ALIKE and marks.contrast > die.marks.contrast / 2
        for die in view.dice
        if die is not face
    )


def _has_spare_pip(face: Face, view: View) -> bool:
    return face.marks.number > face.prediction.count


# The share of the strongest light pip's contrast that the weakest must have.
_GHOST = 0.6


def _has_ghost_pip(face: Face, view: View) -> bool:
    """A faint one may be on the far side of a clear die."""
    return face.marks.are_light and face.marks.evenness < _GHOST


# Perspective flattens all pips one way. Pips this much flatter than their common shape are spinning.
_SPUN = 0.76


def _is_spinning(face: Face, view: View) -> bool:
    return face.marks.own_roundness < _SPUN * face.marks.shared_roundness


# In sides: beyond this from a die's centre a spot is none of its own, even on a side face.
_OWN_REACH = 0.85
# So many spots within a side of one another, with this share of a pip's size and contrast, are on a die.
_FEWEST_STRAYS, _LIKE_A_PIP = 3, 0.6


def stray_pips(dice: Sequence[Face], pips: Pips, view: View) -> Square | None:
    """Where pips belong to no face: a die on its edge shows two half faces, and may pass for neither.

    Only under the plate, where nothing else has spots.
    """
    models = [die for die in dice if die.prediction.count > 1 and die.marks.fit_layout]
    if view.mount is Mount.ABOVE or not models:
        return None
    side, marks = models[0].square.side, models[0].marks
    size = pips.radii / (marks.radius * side)
    contrast = pips.contrasts_along(marks.tint) / marks.contrast
    places = pips.places[(size > _LIKE_A_PIP) & (size < 1 / _LIKE_A_PIP) & (contrast > _LIKE_A_PIP)]
    for die in dice:
        places = places[die.square.reach(places) > _OWN_REACH]
    crowd = max((places[np.abs(places - place) < side] for place in places), key=len, default=places)
    return Square(complex(crowd.mean()), side) if len(crowd) >= _FEWEST_STRAYS else None


CHECKS = (
    Check("dust", Trouble.NO_DICE, _is_dust),
    Check("lamp", Trouble.NO_DICE, _is_a_lamp),
    Check("cut-off", Trouble.CUT_OFF, _is_cut_off),
    Check("small", Trouble.TOO_SMALL, _is_too_small),
    Check("veiled", Trouble.GLARE, _is_veiled),
    Check("glare", Trouble.GLARE, _has_glare),
    Check("haze", Trouble.GLARE, _is_hazy),
    Check("steep", Trouble.TOO_STEEP, _is_too_steep, lies_flat=False),
    Check("side-face", Trouble.TOO_STEEP, _is_a_side, lies_flat=False),
    Check("tilted", Trouble.NOT_FLAT, _is_tilted, lies_flat=False),
    Check("stray-lean", Trouble.NOT_FLAT, _leans_astray, lies_flat=False),
    Check("unsure", Trouble.UNCLEAR, _is_unsure),
    Check("spare-pip", Trouble.UNCLEAR, _has_spare_pip),
    Check("ghost-pip", Trouble.UNCLEAR, _has_ghost_pip),
    Check("spun", Trouble.UNCLEAR, _is_spinning, lies_flat=False),
)
"""The first that fails names the trouble, so those that tell what to change come first.

A face that fails with `NO_DICE` is no die, and is left out instead of being refused.
"""
