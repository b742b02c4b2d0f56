"""Games for tests and benchmarks: scripted ones and random ones."""

from server.dice.entries import Throw
from server.games import GAMES
from server.games.farkle.moves import Bank
from server.games.kocka_bas.moves import Believe, Claim, Doubt
from server.games.kocka_bas.state import Phase
from server.games.kocka_bas.values import claims_over, value_of
from server.games.moves import Hold
from server.games.schocken.moves import Stand
from server.games.yacht.moves import Score
from tests.games.playing import replay

NAMES = ("Anna", "Béla", "Cili", "Dani", "Éva", "Фёдор", "Галя", "Hunor")


class Play:
    """A game being played straight into a store."""

    def __init__(self, store, kind, *players, **rules):
        setup = {"players": list(players), "rules": GAMES[kind].parse_rules(rules)}
        self.store = store
        self.id = store.start_game(kind, setup).id
        self.history = replay(kind, players, setup["rules"])

    @property
    def state(self):
        return self.history.state

    @property
    def is_over(self):
        return self.state.over

    def __call__(self, *moves):
        for move in moves:
            self.history = self.history.play(move)
        self.store.append(self.id, [move.to_log() for move in moves], finished=self.is_over)
        return self

    def to_the_end(self, rng):
        return self(*random_moves(self.history, rng))


def seen(*faces):
    """A throw that the camera read."""
    return Throw(tuple(sorted(faces)), shot=1)


def typed(*faces):
    return Throw(tuple(sorted(faces)))


def roll(rng, count):
    return seen(*rng.choices(range(1, 7), k=count))


def random_moves(history, rng):
    """Plausible moves until the game is over."""
    own = {"kocka-bas": _kocka_bas_move, "farkle": _farkle_move, "schocken": _schocken_move}
    choose = own.get(history.game.kind, _sheet_move)
    while not history.state.over:
        move = choose(history, rng)
        history = history.play(move)
        yield move


def _kocka_bas_move(history, rng):
    """Players tell the truth when they can, and lies are doubted more often."""
    state = history.state
    if state.phase is Phase.ANSWER:
        honest = value_of(state.bid.roll.faces) == state.bid.value
        return Doubt() if rng.random() < (0.2 if honest else 0.7) else Believe()
    if state.roll is None:
        return roll(rng, 2)
    legal, thrown = claims_over(state.bid and state.bid.value), value_of(state.roll.faces)
    return Claim(thrown if thrown in legal else rng.choice(legal[:3]))


def _farkle_move(history, rng):
    state = history.state
    if state.attempts and state.turn_points >= max(state.least, 300):
        return Bank()
    return roll(rng, rng.choice(history.position.typed_counts))


def _schocken_move(history, rng):
    return Stand() if history.state.hand.throws else roll(rng, 3)


def _sheet_move(history, rng):
    state = history.state
    if state.throws == 0 or isinstance(history.latest, Hold):
        return roll(rng, 5 - len(state.held))
    if state.throws == 3 or rng.random() < 0.1:
        return Score(rng.choice(list(history.game.view(state)["options"])))
    return Hold(tuple(face for face in state.dice if face > 3)[:4])
