"""`dicetable play`: real dice with only a laptop and a phone."""

import logging
import os
import sys
import threading
import time
import webbrowser
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

import click
from wakepy import keep

from server.camera.setup import CameraSetup
from server.cli.running import port_option, running_table
from server.cli.serve import real_parts
from server.games.fields import Json
from server.settings import Settings, with_settings
from server.table.broadcast import Broadcast

log = logging.getLogger(__name__)

# Whoever starts the table with a double click has nowhere to type --port.
_SPARE_PORTS = range(8081, 8090)


@click.command("play")
@port_option
@click.option("--no-browser", is_flag=True, help="Don't open the scoreboard in this computer's browser.")
@with_settings
def command(settings: Settings, data_dir: Path, port: int | None, no_browser: bool) -> None:
    """Play with real dice and a phone: opens the scoreboard, with a code to scan."""
    # A laptop's own webcam faces its owner, not the dice.
    parts = real_parts(CameraSetup.load(settings, data_dir, default_source="browser"))
    spare_ports = _SPARE_PORTS if port is None and "port" not in settings.model_fields_set else ()
    with running_table(
        parts, settings, data_dir, port=port, on_network=True, show_code=True, spare_ports=spare_ports
    ) as (table, address):
        if not no_browser and _has_desktop():
            # On a thread, as some browsers don't return until they are closed.
            threading.Thread(target=webbrowser.open, args=[f"{address}#join"], daemon=True).start()
        stay_awake_during_games(_games_each_second(table.loop.broadcast))


def stay_awake_during_games(games: Iterable[Json | None]) -> None:
    """Keeps this computer and its screen from sleeping while `games` gives an unfinished one."""
    logging.getLogger("wakepy").setLevel(logging.WARNING)
    for is_on, stretch in groupby(games, lambda game: game is not None and not game["finished"]):
        if is_on:
            with keep.presenting(on_fail="pass") as awake:
                if not awake.active:
                    log.warning("This computer can't be kept awake. Turn its sleep off while you play.")
                for _game in stretch:
                    pass


def _games_each_second(broadcast: Broadcast) -> Iterator[Json | None]:
    while True:
        yield broadcast.latest.view.game
        time.sleep(1)  # on Windows, Ctrl+C ends a sleep but not a wait for the next view


def _has_desktop() -> bool:
    """Without one, Python would start a text browser over the code in the terminal."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
