"""Draws what the reader saw on a copy of the picture."""

import cv2
import numpy as np

from vision.reading import Mount, Picture, Reading

_WIDTHS = 640, 1600  # wide enough for the caption, small enough to open quickly
_SURE, _DOUBTED, _PAPER, _INK = (70, 200, 60), (40, 70, 255), (24, 24, 24), (255, 255, 255)
_FONT, _CAPTION_HEIGHT = cv2.FONT_HERSHEY_SIMPLEX, 40


def verdict(reading: Reading) -> str:
    return " ".join(map(str, reading.faces)) if reading.sure else f"unsure, because {reading.reason}"


def annotate(picture: Picture, reading: Reading, mount: Mount) -> Picture:
    """Outlines each die with its top face or its trouble, above a caption with the answer."""
    longest = max(picture.shape[:2])
    scale = float(np.clip(longest, *_WIDTHS)) / longest
    size = [max(1, round(scale * length)) for length in picture.shape[1::-1]]
    canvas = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
    caption = verdict(reading)
    width = cv2.getTextSize(caption, _FONT, 0.7, 1)[0][0] + 20
    canvas = cv2.copyMakeBorder(
        canvas, 0, _CAPTION_HEIGHT, 0, max(0, width - size[0]), cv2.BORDER_CONSTANT, value=_PAPER
    )
    for die in reading.dice:
        colour = _DOUBTED if die.trouble else _SURE
        corners = np.rint(np.array(die.corners) * scale).astype(np.int32)
        cv2.polylines(canvas, [corners], True, colour, 2, cv2.LINE_AA)
        label = die.trouble.replace("_", " ") if die.trouble else str(mount.top_face(die.pips))
        (label_width, label_height), _ = cv2.getTextSize(label, _FONT, 0.7, 2)
        x, y = np.maximum(corners[corners[:, 1].argmin()], (0, label_height + 8)).tolist()
        cv2.rectangle(canvas, (x, y - label_height - 8), (x + label_width + 8, y), colour, cv2.FILLED)
        cv2.putText(canvas, label, (x + 4, y - 4), _FONT, 0.7, _PAPER, 2, cv2.LINE_AA)
    cv2.putText(canvas, caption, (10, canvas.shape[0] - 13), _FONT, 0.7, _INK, 1, cv2.LINE_AA)
    return np.asarray(canvas, np.uint8)
