"""Checks of the camera, its picture and its calibration."""

from collections.abc import Iterator
from pathlib import Path

from server.doctor.results import Result, Verdict
from server.settings import Settings
from vision.calibration import CalibrationError, load_calibration, mount_in_force
from vision.cameras import CameraError, open_camera
from vision.quality import check_camera


def check_vision(settings: Settings, data_dir: Path) -> Iterator[Result]:
    if settings.camera == "none":
        yield Result("Camera", Verdict.NOTE, "Switched off in the settings, so throws are typed in.")
        return
    try:
        calibration = load_calibration(data_dir)
    except CalibrationError as error:
        calibration = None
        yield Result("Calibration", Verdict.FAILED, str(error))
    else:
        if calibration:
            yield Result("Calibration", Verdict.OK, f"Saved, with the camera {calibration.mount} the dice.")
        else:
            yield Result("Calibration", Verdict.NOTE, "None yet. Run `dicetable calibrate`.")

    camera = open_camera(settings.camera, calibration.exposure if calibration else None)
    try:
        findings = check_camera(camera, mount_in_force(settings.mount, calibration), calibration)
    except CameraError as error:
        yield Result("Camera", Verdict.FAILED, f'{error} To play without one, set camera = "none".')
        return
    yield Result("Camera", Verdict.OK, "It gives pictures.")
    for finding in findings:
        yield Result("Picture", Verdict.FAILED, f"{finding.problem} {finding.advice}")
    if not findings:
        yield Result("Picture", Verdict.OK, "No fault seen. Focus shows only with dice in view.")
