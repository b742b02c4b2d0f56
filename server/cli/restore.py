"""`dicetable restore`: puts a backup in the database's place."""

from pathlib import Path

import click

from server.settings import data_dir_option
from server.store import StoreError
from server.store.backups import backups, restore


@click.command()
@click.argument("backup", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--list", "only_list", is_flag=True, help="List the backups, newest first, and change nothing.")
@data_dir_option
def command(backup: Path | None, only_list: bool, data_dir: Path) -> None:
    """Restore the newest backup, or BACKUP.

    Stop the table first. The present database is set aside, not deleted.
    """
    newest_first = backups(data_dir)[::-1]
    if not newest_first and (only_list or backup is None):
        raise click.ClickException(f"Found no backups in {data_dir}. One is made after each finished game.")
    if only_list:
        click.echo("\n".join(map(str, newest_first)))
        return
    backup = backup or newest_first[0]
    try:
        replaced = restore(data_dir, backup)
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Restored {backup}.")
    if replaced:
        click.echo(f"The database that was there is now in {replaced}.")
