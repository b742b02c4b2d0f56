"""`dicetable calibrate`: a few guided throws that fit the table to its camera and dice."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import click

from firmware_bridge.controls import Controls
from server.settings import Settings, with_settings
from vision.calibration import Calibration, CalibrationError, save_calibration
from vision.cameras import AdjustableCamera, Camera, CameraError, open_camera
from vision.frames import Frame
from vision.measure import calibration_from, lock_exposure, mounts_that_fit
from vision.pictures import PictureError
from vision.quality import Finding, check_picture
from vision.reading import Mount
from vision.tracker import Sighting, Tracker

_THROWS, _ATTEMPTS = 3, 10
_WAIT_SECONDS = 30


@click.command("calibrate")
@with_settings
def command(settings: Settings, data_dir: Path) -> None:
    """Fit the table to its camera and dice, in a few throws."""
    # The camera's light is on for as long as the controls are open.
    with Controls.open(lambda press: None, pins=settings.pins, gpio=settings.gpio, serial_port="none"):
        try:
            calibration = _calibrate(open_camera(settings.camera), settings.mount or Mount.BELOW)
            path = save_calibration(calibration, data_dir)
        except CameraError as error:
            raise click.ClickException(f"{error}\nIf the table is running, stop it first.") from error
        except (CalibrationError, PictureError) as error:
            raise click.ClickException(str(error)) from error
    _describe(calibration)
    if settings.mount not in (None, calibration.mount):
        click.echo(f'Your settings say mount = "{settings.mount}", which overrides this. Remove that line.')
    click.echo(f"Saved in {path}.")


def _calibrate(camera: Camera, likely_mount: Mount) -> Calibration:
    with closing(camera.frames()) as frames:
        next(frames)  # a missing camera is reported before the builder is sent for dice
    exposure = None
    if isinstance(camera, AdjustableCamera):
        request = "Put two dice under the cup in the middle of the window, or in the tray. Then press Enter"
        click.prompt(request, default="", show_default=False, prompt_suffix=".")
        click.echo("Measuring light and focus...")
        exposure = lock_exposure(camera)
    with closing(camera.frames()) as frames:
        throws, mount = _guide_throws(frames, likely_mount)
    # A fault of the table shows in most throws; a stray reflection doesn't.
    findings = Counter(found for seen in throws for found in check_picture(seen.picture, seen.reading, mount))
    lasting = [finding for finding, times in findings.items() if 2 * times > len(throws)]
    _advise(lasting)
    if not lasting:
        click.echo("The picture is good.")
    return calibration_from(throws, mount, exposure)


def _guide_throws(frames: Iterator[Frame], likely_mount: Mount) -> tuple[list[Sighting], Mount]:
    tracker = Tracker(likely_mount)
    throws: list[Sighting] = []
    mount = None
    for _ in range(_ATTEMPTS):
        click.echo(f"Throw the dice ({len(throws) + 1} of {max(_THROWS, len(throws) + 1)}).")
        thrown, seen = _await_throw(frames, tracker), tracker.latest
        if not (thrown and seen and seen.reading.sure):
            click.echo(
                f"That can't be read: {seen.reading.reason}." if thrown and seen else "No throw was seen."
            )
            if seen:
                _advise(check_picture(seen.picture, seen.reading, mount or likely_mount, has_dice=True))
            if not thrown:
                break
            continue
        pips = sorted(seen.pips.elements())
        fitting = [mount] if mount else mounts_that_fit(pips, _ask_top_faces())
        if not fitting:
            click.echo(f"The camera saw {' '.join(map(str, pips))}, which fits neither mount.")
            _advise(check_picture(seen.picture, seen.reading, likely_mount))
            continue
        throws.append(seen)
        if len(fitting) == 1:
            (mount,) = fitting
        else:
            click.echo("Those look the same from above and from below, so the next throw must tell.")
        if mount and len(throws) >= _THROWS:
            break
    if mount is None:
        raise CalibrationError("No throw could be confirmed, so nothing was saved.")
    return throws, mount


def _await_throw(frames: Iterator[Frame], tracker: Tracker) -> bool:
    deadline = None
    for frame in frames:
        deadline = deadline or frame.time + _WAIT_SECONDS
        with suppress(PictureError):
            if tracker.see(frame):
                return True
        if frame.time > deadline:
            break
    return False


def _ask_top_faces() -> list[int]:
    def faces(answer: str) -> list[int]:
        if not re.fullmatch(r"([1-6][\s,;]*)+", answer.strip()):
            raise click.BadParameter("Type one digit from 1 to 6 for each die, such as 5 2.")
        return [int(digit) for digit in re.findall("[1-6]", answer)]

    on_top: list[int] = click.prompt(
        "Lift the cup. What is on top of the dice", value_proc=faces, prompt_suffix="? "
    )
    return on_top


def _advise(findings: list[Finding]) -> None:
    for finding in findings:
        click.echo(f"{finding.problem} {finding.advice}")


def _describe(calibration: Calibration) -> None:
    window, exposure = calibration.window, calibration.exposure
    click.echo(f"Camera:   {calibration.mount} the dice")
    click.echo(f"Window:   {window.width} x {window.height} pixels at {window.left}, {window.top}")
    click.echo(f"Dice:     {calibration.die_side:.0f} pixels wide")
    if exposure is None:
        click.echo("Exposure: this camera offers no control of it")
    else:
        click.echo(f"Exposure: {exposure.shutter_us / 1000:.1f} ms at gain {exposure.gain:.1f}")
        click.echo(f"Focus:    {'fixed' if exposure.focus is None else f'locked at {exposure.focus:.1f}'}")
