"""A backup to take away from the table. Unlike those in the data folder, it holds no secret."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from server.dice.entries import Reading, Throw
from server.games import GAMES
from server.games.moves import Hold
from server.games.refusals import N_, Illegal, Refusal
from server.records.summaries import recorder_of
from server.store import Archive, StoredGame
from server.store.backups import write_games
from server.store.versions import concealed
from server.table.actions import entry_class
from server.table.history import History, Link
from server.table.match import Match


def write_backup(archive: Archive, target: Path) -> None:
    """Raises a `Refusal` while a game with hidden dice is being played."""
    current = archive.current()
    if current and not current.finished and current.kind in GAMES and GAMES[current.kind].secret:
        raise Illegal(N_("The game on the table has hidden dice. Download the backup when it is over."))
    write_games(archive.data_dir, target, _without_secrets(archive))


def _without_secrets(archive: Archive) -> Iterator[StoredGame]:
    """A game is left out if its secrets are not known."""
    for game in archive.games():
        if game.is_from_paper or (game.kind in GAMES and not GAMES[game.kind].secret):
            yield game
        elif game.kind in GAMES and recorder_of(game.kind).disclosed:
            with suppress(Refusal):
                yield _concealed(game)


def _concealed(game: StoredGame) -> StoredGame:
    """The game without its unfinished round, and with ones for all hidden dice that were never shown."""
    Match.load(game)
    histories, hidden = [Match.load(replace(game, events=())).history], []
    for event in game.events:
        history = histories[-1]
        entry, position = entry_class(history.game, event["type"]).from_log(event), history.position
        is_late = isinstance(entry, Throw) and entry.late  # it belongs to an earlier position
        if isinstance(entry, Reading) and (is_late or (position.hides(entry) and not position.dice.due)):
            hidden.append(replace(entry, number=history.length).as_roll())
        histories.append(history.play(entry))
    length = len(game.events) if game.finished else _length_of_whole_rounds(histories)
    states = [history.state for history in histories[: length + 1]]
    hidden = [roll for roll in hidden if roll.number < length]
    disclosed = recorder_of(game.kind).disclosed
    secret = {roll.number for roll in hidden} - (disclosed(states, hidden) if disclosed else set())
    with_keepers = Hold in GAMES[game.kind].moves
    events = [
        concealed(event, with_keepers=with_keepers) if number in secret else event
        for number, event in enumerate(game.events)
    ]
    return replace(game, events=tuple(events[:length]), finished=states[-1].over)


def _length_of_whole_rounds(histories: list[History[Any]]) -> int:
    """How much of a log holds all that counts before the first turn of its last round."""
    view, kept = histories[-1].game.view, histories[-1].last
    for link in _back_from(kept):
        if view(link.before.state)["round"] != view(link.after.state)["round"]:
            break
        if link.move.personal:
            kept = link.earlier
    # An undo or a correction may have put it in place long after its own number.
    since = kept.move.number if kept else 0
    return next(each.length for each in histories[since:] if kept is None or kept in _back_from(each.last))


def _back_from(link: Link[Any] | None) -> Iterator[Link[Any]]:
    while link:
        yield link
        link = link.earlier
