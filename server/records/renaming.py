"""The list of people, and changing who is who: renames, merges, seats that are given away, and their undo."""

import secrets
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from server.games.fields import Json, name_key, player_name, whole_number
from server.games.refusals import N_, Illegal, Malformed
from server.records.ledger import Result
from server.records.people import identity
from server.records.periods import local_date
from server.records.summaries import briefs, described, edition, is_unplayable, summarise
from server.store import Store, StoredGame, decisions
from server.store.names import Rename


def everyone(store: Store, results: Sequence[Result]) -> Json:
    """All people in games that are not discarded, and the changes that can be undone, latest first."""
    people: dict[str, dict[str, Any]] = {}
    for _game, day, players, winners in _line_ups(store, results):
        for seat, player in enumerate(players):
            if not player["computer"]:
                row = people.setdefault(identity(player), {"games": 0, "wins": 0, "last_played": day})
                row.update(name=player["name"], last_played=max(day, row["last_played"]))
                row["games"] += bool(winners)
                row["wins"] += seat in winners and len(players) > 1
    names = store.names()
    superseded = store.superseded() if any(each.game for each in names.renames) else {}
    ids = {uid: game for game, (uid, _) in names.games.items() if game not in superseded}
    stamps = store.decided_at(decisions.RENAME, decisions.SEAT)
    changes = [
        {
            "id": each.id,
            "name": each.name,
            "to": each.to,
            "merged": each.merged,
            "date": local_date(stamps[each.id]),
            "game": _described(store, ids[each.game]) if each.game in ids else None,
        }
        for each in reversed(names.renames)
        if not each.undone
    ]
    ranked = sorted(people.items(), key=lambda each: (-each[1]["games"], each[0]))
    return {"people": [row for _, row in ranked], "changes": changes}


def former_names(store: Store, results: Sequence[Result]) -> list[Json]:
    """Each `name` that was renamed or `merged` away and that nobody has now, and whom it leads `to`."""
    names = store.names()
    line_ups = _line_ups(store, results) if names.in_force else ()
    ways = names.former({identity(player) for _, _, players, _ in line_ups for player in players})
    return [{"name": way[0].name, "to": way[-1].to, "merged": way[0].merged} for way in ways.values()]


def rename(store: Store, results: Sequence[Result], body: Json) -> None:
    """Renames a person in all records. If somebody has the new name, the two become one."""
    name, to = player_name(body.get("name")), player_name(body.get("to"))
    old, new = name_key(name), name_key(to)
    spelling: dict[str, str] = {}
    for game, day, players, _winners in _line_ups(store, results):
        seated = {identity(player): player["name"] for player in players}
        if old != new and old in seated and new in seated:
            message = N_(
                "%(name)s and %(to)s both played %(game_term)s on %(date)s, so they cannot be one person. "
                "Give one of their seats away, or discard that game."
            )
            title = (_described(store, game) or {}).get("title")
            raise Illegal(message, name=name, to=to, game_term=title, date=day)
        spelling |= seated
    if old not in spelling:
        raise Illegal(N_("Nobody in the records is called %(name)s."), name=name)
    if spelling[old] == to:
        raise Illegal(N_("That is their name already."))
    merged = old != new and new in spelling
    _make(store, spelling[old], spelling[new] if merged else to, merged=merged)


def give_seat(store: Store, game: StoredGame, body: Json) -> None:
    """Gives one person's seat in one game to somebody else."""
    seat, to = whole_number(body, "seat"), player_name(body.get("to"))
    typed = summarise(game).brief.get("players")
    if typed is None:
        raise Illegal(N_("The record of game %(id)s cannot be replayed."), id=game.id)
    if not 0 <= seat < len(typed):
        raise Malformed(N_("“seat” must be from 0 to %(last)s."), last=len(typed) - 1)
    if typed[seat]["computer"]:
        raise Illegal(N_("A computer's seat cannot be given to a person."))
    names = [player["name"] for player in store.names().of(game.id, typed)]
    if names.pop(seat) == to:
        raise Illegal(N_("That is their name already."))
    if name_key(to) in map(name_key, names):
        raise Illegal(N_("%(name)s already has a seat in this game."), name=to)
    _make(store, typed[seat]["name"], to, game=store.uid(game.id))


def undo(store: Store, body: Json) -> None:
    """Takes back the change with the `id` in `body`, or else the latest."""
    standing = [each for each in store.names().renames if not each.undone]
    wanted = [each for each in standing if body.get("id") in (None, each.id)]
    if not wanted:
        raise Illegal(N_("There is nothing to undo."))
    change = wanted[-1]
    later = standing[standing.index(change) + 1 :]
    built_on = any(name_key(change.to) in (name_key(each.name), name_key(each.to)) for each in later)
    if built_on and not (change.merged or change.game):
        raise Illegal(N_("First undo the later change to %(name)s."), name=change.to)
    store.decide(change.topic, change.id, replace(change, undone=True).value)


def _described(store: Store, game_id: int) -> Json | None:
    (brief,) = store.summaries_of([game_id], summarise, edition(), full=False)
    return None if is_unplayable(brief) else described(brief)


def _make(store: Store, name: str, to: str, *, merged: bool = False, game: str | None = None) -> None:
    order = max((each.order for each in store.names().renames), default=0) + 1
    change = Rename(secrets.token_hex(6), order, name, to, merged, game)
    store.decide(change.topic, change.id, change.value)


def _line_ups(
    store: Store, results: Sequence[Result]
) -> Iterator[tuple[int, str, Sequence[Json], Sequence[int]]]:
    """Each game's id, date, players and winners. The finished ones come last, and in their order."""
    for game in briefs(store, only_unfinished=True):
        yield game["id"], game["date"], game["players"], ()
    names = store.names()
    for result in results:
        yield result.id, result.date, names.of(result.id, result.players), result.winners
