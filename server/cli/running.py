"""What `serve` and `demo` share: run a table until told to stop."""

import logging
import signal
import socket
from pathlib import Path
from typing import NoReturn

import click

from server.assembly import Parts, assemble
from server.settings import Settings
from server.store import StoreError
from server.web.addresses import network_addresses
from server.web.serving import listen, web_server

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    help="The port for the pages; 0 takes any free one.  [default: 8080]",
)


def run_table(
    parts: Parts, settings: Settings, data_dir: Path, *, port: int | None, on_network: bool
) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    signal.signal(signal.SIGTERM, _exit)
    with _listener(settings.port if port is None else port, on_network=on_network) as listener:
        bound_port = listener.getsockname()[1]

        def address() -> str | None:
            found = network_addresses() if on_network else []
            return f"http://{found[0]}:{bound_port}" if found else None

        try:
            with assemble(parts, settings, data_dir, address) as table:
                server = web_server(table.app, listener)
                click.echo(f"The table is at http://127.0.0.1:{bound_port}/ (Ctrl+C stops it).")
                if on_network:
                    click.echo(f"Phones and TVs: {address() or 'no network yet'}")
                for problem in filter(None, [table.store.notice, *table.loop.controls.problems]):
                    click.echo(problem, err=True)

                def stop(*_: object) -> NoReturn:
                    # waitress waits for its threads, so the streams must end first.
                    table.loop.broadcast.close()
                    _exit()

                signal.signal(signal.SIGTERM, stop)
                signal.signal(signal.SIGINT, stop)
                server.run()
        except StoreError as error:
            raise click.ClickException(str(error)) from error


def _listener(port: int, *, on_network: bool) -> socket.socket:
    try:
        return listen("0.0.0.0" if on_network else "127.0.0.1", port)
    except OSError as error:
        raise click.ClickException(
            f"Can't use port {port}: {error.strerror}. Stop what is using it, or choose another --port."
        ) from error


def _exit(*_: object) -> NoReturn:
    raise SystemExit(0)
