"""`dicetable flash`: puts the seats' program on the Pico."""

from pathlib import Path

import click

from firmware_bridge.flash import flash
from firmware_bridge.signals import DeviceError
from server.settings import Settings, with_settings


@click.command("flash")
@with_settings
def command(settings: Settings, data_dir: Path) -> None:
    """Put the seats' program on the Pico, in place of its main.py."""
    try:
        device = flash(settings.serial_port)
    except DeviceError as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"The Pico on {device} has the program. Test its buttons with `dicetable doctor`.")
