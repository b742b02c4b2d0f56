"""From what the camera saw to moves."""

import math
from contextlib import suppress
from dataclasses import dataclass

from firmware_bridge.signals import Cue
from server.games import moves
from server.games.refusals import Illegal, Refusal
from server.table import trouble
from server.table.table import Table
from vision.tracker import Cleared, Event, Rest, Throw, ThrowAgain, Wanted, Watched


def dice_expected(table: Table) -> frozenset[int]:
    return table.match.game.dice_to_throw(table.match.state) if table.match else frozenset()


def wanted(table: Table) -> Wanted:
    counts = dice_expected(table)
    return Wanted(counts, max(counts, default=0), bool(counts) and table.require_match().game.secret)


def record(table: Table, seen: Event | Watched, *, timed: bool = False) -> None:
    """Unless it is `timed`, the thing has happened just now."""
    try:
        if isinstance(seen, Watched):
            table.plate.known_until = seen.until if timed else math.inf
            if table.plate.turn_ended_at is not None:
                table.look_at_plate()
        elif not isinstance(seen, Cleared):
            _record_event(table, seen, _catch_up(table, seen.time) if timed else _Moment(table.clock()))
    except Refusal as refusal:
        table.announce(refusal)


def lose_sight(table: Table) -> None:
    table.plate.clear()
    table.plate.known_until = math.inf
    table.look_at_plate()


@dataclass(frozen=True)
class _Moment:
    time: float
    before_turn_end: float | None = None
    """By how many seconds, if it belongs to a turn that has been ended since."""


def _catch_up(table: Table, time: float) -> _Moment:
    """Settles the last turn's dice, unless what happened at this time still belongs to that turn."""
    plate = table.plate
    plate.known_until = time
    if plate.turn_ended_at is None:
        return _Moment(time)
    ahead = plate.turn_ended_at - time
    if ahead > (-table.require_match().game.plate.landing_seconds if plate.faces is None else 0):
        return _Moment(time, ahead)
    table.look_at_plate()
    return _Moment(time)


def _record_event(table: Table, seen: Event, moment: _Moment) -> None:
    is_current = moment.before_turn_end is None and moment.time >= table.plate.rewound_at
    if isinstance(seen, Throw | Rest):
        table.plate.rest(seen.faces, seen.evidence)
    else:
        table.plate.clear()
    if isinstance(seen, Throw) and table.match:
        table.plate.land(table.match.length, moment.time)
        _record_throw(table, seen, moment, is_current=is_current)
    else:
        table.look_at_plate(just_set_down=is_current and isinstance(seen, Rest))
    if isinstance(seen, ThrowAgain) and is_current and _is_watching(table) and table.is_legal("throw"):
        _record_bad_throw(table, seen)


def _record_throw(table: Table, seen: Throw, moment: _Moment, *, is_current: bool) -> None:
    match = table.require_match()
    throw = moves.Throw(
        seen.faces,
        match.length,
        landing=match.length,
        stayed=seen.stayed,
        # A program that reports bare faces has watched nothing.
        left=seen.left if seen.time or seen.left or seen.stayed else None,
        aside=seen.aside,
        missing=seen.missing,
    )
    if moment.before_turn_end is not None:
        late = match.game.plate.late(match.state, throw, moment.before_turn_end)
        is_current = late is not None
        with suppress(Illegal):  # one throw too many for that turn is the next player's
            if late:
                table.play(late, seen.evidence)
                return
    # A hidden throw from before an undo is nobody's. It lies there, for a claim to freeze.
    counts = is_current or not match.game.secret
    was_awaited = table.look_at_plate(just_set_down=is_current)
    if counts and not was_awaited and _is_watching(table):
        table.play(throw, seen.evidence)


def _record_bad_throw(table: Table, seen: ThrowAgain) -> None:
    match = table.require_match()
    if match.game.play(match.state, moves.Unread()) is not match.state:
        table.play(moves.Unread())
    table.announce(trouble.throw_again(seen.trouble, secret=match.game.secret), Cue.THROW_AGAIN)


def _is_watching(table: Table) -> bool:
    """People play with the dice between games and while a computer plays. That is no throw."""
    return bool(dice_expected(table)) and not table.require_match().waits_for_computer
