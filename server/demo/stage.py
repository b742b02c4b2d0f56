"""Acts out the demo's clicks at the simulated table. They reach the game only by camera and pins."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import cv2
import numpy as np

from firmware_bridge.mock import MockControls
from firmware_bridge.signals import Key
from server.demo.cup import Cup
from server.dice.ranked import said_to_stay
from server.games.dice import Dice, among, together, without
from server.games.fields import Faces, Json
from server.games.refusals import N_, Illegal, Refusal
from server.table.broadcast import EncodedView
from server.table.loop import Loop
from server.table.table import Table
from server.table.view import picture_address
from vision.pictures import to_jpeg
from vision.simulator import Mishap, SimulatedTable

_PATIENCE_SECONDS = 30
_HANDLING_SECONDS = 2
_DICE_WITHOUT_A_GAME = 2
_CUP, _DIE = (24, 24, 24), (225, 225, 225)


class DemoClock:
    """Runs ahead of `clock` by the time that gestures would have taken, as their frames come at once."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._skipped = 0.0

    def __call__(self) -> float:
        return self._clock() + self._skipped

    def skip(self, seconds: float) -> None:
        self._skipped += seconds


class Stage:
    """Each gesture answers the view once the table has dealt with it."""

    def __init__(
        self,
        loop: Loop,
        clock: DemoClock,
        plate: SimulatedTable,
        seed: int | None,
        empty_plate: bytes,
        data_dir: Path | None,
    ) -> None:
        assert isinstance(loop.controls, MockControls)
        self._clock = clock
        self._loop = loop
        self._controls = loop.controls
        self._plate = plate
        self._data_dir = data_dir
        self._random = Random(seed)
        self._hands = threading.RLock()
        self._cup = Cup.load(data_dir)
        self._still = plate.snapshot()
        self._frosted = _frost(empty_plate)

    @property
    def cup(self) -> Json:
        """`open` are the dice on the window, if everyone may see them."""
        with self._hands:
            cup = self._cup
            is_open = cup.faces + cup.aside and not (cup.at_seat or self._is_hidden())
            where = "seat" if cup.at_seat else "window"
            return {"where": where, "aside": cup.aside, "open": cup.faces if is_open else None}

    def press(self, key: Key) -> EncodedView:
        with self._hands:
            self._controls.press(key)
            return self._loop.settled()

    def throw(self, faces: Sequence[int]) -> EncodedView:
        """If these are just the dice that are not held, the held ones go to the lid first."""
        with self._hands:
            dice = self._reach()
            in_play, held = dice.in_play, Counter(dice.held)
            self._turn_held(dice)
            if dice.ranked:
                self._move_to_lid(Counter(self._ranked_keepers(dice, in_play - len(faces))))
            elif len(faces) + held.total() == in_play:
                self._move_to_lid(held)
            sets_down = dice.due and len(faces) == in_play
            thrown = self._plate.slide_on(faces) if sets_down else self._plate.throw(faces)
            return self._done(thrown, secret=dice.hidden)

    def shake(self, *, cocked: bool, at_seat: bool = False) -> EncodedView:
        """Throws the dice that are neither held nor on the lid. Held ones stay on the plate."""
        with self._hands:
            dice = self._reach()
            in_play, held = dice.in_play, Counter(dice.held)
            if at_seat:
                return self._done(self._plate.slide_off(), self._roll(in_play), secret=dice.hidden)
            self._turn_held(dice)
            if dice.ranked:
                held = Counter(self._ranked_keepers(dice))
                self._move_to_lid(held)
            lid = Counter(self._plate.aside if dice.keeps and (held or not dice.ranked) else ())
            keep = [*(held - lid).elements()]
            if lid.total() + len(keep) >= in_play:
                raise Illegal(N_("All the dice are held. Bring one back, or score."))
            mishap = Mishap.COCKED if cocked else None
            try:
                thrown = self._plate.throw(self._roll(in_play - lid.total() - len(keep)), keep, mishap)
            except ValueError:  # a die to keep is cocked, or not there
                thrown = self._plate.throw(self._roll(in_play), (), mishap)
            return self._done(thrown, secret=dice.hidden)

    def set_down(self) -> EncodedView:
        with self._hands:
            if not self._cup.at_seat:
                raise Illegal(N_("The cup is on the window already."))
            secret = self._reach().hidden or self._cup.secret
            return self._done(self._plate.slide_on(self._cup.faces), secret=secret)

    def put_aside(self, faces: Faces) -> EncodedView:
        with self._hands:
            # Which dice are there to be moved would tell of hidden ones.
            if self._cup.secret or not faces or not among(faces, self._plate.faces):
                raise Illegal(N_("Only dice that lie openly on the window can be put aside."))
            try:
                return self._done(self._plate.put_aside(faces), secret=False)
            except ValueError:
                raise Illegal(N_("A die is not lying flat. Throw again.")) from None

    def put_back(self, faces: Faces) -> EncodedView:
        with self._hands:
            if not faces or not among(faces, self._plate.aside):
                raise Illegal(N_("Only dice that lie on the lid can be taken back."))
            return self._done(self._plate.put_back(faces), secret=self._cup.secret)

    def peek(self) -> tuple[Faces, bytes]:
        """What the thrower and the camera see under the tilted cup."""
        with self._hands:
            if not self._cup.faces:
                raise Illegal(N_("There are no dice under the cup yet."))
            if self._cup.at_seat:
                return self._cup.faces, self._still
            self.wait_for(self._plate.peek(True))
            seen = self._plate.faces, self._plate.snapshot()
            self.wait_for(self._plate.peek(False))
            return seen

    def camera_picture(self) -> bytes:
        with self._hands:
            return self._frosted if self._is_hidden() and not self._cup.at_seat else self._still

    def wait_for(self, seen: threading.Event | None) -> None:
        if seen and not seen.wait(_PATIENCE_SECONDS):
            raise Refusal(N_("The simulated camera is not answering."))

    def _reach(self) -> Dice:
        """Takes the time that a hand needs for the cup, and says what the game wants of the dice."""
        self._clock.skip(_HANDLING_SECONDS)
        return self._loop.ask(_dice)

    def _ranked_keepers(self, dice: Dice, count: int | None = None) -> Faces:
        """Some dice, or `count`, must be kept: those on the lid, else those held, else the best."""
        lid, keeps = self._plate.aside, dice.ranked or ()
        wishes = [lid or None, said_to_stay(dice), *keeps]
        return next((kept for kept in wishes if kept in keeps and count in (None, len(kept))), ())

    def _move_to_lid(self, kept: Counter[int]) -> None:
        lid = Counter(self._plate.aside)
        if kept and kept <= lid + Counter(self._plate.faces):
            with suppress(ValueError):  # a die to keep is cocked
                self.wait_for(self._plate.put_back([*(lid - kept).elements()]) if lid - kept else None)
                self.wait_for(self._plate.put_aside([*(kept - lid).elements()]) if kept - lid else None)

    def _turn_held(self, dice: Dice) -> None:
        """Turns over the dice that are held with a face that they do not show yet."""
        lying = together(self._plate.faces, self._plate.aside)
        for turned in (each for each in dice.turned if without(each, lying) == without(dice.held, lying)):
            for face, to in zip(without(lying, turned), without(turned, lying), strict=False):
                with suppress(ValueError):  # it is cocked
                    self.wait_for(None if face in self._plate.faces else self._plate.put_back([face]))
                    self.wait_for(self._plate.turn_over(face, to))

    def _is_hidden(self) -> bool:
        return self._cup.secret and not self._loop.ask(self._is_revealed)

    def _is_revealed(self, table: Table) -> bool:
        """Whether the picture on show is of the dice that lie on the window now, or was."""
        resting = table.window.resting
        if table.match and resting and resting.shot in table.match.shown.uncovered:
            return True
        if not (table.match and (roll := table.match.shown.roll)) or roll.shot is None:
            return False
        return picture_address(table.match.id, roll.shot) in (self._cup.picture, _picture_of_window(table))

    def _roll(self, count: int) -> Faces:
        return tuple(sorted(self._random.randint(1, 6) for _ in range(count)))

    def _done(self, seen: threading.Event, at_seat: Faces = (), *, secret: bool) -> EncodedView:
        secret = secret and self._loop.hidden == "game"
        self._cup = Cup(at_seat or self._plate.faces, bool(at_seat), secret, aside=self._plate.aside)
        self.wait_for(seen)
        self._cup = replace(self._cup, picture=self._loop.ask(_picture_of_window))
        self._cup.save(self._data_dir)
        self._still = self._plate.snapshot()
        return self._loop.settled()


def _dice(table: Table) -> Dice:
    return table.match.position.dice if table.match else Dice(_DICE_WITHOUT_A_GAME)


def _picture_of_window(table: Table) -> str | None:
    shot = table.window.resting.shot if table.window.resting else None
    return picture_address(table.match.id, shot) if table.match and shot is not None else None


def _frost(empty_plate: bytes) -> bytes:
    """Two blank dice, out of focus. Blurring the real ones would still tell a 1 from a 6."""
    picture = np.asarray(cv2.imdecode(np.frombuffer(empty_plate, np.uint8), cv2.IMREAD_REDUCED_COLOR_2))
    rows, columns = picture.shape[:2]
    x, y, side = columns // 2, rows // 2, rows // 8
    cv2.circle(picture, (x, y), rows // 3, _CUP, cv2.FILLED)
    for left, top in (x - 3 * side // 2, y - side), (x + side // 3, y):
        cv2.rectangle(picture, (left, top, side, side), _DIE, cv2.FILLED)
    return to_jpeg(np.asarray(cv2.GaussianBlur(picture, (0, 0), side / 6), np.uint8))
