"""Local dates, the periods between them, and named seasons."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Self

from server.games.fields import Json, name_key, player_name
from server.games.refusals import N_, Illegal, Malformed
from server.store import Store, decisions

# Until this hour of the morning, it is still last night.
NIGHT_ENDS = 6


def local_date(unix_time: float) -> str:
    """In the time zone of the table's computer."""
    return datetime.fromtimestamp(unix_time).date().isoformat()


def given_date(given: Json, key: str) -> str:
    text = given.get(key)
    if isinstance(text, str) and re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        with suppress(ValueError):
            return date.fromisoformat(text).isoformat()
    raise Malformed(N_("“%(key)s” must be a date such as 2026-12-30."), key=key)


@dataclass(frozen=True)
class Period:
    """Both ends are included. Dates in this form sort as text."""

    first: str = date.min.isoformat()
    last: str = date.max.isoformat()

    @classmethod
    def parse(cls, given: Json) -> Self:
        """From `from` and `to`, each of which may be left out."""
        first = given_date(given, "from") if given.get("from") else cls.first
        last = given_date(given, "to") if given.get("to") else cls.last
        if first > last:
            raise Malformed(N_("The period ends before it begins."))
        return cls(first, last)

    def __contains__(self, day: str) -> bool:
        return self.first <= day <= self.last


def seasons(store: Store) -> Json:
    """The named seasons, latest first, and the dates that the other periods are counted from."""
    now = datetime.fromtimestamp(store.wall_clock())
    named = store.decided(decisions.SEASON).values()
    return {
        "today": now.date().isoformat(),
        "tonight": (now - timedelta(hours=NIGHT_ENDS)).date().isoformat(),
        "seasons": sorted(named, key=lambda season: (season["from"], season["name"]), reverse=True),
    }


def save_season(store: Store, body: Json) -> None:
    """A season of the same name gets the new dates."""
    name, first = player_name(body.get("name")), given_date(body, "from")
    Period.parse(body)
    store.decide(
        decisions.SEASON, name_key(name), {"name": name, "from": first, "to": body.get("to") or None}
    )


def remove_season(store: Store, body: Json) -> None:
    name = player_name(body.get("name"))
    if name_key(name) not in store.decided(decisions.SEASON):
        raise Illegal(N_("There is no season called %(name)s."), name=name)
    store.decide(decisions.SEASON, name_key(name), None)
