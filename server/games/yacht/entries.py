"""Writing on the sheet: filling a box, and putting an earlier one right."""

from dataclasses import replace

from server.games.fields import not_one_of
from server.games.game import game_over
from server.games.refusals import N_, Illegal, Malformed
from server.games.yacht.moves import Edit, Score
from server.games.yacht.sheets import Filled, Sheet
from server.games.yacht.state import Column, Entry, Player, State


def require_dice(state: State) -> None:
    if not state.dice:
        raise Illegal(N_("Throw the dice first."))


def score(state: State, move: Score) -> State:
    player, sheet, dice = state.players[state.turn], state.sheet, state.dice
    _require_box(sheet, "box", move.box)
    if state.over:
        raise game_over()
    if move.points is None:
        require_dice(state)
    _require_open(player, move.box)
    if move.points is not None:
        five_alike = _is_five_alike(sheet, player.column.boxes, move.box, move.points, claimed=move.joker)
        entry = Entry(move.number, move.box, move.points, five_alike, attempts=state.attempts)
    elif move.box in (options := sheet.options(player.column.boxes, dice)):
        entry = Entry(move.number, move.box, options[move.box], len(set(dice)) == 1, dice, state.attempts)
    else:
        raise Illegal(N_("A joker goes into its own number box, or else into a lower box, if one is open."))
    scored = replace(state.with_entries(state.turn, (*player.entries, entry)), scorer=state.turn)
    return (scored if entry.dice else scored.without_correction()).passed_on()


def edit(state: State, move: Edit) -> State:
    """Later turns stay as they are. The totals, and the winners of a finished game, follow."""
    index, sheet, box = state.player_at(move.seat), state.sheet, move.to or move.box
    player = state.players[index]
    _require_box(sheet, "box", move.box)
    _require_box(sheet, "to", box)
    if (place := player.round_of(move.box)) is None:
        raise Illegal(N_("%(name)s has nothing in that box yet."), name=player.name)
    if box != move.box:
        _require_open(player, box)
    old = player.entries[place]
    new = _edited(sheet, Column.of(sheet, player.entries[:place]).boxes, old, box, move)
    if replace(new, edited=old.edited) == old:
        raise Illegal(N_("That is what the box holds already."))
    after = state.with_entries(index, (*player.entries[:place], new, *player.entries[place + 1 :]))
    if old.dice and not new.dice and old.attempts[-1].roll is state.shown.roll:
        after = after.without_correction()
    return after.finished() if state.winners else after


def _edited(sheet: Sheet, filled: Filled, old: Entry, box: str, move: Edit) -> Entry:
    """The dice are kept for as long as they give the points."""
    by_dice = sheet.points(filled, box, old.dice) if old.dice else None
    if by_dice is not None and move.points in (None, by_dice) and (old.five_alike or not move.joker):
        return replace(old, box=box, points=by_dice, edited=True)
    if move.points is None:
        raise Illegal(N_("The dice of that turn are not known, so give the points too."))
    five_alike = _is_five_alike(sheet, filled, box, move.points, claimed=move.joker)
    return Entry(old.number, box, move.points, five_alike, edited=True)


def _is_five_alike(sheet: Sheet, filled: Filled, box: str, points: int, *, claimed: bool) -> bool:
    """Whether these points came from five alike. Raises `Malformed` if no dice could give them."""
    values = sheet.values[box]
    if points not in values.possible:
        raise Malformed(
            N_("%(box_term)s cannot hold %(points)s. It takes one of: %(values)s."),
            box_term=sheet.title(box),
            points=points,
            values=", ".join(map(str, values.possible)),
        )
    if claimed and points not in sheet.joker_values(filled).get(box, ()):
        raise Illegal(N_("That is no joker here."))
    return claimed or points in values.five_alike


def _require_box(sheet: Sheet, key: str, box: str) -> None:
    if box not in sheet.keys:
        raise not_one_of(key, sheet.keys)


def _require_open(player: Player, box: str) -> None:
    if player.round_of(box) is not None:
        raise Illegal(N_("%(name)s has already used that box."), name=player.name)
