"""The hands at the simulated table. They reach the game only through the camera and the pins."""

import ctypes
import platform
import threading
from collections import Counter
from collections.abc import Sequence
from random import Random

import cv2
import numpy as np

from firmware_bridge.mock import MockControls
from firmware_bridge.signals import Key
from server.games.fields import Faces
from server.games.refusals import N_, Illegal, Refusal
from server.table.broadcast import Edition
from server.table.loop import Loop
from server.table.sightings import dice_expected
from server.table.table import Table
from server.table.view import picture_address
from vision.pictures import to_jpeg
from vision.simulator import Mishap, SimulatedTable

_PATIENCE_SECONDS = 30
_DICE_WITHOUT_A_GAME = 2
_CUP, _DIE = (24, 24, 24), (225, 225, 225)


class Stage:
    def __init__(self, loop: Loop, plate: SimulatedTable, seed: int | None) -> None:
        assert isinstance(loop.controls, MockControls)
        self._loop = loop
        self._controls = loop.controls
        self._plate = plate
        self._random = Random(seed)
        self._hands = threading.RLock()
        self._still = plate.snapshot()
        self._frosted = _frost(self._still)
        self._secret: str | None = None
        """For hidden dice, the address that their picture gets if a doubt shows them."""

    def press(self, key: Key) -> Edition:
        with self._hands:
            self._controls.press(key)
            return self._loop.settled()

    def throw(self, faces: Sequence[int], keep: Sequence[int] = (), mishap: Mishap | None = None) -> Edition:
        with self._hands:
            _watch(self._plate.throw(faces, keep, mishap))
            self._still, self._secret = self._plate.snapshot(), self._loop.ask(_hidden_picture)
            _release_freed_frames()
            return self._loop.settled()

    def shake(self, *, cocked: bool) -> Edition:
        """Throws the dice that are not held. Held ones stay on the plate, if they are there."""
        with self._hands:
            count = min(self._loop.ask(dice_expected), default=_DICE_WITHOUT_A_GAME)
            held = (self._loop.broadcast.latest.view.game or {}).get("held", ())
            keep = held if Counter(held) <= Counter(self._plate.faces) else ()
            faces = [self._random.randint(1, 6) for _ in range(count)]
            mishap = Mishap.COCKED if cocked else None
            try:
                return self.throw(faces, keep, mishap)
            except ValueError:  # a die to keep is cocked, or all five are held
                return self.throw(faces, (), mishap)

    def peek(self) -> tuple[Faces, bytes]:
        """What the thrower and the camera see under the tilted cup."""
        with self._hands:
            if not self._plate.faces:
                raise Illegal(N_("There are no dice under the cup yet."))
            _watch(self._plate.peek(True))
            seen = self._plate.faces, self._plate.snapshot()
            self._plate.peek(False)
            return seen

    def camera_picture(self) -> bytes:
        with self._hands:
            on_show = (self._loop.broadcast.latest.view.game or {}).get("picture")
            return self._still if self._secret in (None, on_show) else self._frosted


def _hidden_picture(table: Table) -> str | None:
    match = table.match
    return picture_address(match.id, match.length - 1) if match and match.game.secret else None


def _release_freed_frames() -> None:
    """glibc would keep some 13 MB of them for itself."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _watch(seen: threading.Event) -> None:
    if not seen.wait(_PATIENCE_SECONDS):
        raise Refusal(N_("The simulated camera is not answering."))


def _frost(empty_plate: bytes) -> bytes:
    """Two blank dice, out of focus. Blurring the real ones would still tell a 1 from a 6."""
    picture = np.asarray(cv2.imdecode(np.frombuffer(empty_plate, np.uint8), cv2.IMREAD_REDUCED_COLOR_2))
    rows, columns = picture.shape[:2]
    x, y, side = columns // 2, rows // 2, rows // 8
    cv2.circle(picture, (x, y), rows // 3, _CUP, cv2.FILLED)
    for left, top in (x - 3 * side // 2, y - side), (x + side // 3, y):
        cv2.rectangle(picture, (left, top, side, side), _DIE, cv2.FILLED)
    return to_jpeg(np.asarray(cv2.GaussianBlur(picture, (0, 0), side / 6), np.uint8))
