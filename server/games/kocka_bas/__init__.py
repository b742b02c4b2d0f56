"""Kocka-Bas: two dice under a cup, and claims that must keep rising."""

from server.games.game import Game
from server.games.house_rules import Choice, Number, Preset
from server.games.kocka_bas import advice, computer, news, panel, records, rules, seats, state, view
from server.games.kocka_bas.moves import MOVES
from server.games.moves import COMMON_MOVES
from server.games.refusals import N_

HOUSE_RULES = (
    Choice(
        "scoring",
        N_("Scoring"),
        (("lives", N_("Lives: the last one in wins")), ("faults", N_("Faults: the fewest win"))),
    ),
    Number("lives", N_("Lives at the start"), 3, 1, 9, only_with={"scoring": "lives"}),
    Number("rounds", N_("Rounds to play"), None, 1, 9999, only_with={"scoring": "faults"}),
    Choice(
        "truth",
        N_("A claim is true when the throw is"),
        (("exact", N_("Exactly the claim")), ("at_least", N_("At least the claim"))),
    ),
    Choice(
        "opener",
        N_("Who opens after a doubt"),
        (("doubter", N_("The doubter")), ("loser", N_("The loser"))),
        folded=True,
    ),
    Choice(
        "after_21",
        N_("Who opens after a true 21"),
        (("doubter", N_("The doubter")), ("roller", N_("The one who threw it"))),
        folded=True,
    ),
    Choice(
        "loss_on_21", N_("A doubted 21 costs"), ((1, N_("One point")), (2, N_("Two points"))), folded=True
    ),
    Choice(
        "concede_21",
        N_("Whoever is told 21"),
        ((False, N_("Believes or doubts")), (True, N_("May also give up, for one point"))),
        folded=True,
    ),
    Choice(
        "reverse_on_21",
        N_("After a true 21 is doubted"),
        ((True, N_("Play changes direction")), (False, N_("Play keeps its direction"))),
        folded=True,
    ),
    Choice(
        "recap",
        N_("Believed throws"),
        ((True, N_("Shown after the game")), (False, N_("Secret for ever"))),
        needs_known_throws=True,
    ),
)
MAEXCHEN = Preset(
    "maexchen",
    N_("Mäxchen"),
    {"truth": "at_least", "opener": "loser", "loss_on_21": 2, "concede_21": True, "reverse_on_21": False},
    terms={
        "Bas of ones": N_("Double ones"),
        "Bas of twos": N_("Double twos"),
        "Bas of threes": N_("Double threes"),
        "Bas of fours": N_("Double fours"),
        "Bas of fives": N_("Double fives"),
        "Bas of sixes": N_("Double sixes"),
    },
)

GAME = Game(
    kind="kocka-bas",
    title=N_("Kocka-Bas"),
    min_players=2,
    max_players=state.MAX_PLAYERS,
    house_rules=HOUSE_RULES,
    presets=(MAEXCHEN,),
    moves=(*COMMON_MOVES, *MOVES),
    secret=True,
    start=state.start,
    play=rules.play,
    dice=rules.dice,
    shown=view.shown,
    view=view.view,
    press=panel.press,
    actor=rules.actor,
    remember=rules.remember,
    amend=rules.amend,
    lacks_people=seats.lacks_people,
    press_at_seat=panel.press_at_seat,
    contested_keys=("doubt",),
    cue=news.cue,
    happenings=news.happenings,
    events=news.EVENTS,
    verdicts=news.VERDICTS,
    score_field=view.score_field,
    recorder=records.RECORDER,
    advisor=advice.ADVISOR,
    computer=computer.choose,
)
