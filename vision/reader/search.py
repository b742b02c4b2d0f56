"""Narrows the possible layouts down to one consistent set of faces."""

import math
from statistics import median

import numpy as np

from vision.reader.checks import could_be_dust
from vision.reader.face import LARGE_PIP, Face, covers, measure_marks
from vision.reader.face_check import FaceCheck, Prediction
from vision.reader.layouts import Layout, find_layouts
from vision.reader.pips import Pips
from vision.reader.pyramid import Pyramid

# Chances that a square is a face: worth a second look, worth reporting, and beyond argument.
_POSSIBLE = 0.08
_LIKELY = 0.5
_CERTAIN = 0.97
# The same, for a face that a second look would do no good.
_PROBABLE = 0.8
# In sides. Two flat dice cannot lie closer; a little is allowed for perspective.
_CLOSEST = 0.7
# In sides: how far apart two faces may put the middle of the die that they share.
_SAME_DIE = 0.4
# In sides. A look that misses by more than this is followed by another.
_WELL_AIMED = 0.07
# Dice thrown together differ in size by less than this ratio.
_SIZE_RATIO = 1.9
# The same for a doubtful face, which is more often dust than a die of another set.
_DOUBTFUL_SIZE_RATIO = 1.35
_FIRST_BATCH = 5
# Bounds the work on a spotted cloth. Layouts that a settled face rules out cost no look.
_MOST_LOOKS = 200
# After so many looks that find no die, the spots that lie on the table itself are passed over.
_PATIENCE = 30
# The share of a known die's contrast below which a spot is dust, even allowing for shadow.
_FAINTEST = 0.2
# In sides: the diameter of a pip.
_LARGEST_PIP = 0.4


def find_faces(pyramid: Pyramid, check: FaceCheck, pips: Pips) -> list[Face]:
    layouts = find_layouts(pips)
    predictions = _second_look(check, pips, _first_look(pyramid, check, pips, layouts))
    faces = [Face(pyramid, each, measure_marks(each, pips, layouts)) for each in _tops(predictions)]
    return _of_one_size(faces)


def _first_look(pyramid: Pyramid, check: FaceCheck, pips: Pips, layouts: list[Layout]) -> list[Prediction]:
    """The likeliest go first. A face that they settle takes its pips, and tells how big dice are."""
    found: list[Prediction] = []
    taken: set[int] = set()
    sides: list[float] = []
    contrasts: list[float] = []
    nested, at_once, looks_left = pips.nested(), _FIRST_BATCH, _MOST_LOOKS
    on_table = None
    while layouts and looks_left:
        batch, layouts = _next_batch(layouts, min(at_once, looks_left))
        looks_left -= len(batch)
        for layout, prediction in zip(batch, check.predict([each.square for each in batch]), strict=True):
            if prediction.presence > _POSSIBLE:
                found.append(prediction)
            if prediction.count == len(layout.pips) and prediction.certainty > _CERTAIN:
                taken.update(np.flatnonzero(covers(prediction.square, pips)).tolist())
                if prediction.count > 1:
                    sides.append(prediction.square.side)
                    contrasts.append(float(pips.contrasts[list(layout.pips)].min()))
        if on_table is None and not sides and _MOST_LOOKS - looks_left - len(found) > _PATIENCE:
            on_table = pyramid.on_open_ground(pips)
            taken.update(np.flatnonzero(on_table).tolist())
        faint = pips.contrasts < _FAINTEST * min(contrasts, default=0)
        taken.update(np.flatnonzero(faint).tolist())
        least, most = min(sides, default=0) / _SIZE_RATIO, max(sides, default=math.inf) * _SIZE_RATIO
        layouts = [
            each
            for each in layouts
            if taken.isdisjoint(each.pips)
            and (least < each.square.side < most or len(each.pips) > 3 or each.pips <= nested)
        ]
        if sides:
            layouts = _nearest_in_size(layouts, median(sides))
        at_once += at_once // 2
    likely = [prediction for prediction in found if prediction.certainty > _LIKELY]
    return [prediction for prediction in found if not _is_made_of_dice(prediction, likely)]


def _nearest_in_size(layouts: list[Layout], side: float) -> list[Layout]:
    """Of the layouts that have the same pips, the one whose side is nearest to this. A one has two."""
    worst_first = sorted(layouts, key=lambda each: -abs(math.log(each.square.side / side)))
    nearest = {each.pips: each for each in worst_first}
    return [each for each in layouts if nearest[each.pips] is each]


