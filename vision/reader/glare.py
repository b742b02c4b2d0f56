"""The checks for light that could hide a pip."""

from vision.reader.face import LARGE_PIP, Face
from vision.reader.face_check import VEILED
from vision.reader.view import View
from vision.reading import Mount


def is_veiled(face: Face, view: View) -> bool:
    return bool(face.prediction.chances[VEILED] > 0.5)


# A glint in the middle makes a flawless two of a three, or a four of a five.
_EMPTY_MIDDLES = (2, 4)
# In grey levels. Added light hides a pip only by burning it out. It then outshines the rest of the face, or
# else is so wide that it leaves the other pips little contrast, or, in even light, one a share of another's.
_BURNT_OUT, _GLINT_RISE, _BLEACHED, _PARTLY_BLEACHED = 246, 10, 115, 0.75
# Beside a glint, one pip of a two and the rest of its corner look like a large one. Such a one needs this
# chance, if a lesser part of what is round it has this share of its pip's brightness.
_SURE_BESIDE_A_GLINT, _AS_BRIGHT = 0.99, 0.85


def has_glare(face: Face, view: View) -> bool:
    if face.prediction.count == 1 and face.marks.are_light and face.marks.radius > LARGE_PIP:
        light = face.whiteness
        is_beside_a_glint = light.usual_around < _AS_BRIGHT * light.middle < light.most_around
        return is_beside_a_glint and face.prediction.certainty < _SURE_BESIDE_A_GLINT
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


def is_hazy(face: Face, view: View) -> bool:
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
