"""The frames between one scene and the next."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias, TypeVar

from vision.simulator.scene import Cover, Cube, Cup, Hand, Scene

Shot: TypeAlias = tuple[Scene, ...]
"""The moments that one frame's open shutter takes in."""

_Thing = TypeVar("_Thing", Cube, Cup, Hand, Cover)
_SHUTTER = 0.25  # of the time between frames


def hold(scene: Scene, frames: int) -> list[Shot]:
    return [(scene,)] * frames


def smoothly(progress: float) -> float:
    return progress * progress * (3 - 2 * progress)


def slowing(progress: float) -> float:
    return 1 - math.pow(1 - progress, 1.5)


def move(start: Scene, end: Scene, frames: int, pace: Callable[[float], float] = smoothly) -> list[Shot]:
    """The frames up to the first at rest. Both scenes must hold the same dice in the same order."""

    def at(frame: float) -> Scene:
        share = pace(frame / frames)
        return Scene(
            dice=tuple(_between(one, other, share) for one, other in zip(start.dice, end.dice, strict=True)),
            cup=_between(start.cup, end.cup, share) if start.cup and end.cup else end.cup,
            hand=_between(start.hand, end.hand, share) if start.hand and end.hand else end.hand,
            light=start.light + share * (end.light - start.light),
            cover=_between(start.cover, end.cover, share) if start.cover and end.cover else end.cover,
        )

    moving = [tuple(at(frame - _SHUTTER * back) for back in (1, 0.5, 0)) for frame in range(1, frames)]
    return [*moving, (end,)]


def _between(start: _Thing, end: _Thing, share: float) -> _Thing:
    changes = {
        name: getattr(start, name) + share * (getattr(end, name) - getattr(start, name))
        for name in ("x", "y", "height", "yaw", "tilt")
        if hasattr(start, name)
    }
    return replace(end, **changes)
