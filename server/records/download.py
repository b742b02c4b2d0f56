"""A backup to take away from the table. Unlike those in the data folder, it holds no secret."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from server.dice.entries import Reading, without_faces
from server.games import GAMES
from server.games.fields import Json
from server.games.refusals import N_, Illegal, Refusal
from server.records.summaries import recorder_of
from server.store import Archive, StoredGame
from server.store.backups import write_games
from server.table.actions import entry_class
from server.table.match import Match


def write_backup(archive: Archive, target: Path) -> None:
    """Raises a `Refusal` while a game with hidden dice is being played."""
    current = archive.current()
    if current and not current.finished and current.kind in GAMES and GAMES[current.kind].secret:
        raise Illegal(N_("The game on the table has hidden dice. Download the backup when it is over."))
    write_games(archive.data_dir, target, _without_secrets(archive))


def _without_secrets(archive: Archive) -> Iterator[StoredGame]:
    """A game is left out if its secrets are not known, or would be needed to play it on."""
    for game in archive.games():
        if game.kind not in GAMES:
            continue
        if not GAMES[game.kind].secret:
            yield game
        elif game.finished and recorder_of(game.kind).disclosed:
            with suppress(Refusal):
                yield replace(game, events=_concealed(game))


def _concealed(game: StoredGame) -> tuple[Json, ...]:
    """The log with ones for all hidden dice that were never shown: they had no effect on the game."""
    Match.load(game)
    history = Match.load(replace(game, events=())).history
    states, hidden = [], []
    for event in game.events:
        entry, dice = entry_class(history.game, event["type"]).from_log(event), history.position.dice
        if isinstance(entry, Reading) and dice.hidden and not dice.due:
            hidden.append(replace(entry, number=history.length).as_roll())
        history = history.play(entry)
        states.append(history.state)
    disclosed = recorder_of(game.kind).disclosed
    secret = {roll.number for roll in hidden} - (disclosed(states, hidden) if disclosed else set())
    return tuple(
        without_faces(event) if number in secret else event for number, event in enumerate(game.events)
    )
