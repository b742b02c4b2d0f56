"""What `serve` and `demo` share: run a table until told to stop."""

import logging
import signal
import time
from contextlib import closing
from io import StringIO
from pathlib import Path
from typing import NoReturn

import click
import segno

from server.assembly import Parts, assemble
from server.settings import Settings
from server.store import StoreError
from server.web.addresses import network_addresses
from server.web.listener import Listener, listen
from server.web.serving import web_server

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help="The port for the pages; 0 takes any free one.  [default: 8080]",
)


def run_table(
    parts: Parts,
    settings: Settings,
    data_dir: Path,
    *,
    port: int | None,
    on_network: bool,
    show_code: bool = False,
) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    signal.signal(signal.SIGTERM, _exit)
    signal.signal(signal.SIGINT, _exit)
    with _listener(settings.port if port is None else port, on_network=on_network) as listener:
        bound_port = listener.port

        def address() -> str | None:
            found = network_addresses() if on_network else []
            return f"http://{found[0]}:{bound_port}" if found else None

        https = (listener.getsockname()[0], 0 if port == 0 else settings.https_port)
        try:
            with (
                assemble(parts, settings, data_dir, address, https=https) as table,
                web_server(table.app, listener),
                closing(table.loop.broadcast),
            ):
                click.echo(f"The table is at http://127.0.0.1:{bound_port}/ (Ctrl+C stops it).")
                if on_network:
                    click.echo(f"Phones and TVs: {address() or 'no network yet'}")
                if show_code and (url := table.access.join_url()):
                    _print_code(url)
                for problem in table.loop.controls.problems:
                    click.echo(problem, err=True)
                while True:
                    time.sleep(1)
        except StoreError as error:
            raise click.ClickException(str(error)) from error


def _print_code(url: str) -> None:
    drawing = StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    click.echo(f"\nScan this with a phone on the same Wi-Fi, or open {url}")
    for line in drawing.getvalue().splitlines():
        # Fixed colours, or a light theme would turn the code into its negative.
        click.echo(click.style(line, fg="bright_white", bg="black"))
    click.echo("Start a game, throw, and photograph the dice. For hands-free play, see Camera in the menu.\n")


def _listener(port: int, *, on_network: bool) -> Listener:
    try:
        return listen("0.0.0.0" if on_network else "127.0.0.1", port)
    except OSError as error:
        raise click.ClickException(
            f"Can't use port {port}: {error.strerror}. Stop what is using it, or choose another --port."
        ) from error


def _exit(*_: object) -> NoReturn:
    raise SystemExit(0)
