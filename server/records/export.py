"""All games as JSON or CSV, in pieces, so that no export has to fit in memory."""

import codecs
import csv
import io
import json
import re
from collections.abc import Iterator

from server.records.account import Json
from server.records.summaries import RECORDERS, briefs, full_accounts
from server.store import Archive

FORMAT = 1

_COLUMNS = (
    *("game", "kind", "started", "finished", "seat", "name", "won", "place", "score", "scored_in"),
    *(column for recorder in RECORDERS.values() for column in recorder.columns),
)
# Where a spreadsheet would see a number, a date or a formula, even if it splits at the wrong mark.
_NOT_TEXT = re.compile(
    r"""^(?=[.,(]?\d|(?:true|false)$)|(?:^|(?<=[,;]))(?=[\s"]*[-=+@－＝＋＠])""", re.IGNORECASE
)


def as_json(archive: Archive) -> Iterator[bytes]:
    yield f'{{"format": {FORMAT}, "games": ['.encode()
    for number, game in enumerate(full_accounts(archive)):
        yield (b",\n" if number else b"\n") + json.dumps(game, ensure_ascii=False).encode()
    yield b"\n]}\n"


def as_csv(archive: Archive, *, semicolons: bool = False) -> Iterator[bytes]:
    """A row for each player of each game. The byte order mark tells Excel that it is UTF-8."""
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, delimiter=";" if semicolons else ",")

    def written() -> bytes:
        piece = text.getvalue()
        text.seek(0)
        text.truncate()
        return piece.encode()

    writer.writeheader()
    yield codecs.BOM_UTF8 + written()
    for game in briefs(archive):
        writer.writerows(_row(game, seat) for seat in range(len(game["players"])))
        yield written()


def _row(game: Json, seat: int) -> Json:
    player = dict(game["players"][seat])
    boxes = player.pop("boxes", {})
    return {
        **player,
        **boxes,
        **{column: game[column] for column in ("kind", "started", "scored_in")},
        "game": game["id"],
        "finished": int(game["finished"]),
        "seat": seat,
        "name": _NOT_TEXT.sub("'", player["name"]),
        "won": int(seat in game["winners"]),
    }
