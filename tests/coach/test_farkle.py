"""Farkle's coach, review and computer players."""

import json
from functools import cache
from itertools import product
from random import Random
from statistics import mean, stdev

import pytest
from click.testing import CliRunner

from server.cli.coach import command
from server.games import GAMES
from server.games.advice import Shake
from server.games.farkle.advice import SolvedTurn
from server.games.farkle.moves import Bank
from server.games.farkle.scoring import ways
from server.games.moves import Hold
from tests.coach.solved import house_rules, solution
from tests.games.playing import Play

GAME = GAMES["farkle"]


@pytest.mark.parametrize(
    ("scoring", "farkles", "usual", "first"),
    [
        ("classic", 1080, 582.3172, 559.5073),
        ("boxed", 1080, 542.0632, 510.1953),
        ("simple", 1440, 446.5714, 406.7993),
    ],
)
def test_the_known_figures(scoring, farkles, usual, first):
    def figures(*rules):
        arguments = ["--game", "farkle", "--json", "--rule", ",".join([f"scoring={scoring}", *rules])]
        return json.loads(CliRunner().invoke(command, arguments).output)

    found = figures()
    assert (round(found["expected"], 4), round(found["first_turn"], 4)) == (usual, first)
    assert found["farkle"] == farkles / 6**6
    assert round(figures("minimum=500")["expected"], 4) == first


def test_the_chance_to_pass_agrees_with_trying_every_throw():
    @cache
    def chance(needed, count):
        throws = [tuple(sorted(each)) for each in product(range(1, 7), repeat=count)]
        best = {dice: max(after(needed, dice), default=0) for dice in set(throws)}
        return mean(best[dice] for dice in throws)

    def after(needed, dice):
        for faces, points in ways("classic", dice):
            yield 1 if points >= needed else chance(needed - points, len(dice) - len(faces) or 6)

    solved = SolvedTurn(house_rules("farkle"), solution("farkle"), 0, 500)
    best = solved.options(100, (1, 2, 3, 3, 5))[0]
    assert best.chance == pytest.approx(max(after(400, (1, 2, 3, 3, 5))))


def choice(game, level="perfect", chance=None):
    return GAME.computer(game.view, None, level, solution("farkle"), chance or Random(0))


@pytest.mark.parametrize(
    ("leader", "dice", "move"),
    [
        (5000, (1, 1, 1, 2, 3, 4), Bank()),
        (10_000, (1, 1, 1, 2, 3, 4), Hold((1, 1, 1))),  # that would only draw level
        (5000, (1, 2, 3, 4, 5, 6), Hold((1, 2, 3, 4, 5, 6))),
        (10_000, (1, 2, 3, 4, 5, 6), Bank()),
    ],
)
def test_perfect_plays_for_the_average_and_in_the_last_round_to_pass(leader, dice, move):
    game = Play("farkle", "Anna", "Ada")
    for points in 0, 9000, leader:
        game.act("score", points=points)
    game.throw(*dice)
    assert choice(game) == move


def played_alone(level, turns):
    game, chance = Play("farkle", "Ada", target=100_000), Random(1)
    while len(game.history.state.players[0].turns) < turns:
        if isinstance(move := choice(game, level, chance), Shake):
            game.throw(*chance.choices(range(1, 7), k=move.count))
        else:
            game.play(move)
    return game


def review(game):
    return GAME.recorder.review(game.history.course(), solution("farkle"))["review"]["players"][0]


def test_perfect_throws_nothing_away_and_casual_does():
    game = played_alone("perfect", 120)
    perfect, casual, turns = review(game), review(played_alone("casual", 120)), game.each("turns")[0]
    assert (perfect["choices"], perfect["turns_seen"]) == (0, 120)
    assert abs(perfect["luck"]) < 3 * stdev(turns) * 120**0.5
    assert 10 < -casual["choices"] / 120 < 100
    assert casual["total"] == pytest.approx(casual["expected"] + casual["luck"] + casual["choices"])


def test_the_review_judges_only_what_was_seen_and_not_the_last_round():
    game = Play("farkle", "Anna", "Béla", entry=0)
    game.throw(1, 2, 3, 3, 4, 6)
    game.act("bank")
    game.act("score", points=0)
    game.throw(1, 2, 3, 3, 4, 6)
    game.act("score", points=100)
    game.act("score", points=10_000)
    game.throw(1, 1, 1, 2, 3, 4)
    game.throw(2, 3, 4)
    found = review(game)
    (slip,) = found["costliest"]
    assert (found["judged"], found["turns_seen"], found["turns"]) == (1, 2, 3)
    assert (slip["chosen"], slip["best"]) == ({"type": "bank"}, {"type": "hold", "faces": [1]})


def test_a_hint_is_a_move_that_the_table_takes(table):
    solution("farkle")
    table.start("farkle", "Anna")
    table.act("throw", faces=[1, 2, 3, 3, 4, 5])
    moves = [option["move"] for option in table.screen.get("/api/coach").json["options"]]
    assert {"type": "bank"} not in moves
    assert table.post("actions", **moves[0])["game"]["held"] == [1]
