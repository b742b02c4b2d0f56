"""A photo of the dice, in place of typing them."""

import shutil
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

import cv2
import numpy as np

from server.camera.advice import why_unread
from server.camera.bug_report import BugReport
from server.games.fields import Json
from server.games.refusals import N_, Illegal, Malformed, Refusal
from server.store.errors import explained
from server.table.broadcast import EncodedView
from server.table.loop import Loop
from server.table.table import Table
from vision.pictures import MAX_MEGAPIXELS, PictureError, PictureTooLarge, load_picture
from vision.reader import read_dice
from vision.reading import Mount, Picture, Reading
from vision.tracker.outcomes import evidence

_LONGEST_SIDE = 2048  # the reader searches no finer
_IN_MEMORY_BYTES = 2**20  # about what a page sends
_TURN_SECONDS = 5
_CROP_MARGIN = 1.6  # sides of a die: a refusal's cause can lie just outside it


class TooBusy(Refusal):
    pass


class Photos:
    """Reads one photo at a time, on a thread of its own, so that the table's never waits for it."""

    def __init__(self, loop: Loop, report: BugReport, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._loop = loop
        self._report = report
        self._reading = threading.Lock()
        # Each thread keeps the memory of the largest picture that it has read, so only one reads them.
        self._reader = ThreadPoolExecutor(1, "photos")

    @contextmanager
    def received(self, upload: IO[bytes]) -> Iterator[IO[bytes]]:
        """Keeps a large upload in a nameless file. That is in the data folder, since /tmp may be memory."""
        with SpooledTemporaryFile(_IN_MEMORY_BYTES, dir=str(self._data_dir)) as file:
            with explained():
                shutil.copyfileobj(upload, file)
            yield file

    def throw(self, file: IO[bytes], body: Json) -> EncodedView:
        """Does what typing the dice would, and asks about one that is unclear. A refusal changes nothing."""
        counts, is_hidden, version = self._loop.ask(_wanted)
        secret = self._loop.hidden == "game"
        if not self._reading.acquire(timeout=_TURN_SECONDS):
            raise TooBusy(N_("The table is busy with other photos. Try again shortly."))
        try:
            picture = self._reader.submit(_decode, file).result()
            reading = self._reader.submit(read_dice, picture, expected=counts, mount=Mount.ABOVE).result()
        finally:
            self._reading.release()
        unclear = reading.unread is not None and not is_hidden
        if not unclear and (refusal := why_unread(reading, counts)):
            if reading.dice and not secret:
                self._report.add(_dice_alone(picture, reading), reading.reason, Mount.ABOVE, photo=True)
            raise refusal
        # If the game moved on during the reading, these are not the dice that it wants now.
        faces = reading.known if unclear else reading.faces
        crops, body = evidence(picture, reading), {"version": version, **body}
        return self._loop.change(lambda table: table.throw_from_photo(faces, crops, body, unclear=unclear))


def _wanted(table: Table) -> tuple[frozenset[int], bool, int]:
    """A photo must show all the dice in play, or one that is overlooked would pass for a keeper."""
    match = table.require_match()
    if not match.wants_throw:
        raise Illegal(N_("No dice are wanted now."))
    dice = match.position.dice
    return frozenset({dice.in_play}), match.position.hides_throw or dice.due, table.screens.version


def _decode(file: IO[bytes]) -> Picture:
    try:
        return load_picture(file, longest=_LONGEST_SIDE)
    except PictureTooLarge as error:
        message = N_(
            "A picture of this kind may have at most %(most)s megapixels. "
            "Send a smaller one, or set the camera to save JPEG."
        )
        raise Malformed(message, most=error.megapixels) from error
    except PictureError as error:
        message = N_("Send a whole picture, such as a JPEG, of at most %(most)s megapixels.")
        raise Malformed(message, most=MAX_MEGAPIXELS) from error


def _dice_alone(picture: Picture, reading: Reading) -> Picture:
    """The dice where they lie, with the rest of the photo made grey."""
    mask = np.zeros(picture.shape[:2], np.uint8)
    for die in reading.dice:
        corners = (np.array(die.corners) - die.centre) * _CROP_MARGIN + die.centre
        cv2.fillConvexPoly(mask, corners.astype(np.int32), 1)
    return np.where(mask[..., None], picture, np.uint8(128))
