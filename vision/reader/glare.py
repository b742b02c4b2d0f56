"""The checks for light that could hide a pip."""

from statistics import mean

from vision.reader.face import LARGE_PIP, Face
from vision.reader.face_check import VEILED
from vision.reader.view import View
from vision.reading import Mount


def is_veiled(face: Face, view: View) -> bool:
    return bool(face.prediction.chances[VEILED] > 0.5)


# A glint in the middle makes a flawless two of a three, or a four of a five.
_EMPTY_MIDDLES = (2, 4)
# In grey levels. Added light hides a pip only by burning it out. Many cameras burn out short of white, so a
# level over the second counts too, if it is within the third of the brightest round the face.
_WHITE, _BURNT_OUT, _AS_BRIGHT_AS_ANY = 246, 190, 4
# The glint then outshines the rest of the face, or leaves a trace of the pip, by so many grey levels.
_GLINT_RISE, _TRACE = 8, 6
# Or else it is so wide that the other pips keep this share of its brightness as contrast, or one this share
# of another's contrast.
_BLEACHED, _PARTLY_BLEACHED = 0.54, 0.75
# Or its fringe pales the inner half of each pip, by so many grey levels on average.
_FADE = 30
# In grey levels: the most by which the middle outshines the duller parts of a face that has no glint.
_MOST_SHEEN = 30


def has_glare(face: Face, view: View) -> bool:
    """Whether a glint may have burnt out the middle pip."""
    if face.prediction.count not in _EMPTY_MIDDLES:
        return False
    light, marks = face.whiteness, face.marks
    level = max(light.middle, light.round_middle)
    burnt_out = min(_WHITE, max(_BURNT_OUT, light.most - _AS_BRIGHT_AS_ANY))
    if level < burnt_out:
        dullest = min(light.bright_side, light.middle)
        if light.bright_round_middle >= burnt_out:  # a small glint, a little off the middle
            level = light.bright_round_middle
        return not marks.are_light and level - dullest >= _MOST_SHEEN
    return (
        level - light.bright_side >= _GLINT_RISE
        or level - light.middle >= _TRACE
        or level - light.dull_side >= _MOST_SHEEN
        or marks.contrast < _BLEACHED * level
        or marks.evenness < _PARTLY_BLEACHED
        or _pales_every_pip(face)
    )


def _pales_every_pip(face: Face) -> bool:
    """A glint in the middle pales the pips on their inner sides. A lamp pales them all on the same side."""
    fades = face.inward_fades
    return min(fades, default=0) > 0 and mean(fades) >= _FADE


# Beside a glint, one pip of a two and the rest of its corner look like a large one. Such a one needs this
# chance, if a lesser part of what is round it has this share of its pip's brightness.
_SURE_BESIDE_A_GLINT, _AS_BRIGHT = 0.99, 0.85
# In grey levels: the most by which two opposite places round a large one stand out, if they are no pips.
_BLANK = 16


def could_be_a_glint(face: Face, view: View) -> bool:
    """Whether a white pip in the middle may be a glint, on a face that has other pips than it seems."""
    prediction, marks = face.prediction, face.marks
    if prediction.count % 2 and not marks.fit_layout:  # then the middle is unlike a pip
        return face.whiteness.middle > max(_BURNT_OUT, float(face.colour.min()) + _MOST_SHEEN)
    if prediction.count > 1 or not marks.are_light or marks.radius <= LARGE_PIP:
        return False
    light = face.whiteness
    is_beside_a_glint = light.usual_around < _AS_BRIGHT * light.middle < light.most_around
    return (is_beside_a_glint and prediction.certainty < _SURE_BESIDE_A_GLINT) or face.outer_pips > _BLANK


# A glint also shows as a sheen; as pips washed out to this share of another die's contrast; as
# one pip with this share of another's; or as this chance of a veil, by the face check.
_WASHED_OUT, _EVEN, _SLIGHT_VEIL = 0.45, 0.6, 0.04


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
