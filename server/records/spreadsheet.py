"""Reads results from a CSV file: the table's own export, or a sheet with a row for each game."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from itertools import islice
from typing import TypeAlias

from server import i18n
from server.games import GAMES
from server.games.fields import Json, computer_level, player_name, require_new_name, whole_number
from server.games.refusals import N_, Malformed
from server.records import cells
from server.records.cells import plain
from server.records.export import unescaped
from server.records.paper import paper_game, require_past
from server.records.periods import local_date
from server.records.summaries import recorder_of
from server.store.paper import PaperGame

MOST_KIB = 16 * 1024
# Those that the page offers: what Excel writes in the regions of the table's languages.
ENCODINGS = ("utf-8-sig", "cp1252", "cp1250", "cp1251", "utf-16")
WRONG_ENCODING = N_(
    "This is not a CSV file in the chosen encoding. Choose another, or save it as “CSV UTF-8”."
)
NO_GAME = N_("No column is headed “Game”. Add one, or say which game it is.")
_HEADINGS_WITHIN_ROWS = 50


def _words(text: str) -> set[str]:
    return set(map(plain, text.split()))


_DATE = _words("date day when played datum tag nap дата день")
_GAME = _words("game kind játék spiel игра")
_SUMS = _words("total totals sum average összesen átlag summe gesamt итого всего среднее")
# Columns that may hold numbers and are nobody's totals. Other text is left out whatever its heading.
_NO_PLAYER = _SUMS | _words(
    "no nr id row round year month week time players winner note notes comment comments "
    "sorszám év győztes megjegyzés runde jahr sieger notiz № год победитель примечание"
)
_EXPORT = ("game", "kind", "name", "score")

Row: TypeAlias = tuple[int, list[str]]
"""A line's number, and its cells."""


@dataclass
class Sheet:
    games: list[PaperGame] = field(default_factory=list)
    without_result: int = 0
    """How many games it lists that are unfinished or have no totals."""
    other_columns: list[str] = field(default_factory=list)
    """The headings of the columns that were left out."""


def read(
    data: bytes,
    *,
    game: str | None = None,
    dates: str | None = None,
    encoding: str = "utf-8-sig",
    language: str = "en",
    today: str = date.max.isoformat(),
) -> Sheet:
    """All of the file's games, oldest first. Raises `Malformed`, naming the line, rather than guess.

    `game` stands in for a column that the sheet lacks, and `dates` is one of `cells.DATE_ORDERS`.
    """
    if len(data) > MOST_KIB * 1024:
        raise Malformed(N_("The file is larger than the limit of %(limit)s KiB."), limit=MOST_KIB)
    if re.match(rb'\s*{\s*"', data):
        raise Malformed(N_("This is a JSON file. Import the CSV export instead."))
    try:
        (line, headings), *rows = _rows(data.decode(encoding))
    except (UnicodeError, csv.Error):
        raise Malformed(WRONG_ENCODING) from None
    reader = _Reader(line, headings, [row for row in rows if row[1] != headings], dates, language)
    sheet = (
        reader.export()
        if set(_EXPORT) <= set(map(plain, headings))
        else reader.row_for_each_game(game, today)
    )
    sheet.games.sort(key=lambda each: each.started)
    return sheet


