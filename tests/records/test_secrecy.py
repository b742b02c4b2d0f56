"""Two games that differ only in dice that must stay hidden look alike on every route of the records."""

import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest

from server.dice.entries import Throw
from server.games import GAMES
from server.games.kocka_bas.moves import Believe, Claim, Doubt
from server.games.kocka_bas.state import Phase
from server.games.kocka_bas.values import claims_over
from server.games.moves import Correct, Finish, Leave, SitIn, SitOut, Undo, Unread, Void
from server.games.refusals import Illegal
from server.store import Store
from tests.games.playing import replay
from tests.records.plays import NAMES, Play, roll, seen
from tests.records.site import Site

PLAYERS = NAMES[:4]
MOVES = 40


def any_move(state, rng, number):
    throw = replace(roll(rng, 2), shot=number)
    claim = Claim(rng.choice(claims_over(state.bid and state.bid.value)[:5]))
    seat = rng.randrange(len(PLAYERS))
    rare = rng.choice([Unread(), Void(), Correct(throw.faces), SitOut(seat), SitIn(seat), Leave(seat)])
    return rng.choices([throw, claim, Believe(), Doubt(), Undo(), Finish(), rare], [6, 5, 2, 2, 2, 1, 2])[0]


def rough_game(rules, rng, *, finish=False):
    """Random legal moves, and the numbers of the throws that were ever shown."""
    history = replay("kocka-bas", PLAYERS, GAMES["kocka-bas"].parse_rules(rules))
    moves, doubted = [], set()
    while len(moves) < MOVES:
        before, move = history.state, any_move(history.state, rng, len(moves))
        with suppress(Illegal):
            history = history.play(move)
            moves.append(move)
            if isinstance(move, Doubt) and before.bid.roll:
                doubted.add(before.bid.roll.shot)
            if isinstance(move, Throw) and before.phase is Phase.FACES:
                doubted.add(move.shot)
    if finish and not history.state.over:
        moves.append(Finish())
    return moves, doubted


def with_other_hidden_dice(moves, doubted, rng):
    return [
        replace(move, faces=roll(rng, 2).faces)
        if isinstance(move, Throw) and move.shot not in doubted
        else move
        for move in moves
    ]


def everything(site):
    rules = [rule.rule for rule in site.app.url_map.iter_rules() if rule.endpoint.startswith("records.")]
    paths = [rule.removeprefix("/api/").replace("<int:game_id>", "1") for rule in rules]
    # A game's uid is drawn at random when it starts.
    return {path: re.sub(rb"[0-9a-f]{32}", b"", site.get(f"{path}?player=Anna").data) for path in paths}


@pytest.mark.parametrize("seed", range(4))
def test_hidden_dice_change_nothing_outside_a_recap(tmp_path, seed):
    rng, recap = random.Random(seed), seed % 2 == 0
    rules = {"recap": recap, "scoring": rng.choice(["lives", "faults"]), "lives": 2}
    moves, doubted = rough_game(rules, rng)
    other_moves = with_other_hidden_dice(moves, doubted, rng)
    assert moves != other_moves

    with Store(tmp_path / "a", wall_clock=int) as one, Store(tmp_path / "b", wall_clock=int) as other:
        sites = Site(one), Site(other)
        plays = [Play(store, "kocka-bas", *PLAYERS, **rules) for store in (one, other)]
        for pair in zip(moves, other_moves, strict=True):
            for play, move in zip(plays, pair, strict=True):
                play(move)
            if not (recap and plays[0].is_over):
                assert everything(sites[0]) == everything(sites[1])


def test_an_abandoned_game_never_gets_a_recap(tmp_path):
    def abandoned(folder, face):
        with Store(tmp_path / folder, wall_clock=int) as store:
            Play(store, "kocka-bas", *PLAYERS)(seen(face, 1), Claim(51), Believe())
            Play(store, "kocka-bas", *PLAYERS)(Finish())
            return everything(Site(store))

    assert abandoned("true", 5) == abandoned("bluff", 3)
