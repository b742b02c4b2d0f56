"""What a move did in Farkle, from the states before and after it."""

from collections.abc import Iterator
from itertools import zip_longest

from server.games.farkle.state import Attempt, Player, State, Turn
from server.games.happenings import Happening, cut_to_whole_rounds, happening, open_throw, total_changed
from server.games.moves import Move, Undo
from server.games.refusals import N_

EVENTS = (
    *("throw", "stake", "hot_dice", "score", "farkle"),
    *("last_round", "play_on", "turn_changed", "total", "whole_rounds"),
)


def happenings(before: State, move: Move, after: State) -> Iterator[Happening]:
    if (thrown := _new_throw(before, after)) and not isinstance(move, Undo):
        yield from _throw(after, *thrown)
    for then, now in zip(before.players, after.players, strict=False):
        if then.turns != now.turns:
            yield from _turns(then, now)
        counted = after.counted(now)
        if after.winners and counted not in (now.total, before.counted(then)):
            yield cut_to_whole_rounds(now.name, now.total, counted)
    yield from _last_round(before, after)


def cue(before: State, _move: Move, after: State) -> str | None:
    """A farkle sounds like a point that is lost."""
    return "life_lost" if _new_throw(before, after) and not after.attempts and _is_farkle(after) else None


def _is_farkle(state: State) -> bool:
    return (last := state.last_turn) is not None and not last[1].points


def _new_throw(before: State, after: State) -> tuple[int, tuple[Attempt, ...]] | None:
    """If other dice are on show now: who threw them, and that turn's throws."""
    last = after.last_turn
    player, attempts = (
        (after.turn, after.attempts) if after.attempts or not last else (last[0], last[1].attempts)
    )
    is_new = attempts and attempts[-1].roll == after.shown.roll != before.shown.roll
    return (player, attempts) if is_new else None


def _throw(state: State, player: int, attempts: tuple[Attempt, ...]) -> Iterator[Happening]:
    name, dice = state.names[player], attempts[-1].dice
    yield open_throw(name, dice, throw=len(attempts))
    if state.attempts:
        yield happening("stake", name, N_("%(points)s at stake."), points=state.turn_points)
    if any(way.faces == dice for way in state.ways):
        yield happening("hot_dice", name, N_("Hot dice!"))


def _turns(then: Player, now: Player) -> Iterator[Happening]:
    name, is_put_right = now.name, False
    for number, (old, new) in enumerate(zip_longest(then.turns, now.turns), 1):
        if old is None:
            yield _ended(name, new, sum(turn.points for turn in now.turns[:number]))
        elif new is None:
            is_put_right = True
            sentence = N_("%(name)s: round %(round)s held %(before)s, and is open again.")
            yield happening("turn_changed", name, sentence, round=number, before=old.points, points=None)
        elif old.points != new.points:
            is_put_right = True
            sentence = N_("%(name)s: round %(round)s goes from %(before)s to %(points)s.")
            yield happening(
                "turn_changed", name, sentence, round=number, before=old.points, points=new.points
            )
    if is_put_right and now.total != then.total:
        yield total_changed(name, then.total, now.total)


def _ended(name: str, turn: Turn, total: int) -> Happening:
    if turn.points:
        sentence = N_("%(name)s banks %(points)s, and has %(total)s.")
        return happening("score", name, sentence, points=turn.points, total=total)
    lost = turn.attempts[-1].points if turn.by_dice else 0
    sentence = N_("Farkle! %(name)s loses %(lost)s.") if lost else N_("Farkle! %(name)s scores nothing.")
    return happening("farkle", name, sentence, lost=lost)


def _last_round(before: State, after: State) -> Iterator[Happening]:
    then, now = before.closing, after.closing
    if now and not (then and then[1] == now[1]) and not after.over:
        sentence = N_("%(name)s has reached %(target)s. Everyone else has one more turn.")
        yield happening("last_round", after.names[now[1]], sentence, target=after.rules.target)
    elif then and not now and not after.over:
        yield happening("play_on", None, N_("Nobody has reached the target, so play goes on."))
