# ruff: noqa: N999 - a command's module has its name
"""`dicetable import`: results from paper or a spreadsheet."""

import time
from pathlib import Path

import click

from server.cli import count_of_games
from server.games.refusals import Refusal
from server.records import cells, importing, spreadsheet
from server.records.periods import local_date
from server.settings import data_dir_option
from server.store import Archive, backups
from server.store.paper import add_import, undo_import

_OPTION_THAT_HELPS = {
    cells.AMBIGUOUS_DATE: "--dates",
    spreadsheet.NO_GAME: "--game",
    spreadsheet.WRONG_ENCODING: "--encoding",
}


def _known_encoding(_context: click.Context, _option: click.Parameter, name: str) -> str:
    try:
        "".encode(name)
    except LookupError:
        raise click.BadParameter(f"{name} is no known encoding.") from None
    return name


@click.command("import")
@click.argument(
    "file", required=False, type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
)
@click.option("--game", metavar="NAME", help="The game, if no column names it.")
@click.option("--dates", type=click.Choice(cells.DATE_ORDERS), help="How to read a date such as 03/04/2019.")
@click.option(
    "--encoding", default="utf-8-sig", callback=_known_encoding, help="Such as cp1250, if FILE is not UTF-8."
)
@click.option("--undo", is_flag=True, help="Discard the games that the latest import added.")
@data_dir_option
def command(
    *, file: Path | None, game: str | None, dates: str | None, encoding: str, undo: bool, data_dir: Path
) -> None:
    """Add the results in the CSV file FILE to the records.

    It is an export of a table, or has a row for each game under the headings Date, Game and each player's
    name. Games that the table has are not added again. The table may be running.
    """
    if undo == (file is not None):
        raise click.UsageError("Give either FILE or --undo.")
    now = int(time.time())
    try:
        if file is None:
            with backups.writing(data_dir) as db:
                db.execute("BEGIN IMMEDIATE")
                discarded = undo_import(None, now, db)
            click.echo(f"Discarded {count_of_games(discarded)}.")
            return
        with click.open_file(file, "rb") as source:
            data = source.read(spreadsheet.MOST_KIB * 1024 + 1)
        sheet = spreadsheet.read(data, game=game, dates=dates, encoding=encoding, today=local_date(now))
        with backups.writing(data_dir) as db:
            found = importing.Records(Archive(data_dir)).compare(sheet.games)
            db.execute("BEGIN IMMEDIATE")  # only now, as a running table must wait for it
            add_import(found.new, now, db)
    except Refusal as refusal:
        cause = refusal.__cause__ if isinstance(refusal.__cause__, Refusal) else refusal
        option = _OPTION_THAT_HELPS.get(cause.message)
        raise click.ClickException(f"{refusal} See {option}." if option else str(refusal)) from None
    except OSError as error:
        raise click.ClickException(f"Cannot read {file}: {error.strerror}.") from None
    _report(sheet, found)


def _report(sheet: spreadsheet.Sheet, found: importing.Comparison) -> None:
    click.echo(f"Added {count_of_games(len(found.new))}.")
    remarks = {
        "Already in the records": len(sheet.games) - len(found.new),
        "Left out for having no result": sheet.without_result,
        "Columns that were left out": ", ".join(sheet.other_columns),
        "New people": ", ".join(found.new_names),
        "Former names": ", ".join(f"{name} is {to}" for name, to in found.taken_as.items()),
        "Similar earlier results, to discard if this file corrects them": ", ".join(
            f"{game['title']} on {game['date']}" for game in found.similar
        ),
    }
    for what, value in remarks.items():
        if value:
            click.echo(f"{what}: {value}")
