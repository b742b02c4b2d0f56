"""Turns the faces in a picture into an answer, or the reason for giving none."""

import numpy as np

from vision.reader.face_check import VEILED
from vision.reader.faces import Face
from vision.reader.flatness import lies_flat
from vision.reading import Die, Mount, Reading, Trouble

# The check's chance for a count: where the pips' layout agrees, and where a pip escaped the layout.
_SURE = 0.9
_SURE_ALONE = 0.99
# The chance of an unreadable face that stops an answer: for any number of dice, and beside all that were expected.
_CONVINCING = 0.85
_OVERRULING = 0.99
# In sides from a face's centre. Pips lie within this square, so all of it must be in the picture.
_PIP_REACH = 0.4

_REASONS = {
    Trouble.CUT_OFF: "a die is cut off by the edge of the picture",
    Trouble.NOT_FLAT: "a die is cocked, or seen too much from the side",
    Trouble.GLARE: "glare, blur or something in the way could hide a pip",
    Trouble.UNCLEAR: "the pips of a die are not clear",
}


def judge(faces: list[Face], size: complex, expected: int | None, mount: Mount) -> Reading:
    """`size` is the picture's width and height."""
    plain = [face for face in faces if _is_plain(face)]
    if expected is None or len(plain) == expected:
        # With no die unaccounted for, only a convincing doubt is worth a refusal.
        bar = _CONVINCING if expected is None else _OVERRULING
        faces = [face for face in faces if _is_plain(face) or face.opinion.presence > bar]
    dice = tuple(
        Die(face.opinion.count, face.square.corners, _trouble(face, faces, size, mount)) for face in faces
    )
    if not dice:
        return Reading(trouble=Trouble.NO_DICE, reason="saw no dice")
    for trouble, reason in _REASONS.items():
        if any(die.trouble is trouble for die in dice):
            return Reading((), dice, trouble, reason)
    if expected not in (None, len(dice)):
        saw = "1 die" if len(dice) == 1 else f"{len(dice)} dice"
        return Reading((), dice, Trouble.WRONG_COUNT, f"saw {saw}, expected {expected}")
    return Reading(tuple(sorted(mount.top_face(die.pips) for die in dice)), dice)


def _is_plain(face: Face) -> bool:
    return face.opinion.certainty > (_SURE if face.fits_layout else _SURE_ALONE) and not face.has_spare_pip


def _trouble(face: Face, faces: list[Face], size: complex, mount: Mount) -> Trouble | None:
    square = face.square
    corners = square.centre + square.edge * _PIP_REACH * np.array([1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])
    if (
        min(corners.real.min(), corners.imag.min(), (size - corners).real.min(), (size - corners).imag.min())
        < 0
    ):
        return Trouble.CUT_OFF
    if not lies_flat(face.opinion, [each.opinion for each in faces], mount, size / 2):
        return Trouble.NOT_FLAT
    if not _is_plain(face):
        return (
            Trouble.GLARE
            if face.opinion.chances[VEILED] > (1 - face.opinion.certainty) / 2
            else Trouble.UNCLEAR
        )
    return None
