"""Schocken: three dice, up to three throws, and chips that nobody wants."""

from server.games.game import Game
from server.games.house_rules import Choice
from server.games.moves import COMMON_MOVES
from server.games.refusals import N_
from server.games.schocken import computer, news, panel, records, rules, state, view
from server.games.schocken.moves import MOVES
from server.games.views import ScoreField

HOUSE_RULES = (
    Choice("halves", N_("Halves"), ((2, N_("Two, and a final")), (1, N_("Just one")))),
    Choice("chips", N_("Chips"), ((13, N_("Thirteen")), (15, N_("Fifteen")))),
    Choice("put_out", N_("Dice that may be put out"), (("any", N_("Any dice")), ("ones", N_("Only ones")))),
    Choice("dark", N_("The third throw"), (("third", N_("Stays dark")), ("never", N_("Is shown")))),
    Choice("jule", N_("1 2 4"), ((False, N_("Nothing special")), (True, N_("Jule, for 7 chips")))),
)

GAME = Game(
    kind="schocken",
    title=N_("Schocken"),
    min_players=2,
    max_players=state.MAX_PLAYERS,
    house_rules=HOUSE_RULES,
    moves=(*COMMON_MOVES, *MOVES),
    secret=True,
    is_played_openly=lambda state: state.rules.dark == "never",
    start=state.start,
    play=rules.play,
    dice=rules.dice,
    shown=view.shown,
    view=view.view,
    press=panel.press,
    actor=rules.actor,
    cue=news.cue,
    happenings=news.happenings,
    events=news.EVENTS,
    score_field=lambda _state: ScoreField("chips", N_("Chips")),
    recorder=records.RECORDER,
    computer=computer.choose,
)
