"""Checks of the camera, its picture and its calibration."""

from collections.abc import Iterator
from pathlib import Path

from server.camera.advice import FINDINGS
from server.camera.setup import CameraSetup
from server.doctor.results import Result, Verdict
from server.settings import Settings
from vision.annotate import annotate
from vision.calibration import CalibrationError
from vision.cameras import CameraError, may_be_anywhere
from vision.pictures import to_jpeg
from vision.quality import inspect_camera
from vision.reading import Picture

NOT_OURS_TO_OPEN = {
    "none": "Switched off, so throws are photographed or typed in.",
    "browser": "It is a phone's. Its picture is on the running table's page /camera.",
}


def check_vision(settings: Settings, data_dir: Path, snapshot: Path | None = None) -> Iterator[Result]:
    """`snapshot` is where to save the picture that was judged."""
    setup = CameraSetup.load(settings, data_dir)
    if why := NOT_OURS_TO_OPEN.get(setup.source):
        yield Result("Camera", Verdict.FAILED if snapshot else Verdict.NOTE, why)
        return
    try:
        calibration = setup.calibration()
    except CalibrationError as error:
        calibration = None
        yield Result("Calibration", Verdict.FAILED, str(error))
    else:
        if calibration:
            yield Result("Calibration", Verdict.OK, f"Saved, with the camera {calibration.mount} the dice.")
        else:
            yield Result("Calibration", Verdict.NOTE, "None yet. Run `dicetable calibrate`, or open /camera.")

    camera, mount = setup.open(calibration), setup.mount(calibration)
    try:
        picture, reading, findings = inspect_camera(camera, mount, calibration)
    except CameraError as error:
        yield Result("Camera", Verdict.FAILED, f'{error} To play without one, set camera = "none".')
        return
    yield Result("Camera", Verdict.OK, "It gives pictures.")
    if may_be_anywhere(camera) and not setup.known_mount(calibration):
        yield Result(
            "Mount", Verdict.NOTE, f"Not known, so this check takes the camera to be {mount} the dice."
        )
    for finding in findings:
        yield Result("Picture", Verdict.FAILED, FINDINGS[finding])
    if not findings:
        yield Result("Picture", Verdict.OK, "No fault seen. Focus shows only with dice in view.")
    if snapshot:
        yield _save(annotate(picture, reading, mount), snapshot)


def _save(picture: Picture, path: Path) -> Result:
    try:
        with path.open("xb") as file:
            file.write(to_jpeg(picture, 95))
    except OSError as error:
        return Result("Snapshot", Verdict.FAILED, f"Can't write {path}: {error.strerror}. Name another file.")
    return Result("Snapshot", Verdict.OK, f"Saved as {path}.")
