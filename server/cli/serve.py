"""`dicetable serve`: the real table."""

from functools import partial
from pathlib import Path

import click

from firmware_bridge.controls import Controls
from server.assembly import Parts
from server.cli.running import port_option, run_table
from server.settings import Settings, with_settings
from vision.calibration import Calibration, CalibrationError, load_calibration, mount_in_force
from vision.cameras import open_camera
from vision.tracker import Tracker


@click.command("serve")
@port_option
@with_settings
def command(settings: Settings, data_dir: Path, port: int | None) -> None:
    """Run the real table. With no camera or buttons it says so and plays by phone."""
    calibration = _calibration(data_dir)
    exposure = calibration.exposure if calibration else None
    mount = mount_in_force(settings.mount, calibration)
    parts = Parts(
        camera=None if settings.camera == "none" else open_camera(settings.camera, exposure),
        tracker=Tracker(mount, calibration),
        mount=mount,
        open_controls=partial(
            Controls.open, pins=settings.pins, gpio=settings.gpio, serial_port=settings.serial_port
        ),
    )
    run_table(parts, settings, data_dir, port=port, on_network=True)


def _calibration(data_dir: Path) -> Calibration | None:
    try:
        return load_calibration(data_dir)
    except CalibrationError as error:
        click.echo(f"{error} Until then the table plays uncalibrated.", err=True)
        return None
