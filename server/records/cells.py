"""Dates, totals and names of games, as people write them in a spreadsheet's cells."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from functools import cache

from babel.dates import get_month_names

from server import i18n
from server.games import GAMES
from server.games.refusals import N_, Malformed
from server.records.summaries import recorder_of

DATE_ORDERS = ("day-first", "month-first")
AMBIGUOUS_DATE = N_(
    "“%(text)s” could have the day or the month first. Write dates like 2019-12-24, or say which comes first."
)
# A year of two digits is one of the hundred from this one on.
_FIRST_SHORT_YEAR = 1971
_TIME = re.compile(r"(?:T|[\s,]+)\d{1,2}:\d\d.*$")
_YEAR_LAST = re.compile(r"(\d{1,2})\s*([./-])\s*(\d{1,2})\s*\2\s*(\d{4}|\d\d)\.?")
_YEAR_FIRST = re.compile(r"(\d{4})\s*[./-]\s*(\d{1,2})\s*[./-]\s*(\d{1,2})\.?|(\d{4})(\d\d)(\d\d)")
_TOTAL = re.compile(r"\+?(\d{1,9}|[1-9]\d{0,2}(?:[ ,.'’]\d{3})+)(?:[.,]00?)?")
_ABSENT = ("", "-", "–", "—", "x", "n/a", "na", "#n/a", "null", "none", "nan")


def plain(text: str) -> str:
    """Only its letters and digits, without capitals or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def is_absent(cell: str) -> bool:
    return cell.casefold() in _ABSENT


def total(cell: str) -> int | None:
    """A whole number, so a mark before three digits parts the thousands."""
    found = _TOTAL.fullmatch(cell)
    return int(re.sub(r"\D", "", found[1])) if found else None


def date_order(cells: Iterable[str]) -> str | None:
    """Whether dates such as 03/04/2019 have the day or the month first, if the others in a column show it."""
    found = [
        match for cell in cells if (match := _YEAR_LAST.fullmatch(_TIME.sub("", cell))) and match[2] != "."
    ]
    shown = [any(int(match[part]) > 12 for match in found) for part in (1, 3)]
    return DATE_ORDERS[shown.index(True)] if sum(shown) == 1 else None


def day(cell: str, order: str | None) -> str:
    """The date as 2019-12-24. Raises `Malformed` if it is none, or could be two."""
    if not cell:
        raise Malformed(N_("The date is missing. Write it in every row, also where it is the same as above."))
    with suppress(ValueError):
        year, month, day_of_month = _date_parts(_TIME.sub("", cell), order)
        if year < 100:
            year = _FIRST_SHORT_YEAR + (year - _FIRST_SHORT_YEAR) % 100
        return date(year, month, day_of_month).isoformat()
    raise Malformed(N_("“%(text)s” is not a date. Write it like 2019-12-24 or 24.12.2019."), text=cell[:40])


def game(cell: str) -> tuple[str, str | None, str | None]:
    """The kind, the preset and the unit of the totals that a name such as "Kocka-Bas (faults)" stands for."""
    if not cell:
        raise Malformed(N_("The game is missing. Write it in every row, also where it is the same as above."))
    known = _games(tuple(GAMES))
    if plain(cell) not in known:
        message = N_("“%(text)s” is not a game that the table knows. It knows: %(games)s.")
        raise Malformed(message, text=cell[:40], games=", ".join(GAMES))
    return known[plain(cell)]


def _date_parts(text: str, order: str | None) -> tuple[int, ...]:
    if found := _YEAR_FIRST.fullmatch(text):
        return tuple(int(part) for part in found.groups() if part)
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = (int(found[part]) for part in (1, 3, 4))
        if found[2] == "." or order == "day-first" or first == second:
            return year, second, first
        if order == "month-first":
            return year, first, second
        raise Malformed(AMBIGUOUS_DATE, text=text)
    (month,) = {_months()[word] for word in map(plain, re.findall(r"[^\W\d]+", text)) if word in _months()}
    one, other = map(int, re.findall(r"\d{1,4}", text))
    return (one, month, other) if one > 31 else (other, month, one)


@cache
def _months() -> dict[str, int]:
    forms = (
        get_month_names(width, context, language)
        for language in i18n.LANGUAGES
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")
    )
    # German Excel has its own short form of März.
    return {"mrz": 3} | {plain(name): number for names in forms for number, name in names.items()}


@cache
def _games(kinds: tuple[str, ...]) -> dict[str, tuple[str, str | None, str | None]]:
    known: dict[str, tuple[str, str | None, str | None]] = {}
    for kind in kinds:
        presets = [(preset.key, preset.title) for preset in GAMES[kind].presets]
        for preset, title in [(None, GAMES[kind].title), *presets]:
            for name in {preset or kind, *(i18n.translate(title, language) for language in i18n.LANGUAGES)}:
                for unit in (None, *(scoring.unit for scoring in recorder_of(kind).scorings)):
                    known.setdefault(plain(name + (unit or "")), (kind, preset, unit))
    return known
