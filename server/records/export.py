"""All games as JSON or CSV, in pieces, so that no export has to fit in memory."""

import codecs
import csv
import io
import json
import re
import time
from collections.abc import Iterable, Iterator
from itertools import islice

from server.games import GAMES
from server.games.fields import Json
from server.records.summaries import briefs, full_accounts, recorder_of
from server.store import Archive

FORMAT = 1
_GAMES_PER_PIECE = 4
# Python runs one thread at a time, and a download can wait while a move cannot.
_PAUSE_SECONDS = 0.003

_COMMON_COLUMNS = (
    "game",
    "kind",
    "started",
    "finished",
    "seat",
    "name",
    "won",
    "place",
    "score",
    "scored_in",
)
# Where a spreadsheet would see a number, a date or a formula, even if it splits at the wrong mark.
_NOT_TEXT = re.compile(
    r"""^(?=[.,(]?\d|(?:true|false)$)|(?:^|(?<=[,;]))(?=[\s"]*[-=+@－＝＋＠])""", re.IGNORECASE
)


def as_json(archive: Archive) -> Iterator[bytes]:
    yield f'{{"format": {FORMAT}, "games": ['.encode()
    for number, games in enumerate(_in_batches(full_accounts(archive))):
        time.sleep(_PAUSE_SECONDS)
        lines = ",\n".join(json.dumps(game, ensure_ascii=False) for game in games)
        yield (b",\n" if number else b"\n") + lines.encode()
    yield b"\n]}\n"


def as_csv(archive: Archive, *, semicolons: bool = False) -> Iterator[bytes]:
    """A row for each player of each game. The byte order mark tells Excel that it is UTF-8."""

    columns, uids = _columns(), archive.originals()

    def lines(rows: Iterable[Json]) -> bytes:
        text = io.StringIO()
        csv.DictWriter(text, columns, extrasaction="ignore", delimiter=";" if semicolons else ",").writerows(
            rows
        )
        return text.getvalue().encode()

    yield codecs.BOM_UTF8 + lines([{column: column for column in columns}])
    for games in _in_batches(briefs(archive)):
        yield lines(
            {**_row(game, seat), "uid": uids.get(game["id"])}
            for game in games
            for seat in range(len(game["players"]))
        )


def unescaped(cell: str) -> str:
    """A name as it was before the CSV marked it as text."""
    name = re.sub("(?:^|(?<=[,;]))'", "", cell)
    return name if _NOT_TEXT.sub("'", name) == cell else cell


def _columns() -> list[str]:
    """Each game's own follow in the order of registration, so those of earlier games stay in place."""
    own = (column for kind in GAMES for column in recorder_of(kind).columns)
    return list(dict.fromkeys((*_COMMON_COLUMNS, *own, "computer", "preset", "date", "uid")))


def _in_batches(games: Iterator[Json]) -> Iterator[list[Json]]:
    while batch := list(islice(games, _GAMES_PER_PIECE)):
        yield batch


def _row(game: Json, seat: int) -> Json:
    player = game["players"][seat]
    return {
        **(player if game["on_paper"] else recorder_of(game["kind"]).cells(player)),
        **{column: player[column] for column in ("place", "score", "computer")},
        **{column: game[column] for column in ("kind", "preset", "started", "date", "scored_in")},
        "game": game["id"],
        "finished": int(game["finished"]),
        "seat": seat,
        "name": _NOT_TEXT.sub("'", player["name"]),
        "won": int(seat in game["winners"]),
    }
