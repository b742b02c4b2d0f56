"""The Pi's ribbon camera, which OpenCV can't open, through a pipe from `rpicam-vid`."""

import json
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from vision.cameras.camera import CameraError, Exposure
from vision.cameras.newest import STALL_SECONDS, newest_of
from vision.frames import FRAME_RATE, Frame

_PROGRAM = "rpicam-vid"
# Left to itself, rpicam-vid may serve a small picture from a cropped sensor mode.
_MODULE_2 = ("--mode", "1640:1232:10:P", "--width", "1280", "--height", "960")
_MODULE_3 = ("--mode", "2304:1296:10:P", "--width", "1280", "--height", "720")
# Automatic exposure aims for grey, which burns out white dice in a black cup.
_AUTOMATIC = ("--exposure", "sport", "--ev", "-1")
_PLATE_DIOPTRES = 5.6  # 1 / 0.18 m, the depth of the box
_METERING_MS = 3000
_JPEG_START, _JPEG_END = b"\xff\xd8\xff", b"\xff\xd9"
_MAX_JPEG_BYTES = 4 << 20


@dataclass
class RibbonCamera:
    exposure: Exposure | None = None
    stall_seconds: float = STALL_SECONDS

    def frames(self) -> Generator[Frame, None, None]:
        command = [*self._command(), *self._lock(), "-t", "0", "--flush", "-o", "-"]
        with tempfile.TemporaryFile() as log:
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log)

            def feed() -> Generator[Frame, None, None]:
                assert process.stdout is not None
                with process.stdout as pipe:
                    for jpeg in split_jpegs(iter(partial(os.read, pipe.fileno(), 1 << 16), b"")):
                        yield Frame(time.monotonic(), jpeg)
                if not log.closed:
                    log.seek(0)
                    raise _failure(log.read())

            try:
                yield from newest_of(feed(), self.stall_seconds, process.kill)
            finally:
                process.wait()

    def meter(self) -> Exposure | None:
        with tempfile.TemporaryDirectory() as folder:
            report = Path(folder, "metadata.json")
            command = [*self._command(), *_AUTOMATIC, "-t", str(_METERING_MS), "--metadata", str(report)]
            command += ["--autofocus-mode", "continuous", "--autofocus-range", "full", "-o", os.devnull]
            try:
                run = subprocess.run(command, capture_output=True, timeout=5 * self.stall_seconds)
            except subprocess.TimeoutExpired:
                raise CameraError("The ribbon camera stalled while measuring the light.") from None
            if run.returncode:
                raise _failure(run.stderr)
            try:
                last = json.loads(report.read_bytes())[-1]
                shutter, gain, colour = last["ExposureTime"], last["AnalogueGain"], last["ColourGains"]
            except (OSError, ValueError, LookupError):
                return None
        return Exposure("ribbon", shutter, gain, last.get("LensPosition"), tuple(colour))

    def _command(self) -> list[str]:
        program = shutil.which(_PROGRAM)
        if program is None:
            raise CameraError(f"A ribbon camera needs {_PROGRAM}, which is not installed.")
        try:
            cameras = subprocess.run(
                [program, "--list-cameras"], capture_output=True, timeout=self.stall_seconds
            ).stdout
        except subprocess.TimeoutExpired:
            cameras = b""
        sensor = _MODULE_2 if b"imx219" in cameras else _MODULE_3
        # Verbosity 1, the default, would log a line for every frame.
        return [program, "-n", "-v", "0", "--codec", "mjpeg", "--framerate", str(FRAME_RATE), *sensor]

    def _lock(self) -> list[str]:
        exposure = self.exposure
        if exposure is None or exposure.camera != "ribbon":
            return [*_AUTOMATIC, "--lens-position", str(_PLATE_DIOPTRES)]
        options = ["--shutter", f"{exposure.shutter_us:.0f}", "--gain", f"{exposure.gain:g}"]
        if exposure.colour:
            options += ["--awbgains", ",".join(f"{gain:g}" for gain in exposure.colour)]
        if exposure.focus is not None:
            options += ["--lens-position", f"{exposure.focus:g}"]
        return options


def split_jpegs(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The pictures in a motion-JPEG stream. Whatever lies between or is cut short is dropped."""
    pending = b""
    for chunk in chunks:
        *finished, pending = (pending + chunk).split(_JPEG_END)
        for piece in finished:
            if (start := piece.rfind(_JPEG_START)) >= 0:
                yield piece[start:] + _JPEG_END
        pending = pending[-_MAX_JPEG_BYTES:]


def _failure(log: bytes) -> CameraError:
    lines = log.decode(errors="replace").strip().splitlines() or ["no message"]
    said = lines[-1].removeprefix("ERROR:").strip(" *")
    return CameraError(f"The ribbon camera gives no picture ({_PROGRAM}: {said}).")
