"""The `dicetable` command. Each subcommand is the `command` of the module with its name."""

import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any

import click

# Without this, Windows takes 12 s and more to open some webcams. It must be set before OpenCV is loaded.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")

_COMMANDS = (
    "demo",
    "play",
    "serve",
    "read",
    "calibrate",
    "doctor",
    "flash",
    "coach",
    "export",
    "import",
    "restore",
    "hotspot",
    "kiosk",
)


def count_of_games(number: int) -> str:
    return "1 game" if number == 1 else f"{number:,} games"


class _LazyGroup(click.Group):
    """Imports only the subcommand that runs, which saves seconds on a Pi."""

    def main(self, *args: Any, **options: Any) -> Any:
        # Windows gives a pipe or a file cp1252, which has no QR code's blocks and no Cyrillic names.
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors=stream.errors)
        return super().main(*args, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(cls=_LazyGroup)
@click.version_option(package_name="dice-table")
def main() -> None:
    """A referee for real dice."""
