import json
from functools import cache
from itertools import combinations, product
from statistics import fmean

import pytest
from click.testing import CliRunner

from server.cli import main
from server.games.moves import Hold
from server.games.yacht.advice import SolvedSheet
from server.games.yacht.moves import Score
from tests.coach.solved import house_rules, solution
from tests.games.yacht_boxes import BOXES, points


def coach(*arguments):
    return CliRunner().invoke(main, ["coach", *arguments], catch_exceptions=False)


def solved_yacht():
    return SolvedSheet(house_rules("yacht").sheet(), solution("yacht"))


def only_open(*boxes):
    return tuple(None if box in boxes else 0 for box in BOXES)


@pytest.mark.parametrize(("long_straight", "known"), [(30, 183.0346), (35, 187.4015), (40, 191.8349)])
def test_a_new_game_is_worth_the_known_optimum(long_straight, known):
    answer = json.loads(coach("--json", "--long-straight", str(long_straight)).stdout)
    assert answer == {"expected": pytest.approx(known, abs=5e-5)}


@pytest.mark.parametrize(
    ("arguments", "known"),
    [
        ("--game yahtzee", {"expected": pytest.approx(254.5877, abs=5e-5)}),
        ("--game Yahtzee --rule extra_yahtzee=none", {"expected": pytest.approx(245.8708, abs=5e-5)}),
        ("--game yatzy", {"expected": pytest.approx(248.44, abs=5e-3)}),
        ("--game kocka-bas", {"opener_loses": pytest.approx(0.353332, abs=5e-7)}),
    ],
)
def test_the_other_games_have_their_known_values(arguments, known):
    assert json.loads(coach("--json", *arguments.split()).stdout) == known


def test_the_command_counts_the_joker_and_the_bonus_from_the_points_that_are_given():
    used = "ones=3,twos=6,threes=9,fours=12,fives=15,yahtzee=50"
    answer = json.loads(coach("66666", "--game", "yahtzee", "--throw", "3", "--used", used, "--json").stdout)
    after = json.loads(coach("--game", "yahtzee", "--used", f"{used},sixes=30", "--json").stdout)
    (only,) = answer["options"]
    assert only["move"] == {"type": "score", "box": "sixes"}
    assert only["expected"] == pytest.approx(30 + 35 + 100 + after["expected"])


def test_the_last_turn_is_worth_the_textbook_values():
    assert solved_yacht().expected(only_open("chance")) == pytest.approx(70 / 3)
    assert solved_yacht().expected(only_open("poker")) == pytest.approx(50 * 2783176 / 6**10)


def test_every_option_agrees_with_plain_enumeration():
    @cache
    def scoring(dice):
        return points("full_house", dice)

    @cache
    def holding(held, throws_left):
        outcomes = (tuple(sorted(held + new)) for new in product(range(1, 7), repeat=5 - len(held)))
        return fmean(best(dice, throws_left - 1) for dice in outcomes)

    @cache
    def best(dice, throws_left):
        holds = [held for size in range(5) for held in combinations(dice, size)] if throws_left else []
        return max([scoring(dice), *(holding(held, throws_left) for held in holds)])

    *holds, score = solved_yacht().options(only_open("full_house"), (1, 2, 2, 5, 6), throws=1)
    assert (len(holds), score.move) == (23, Score("full_house"))
    assert [hold.expected for hold in holds] == pytest.approx([holding(hold.move.faces, 2) for hold in holds])


def test_after_the_third_throw_only_boxes_are_left():
    options = solved_yacht().options(only_open(*BOXES), (6, 6, 6, 6, 6), throws=3)
    assert options[0].move == Score("poker")
    assert not any(isinstance(option.move, Hold) for option in options)


@pytest.mark.parametrize("dice", ["6 6 2 3 1", "66231", "6,6, 2,3,1"])
def test_the_command_reads_dice_however_they_are_typed(dice):
    assert "Hold 6 6 " in coach(*dice.split(), "--used", "Full house, ones,").output.splitlines()[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("1 2 3", "five faces"),
        ("1 2 3 4 7", "five faces"),
        ("--used yahtzee", "no box “yahtzee”"),
        ("--throw 2", "needs the five dice"),
        (f"--used {','.join(BOXES)}", "the game is over"),
        ("--game yatzy --used sixes", "as in sixes=0"),
        ("--game yatzy --used sixes=20", "No dice score 20"),
        ("--game yahtzee --used yahtzee=7", "No dice score 7"),
        ("--game kocka-bas --long-straight 35", "no house rule “long_straight”"),
        ("--game kocka-bas 1 2 3 4 5", "no score sheet"),
        ("--game kocka-bas --rule truth=roughly", "exact, at_least"),
    ],
)
def test_the_command_names_what_is_wrong(arguments, cause):
    result = coach(*arguments.split())
    assert (result.exit_code, cause in result.output) == (2, True)
