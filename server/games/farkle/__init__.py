"""Farkle: six dice, and after each throw the choice between banking and risking it all."""

from server.games.farkle import advice, news, panel, records, rules, state, view
from server.games.farkle.moves import MOST_POINTS, MOVES
from server.games.farkle.scoring import Scoring, points
from server.games.game import Game
from server.games.house_rules import Choice, Number
from server.games.moves import COMMON_MOVES
from server.games.refusals import N_
from server.games.rounds import MAX_PLAYERS

_SCORINGS: tuple[tuple[Scoring, str], ...] = (
    ("classic", N_("Classic")),
    ("boxed", N_("As in the boxed game")),
    ("simple", N_("Ones, fives and triples only")),
)
_EXAMPLES = (
    (N_("A one"), (1,)),
    (N_("A five"), (5,)),
    (N_("Three ones"), (1, 1, 1)),
    (N_("Three alike: 100 times the face"), (4, 4, 4)),
    (N_("Four alike"), (4,) * 4),
    (N_("Five alike"), (4,) * 5),
    (N_("Six alike"), (4,) * 6),
    (N_("One to six"), (1, 2, 3, 4, 5, 6)),
    (N_("Three pairs"), (2, 2, 3, 3, 6, 6)),
    (N_("Four alike and a pair"), (2, 2, 4, 4, 4, 4)),
    (N_("Two triples"), (2, 2, 2, 4, 4, 4)),
)

GAME = Game(
    kind="farkle",
    title=N_("Farkle"),
    details={
        "examples": [
            {"title": title, "dice": dice, "points": {key: points(key, dice) for key, _ in _SCORINGS}}
            for title, dice in _EXAMPLES
        ]
    },
    min_players=1,
    max_players=MAX_PLAYERS,
    house_rules=(
        Choice("scoring", N_("Scoring"), _SCORINGS),
        Number("target", N_("Points to reach"), 10_000, 50, MOST_POINTS),
        Number("entry", N_("Least for a first score"), 500, 0, 5000),
        Number("minimum", N_("Least for every turn"), 0, 0, 5000),
    ),
    moves=(*COMMON_MOVES, *MOVES),
    secret=False,
    start=state.start,
    play=rules.play,
    dice=rules.dice,
    shown=state.State.shown_by_seat,
    view=view.view,
    press=panel.press,
    actor=rules.actor,
    cue=news.cue,
    happenings=news.happenings,
    events=news.EVENTS,
    recorder=records.RECORDER,
    advisor=advice.ADVISOR,
    computer=advice.choose,
)
