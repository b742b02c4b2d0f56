"""Turns the faces in a picture into an answer, or the reason for giving none."""

from dataclasses import replace

from vision.reader.checks import ALIKE, CHECKS, LOOKALIKE, Check
from vision.reader.face import Face
from vision.reader.unread import bodies, stray_pips
from vision.reader.view import View
from vision.reading import Die, Mount, Reading, Trouble

MAX_DICE = 20
"""The search looks at a bounded number of pips, and past this many dice it could miss whole ones."""

# An unclear face stops an answer if it has this chance of being a face: where there may be one more die, and
# beside all that there can be. So it does with this chance of a number, all its pips
# found, and a die's size.
_CONVINCING, _OVERRULING, _NEARLY_READ = 0.85, 0.99, 0.8
# One with under this share of the side of the smallest die that is read needs this chance of a number.
_LEAST_SIZE, _CERTAIN = 0.75, 0.97

_REASONS = {
    Trouble.CUT_OFF: "a die is cut off by the edge of the picture",
    Trouble.TOO_SMALL: "the dice are too small in the picture",
    Trouble.GLARE: "glare, blur or something in the way could hide a pip",
    Trouble.TOO_STEEP: "the dice are seen too much from the side",
    Trouble.NOT_FLAT: "a die is cocked, or seen too much from the side",
    Trouble.UNCLEAR: "the pips of a die are not clear",
}


def judge(faces: list[Face], view: View, counts: frozenset[int]) -> Reading:
    """Reads these faces. `counts` are the numbers of dice that there may be; if none, any will do."""
    most = max(counts, default=None)
    view = replace(view, dice=[face for face in faces if _is_clear(face, view)])
    failures = {face: [check for check in CHECKS if check.fails(face, view)] for face in faces}
    failures = _without_clutter(failures, view, counts)
    view = replace(view, dice=list(failures))
    is_any_read = not all(failures.values())  # only such a face tells the size of a die
    unread = _unread(view, has_all=len(failures) == most) if is_any_read else []
    if len(failures) != most and (not counts or len(failures) + len(unread) in counts):
        failures = {
            face: failed + [LOOKALIKE] * LOOKALIKE.fails(face, view) for face, failed in failures.items()
        }
    dice = (*(_die(face, failed) for face, failed in failures.items()), *unread)
    if not dice:
        return Reading(trouble=Trouble.NO_DICE, reason="saw no dice")
    if len(dice) > MAX_DICE:
        return Reading((), dice, Trouble.TOO_MANY, f"saw more than the limit of {MAX_DICE} dice")
    known = tuple(sorted(view.mount.top_face(die.pips) for die in dice if not die.trouble))
    if troubled := [die for die in dice if die.trouble]:
        trouble = next(each for each in _REASONS if any(die.trouble is each for die in troubled))
        refusal = Reading((), dice, trouble, _REASONS[trouble])
        at_rest = all(check.lies_flat for failed in failures.values() for check in failed)
        if at_rest and trouble is not Trouble.NOT_FLAT and len(troubled) == 1 and len(dice) == most:
            return replace(refusal, unread=troubled[0], known=known)
        return refusal
    if counts and len(dice) not in counts:
        saw = "1 die" if len(dice) == 1 else f"{len(dice)} dice"
        wanted = " or ".join(map(str, sorted(counts)))
        return Reading((), dice, Trouble.WRONG_COUNT, f"saw {saw}, expected {wanted}")
    return Reading(known, dice)


def _unread(view: View, *, has_all: bool) -> list[Die]:
    """The dice that show no face."""
    if view.mount is Mount.ABOVE:
        return [Die(0, each.corners, Trouble.UNCLEAR, "faceless") for each in bodies(view, has_all=has_all)]
    if has_all:
        return []
    return [Die(0, each.corners, Trouble.NOT_FLAT, "stray-pips") for each in stray_pips(view)]


def _without_clutter(
    failures: dict[Face, list[Check]], view: View, counts: frozenset[int]
) -> dict[Face, list[Check]]:
    """The faces that may be dice, with the checks that each fails. One that fails none is never left out."""
    sides = [face.square.side for face, failed in failures.items() if not failed]
    likeliest = max(failures, key=lambda face: face.prediction.certainty, default=None)
    least = _LEAST_SIZE * min(sides, default=likeliest.square.side if likeliest else 0)
    bar = _OVERRULING if len(sides) == max(counts, default=None) else _CONVINCING
    possible = {
        face: failed
        for face, failed in failures.items()
        if (face.square.side > least or face.prediction.certainty > _CERTAIN)
        and all(check.trouble is not Trouble.NO_DICE for check in failed)
    }

    def is_convincing(face: Face) -> bool:
        prediction = face.prediction
        is_nearly_read = (
            prediction.certainty > _NEARLY_READ
            and face.marks.number == prediction.count
            and any(ALIKE < face.square.side / side < 1 / ALIKE for side in sides)
        )
        return not failures[face] or face in view.dice or prediction.presence > bar or is_nearly_read

    convincing = {face: failed for face, failed in possible.items() if is_convincing(face)}
    return convincing if not counts or len(convincing) in counts else possible


def _is_clear(face: Face, view: View) -> bool:
    doubts = (Trouble.NO_DICE, Trouble.UNCLEAR)
    return not any(check.fails(face, view) for check in CHECKS if check.trouble in doubts)


def _die(face: Face, failed: list[Check]) -> Die:
    if not failed:
        return Die(face.prediction.count, face.square.corners)
    return Die(face.prediction.count, face.square.corners, failed[0].trouble, failed[0].name)