def _next_batch(layouts: list[Layout], size: int) -> tuple[list[Layout], list[Layout]]:
    """Of the first so many, those that share no pip, since settling one may spare the other; and the rest."""
    batch: list[Layout] = []
    waiting: list[Layout] = []
    claimed: set[int] = set()
    for layout in layouts[:size]:
        (batch if claimed.isdisjoint(layout.pips) else waiting).append(layout)
        claimed |= layout.pips
    return batch, waiting + layouts[size:]


def _is_made_of_dice(whole: Prediction, others: list[Prediction]) -> bool:
    """From afar, two white dice in a dark cup are the pips of a two."""
    centre, side = whole.square.centre, whole.square.side
    parts = [
        other
        for other in others
        if other.square.side < side * _LARGEST_PIP and abs(other.square.centre - centre) < side * 0.6
    ]
    return len(_apart(parts, _CLOSEST)) >= whole.count and any(part.certainty > _CERTAIN for part in parts)


def _second_look(check: FaceCheck, pips: Pips, first: list[Prediction]) -> list[Prediction]:
    """Asks again with each face centred and upright, which is how the check knows faces best."""
    settled: list[Prediction] = []
    open_ = _apart(first, _CLOSEST / 3)
    for least in (_CERTAIN, 0):
        aimed = [
            each
            for each in open_
            if (each.certainty >= least and each.miss < _WELL_AIMED) or _is_a_large_white_one(each, pips)
        ]
        settled += aimed
        open_ = check.predict(
            [each.square for each in open_ if each not in aimed and each.presence > _POSSIBLE]
        )
    return _apart([each for each in settled + open_ if each.presence > _LIKELY], _CLOSEST)


def _is_a_large_white_one(prediction: Prediction, pips: Pips) -> bool:
    """It is centred by its pip, and the check would overrate its size more at each look."""
    if prediction.count > 1 or prediction.certainty <= _PROBABLE or prediction.tilted > _LIKELY:
        return False
    marks = measure_marks(prediction, pips, [])
    return marks.are_light and marks.radius > LARGE_PIP


def _apart(predictions: list[Prediction], sides: float) -> list[Prediction]:
    """Of faces that overlap, the likeliest."""
    kept: list[Prediction] = []
    for prediction in sorted(predictions, key=lambda each: each.presence + each.certainty, reverse=True):
        square = prediction.square
        if all(
            abs(square.centre - each.square.centre) > sides * (square.side + each.square.side) / 2
            for each in kept
        ):
            kept.append(prediction)
    return kept


def _tops(faces: list[Prediction]) -> list[Prediction]:
    """Of several faces of one die, the one that is not plainly a side, or else the highest in the picture."""

    def is_over(upper: Prediction, lower: Prediction) -> bool:
        step = lower.square.centre - upper.square.centre
        if _is_plainer_top(upper, lower):
            return abs(step) < upper.square.side
        return (
            step.imag > 0
            and not _is_plainer_top(lower, upper)
            and abs(upper.body - lower.body) < _SAME_DIE * lower.square.side
            and (upper.certainty > _LIKELY or lower.side_face > _POSSIBLE)
        )

    return [face for face in faces if not any(is_over(other, face) for other in faces)]


def _is_plainer_top(face: Prediction, other: Prediction) -> bool:
    return face.certainty > _CERTAIN and other.side_face - face.side_face > _LIKELY


def _of_one_size(faces: list[Face]) -> list[Face]:
    """Drops lookalikes of an odd size. Faces with several pips set the size, as they are hard to mimic."""
    certain = [face for face in faces if face.prediction.certainty > _CERTAIN and not could_be_dust(face)]
    if not certain:
        return faces
    witnesses = [face for face in certain if face.prediction.count > 1] or certain
    usual = median(face.square.side for face in witnesses)

    def fits(prediction: Prediction) -> bool:
        ratio = (
            _SIZE_RATIO
            if prediction.certainty > (_CERTAIN if prediction.count < 3 else _LIKELY)
            else _DOUBTFUL_SIZE_RATIO
        )
        return 1 / ratio < prediction.square.side / usual < ratio

    return [face for face in faces if face in witnesses or fits(face.prediction)]
