"""Yacht, Yahtzee and Yatzy: five dice, three throws a turn, and a score sheet to fill."""

from dataclasses import asdict

from server.games.game import Game
from server.games.house_rules import Choice, HouseRule, Number, Preset
from server.games.moves import COMMON_MOVES
from server.games.refusals import N_
from server.games.rounds import MAX_PLAYERS
from server.games.yacht import advice, news, panel, records, rules, state, view
from server.games.yacht.moves import MOVES
from server.games.yacht.variants import AnyRules, YachtRules, YahtzeeRules, YatzyRules

_FIVE_ALIKE = N_("Points for five alike")
_POINTS = {
    "full_house": N_("Points for a full house"),
    "short_straight": N_("Points for a short straight"),
    "long_straight": N_("Points for a long straight"),
    "poker": _FIVE_ALIKE,
    "yahtzee": _FIVE_ALIKE,
    "yatzy": _FIVE_ALIKE,
    "bonus": N_("Points for the bonus"),
}
_MOST_POINTS = 100
_MOST_IN_NUMBER_BOXES = 105
_EXTRA_YAHTZEE = Choice(
    "extra_yahtzee",
    N_("Five alike once more"),
    (
        ("joker", N_("A joker, and 100 points")),
        ("kniffel", N_("Any box in full, and 50 points")),
        ("none", N_("Nothing special")),
    ),
)


def _house_rule(key: str, default: int, *, folded: bool) -> HouseRule:
    if key == _EXTRA_YAHTZEE.key:
        return _EXTRA_YAHTZEE
    if key == "bonus_needs":
        return Number(key, N_("The bonus needs"), default, 1, _MOST_IN_NUMBER_BOXES, folded=folded)
    return Number(key, _POINTS[key], default, 0, _MOST_POINTS, folded=folded)


def _game(kind: str, title: str, chosen: type[AnyRules], *presets: Preset) -> Game[state.State]:
    """Its house rules are the fields of `chosen`. All but the first are folded away."""
    sheet, usual = chosen().sheet(), asdict(chosen()).items()
    return Game(
        kind=kind,
        title=title,
        family="yacht",
        details={"sheet": view.sheet_view(sheet)},
        min_players=1,
        max_players=MAX_PLAYERS,
        house_rules=tuple(_house_rule(*each, folded=index > 0) for index, each in enumerate(usual)),
        presets=presets,
        moves=(*COMMON_MOVES, *MOVES),
        secret=False,
        start=lambda names, given: state.start(names, chosen(**given)),
        play=rules.play,
        dice=rules.dice,
        shown=state.State.shown_by_seat,
        view=view.view,
        press=panel.press,
        actor=rules.actor,
        happenings=news.happenings,
        events=news.EVENTS,
        recorder=records.recorder(sheet),
        advisor=advice.ADVISOR,
        computer=lambda seen, _dice, *rest: advice.choose(chosen(**seen["rules"]).sheet(), seen, *rest),
    )


GAME = _game("yacht", N_("Yacht"), YachtRules)
YAHTZEE = _game(
    "yahtzee",
    N_("Yahtzee rules"),
    YahtzeeRules,
    Preset("kniffel", N_("Kniffel"), {"extra_yahtzee": "kniffel"}),
)
YATZY = _game("yatzy", N_("Yatzy"), YatzyRules)
