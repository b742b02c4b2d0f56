"""What `serve`, `play` and `demo` share: run a table until told to stop."""

import logging
import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from io import StringIO
from pathlib import Path
from typing import NoReturn

import click
import segno

from server.assembly import Assembly, Parts, assemble
from server.settings import Settings
from server.store import StoreError
from server.web.access import AccessPolicy
from server.web.addresses import network_addresses
from server.web.listener import Listener, listen
from server.web.serving import web_server

_FIRST_STEPS = "Start a game, throw, and photograph the dice. For hands-free play, see Camera in the menu."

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
    with running_table(parts, settings, data_dir, port=port, on_network=on_network, show_code=show_code):
        while True:
            time.sleep(1)


@contextmanager
def running_table(
    parts: Parts,
    settings: Settings,
    data_dir: Path,
    *,
    port: int | None,
    on_network: bool,
    show_code: bool,
    spare_ports: Sequence[int] = (),
) -> Iterator[tuple[Assembly, str]]:
    """Serves a table and says where. Gives it with its address on this computer."""
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    signal.signal(signal.SIGTERM, _exit)
    signal.signal(signal.SIGINT, _exit)
    host = "0.0.0.0" if on_network else "127.0.0.1"
    with _listener(host, settings.port if port is None else port, spare_ports) as listener:
        bound_port = listener.port
        own_address = f"http://127.0.0.1:{bound_port}/"

        def addresses() -> list[str]:
            return [f"http://{each}:{bound_port}" for each in network_addresses()] if on_network else []

        https = (host, 0 if port == 0 else settings.https_port)
        try:
            with (
                assemble(parts, settings, data_dir, addresses, https=https) as table,
                web_server(table.app, listener),
                closing(table.loop.broadcast),
            ):
                click.echo(f"The table is at {own_address} (Ctrl+C stops it).")
                if on_network:
                    likeliest, *others = addresses() or ["no network yet"]
                    click.echo(f"Phones and TVs: {likeliest}")
                    if others:
                        click.echo(f"If that doesn't open: {', '.join(others)}")
                if show_code:
                    table.access.when_key_changed = partial(_print_new_code, table.access)
                    _print_code(table.access, _FIRST_STEPS)
                for problem in table.loop.controls.problems:
                    click.echo(problem, err=True)
                yield table, own_address
        except StoreError as error:
            raise click.ClickException(str(error)) from error


def _print_new_code(access: AccessPolicy) -> None:
    with suppress(OSError):  # the terminal may be gone
        _print_code(access, "The key was changed, so only this newest code works.")


def _print_code(access: AccessPolicy, caption: str) -> None:
    if not (url := access.join_url()):
        return
    drawing = StringIO()
    segno.make_qr(url).terminal(drawing, compact=True, border=2)
    click.echo(f"\nScan this with a phone on the same Wi-Fi, or open {url}")
    for line in drawing.getvalue().splitlines():
        # Fixed colours, or a light theme would turn the code into its negative.
        click.echo(click.style(line, fg="bright_white", bg="black"))
    click.echo(f"{caption}\n")


def _listener(host: str, port: int, spare_ports: Sequence[int]) -> Listener:
    try:
        return listen(host, port)
    except OSError as error:
        for spare in spare_ports:
            with suppress(OSError):
                return listen(host, spare)
        raise click.ClickException(
            f"Can't use port {port}: {error.strerror}. Stop what is using it, or choose another --port."
        ) from error


def _exit(*_: object) -> NoReturn:
    raise SystemExit(0)
