"""A table with a cup and dice to play with, which is also the camera that watches them."""

import math
import threading
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Literal

from vision.frames import FRAME_RATE
from vision.simulator.landing import Mishap, is_clear, land, spoil, way_out
from vision.simulator.motion import hold, move, slowing, smoothly
from vision.simulator.projector import Projector
from vision.simulator.scene import Colour, Cover, Cube, Cup, DieStyle, Hand, Look, Scene

MAX_DICE = 6
REST_FRAMES = 10
"""How long the dice lie still at the end of each gesture."""

_REST_FRAMES_AFTER_MISHAP = 30
_CUP_RANGE = 9  # how far from the middle the cup may stand, for the dice to stay in the window
_SEAT = 135  # how far from the middle a cup is out of view
_ON_THE_LID, _ON_THE_RIM = 78, 63  # the same for a keeper, and for one that overhangs the window
_PEEK_TILT = math.radians(35)
_FINGER = (40, 50, 120)
_HAND_AWAY = Hand(0, 130, 60)


class SimulatedTable(Projector):
    """Each gesture queues its frames and returns an event, which is set once they have all been seen."""

    def __init__(
        self,
        seed: int | None = None,
        *,
        paced: bool = True,
        look: Look | None = None,
        style: DieStyle | None = None,
    ) -> None:
        super().__init__(look or Look(), paced=paced)
        self._random = Random(seed)
        self._style = style or DieStyle()
        self._spot = Cup()
        self._scene = Scene()
        self._aside: list[Cube] = []
        self._in_play = MAX_DICE

    @property
    def faces(self) -> tuple[int, ...]:
        """The dice on the plate."""
        return tuple(sorted(die.top for die in self._scene.dice))

    @property
    def aside(self) -> tuple[int, ...]:
        """The keepers on the lid."""
        return tuple(sorted(die.top for die in self._aside))

    @property
    def cup(self) -> Literal["down", "tilted", "off"]:
        cup = self._scene.cup
        return "off" if cup is None else "tilted" if cup.tilt else "down"

    def throw(
        self,
        faces: Sequence[int],
        keep: Sequence[int] = (),
        mishap: Mishap | str | None = None,
        *,
        rolls_off: bool = False,
    ) -> threading.Event:
        """Picks up all dice but those showing `keep`, shakes the cup and sets it down on these top faces.

        Keepers stay on the lid, unless the throw needs them. With `rolls_off`, the last die escapes.
        """
        dice = self._new_dice(faces, len(keep))
        mishap = Mishap(mishap) if mishap else None
        with self._changed:
            kept = self._pick_up(keep)
            if (spare := self._in_play - len(dice) - len(kept)) < len(self._aside):
                self._take_back(self._aside[max(spare, 0) :])
            if not kept:
                self._spot = self._new_spot()
            dice = land(dice, self._spot, self._random, beside=kept)
            if mishap:
                dice = spoil([*kept, *dice], mishap, self._random)[len(kept) :]
            tumbling = [self._tumbling(die) for die in dice]
            falling = [replace(die, height=50, tilt=die.tilt + 1) for die in tumbling]
            self._scene = replace(self._scene, dice=(*kept, *falling), cup=replace(self._spot, height=60))
            self._go(2, dice=(*kept, *tumbling), cup=self._spot)
            escaped = [replace(dice.pop(), x=_SEAT)] if rolls_off and dice else []
            self._go(9, slowing, dice=(*kept, *dice, *escaped))
            self._scene = replace(self._scene, dice=(*kept, *dice))
            return self._rest(_REST_FRAMES_AFTER_MISHAP if mishap or rolls_off else REST_FRAMES)

    def place(self, faces: Sequence[int], aside: Sequence[int] = ()) -> threading.Event:
        """Has these dice lie under the cup at once, and those `aside` on the lid.

        Before the first frame, they were always there.
        """
        dice = land(self._new_dice([*faces, *aside]), self._spot, self._random)
        with self._changed:
            self._scene, self._aside = Scene(tuple(dice[: len(faces)]), self._spot if faces else None), []
            for die in dice[len(faces) :]:
                self._aside.append(way_out(die, _ON_THE_LID, self._aside))
            self._in_play = len(dice) if aside else MAX_DICE
            self._picture = self._renderer.render([self._with_lid(self._scene)])
            return self._rest()

    def swirl(self, faces: Sequence[int]) -> threading.Event:
        """Shakes the dice to these faces with the cup's mouth on the plate."""
        dice = self._new_dice(faces)
        with self._changed:
            if len(dice) != len(self._scene.dice):
                raise ValueError("A swirl needs a face for each of the dice on the plate.")
            if not self._scene.cup:
                self._scene = replace(self._scene, cup=replace(self._spot, height=60))
                self._go(3, cup=self._spot)
            for turn in range(4):
                self._spot = Cup(*(_CUP_RANGE * wave(2 * turn) for wave in (math.cos, math.sin)))
                self._go(3, dice=tuple(map(self._tumbling, self._scene.dice)), cup=self._spot)
            self._go(6, slowing, dice=tuple(land(dice, self._spot, self._random)))
            return self._rest()

    def slide_off(self) -> threading.Event:
        """Takes cup and dice away on their coaster."""
        with self._changed:
            self._slide_off()
            return self._rest()

    def slide_on(self, faces: Sequence[int], partly: bool = False) -> threading.Event:
        """Brings dice thrown elsewhere. `partly` leaves all but the first outside the window."""
        dice = self._new_dice(faces)
        with self._changed:
            self._slide_off()
            self._spot = Cup(0, _SEAT)
            if partly:
                first, *others = dice
                row = [replace(die, x=17 * at - 8, y=_SEAT + 24) for at, die in enumerate(others)]
                dice = [replace(first, y=_SEAT - 24), *row]
            else:
                dice = land(dice, self._spot, self._random)
            self._scene = replace(self._scene, dice=tuple(dice), cup=self._spot)
            self._slide_to(Cup(0, 52) if partly else self._new_spot())
            return self._rest(_REST_FRAMES_AFTER_MISHAP if partly else REST_FRAMES)

    def set_down(self, faces: Sequence[int]) -> threading.Event:
        """Brings dice thrown elsewhere through the air, and lowers them on their coaster."""
        dice = self._new_dice(faces)
        with self._changed:
            self._slide_off()
            dice = land(dice, self._spot, self._random)
            for frames, away, height in (0, _SEAT, 50), (7, 10, 30), (6, 0, 0):
                held = tuple(replace(die, y=die.y + away, height=height) for die in dice)
                if not frames:
                    self._scene = replace(self._scene, dice=held, cup=Cup(0, away, height))
                else:
                    self._go(frames, dice=held, cup=Cup(0, away, height))
            return self._rest()

    def peek(self, tilted: bool = True) -> threading.Event:
        with self._changed:
            if self._scene.cup:
                self._go(6, cup=replace(self._spot, tilt=_PEEK_TILT if tilted else 0))
            return self._rest()

    def lift(self) -> threading.Event:
        with self._changed:
            self._lift_cup()
            return self._rest()

    def slide(self) -> threading.Event:
        """Pushes the cup across the plate, and the dice with it."""
        with self._changed:
            ends = [self._new_spot() for _ in range(5)]
            self._slide_to(max(ends, key=lambda end: abs(end.x - self._spot.x)))
            return self._rest()

    def put_aside(
        self, faces: Sequence[int], *, overhang: bool = False, carry: bool = False
    ) -> threading.Event:
        """Pushes or carries keepers to the lid, one by one. With `overhang`, the last stays in sight."""
        with self._changed:
            keepers = self._find(faces)
            self._in_play = len(self._scene.dice) + len(self._aside)
            self._lift_cup()
            for die in keepers:
                others = [other for other in self._scene.dice if other is not die]
                reach = _ON_THE_RIM if overhang and die is keepers[-1] else _ON_THE_LID
                end = way_out(die, reach, [*others, *self._aside])
                steps = [replace(die, height=25), replace(end, height=25)] if carry else []
                self._handle(die, [*steps, end], 3 if carry else 9)
                self._scene = replace(self._scene, dice=tuple(others))
                self._aside.append(end)
                self._withdraw()
            return self._rest()

    def put_back(self, faces: Sequence[int] | None = None) -> threading.Event:
        """Brings these keepers, or all, from the lid back among the dice that the next throw picks up."""
        with self._changed:
            keepers = self._find(self.aside if faces is None else faces, self._aside)
            self._lift_cup()
            for die in reversed(keepers):
                self._aside.remove(die)
                (end,) = land([die], self._spot, self._random, beside=self._scene.dice, touching=0)
                self._handle(die, [replace(die, height=20), replace(end, height=20), end], 4)
                self._withdraw()
            return self._rest()

    def take_back(self, faces: Sequence[int]) -> threading.Event:
        """Takes keepers from the lid into the cup, with a hand that passes over the window."""
        with self._changed:
            self._take_back(self._find(faces, self._aside))
            return self._rest()

    def turn_over(self, face: int, to: int) -> threading.Event:
        """Turns a die that shows `face` over by hand, where it lies."""
        with self._changed:
            (die,) = self._find([face])
            self._lift_cup()
            tipped, turned = replace(die, height=8, tilt=0.8), replace(die, top=to)
            self._handle(die, [tipped, replace(tipped, top=to), turned], 3)
            self._withdraw()
            return self._rest()

    def lift_die(self, to: int | None = None) -> threading.Event:
        """Lifts one die out of sight, and puts it back somewhere else: on the same face, or showing `to`."""
        with self._changed:
            self._lift_cup()
            if self._scene.dice:
                die = self._random.choice(self._scene.dice)
                others = [other for other in self._scene.dice if other is not die]
                (end,) = land([replace(die, top=to or die.top)], self._spot, self._random, beside=others)
                away = replace(die, y=120, height=60)
                self._handle(die, [away, away, away, replace(end, height=15), end], 4)
                self._withdraw()
            return self._rest()

    def sort(self) -> threading.Event:
        """Moves each die in turn with a finger, lifting it over any that lie in the way."""
        with self._changed:
            self._lift_cup()
            for index, die in enumerate(self._scene.dice):
                others = [other for other in self._scene.dice if other is not die]
                (target,) = land([die], self._spot, self._random, beside=others, touching=0.7)
                midway = replace(target, x=(die.x + target.x) / 2, y=(die.y + target.y) / 2)
                if not is_clear(midway, others):
                    midway = replace(midway, height=20)
                for step in die, midway, target:
                    dice = (*others[:index], step, *others[index:])
                    self._go(3, dice=dice, hand=Hand(step.x, step.y - 5, step.height + step.style.side))
            self._scene = replace(self._scene, hand=None)
            return self._rest()

    def pass_hand(self) -> threading.Event:
        with self._changed:
            self._scene = replace(self._scene, hand=Hand(-190, -70, 100))
            self._go(12, hand=Hand(150, -70, 100))
            self._scene = replace(self._scene, hand=None)
            return self._rest()

    def dim(self, light: float) -> threading.Event:
        """Changes the light to this share of the usual."""
        with self._changed:
            self._go(3, light=light)
            return self._rest()

    def cover_lens(
        self, share: float = 1, colour: Colour = _FINGER, *, seconds: float | None = None
    ) -> threading.Event:
        """Moves a finger over this share of the lens, for `seconds` or until a share of 0 takes it off."""
        with self._changed:
            self._scene = replace(self._scene, cover=self._scene.cover or Cover(colour))
            self._go(6, cover=Cover(colour, share))
            if seconds is not None:
                self._rest(round(seconds * FRAME_RATE))
                return self.cover_lens(0, colour)
            if not share:
                self._scene = replace(self._scene, cover=None)
            return self._rest()

    def clear(self, keep: Sequence[int] = ()) -> threading.Event:
        """Takes away the cup, and all dice but those showing `keep`."""
        with self._changed:
            self._pick_up(keep)
            return self._rest()

    def _go(self, frames: int, pace: Callable[[float], float] = smoothly, **changes: object) -> None:
        end = replace(self._scene, **changes)  # type: ignore[arg-type]
        self._queue += move(self._with_lid(self._scene), self._with_lid(end), frames, pace)
        self._scene = end

    def _rest(self, frames: int = REST_FRAMES) -> threading.Event:
        seen = threading.Event()
        self._queue += [*hold(self._with_lid(self._scene), frames), seen]
        self._changed.notify_all()
        return seen

    def _with_lid(self, scene: Scene) -> Scene:
        return replace(scene, dice=(*scene.dice, *self._aside))

    def _slide_to(self, end: Cup) -> None:
        right, down = end.x - self._spot.x, end.y - self._spot.y
        dice = tuple(replace(die, x=die.x + right, y=die.y + down) for die in self._scene.dice)
        self._spot = end
        self._go(8, dice=dice, cup=self._scene.cup and end)

    def _slide_off(self) -> None:
        if self._scene.dice or self._scene.cup:
            self._slide_to(Cup(0, _SEAT))
        self._scene, self._spot = replace(self._scene, dice=(), cup=None), Cup()
        self._queue += hold(self._with_lid(self._scene), 7)

    def _handle(self, die: Cube, steps: Sequence[Cube], frames: int) -> None:
        """Reaches for a die, and takes it through these places in so many frames each."""
        others = [other for other in self._scene.dice if other is not die]
        self._scene = replace(self._scene, dice=(*others, die), hand=_HAND_AWAY)
        for step in die, *steps:
            hand = Hand(step.x, step.y - 5, step.height + step.style.side)
            self._go(3 if step is die else frames, dice=(*others, step), hand=hand)

    def _withdraw(self) -> None:
        self._go(3, hand=_HAND_AWAY)
        self._scene = replace(self._scene, hand=None)

    def _take_back(self, keepers: Sequence[Cube]) -> None:
        for die in keepers:
            lying = self._scene.dice
            self._aside.remove(die)
            self._handle(die, [replace(die, height=30), replace(die, x=0, y=_SEAT, height=50)], 4)
            self._scene = replace(self._scene, dice=lying, hand=None)

    def _lift_cup(self) -> None:
        if self._scene.cup:
            self._go(3, cup=replace(self._spot, y=90, height=110))
            self._scene = replace(self._scene, cup=None)

    def _new_dice(self, faces: Sequence[int], beside: int = 0) -> list[Cube]:
        if not faces or len(faces) + beside > MAX_DICE or not set(faces) <= set(range(1, 7)):
            raise ValueError(f"A throw is 1 to {MAX_DICE} dice, each showing 1 to 6.")
        return [Cube(top, style=self._style) for top in faces]

    def _find(self, faces: Sequence[int], among: Sequence[Cube] | None = None) -> list[Cube]:
        wanted, found = Counter(faces), []
        for die in self._scene.dice if among is None else among:
            if wanted[die.top] and not (die.tilt or die.height):
                wanted[die.top] -= 1
                found.append(die)
        if wanted.total():
            raise ValueError("The dice to keep are not all lying on the plate.")
        return found

    def _pick_up(self, keep: Sequence[int]) -> list[Cube]:
        kept = self._find(keep)
        if self._scene.dice or self._scene.cup:
            dice = tuple(die if die in kept else replace(die, y=120, height=60) for die in self._scene.dice)
            self._go(3, dice=dice, cup=self._scene.cup and replace(self._spot, y=120, height=60))
        self._scene = replace(self._scene, dice=tuple(kept), cup=None)
        self._queue += hold(self._with_lid(self._scene), 7)
        return kept

    def _new_spot(self) -> Cup:
        return Cup(*(self._random.uniform(-_CUP_RANGE, _CUP_RANGE) for _ in "xy"))

    def _tumbling(self, die: Cube) -> Cube:
        """The die as it hits the plate, a few faces away from where it will lie."""
        uniform = self._random.uniform
        x, y = (self._spot.x + uniform(-20, 20), self._spot.y + uniform(-20, 20))
        return replace(die, x=x, y=y, yaw=die.yaw + uniform(-2, 2), tilt=die.tilt + uniform(3, 5))
