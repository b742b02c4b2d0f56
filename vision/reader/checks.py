"""The named reasons to refuse a face. Each has a picture in tests/fixtures/reader/checks that needs it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from vision.reader.face import LARGE_PIP, Face
from vision.reader.face_check import VEILED
from vision.reader.glare import could_be_a_glint, has_glare, is_hazy, is_veiled
from vision.reader.tilt import PLAIN_LEAN, is_tilted, is_too_steep, leans_astray
from vision.reader.view import OWN_REACH, View
from vision.reading import Mount, Trouble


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
# The same for a face that is beyond doubt, shows all its pips, and has little of its sides in view.
_FEWEST_IF_PLAIN = 19


def _is_too_small(face: Face, view: View) -> bool:
    prediction, fewest = face.prediction, _FEWEST_PIXELS[view.mount]
    if face.marks.fit_layout and prediction.certainty > _SURE_IF_TINY and abs(prediction.lean) < PLAIN_LEAN:
        fewest = min(fewest, _FEWEST_IF_PLAIN)
    return face.square.side * (1 - abs(face.square.skew)) < fewest


# Which face it is, if it is one: the chance that will do, and that for a one, which any hidden pip changes.
_SURE, _SURE_OF_ONE = 0.9, 0.96
# Whether it is a face at all: the chance that will do, and that beside a die like it.
_PRESENT, _PROBABLE = {Mount.ABOVE: 0.8, Mount.BELOW: 0.9}, 0.6
# The chance of both that will do where a pip escaped the layout.
_SURE_ALONE = 0.98


def _is_unsure(face: Face, view: View) -> bool:
    prediction = face.prediction
    if not face.marks.fit_layout:
        return prediction.certainty <= _SURE_ALONE
    # No hidden pip can make a five or a six into another face.
    chance = prediction.certainty + prediction.chances[VEILED] * (prediction.count >= 5)
    if _is_vouched_for(face, view):
        return bool(chance <= prediction.presence * _SURE)
    sure = _SURE_OF_ONE if prediction.count == 1 else _SURE
    return bool(chance <= prediction.presence * sure or prediction.presence <= _PRESENT[view.mount])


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
    is_doubtful_one = face.prediction.count == 1 and face.prediction.presence < _SURE
    return face.marks.contrast < _BRIGHTEST_DUST and face.outlined_sides < (4 if is_doubtful_one else 2)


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


# Like dice differ in size by less than this ratio.
ALIKE = 0.85


def _is_vouched_for(face: Face, view: View) -> bool:
    """Whether it looks like a clear die beside it. Ones often need this."""
    marks = face.marks
    if not marks.fit_layout or face.prediction.certainty <= _PROBABLE:
        return False
    return any(
        ALIKE < face.square.side / die.square.side < 1 / ALIKE and marks.contrast > die.marks.contrast / 2
        for die in view.dice
        if die is not face
    )


# A side's pips are flatter than this, unless the lean is plain.
_ROUND = 0.7
# The share of its size and contrast that a pip keeps on the rounded edge of a die.
_PART_OF_A_PIP = 0.4
# In sides from another die's centre: a spot within this is its pip, or the gap where dice meet.
_GAP = 0.6


def _has_spare_pip(face: Face, view: View) -> bool:
    """A two can pass for a one whose other pip lies at its very edge."""
    if face.marks.number > face.prediction.count:
        return True
    prediction = face.prediction
    if prediction.count > 1 or prediction.certainty > _SURE_ALONE or abs(prediction.lean) > PLAIN_LEAN:
        return False
    reach = face.square.reach(view.pips.places)
    at_the_edge = (reach > _PIP_SQUARE) & (reach < _NEIGHBOUR) & (view.pips.roundness > _ROUND)
    return bool(
        (at_the_edge & view.like_pips(face, _PART_OF_A_PIP) & view.off_the_dice(_GAP, but=face)).any()
    )


# In radii: the swelling at four corners beyond which a spot is a square.
_SQUARE_PIP = 0.06


def _has_square_pips(face: Face, view: View) -> bool:
    """The two holes of a USB plug. Foreshortening makes round pips measure as square."""
    is_a_two_from_above = face.prediction.count == 2 and view.mount is Mount.ABOVE
    return (
        is_a_two_from_above and face.marks.squareness > _SQUARE_PIP and abs(face.square.skew) < _SQUARE_SKEW
    )


# The share of the strongest light pip's contrast that the weakest must have.
_GHOST = 0.6


def _has_ghost_pip(face: Face, view: View) -> bool:
    """A faint one may be on the far side of a clear die."""
    return face.marks.are_light and face.marks.evenness < _GHOST


# Perspective flattens all pips one way. Pips this much flatter than their common shape are spinning.
_SPUN = 0.76
# Pips that whirl make a ring, like a one whose face has lost all but this share of its contrast at the edge.
_RING = 0.5


def _is_spinning(face: Face, view: View) -> bool:
    if face.prediction.count == 1 and face.marks.radius > LARGE_PIP and face.outer_contrast < _RING:
        return True
    return face.marks.own_roundness < _SPUN * face.marks.shared_roundness


# In sides: within this of the middle lie a button's holes, and within that the cloth round a die.
_CLOSE_SET, _SURROUNDINGS = 0.25, 2
# So many spots like its pips, round a face, are the pattern of a cloth.
_PATTERN = 3
# The share of one another's contrast that the dice of a set have.
_SAME_CONTRAST = 0.7
# The chance of a face that needs no count: on a plain table, and on a cloth with spots like its pips.
_CONVINCING, _CONVINCING_AMONG_SPOTS = 0.95, 0.993


def _are_of_a_set(face: Face, other: Face) -> bool:
    is_as_large = ALIKE < face.square.side / other.square.side < 1 / ALIKE
    return is_as_large and face.marks.contrast > _SAME_CONTRAST * other.marks.contrast


def _could_be_a_lookalike(face: Face, view: View) -> bool:
    """Whether it takes the count to show that this is a die, and not a button or some spots of the cloth."""
    if view.mount is Mount.BELOW:
        return False
    near = face.square.reach(view.pips.places) < _SURROUNDINGS
    if (near & view.like_pips(face) & view.off_the_dice(OWN_REACH)).sum() >= _PATTERN:
        is_lone_one = face.prediction.count == 1 and not _is_vouched_for(face, view)
        return is_lone_one or face.prediction.certainty < _CONVINCING_AMONG_SPOTS
    # A button's holes lie close together, and a plug's side by side. So do the pips of some dice, but then
    # there are more of their set.
    others = [die for die in view.dice if die is not face]
    is_like_a_plug = face.prediction.count == 2 and face.marks.are_in_line_with_an_edge
    if is_like_a_plug and not any(_are_of_a_set(face, die) for die in others):
        return True
    if face.prediction.count == 2 and face.marks.spread < _CLOSE_SET:
        return not any(0 < die.marks.spread < face.marks.spread * 2**0.5 for die in others)
    return face.prediction.presence < _CONVINCING and not _is_vouched_for(face, view)


CHECKS = (
    Check("dust", Trouble.NO_DICE, _is_dust),
    Check("lamp", Trouble.NO_DICE, _is_a_lamp),
    Check("cut-off", Trouble.CUT_OFF, _is_cut_off),
    Check("small", Trouble.TOO_SMALL, _is_too_small),
    Check("veiled", Trouble.GLARE, is_veiled),
    Check("glare", Trouble.GLARE, has_glare),
    Check("glint", Trouble.GLARE, could_be_a_glint),
    Check("haze", Trouble.GLARE, is_hazy),
    Check("steep", Trouble.TOO_STEEP, is_too_steep, lies_flat=False),
    Check("tilted", Trouble.NOT_FLAT, is_tilted, lies_flat=False),
    Check("stray-lean", Trouble.NOT_FLAT, leans_astray, lies_flat=False),
    Check("unsure", Trouble.UNCLEAR, _is_unsure),
    Check("spare-pip", Trouble.UNCLEAR, _has_spare_pip),
    Check("square-pips", Trouble.UNCLEAR, _has_square_pips),
    Check("ghost-pip", Trouble.UNCLEAR, _has_ghost_pip),
    Check("spun", Trouble.UNCLEAR, _is_spinning, lies_flat=False),
)
"""The first that fails names the trouble, so those that tell what to change come first.

A face that fails with `NO_DICE` is no die, and is left out instead of being refused.
"""

LOOKALIKE = Check("lookalike", Trouble.UNCLEAR, _could_be_a_lookalike)
"""One more, for where no count confirms that every face is a die."""
