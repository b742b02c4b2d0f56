"""What a move did on a score sheet, from the states before and after it."""

from collections.abc import Iterator

from server.games.happenings import Happening, cut_to_whole_rounds, happening, open_throw, total_changed
from server.games.moves import Move, Undo
from server.games.refusals import N_, Nn_
from server.games.yacht.moves import Score
from server.games.yacht.sheets import NUMBER_BOXES, Sheet
from server.games.yacht.state import Column, State

EVENTS = ("throw", "five_alike", "joker", "score", "box_changed", "bonus", "extra", "total", "whole_rounds")


def happenings(before: State, move: Move, after: State) -> Iterator[Happening]:
    for then, now in zip(before.players, after.players, strict=False):
        was, counted = before.counted(then), after.counted(now)
        if then.column != now.column:
            yield from _boxes(after.sheet, now.name, then.column, now.column, is_turn=isinstance(move, Score))
            yield from _sums(now.name, was, counted, with_total=not isinstance(move, Score))
        elif after.winners and counted.total != was.total:
            yield cut_to_whole_rounds(now.name, was.total, counted.total)
    for newcomer in after.players[len(before.players) :] if after.scorer is not None else ():
        yield happening("join", newcomer.name, N_("After this turn, %(name)s plays on until level."))
    if after.dice and after.attempts[-1:] != before.attempts[-1:] and not isinstance(move, Undo):
        yield from _throw(after)


def _boxes(sheet: Sheet, name: str, then: Column, now: Column, *, is_turn: bool) -> Iterator[Happening]:
    changed = [each for each in zip(sheet.boxes, then.boxes, now.boxes, strict=True) if each[1] != each[2]]
    for box, old, new in sorted(changed, key=lambda each: each[2] is not None):
        if new is None:
            sentence = N_("%(name)s: %(box_term)s held %(before)s, and is open again.")
        elif old is None:
            sentence = Nn_(
                "%(name)s: %(box_term)s, %(count)s point.", "%(name)s: %(box_term)s, %(count)s points.", new
            )
        else:
            sentence = N_("%(name)s: %(box_term)s goes from %(before)s to %(count)s.")
        words = {"box_term": box.title, "count": new}
        yield happening(
            "score" if is_turn else "box_changed", name, sentence, words, box=box.key, points=new, before=old
        )


def _sums(name: str, then: Column, now: Column, *, with_total: bool) -> Iterator[Happening]:
    if gained := now.extra - then.extra:
        earns = N_("%(name)s earns %(count)s more for five alike again.")
        sentence = earns if gained > 0 else N_("%(name)s loses the %(count)s for five alike again.")
        yield happening("extra", name, sentence, {"count": abs(gained)}, points=gained)
    if gained := now.bonus - then.bonus:
        earns = N_("%(name)s earns the bonus of %(count)s.")
        sentence = earns if gained > 0 else N_("%(name)s loses the bonus of %(count)s.")
        yield happening("bonus", name, sentence, {"count": abs(gained)}, points=gained)
    if with_total and now.total != then.total:
        yield total_changed(name, then.total, now.total)


def _throw(state: State) -> Iterator[Happening]:
    player, dice = state.players[state.turn], state.dice
    yield open_throw(player.name, dice, throw=state.throws)
    if len(set(dice)) == 1:
        yield happening("five_alike", player.name, N_("Five alike!"), face=dice[0])
    if state.sheet.is_joker(player.column.boxes, dice):
        yield from _joker(state.sheet, player.name, player.column, dice)


def _joker(sheet: Sheet, name: str, column: Column, dice: tuple[int, ...]) -> Iterator[Happening]:
    allowed, own = set(sheet.options(column.boxes, dice)), NUMBER_BOXES[dice[0] - 1]
    if sheet.joker and sheet.joker.is_free:
        sentence = N_("A joker goes into any open box, for the most that it can hold.")
    elif allowed == {own}:
        sentence = N_("A joker must go into its own box, %(box_term)s, while that is open.")
    elif allowed.isdisjoint(NUMBER_BOXES):
        sentence = N_("A joker goes into any open lower box, at its full value.")
    else:
        sentence = N_("The lower boxes are full, so this joker takes a 0 in a number box.")
    yield happening("joker", name, sentence, {"box_term": sheet.title(own)})
    if extra := sheet.joker_extra(column.boxes):
        yield happening("joker", name, N_("It earns %(points)s more."), points=extra)
