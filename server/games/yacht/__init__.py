"""Yacht, Yahtzee and Yatzy: five dice, three throws a turn, and a score sheet to fill."""

from server.games.game import Game
from server.games.house_rules import Choice, HouseRule, Number, settle
from server.games.moves import COMMON_MOVES
from server.games.refusals import N_
from server.games.yacht import advice, news, panel, records, rules, state, view
from server.games.yacht.moves import MOVES
from server.games.yacht.sheets import LONG_STRAIGHT


def _game(kind: str, title: str, chosen: type[state.AnyRules], *house_rules: HouseRule) -> Game[state.State]:
    sheet = chosen(**settle(house_rules, {})).sheet()
    return Game(
        kind=kind,
        title=title,
        family="yacht",
        details={"sheet": view.sheet_view(sheet)},
        min_players=1,
        max_players=state.MAX_PLAYERS,
        house_rules=house_rules,
        moves=(*COMMON_MOVES, *MOVES),
        secret=False,
        start=lambda names, given: state.start(names, chosen(**given)),
        play=rules.play,
        dice=rules.dice,
        shown=rules.shown,
        view=view.view,
        press=panel.press,
        actor=rules.actor,
        happenings=news.happenings,
        events=news.EVENTS,
        recorder=records.recorder(sheet),
        advisor=advice.ADVISOR,
        computer=lambda seen, _dice, *rest: advice.choose(chosen(**seen["rules"]).sheet(), seen, *rest),
    )


GAME = _game(
    "yacht",
    N_("Yacht"),
    state.Rules,
    Number("long_straight", N_("Points for a long straight"), LONG_STRAIGHT, 0, 100),
)
YAHTZEE = _game(
    "yahtzee",
    N_("Yahtzee rules"),
    state.YahtzeeRules,
    Choice(
        "extra_yahtzee",
        N_("Five alike once more"),
        (("joker", N_("A joker, and 100 points")), ("none", N_("Nothing special"))),
    ),
)
YATZY = _game("yatzy", N_("Yatzy"), state.YatzyRules)
