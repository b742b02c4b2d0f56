"""How well the computer plays, by the rules alone."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random
from statistics import fmean

import pytest

from server.dice.entries import Throw
from server.games import GAMES
from server.games.advice import Shake
from server.games.kocka_bas.equilibrium import Equilibrium
from server.games.kocka_bas.moves import Claim, Doubt
from server.games.kocka_bas.values import LADDER, RANK, claims_over, value_of
from tests.coach.solved import solution
from tests.games.playing import replay

THROWS = Counter(map(value_of, product(range(1, 7), repeat=2)))


@pytest.mark.parametrize(
    ("to_beat", "loses"),
    [(None, 0.353332), (51, 0.353332), (52, 14 / 36), (54, 0.5), (65, 28 / 36), (66, 34 / 36), (21, 34 / 36)],
)
def test_how_often_whoever_must_beat_a_claim_loses_the_round(to_beat, loses):
    assert Equilibrium(solution("kocka-bas")).loses(to_beat) == pytest.approx(loses, abs=5e-7)


def best_response(play, truth, loss_on_21, concede_21=False):
    """By how many points a round the best opponent of `play` leads: when opening, and when answering."""

    def if_doubted(claim, thrown):
        is_true = claim == thrown or (truth == "at_least" and RANK[thrown] > RANK[claim])
        return (loss_on_21 if claim == 21 else 1) * (1 if is_true else -1)

    def claiming(to_beat, claim, thrown):
        doubts = play.doubts(to_beat, claim)
        gives_up = concede_21 and claim == 21 and play.gives_up(loss_on_21)
        return doubts * if_doubted(claim, thrown) + (1 - doubts) * (1 if gives_up else answering[claim])

    def answer(to_beat, claim):
        made = {
            thrown: ways / 36 * play.claims(to_beat, thrown)[RANK[claim]] for thrown, ways in THROWS.items()
        }
        doubting = -sum(chance * if_doubted(claim, thrown) for thrown, chance in made.items())
        otherwise = max(throwing[claim], -1) if concede_21 and claim == 21 else throwing[claim]
        return max(doubting, sum(made.values()) * otherwise)

    throwing, answering = {21: 0}, {21: 0}
    for to_beat in (*[21] * 20, *reversed(LADDER), None):  # 21 may answer 21, again and again
        legal = claims_over(to_beat)
        throwing[to_beat] = sum(
            ways / 36 * max(claiming(to_beat, claim, thrown) for claim in legal)
            for thrown, ways in THROWS.items()
        )
        answering[to_beat] = sum(answer(to_beat, claim) for claim in legal)
    return throwing[None], answering[None]


@pytest.mark.parametrize("truth", ["exact", "at_least"])
@pytest.mark.parametrize("loss_on_21", [1, 2])
@pytest.mark.parametrize("concede_21", [False, True])
def test_a_best_response_gains_under_a_tenth_of_a_percentage_point(truth, loss_on_21, concede_21):
    play = Equilibrium(solution("kocka-bas", truth=truth, loss_on_21=loss_on_21, concede_21=concede_21))
    # Against a strategy with no weakness, what one seat gains the other loses.
    assert 0 <= sum(best_response(play, truth, loss_on_21, concede_21)) + 1e-9 < 0.001


def test_a_best_response_does_gain_against_play_for_other_house_rules():
    assert sum(best_response(Equilibrium(solution("kocka-bas")), "at_least", 2)) > 0.01
    never_gives_up = Equilibrium(solution("kocka-bas", truth="at_least", loss_on_21=2))
    assert sum(best_response(never_gives_up, "at_least", 2, concede_21=True)) > 0.001


def test_perfect_bluffs_and_doubts_as_often_as_the_equilibrium_says():
    def choices(claims, actions, dice):
        view, chance = {"claims": [{"value": value} for value in claims], "actions": actions}, Random(0)
        choose = GAMES["kocka-bas"].computer
        return Counter(choose(view, dice, "perfect", solution("kocka-bas"), chance) for _ in range(2000))

    best = Equilibrium(solution("kocka-bas"))
    for to_beat, claim in [(None, 61), (52, 62), (63, 65)]:
        doubts = choices(filter(None, (to_beat, claim)), ["doubt"], None)[Doubt()] / 2000
        assert doubts == pytest.approx(best.doubts(to_beat, claim), abs=0.04)
    bluffs = choices([62], ["claim"], (1, 3))
    assert [bluffs[Claim(claim)] / 2000 for claim in LADDER] == pytest.approx(best.claims(62, 31), abs=0.04)


def played(kind, levels, seed):
    game, chance = GAMES[kind], Random(seed)
    history = replay(kind, levels, game.parse_rules({}), computers=levels)
    while actor := game.actor(history.state):
        # As at the table, a computer that has marked its keepers does not think again.
        luck = Random(f"{seed} {history.computer_dice} {actor.dice} {game.view(history.state)['round']}")
        move = game.computer(game.view(history.state), actor.dice, actor.computer, solution(kind), luck)
        if isinstance(move, Shake):
            move = Throw(tuple(chance.choices(range(1, 7), k=move.count)))
        history = history.play(replace(move, by_computer=True))
    return history


def test_casual_loses_clearly_to_perfect_at_kocka_bas():
    games = [
        played("kocka-bas", ("casual", "perfect")[:: 1 if seed % 2 else -1], seed) for seed in range(200)
    ]
    assert fmean(game.state.names[game.state.winners[0]] == "perfect" for game in games) > 0.64


@pytest.mark.parametrize("kind", ["yacht", "yahtzee", "yatzy"])
def test_on_a_sheet_perfect_gives_nothing_away_and_casual_clearly_does(kind):
    """What choices cost is the gap between average totals, without the noise of the dice."""
    games = [played(kind, ("casual", "perfect"), seed) for seed in range(3)]
    reviews = [
        GAMES[kind].recorder.review(game.course(), solution(kind))["review"]["players"] for game in games
    ]
    casual, perfect = (fmean(review[seat]["choices"] for review in reviews) for seat in range(2))
    assert (casual < -15, perfect) == (True, pytest.approx(0, abs=1e-6))