def _rows(text: str) -> list[Row]:
    """The rows that are not empty, from the headings on. The headings show which mark parts the cells."""

    def split(delimiter: str) -> Iterator[Row]:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
        rows = ((reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader)
        return (row for row in rows if any(row[1]))

    candidates = [
        (bool(_GAME & words), sum(map(bool, row)), -index, delimiter)
        for delimiter in ",;\t|"
        for index, (_, row) in enumerate(islice(split(delimiter), _HEADINGS_WITHIN_ROWS))
        if (words := set(map(plain, row))) & {*_DATE, "started"} and len(words - {""}) > 1
    ]
    if not candidates:
        raise Malformed(N_("No row has the headings: “Date”, “Game”, and then each player's name."))
    *_, index, delimiter = max(candidates)
    return list(islice(split(delimiter), -index, None))


class _Reader:
    def __init__(
        self, line: int, headings: list[str], rows: list[Row], dates: str | None, language: str
    ) -> None:
        width = max(len(headings), *(len(row) for _, row in rows), 0)
        self._line, self._language = line, language
        self._headings = headings + [""] * (width - len(headings))
        self._rows = [(number, row + [""] * (width - len(row))) for number, row in rows]
        self._date = self._column(_DATE)
        self._order = dates or cells.date_order(_cell(row, self._date) for _, row in self._rows)

    def row_for_each_game(self, only_game: str | None, today: str) -> Sheet:
        game_column = self._column(_GAME)
        with self._at(self._line):
            if game_column is None and not only_game:
                raise Malformed(NO_GAME)
            if self._column({"score", "points"}) is not None:
                raise Malformed(
                    N_("Give each game one row, and each player a column with their name on top.")
                )
        rows = [(line, row) for line, row in self._rows if not _SUMS & {plain(next(filter(None, row)))}]
        players, others = self._players(rows, {self._date, game_column})
        sheet = Sheet(other_columns=others)
        for line, row in rows:
            with self._at(line):
                totals = [
                    _entry(name, row[column]) for column, name in players if not cells.is_absent(row[column])
                ]
                if not totals:
                    sheet.without_result += bool(_cell(row, game_column))
                    continue
                day = cells.day(_cell(row, self._date), self._order)
                require_past(day, today)
                kind, preset, unit = cells.game(_cell(row, game_column) or only_game or "")
                GAMES[kind].parse_players(totals)
                sheet.games.append(paper_game(kind, preset, day, totals, unit))
        return sheet

    def export(self) -> Sheet:
        keys = [
            plain(each) if plain(each) in _EXPORT else each.lower().replace(" ", "_")
            for each in self._headings
        ]
        games: defaultdict[tuple[object, ...], list[tuple[int, dict[str, str]]]] = defaultdict(list)
        for line, row in reversed(self._rows):  # an export has the newest first
            named = dict(zip(keys, row, strict=True))
            if named["name"] or named["kind"]:
                with self._at(line):
                    number = whole_number({"game": cells.total(named["game"])}, "game")
                # Two tables' exports in one file have the same numbers.
                games[number, plain(named["kind"]), named.get("started")].append((line, named))
        sheet = Sheet()
        by_uid: dict[str, tuple[object, ...]] = {}
        for rows in games.values():
            rows.sort(key=lambda row: (cells.total(row[1].get("seat", "")) or 0, row[0]))
            if not (game := self._exported_game(rows)):
                sheet.without_result += 1
                continue
            result = (game.kind, game.date, *(player["score"] for player in game.players))
            if game.copy_of not in by_uid:
                sheet.games.append(game)
            if game.copy_of and by_uid.setdefault(game.copy_of, result) != result:
                with self._at(rows[0][0]):
                    raise Malformed(N_("Two games have the same “uid”. Empty it for a game that you added."))
        return sheet

    def _exported_game(self, rows: list[tuple[int, dict[str, str]]]) -> PaperGame | None:
        line, first = rows[0]
        won = [seat for seat, (_, row) in enumerate(rows) if _is_true(row.get("won", "1"))]
        if not (won and _is_true(first.get("finished", "1"))):
            return None
        with self._at(line):
            kind, preset, _ = cells.game(first.get("preset") or first["kind"])
        players: list[Json] = []
        for number, row in rows:
            with self._at(number):
                players.append(_exported_player(kind, row))
                require_new_name(players[-1]["name"], [player["name"] for player in players[:-1]])
        with self._at(line):
            GAMES[kind].parse_players(players)
            started, written = _exact_time(first.get("started", "")), first.get("date")
            if written or started is None:
                day = cells.day(written or first.get("started", ""), self._order)
            else:
                day = local_date(started)
            game = paper_game(kind, preset, day, players, plain(first.get("scored_in", "")) or None)
        if re.fullmatch("[0-9a-f]{32}", first.get("uid", "")):
            game = replace(game, copy_of=first["uid"])
        places = [cells.total(row.get("place", "")) for _, row in rows]
        if all(places) and "won" in first:  # Who went out first, say, is not in the totals.
            placed: list[Json] = [
                {**each, "place": place} for each, place in zip(game.players, places, strict=True)
            ]
            game = replace(game, players=placed, winners=won)
        return (
            game if started is None else replace(game, started=started, exported=cells.total(first["game"]))
        )

    def _players(self, rows: list[Row], taken: set[int | None]) -> tuple[list[tuple[int, str]], list[str]]:
        """Each player's column and name, and the headings of the columns that are no player's."""
        players: list[tuple[int, str]] = []
        others = []
        for column, heading in enumerate(self._headings):
            filled = [(line, row[column]) for line, row in rows if not cells.is_absent(row[column])]
            if column in taken or not filled:
                continue
            numbers = [line for line, cell in filled if cell.lstrip("-−+(")[:1].isdigit()]
            if plain(heading) in _NO_PLAYER or heading == "#" or not numbers:
                others += [heading] if heading else []
                continue
            with self._at(self._line if heading else numbers[0]):
                if not heading:
                    raise Malformed(
                        N_("Column %(number)s has totals, but no name on top."), number=column + 1
                    )
                name = player_name(heading)
                require_new_name(name, [name for _, name in players])
            players.append((column, name))
        return players, others

    def _column(self, words: set[str]) -> int | None:
        found = [column for column, heading in enumerate(self._headings) if plain(heading) in words]
        if len(found) > 1 and not set(_EXPORT) <= set(map(plain, self._headings)):
            one, other = (self._headings[column] for column in found[:2])
            with self._at(self._line):
                message = N_("The columns “%(one)s” and “%(other)s” could mean the same. Remove one.")
                raise Malformed(message, one=one, other=other)
        return found[0] if found else None

    @contextmanager
    def _at(self, line: int) -> Iterator[None]:
        try:
            yield
        except Malformed as refusal:
            cause = i18n.translate(refusal.message, self._language, **refusal.values)
            raise Malformed(
                N_("Line %(line)s: %(cause)s Nothing was added."), line=line, cause=cause
            ) from refusal


def _cell(row: list[str], column: int | None) -> str:
    return "" if column is None else row[column]


def _entry(name: str, cell: str) -> Json:
    if (score := cells.total(cell)) is None:
        message = N_("The total of %(name)s is “%(text)s”, which is not a whole number of 0 or more.")
        raise Malformed(message, name=name, text=cell[:40])
    return {"name": name, "score": score}


def _exported_player(kind: str, row: dict[str, str]) -> Json:
    own = {column: cells.total(row.get(column, "")) for column in recorder_of(kind).columns}
    level = row.get("computer", "")
    return {
        **{column: value for column, value in own.items() if value is not None},
        **_entry(player_name(unescaped(row["name"])), row["score"]),
        "computer": computer_level({"computer": None if cells.is_absent(level) else level}),
    }


def _is_true(cell: str) -> bool:
    if (word := plain(cell)) in ("true", "yes", "false", "no"):
        return word in ("true", "yes")
    return bool(cells.total(cell))


def _exact_time(cell: str) -> int | None:
    """An export's `started` as Unix time, unless a spreadsheet has taken away its time zone."""
    with suppress(ValueError, OverflowError):
        if (moment := datetime.fromisoformat(cell)).tzinfo and 0 <= moment.timestamp() < 2**33:
            return int(moment.timestamp())
    return None
