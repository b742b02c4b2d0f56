"""What every source of frames has in common."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Literal, Protocol, runtime_checkable

from pydantic import PositiveFloat

from vision.frames import Frame


class CameraError(Exception):
    """No frames are to be had. The message tells the builder why."""


@dataclass(frozen=True)
class Exposure:
    """What holds a camera's picture steady. Gain, focus and colour are in that camera's own units."""

    camera: Literal["ribbon", "usb"]
    shutter_us: PositiveFloat
    gain: float
    focus: float | None = None
    colour: tuple[float, ...] = ()


class Camera(Protocol):
    def frames(self) -> Generator[Frame, None, None]:
        """Opens the source and yields its newest frame each time. Closing the generator releases it.

        Raises `CameraError` if the source is absent, busy or stalls. Only a recording ever ends.
        """


@runtime_checkable
class AdjustableCamera(Camera, Protocol):
    exposure: Exposure | None
    """Takes effect when `frames` is next called. With none, the camera chooses its own."""

    def meter(self) -> Exposure | None:
        """What the camera's automatics choose for the present scene, if it can say."""
