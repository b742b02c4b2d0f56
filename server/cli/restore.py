"""`dicetable restore`: puts a backup in the database's place."""

import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import click

from server.cli import count_of_games
from server.settings import data_dir_option
from server.store import StoreError, backups, copies, files, losses
from server.store.copies import Copy
from server.store.errors import DamagedError, explained
from server.store.merging import Outcome


@click.command()
@click.argument("backup", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--list", "only_list", is_flag=True, help="List each copy with its games, and change nothing.")
@click.option("--merge", is_flag=True, help="Keep the database, and add what only BACKUP has.")
@click.option("--dismiss", is_flag=True, help="Restore nothing, and stop the warning that games are missing.")
@data_dir_option
def command(backup: Path | None, only_list: bool, merge: bool, dismiss: bool, data_dir: Path) -> None:
    """Restore the copy with the most finished games, or BACKUP.

    Stop the table first. The present database is set aside, not deleted.
    """
    if only_list + merge + dismiss > 1 or (dismiss and backup):
        raise click.UsageError("Give one of --list, --merge and --dismiss, and no BACKUP with --dismiss.")
    try:
        with explained():
            if dismiss:
                losses.forget(data_dir)
                click.echo("From its next start the table will not warn of the missing games.")
            elif only_list:
                _list(data_dir)
            elif merge and (data_dir / files.DATABASE).exists():
                backup = backup or _fullest(data_dir).path
                _merge(data_dir, backup)
            else:
                _restore(data_dir, backup or _choose(data_dir))
    except StoreError as error:
        raise click.ClickException(str(error)) from None


def _merge(data_dir: Path, backup: Path) -> None:
    outcome = backups.merge(data_dir, backup)
    click.echo(f"Added {count_of_games(outcome.added)} from {backup}.")
    if outcome == Outcome():
        click.echo("The table already has everything that is in this backup.")
    if outcome.updated:
        click.echo(f"Brought {count_of_games(outcome.updated)} up to date.")
    if outcome.decisions:
        click.echo(f"Changes to names, seasons and saved house rules: {outcome.decisions:,}.")
    if outcome.diverged:
        click.echo(
            f"{count_of_games(len(outcome.diverged))} had been played on differently in the two copies. "
            "One version counts, and the other is among the discarded games on the history page."
        )


def _list(data_dir: Path) -> None:
    """A program that reads the output gets the paths alone."""
    paths = _show_copies(data_dir)
    if not sys.stdout.isatty():
        click.echo("\n".join(map(str, paths)))


def _show_copies(data_dir: Path) -> list[Path]:
    if not (paths := copies.paths(data_dir)):
        raise click.ClickException(f"Found no backups in {data_dir}. One is made after each finished game.")
    for path in paths:
        try:
            contents = _describe(copies.examine(path))
        except StoreError as error:
            contents = "damaged" if isinstance(error, DamagedError) else str(error)
        click.echo(f"{path}  {contents}", err=True)
    return paths


def _fullest(data_dir: Path) -> Copy:
    _show_copies(data_dir)
    if not (fullest := copies.fullest(data_dir)):
        raise click.ClickException("No copy can be read, so nothing was changed.")
    return fullest


def _choose(data_dir: Path) -> Path:
    """The fullest copy, unless taking it might lose games."""
    fullest = _fullest(data_dir)
    going_back = losses.restore_command(data_dir, fullest.path)
    advice = f"so nothing was changed. To go back to the fullest copy, run: {going_back}"
    present = _sound(data_dir / files.DATABASE)
    if present and present.finished > fullest.finished:
        raise click.ClickException(f"The database has more finished games than any copy, {advice}")
    if any(not _sound(newest) for newest in files.backups(data_dir)[-1:]):
        raise click.ClickException(f"The newest backup can't be read, {advice}")
    return fullest.path


def _restore(data_dir: Path, backup: Path) -> None:
    replaced = backups.restore(data_dir, backup)
    database = data_dir / files.DATABASE
    click.echo(f"Restored {backup}: {_describe(copies.examine(database))}.")
    if replaced:
        click.echo(f"The database that was there is now in {replaced}.")
    # Copies of the same history lack the same games, so only the fullest and the replaced are looked at.
    fullest = copies.fullest(data_dir)
    for other in {replaced and replaced / files.DATABASE, fullest and fullest.path}:
        if not (other and _sound(other)):
            continue
        lacking = copies.only_in(other, database)
        if lacking or copies.has_later_decisions(other, database):
            what = count_of_games(len(lacking)) if lacking else "renames, discards or seasons"
            merging = losses.restore_command(data_dir, "--merge", other)
            click.echo(f"{other} has {what} that this lacks. To have both, run: {merging}")


def _sound(path: Path) -> Copy | None:
    with suppress(StoreError):
        return copies.examine(path)
    return None


def _describe(copy: Copy) -> str:
    if copy.latest is None:
        return "no games"
    started = datetime.fromtimestamp(copy.latest)
    return f"{count_of_games(copy.games)} ({copy.finished:,} finished), the last on {started:%Y-%m-%d %H:%M}"
