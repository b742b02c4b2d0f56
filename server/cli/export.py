"""`dicetable export`: all games as JSON or CSV."""

from pathlib import Path

import click

from server.records.export import as_csv, as_json
from server.settings import data_dir_option
from server.store import Archive, StoreError
from server.store.files import is_the_tables_own
from server.store.health import check_games


@click.command()
@click.argument("file", default="-", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@click.option(
    "--format",
    "file_format",
    type=click.Choice(["json", "csv"], case_sensitive=False),
    help="By default, csv if FILE ends in .csv, else json.",
)
@click.option("--semicolons", is_flag=True, help="Separate CSV for a German, Hungarian or Russian Excel.")
@data_dir_option
def command(file: Path, file_format: str | None, semicolons: bool, data_dir: Path) -> None:
    """Export all games to FILE, or print them.

    The table may be running. No hidden throw is exported.
    """
    archive = Archive(data_dir)
    is_csv = file_format == "csv" if file_format else semicolons or file.suffix.lower() == ".csv"
    try:
        if not archive.path.exists():
            raise click.ClickException(f"No games are stored in {data_dir}. Name the table's --data-dir.")
        if str(file) != "-" and is_the_tables_own(file, data_dir):
            raise click.ClickException(
                f"{file} is the database itself or another of the table's own files. Choose another."
            )
        check_games(archive.path)
        with click.open_file(file, "wb") as output:
            output.writelines(as_csv(archive, semicolons=semicolons) if is_csv else as_json(archive))
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    except BrokenPipeError:
        raise  # click ends quietly.
    except OSError as error:
        raise click.ClickException(f"Cannot use {error.filename or file}: {error.strerror}.") from None
