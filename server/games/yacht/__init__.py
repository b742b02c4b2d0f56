"""Yacht: five dice, three throws a turn and twelve boxes to fill."""

from server.games.game import Game
from server.games.house_rules import Number
from server.games.moves import COMMON_MOVES
from server.games.refusals import N_
from server.games.yacht import panel, rules, state, view
from server.games.yacht.boxes import LONG_STRAIGHT
from server.games.yacht.moves import MOVES

GAME = Game(
    kind="yacht",
    title=N_("Yacht"),
    min_players=1,
    max_players=8,
    house_rules=(Number("long_straight", N_("Points for a long straight"), LONG_STRAIGHT, 0, 100),),
    moves=(*COMMON_MOVES, *MOVES),
    secret=False,
    start=state.start,
    play=rules.play,
    amend=rules.amend,
    view=view.view,
    press=panel.press,
    dice_to_throw=rules.dice_to_throw,
)
