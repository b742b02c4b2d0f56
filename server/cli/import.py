# ruff: noqa: N999 - a command's module has its name
"""`dicetable import`: results from paper or a spreadsheet."""

from pathlib import Path

import click

from server.games.refusals import Refusal
from server.records import cells, paper, spreadsheet
from server.settings import data_dir_option
from server.store import Archive, backups
from server.store.paper import add


def _known_encoding(_context: click.Context, _option: click.Parameter, name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise click.BadParameter(f"{name} is no known encoding.") from None
    return name


@click.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--game", metavar="NAME", help="The game, if no column names it.")
@click.option("--dates", type=click.Choice(cells.DATE_ORDERS), help="How to read a date such as 03/04/2019.")
@click.option(
    "--encoding", default="utf-8-sig", callback=_known_encoding, help="Such as cp1250, if FILE is not UTF-8."
)
@data_dir_option
def command(file: Path, game: str | None, dates: str | None, encoding: str, data_dir: Path) -> None:
    """Add the results in the CSV file FILE to the records.

    It is an export of a table, or has a row for each game under the headings Date, Game and each player's
    name. Games that the table has are not added again. The table may be running.
    """
    try:
        with click.open_file(file, "rb") as source:
            data = source.read(spreadsheet.MOST_KIB * 1024 + 1)
        sheet = spreadsheet.read(data, game=game, dates=dates, encoding=encoding)
        with backups.writing(data_dir) as db:
            new = paper.lacking(Archive(data_dir), sheet.games)
            names = paper.new_names(Archive(data_dir), new)
            db.execute("BEGIN IMMEDIATE")  # only now, as a running table must wait for it
            add(new, db)
    except Refusal as refusal:
        raise click.ClickException(str(refusal)) from None
    except OSError as error:
        raise click.ClickException(f"Cannot read {file}: {error.strerror}.") from None
    click.echo(f"Added {len(new):,} {'game' if len(new) == 1 else 'games'}.")
    remarks = {
        "Already in the records": len(sheet.games) - len(new),
        "Left out for having no result": sheet.without_result,
        "Columns that were left out": ", ".join(sheet.other_columns),
        "New people": ", ".join(names),
    }
    for what, value in remarks.items():
        if value:
            click.echo(f"{what}: {value}")
