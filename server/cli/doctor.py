"""`dicetable doctor`: tests each part, and says what to do about each failure."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from queue import SimpleQueue

import click

from firmware_bridge.controls import Controls
from firmware_bridge.signals import Press
from server.camera.calibrating import PLACE_DICE
from server.camera.setup import CameraSetup
from server.doctor.camera import NOT_OURS_TO_OPEN, check_vision
from server.doctor.controls import check_controls
from server.doctor.network import check_address, check_broker
from server.doctor.results import Result, Verdict
from server.doctor.storage import check_games, check_storage
from server.doctor.walk import walk
from server.settings import Settings, with_settings
from server.store import in_use

_FAILED, _NOT_ALL_CHECKED = 1, 3
_COLOURS = {Verdict.OK: "green", Verdict.NOTE: "yellow", Verdict.FAILED: "red"}
_RUNNING = """
The table is running and holds the camera, the pins and the Pico, so those were not checked.
Its page /camera shows the picture. Or stop it and run this again. On an installed Pi:
  sudo systemctl stop dicetable; sudo dicetable doctor; sudo systemctl start dicetable"""


@click.command("doctor")
@click.option(
    "--snapshot",
    is_flag=False,
    flag_value="",
    metavar="[FILE]",
    help="Save what the camera sees as a JPEG, with the dice outlined.  [default: snapshot-N.jpg here]",
)
@with_settings
def command(settings: Settings, data_dir: Path, snapshot: str | None) -> None:
    """Test every part of the table. At a terminal, this walks through the buttons too."""
    running = False
    with suppress(OSError):  # the storage check explains a folder that can't be used
        running = in_use(data_dir)
    failed: dict[str, None] = {}
    for result in _examine(settings, data_dir, _snapshot_path(snapshot), running=running):
        verdict = click.style(f"{result.verdict:6}", fg=_COLOURS[result.verdict])
        click.echo(f"{verdict} {result.part:12} {result.message}")
        if result.verdict is Verdict.FAILED:
            failed[result.part] = None
    if running:
        click.echo(_RUNNING)
    if failed:
        click.echo(f"\nTo fix: {', '.join(failed)}.")
        sys.exit(_FAILED)
    if running:
        sys.exit(_NOT_ALL_CHECKED)
    click.echo("\nNothing failed.")


def _snapshot_path(name: str | None) -> Path | None:
    if name is None:
        return None
    numbered = (Path(f"snapshot-{number}.jpg") for number in count(1))
    return Path(name or next(path for path in numbered if not os.access(path, os.F_OK))).absolute()


def _examine(settings: Settings, data_dir: Path, snapshot: Path | None, *, running: bool) -> Iterator[Result]:
    yield check_storage(data_dir)
    yield check_games(data_dir)
    yield check_address(settings.port, running=running)
    if settings.mqtt:
        yield check_broker(settings.mqtt)
    if running:
        return
    presses: SimpleQueue[Press] = SimpleQueue()
    # Open throughout, because the camera needs the light.
    with Controls.open(
        presses.put,
        pins=settings.pins,
        gpio=settings.gpio,
        serial_port=settings.serial_port,
        may_power_off=False,
    ) as controls:
        yield from check_controls(controls)
        if _at_a_terminal():
            yield from walk(controls, presses)
            if CameraSetup.load(settings, data_dir).source not in NOT_OURS_TO_OPEN:
                request = f"{PLACE_DICE} Then press Enter"
                click.prompt(request, default="", show_default=False, prompt_suffix=".")
        elif controls.panel or (controls.pico and controls.pico.connected):
            yield Result("Buttons", Verdict.NOTE, "Run this at a terminal to try buttons, buzzer and lights.")
        yield from check_vision(settings, data_dir, snapshot)


def _at_a_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()
