"""A table with a cup and dice to play with, which is also the camera that watches them."""

import math
import threading
import time
from collections import Counter, deque
from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Literal

from vision.frames import FRAME_RATE, Frame
from vision.pictures import to_jpeg
from vision.simulator.landing import Mishap, is_clear, land, spoil
from vision.simulator.motion import Shot, hold, move, slowing
from vision.simulator.render import Renderer
from vision.simulator.scene import Cube, Cup, DieStyle, Hand, Look, Scene

MAX_DICE = 6
REST_FRAMES = 10
"""How long the dice lie still at the end of each gesture."""

_REST_FRAMES_AFTER_MISHAP = 30
_IDLE_FRAMES = 6  # an idle table shows one frame in so many
_CUP_RANGE = 9  # how far from the middle the cup may stand, for the dice to stay in the window
_PEEK_TILT = math.radians(35)


class SimulatedTable:
    """Each gesture queues its frames and returns an event, which is set once they have all been seen.

    With `paced`, frames come at a camera's rate; otherwise as fast as they are taken.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        paced: bool = True,
        look: Look | None = None,
        style: DieStyle | None = None,
    ) -> None:
        self._random = Random(seed)
        self._paced = paced
        self._style = style or DieStyle()
        self._renderer = Renderer(look or Look())
        self._spot = Cup()
        self._scene = Scene()
        self._queue: deque[Shot | threading.Event] = deque()
        self._changed = threading.Condition()
        self._picture = self._renderer.render([self._scene])
        self._frames_shown = 0

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(sorted(die.top for die in self._scene.dice))

    @property
    def cup(self) -> Literal["down", "tilted", "off"]:
        cup = self._scene.cup
        return "off" if cup is None else "tilted" if cup.tilt else "down"

    def throw(
        self, faces: Sequence[int], keep: Sequence[int] = (), mishap: Mishap | str | None = None
    ) -> threading.Event:
        """Picks up all dice but those showing `keep`, shakes the cup and sets it down on these top faces."""
        if not faces or len(faces) + len(keep) > MAX_DICE or not set(faces) <= set(range(1, 7)):
            raise ValueError(f"A throw is 1 to {MAX_DICE} dice, each showing 1 to 6.")
        mishap = Mishap(mishap) if mishap else None
        with self._changed:
            kept = self._pick_up(keep)
            if not kept:
                self._spot = self._new_spot()
            dice = [Cube(top, style=self._style) for top in faces]
            dice = land(dice, self._spot, self._random, beside=kept)
            if mishap:
                dice = spoil([*kept, *dice], mishap, self._random)[len(kept) :]
            tumbling = [self._tumbling(die) for die in dice]
            falling = [replace(die, height=50, tilt=die.tilt + 1) for die in tumbling]
            self._scene = replace(self._scene, dice=(*kept, *falling), cup=replace(self._spot, height=60))
            self._go(2, dice=(*kept, *tumbling), cup=self._spot)
            landed = replace(self._scene, dice=(*kept, *dice))
            self._queue += move(self._scene, landed, 9, slowing)
            self._scene = landed
            return self._rest(_REST_FRAMES_AFTER_MISHAP if mishap else REST_FRAMES)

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
            start = self._spot
            self._spot = max((self._new_spot() for _ in range(5)), key=lambda end: abs(end.x - start.x))
            right, down = self._spot.x - start.x, self._spot.y - start.y
            dice = tuple(replace(die, x=die.x + right, y=die.y + down) for die in self._scene.dice)
            self._go(8, dice=dice, cup=self._scene.cup and self._spot)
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

    def clear(self, keep: Sequence[int] = ()) -> threading.Event:
        """Takes away the cup, and all dice but those showing `keep`."""
        with self._changed:
            self._pick_up(keep)
            return self._rest()

    def snapshot(self) -> bytes:
        """The latest frame as a JPEG. It shows the hidden dice, so only the demo may serve it."""
        return to_jpeg(self._picture)

    def film(self) -> Iterator[Frame]:
        """The frames queued so far."""
        while self._queue:
            with self._changed:
                step = self._queue.popleft()
            if isinstance(step, threading.Event):
                step.set()
            else:
                self._picture = self._renderer.render(step)
                yield self._frame(1)

    def frames(self) -> Generator[Frame, None, None]:
        while True:
            yield self._frame(_IDLE_FRAMES)
            with self._changed:
                self._changed.wait_for(lambda: self._queue, _IDLE_FRAMES / FRAME_RATE)
            due = time.monotonic()
            for frame in self.film():
                yield frame
                due += 1 / FRAME_RATE
                if self._paced:
                    time.sleep(max(0, due - time.monotonic()))

    def _frame(self, frames_later: int) -> Frame:
        self._frames_shown += frames_later
        return Frame(self._frames_shown / FRAME_RATE, self._picture)

    def _go(self, frames: int, **changes: object) -> None:
        end = replace(self._scene, **changes)  # type: ignore[arg-type]
        self._queue += move(self._scene, end, frames)
        self._scene = end

    def _rest(self, frames: int = REST_FRAMES) -> threading.Event:
        seen = threading.Event()
        self._queue += [*hold(self._scene, frames), seen]
        self._changed.notify_all()
        return seen

    def _lift_cup(self) -> None:
        if self._scene.cup:
            self._go(3, cup=replace(self._spot, y=90, height=110))
            self._scene = replace(self._scene, cup=None)

    def _pick_up(self, keep: Sequence[int]) -> list[Cube]:
        wanted, kept = Counter(keep), []
        for die in self._scene.dice:
            if wanted[die.top] and not (die.tilt or die.height):
                wanted[die.top] -= 1
                kept.append(die)
        if wanted.total():
            raise ValueError("The dice to keep are not all lying on the plate.")
        if self._scene.dice or self._scene.cup:
            dice = tuple(die if die in kept else replace(die, y=120, height=60) for die in self._scene.dice)
            self._go(3, dice=dice, cup=self._scene.cup and replace(self._spot, y=120, height=60))
        self._scene = replace(self._scene, dice=tuple(kept), cup=None)
        self._queue += hold(self._scene, 7)
        return kept

    def _new_spot(self) -> Cup:
        return Cup(*(self._random.uniform(-_CUP_RANGE, _CUP_RANGE) for _ in "xy"))

    def _tumbling(self, die: Cube) -> Cube:
        """The die as it hits the plate, a few faces away from where it will lie."""
        uniform = self._random.uniform
        x, y = (self._spot.x + uniform(-20, 20), self._spot.y + uniform(-20, 20))
        return replace(die, x=x, y=y, yaw=die.yaw + uniform(-2, 2), tilt=die.tilt + uniform(3, 5))
