"""Sources of frames, behind one small interface."""

from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path

from vision.cameras.browser import BrowserCamera
from vision.cameras.camera import AdjustableCamera, Camera, CameraError, Exposure
from vision.cameras.recording import Recording
from vision.cameras.ribbon import RibbonCamera
from vision.cameras.stream import ADDRESS, Stream
from vision.cameras.usable import usable_frames
from vision.cameras.webcam import Webcam, ask_permission
from vision.frames import Frame

__all__ = [
    "AdjustableCamera",
    "BrowserCamera",
    "Camera",
    "CameraError",
    "Exposure",
    "Recording",
    "may_be_anywhere",
    "open_camera",
    "prepare_camera",
    "usable_frames",
]

SWITCHED_OFF = "The camera is switched off in the settings."


def open_camera(source: str, exposure: Exposure | None = None) -> Camera:
    """The camera that the setting `camera` names. No device is touched until frames are asked for."""
    match source:
        case "auto":
            return _AnyCamera(exposure)
        case "none":
            return _NoCamera()
        case "ribbon":
            return RibbonCamera(exposure)
        case "usb":
            return Webcam(None, exposure)
        case "browser":
            return BrowserCamera()
        case address if ADDRESS.fullmatch(address):
            return Stream(address)
        case number if number.isdecimal():
            return Webcam(int(number), exposure)
        case device if device.startswith(("/dev/video", "/dev/v4l/")):
            return Webcam(device, exposure)
        case _:
            return Recording(Path(source), paced=True)


def prepare_camera(camera: Camera | None) -> None:
    """Does what only the main thread can, for a camera that another thread will open."""
    if isinstance(camera, Webcam | _AnyCamera):
        ask_permission()


def may_be_anywhere(camera: Camera | None) -> bool:
    """Whether a camera that gives pictures is as likely to be above the dice as below them.

    A ribbon camera is the box's, and a phone is propped above them.
    """
    return isinstance(camera.found if isinstance(camera, _AnyCamera) else camera, Webcam | Stream)


@dataclass
class _AnyCamera:
    """The ribbon camera if it gives a picture, or else the first webcam."""

    exposure: Exposure | None
    found: Camera | None = None

    def frames(self) -> Generator[Frame, None, None]:
        problems = []
        for camera in RibbonCamera(self.exposure), Webcam(None, self.exposure):
            frames = camera.frames()
            try:
                next(frames)
            except CameraError as error:
                problems.append(str(error))
            else:
                self.found = camera
                yield from frames
        raise CameraError(" ".join(["No camera was found.", *problems]))

    def meter(self) -> Exposure | None:
        try:
            return RibbonCamera().meter()
        except CameraError:
            return Webcam().meter()


class _NoCamera:
    def frames(self) -> Generator[Frame, None, None]:
        yield from ()
        raise CameraError(SWITCHED_OFF)
