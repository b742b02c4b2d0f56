"""Games in which the table is told only the results, and entries that are put right later."""

import pytest

from server.games.refusals import Illegal, Malformed
from tests.games.playing import FOUR, Play


def write(game, *entries):
    for box, points in entries:
        game.act("score", box=box, points=points)


def boxes(game, seat=0):
    return {box: points for box, points in game["players"][seat]["boxes"].items() if points is not None}


@pytest.mark.parametrize(
    ("kind", "box", "values"),
    [
        ("yahtzee", "fours", (0, 4, 8, 12, 16, 20)),
        ("yahtzee", "full_house", (0, 25)),
        ("yahtzee", "chance", tuple(range(5, 31))),
        ("yatzy", "two_pairs", (0, 6, 8, 10, 12, 14, 16, 18, 20, 22)),
        ("yacht", "full_house", (0, 7, 8, 9, *range(11, 25), 26, 27, 28)),
    ],
)
def test_a_box_takes_just_the_values_that_dice_can_give(kind, box, values):
    assert (
        next(each for each in Play(kind, "Anna")["sheet"]["boxes"] if each["key"] == box)["values"] == values
    )
    for points in set(range(-1, 52)) - set(values):
        with pytest.raises(Malformed, match=f"cannot hold {points}"):
            Play(kind, "Anna").act("score", box=box, points=points)


@pytest.mark.parametrize("kind", ["yacht", "yahtzee", "yatzy"])
def test_each_example_scores_in_its_box_and_a_short_straight_is_not_a_long_one(kind):
    game = Play(kind, "Anna")
    for box in game["sheet"]["boxes"]:
        game.throw(*box["example"])
        assert game["options"][box["key"]] > 0
        assert game["options"]["long_straight"] == 0 or box["key"] == "long_straight"
        game.act("undo")


def test_the_bonus_and_jokers_need_no_dice():
    game = Play("yahtzee", "Anna")
    write(game, ("yahtzee", 50), ("sixes", 30), ("fives", 20), ("fours", 16), ("full_house", 25))
    assert (game.each("bonus"), game.each("extra")) == ([35], [100])
    assert game["players"][0]["jokers"]["long_straight"] == [40]
    game.act("score", box="long_straight", points=40, joker=True)
    assert game.each("total") == [50 + 66 + 25 + 40 + 35 + 200]


def test_there_is_no_joker_before_the_first_five_alike():
    with pytest.raises(Illegal, match="no joker"):
        Play("yahtzee", "Anna").act("score", box="full_house", points=25, joker=True)


def test_a_result_ends_a_turn_whose_dice_were_only_partly_told():
    game = Play("yacht", "Anna", "Béla")
    game.throw(1, 2, 3, 5, 6)
    game.throw(6, 6)
    assert game["question"]
    write(game, ("sixes", 24))
    assert (game.each("total"), game["question"], game["dice"], game["correcting"]) == (
        [24, 0],
        None,
        (),
        None,
    )


def test_an_entry_is_changed_or_moved_and_later_turns_stay():
    game = Play("yatzy", "Anna", "Béla")
    game.throw(3, 3, 4, 4, 4)
    game.act("score", box="threes")
    write(game, ("ones", 2), ("chance", 21), ("twos", 6))
    game.throw(1, 2, 3, 4, 5)
    game.act("edit", seat=0, box="threes", to="full_house")
    game.act("edit", seat=1, box="ones", points=3)
    game.act("edit", seat=1, box="twos", to="sixes", points=6)
    assert (boxes(game), boxes(game, 1)) == ({"full_house": 18, "chance": 21}, {"ones": 3, "sixes": 6})
    assert (game.name("turn"), game["round"], game["dice"]) == ("Anna", 3, (1, 2, 3, 4, 5))
    game.act("undo")
    assert boxes(game, 1) == {"ones": 3, "twos": 6}


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"box": "twos", "points": 2}, "nothing in that box"),
        ({"box": "ones", "to": "chance", "points": 9}, "already used"),
        ({"box": "ones", "to": "twos"}, "give the points too"),
        ({"box": "ones", "points": 7}, "cannot hold 7"),
        ({"box": "ones", "points": 3}, "holds already"),
        ({"box": "ones"}, "Give the new"),
        ({"box": "ones", "to": "nowhere"}, "must be one of"),
    ],
)
def test_an_edit_that_cannot_be_made_names_the_cause(edit, cause):
    game = Play("yacht", "Anna")
    write(game, ("ones", 3), ("chance", 20))
    with pytest.raises((Illegal, Malformed), match=cause):
        game.act("edit", seat=0, **edit)


def test_bonuses_and_the_winner_follow_an_edit_after_the_end():
    game = Play("yahtzee", "Anna", "Béla")
    write(game, ("yahtzee", 50), ("chance", 29), ("fours", 20), ("long_straight", 40))
    game.act("finish")
    assert (game.each("total"), game["winners"]) == ([170, 69], [0])
    game.act("edit", seat=0, box="yahtzee", points=0)
    assert (game.each("total"), game["winners"], game["finished"]) == ([20, 69], [1], True)


def test_a_game_finished_early_is_ranked_on_whole_rounds():
    game = Play("yatzy", "Anna", "Béla")
    write(game, ("sixes", 18), ("sixes", 24), ("fives", 15))
    game.act("finish")
    assert (game["winners"], [each["total"] for each in game.each("counted")], game.each("total")) == (
        [1],
        [18, 24],
        [33, 24],
    )
    account = game.game.recorder.account(game.history.course())
    assert [(player["score"], player["place"]) for player in account.players] == [(18, 2), (24, 1)]


def test_half_a_round_is_no_result():
    game = Play("yatzy", "Anna", "Béla")
    write(game, ("sixes", 18))
    game.act("finish")
    assert game["winners"] == []


def test_a_latecomer_plays_on_until_level_once_the_turn_is_over():
    game, turns = Play("yacht", "Anna", "Béla"), []
    write(game, ("ones", 1), ("ones", 1), ("twos", 2), ("twos", 2), ("threes", 3))
    game.act("join", name="Cili", after=0)
    for _turn in range(6):
        turns.append(game.name("turn"))
        open_box = next(
            box for box, points in game["players"][game["turn"]]["boxes"].items() if points is None
        )
        write(game, (open_box, 0))
    assert (turns, game.each("id")) == (["Béla", "Cili", "Cili", "Cili", "Anna", "Cili"], [0, 2, 1])


def test_whoever_leaves_keeps_the_column_and_cannot_win():
    game = Play("yacht", *FOUR[:3])
    write(game, ("poker", 50), ("ones", 2), ("ones", 3))
    game.throw(1, 2, 3, 4, 5)
    game.act("leave", seat=0)
    assert (game.name("turn"), game["dice"]) == ("Béla", ())
    write(game, ("twos", 2), ("twos", 2))
    game.act("finish")
    assert (game["winners"], game.each("total")) == ([2], [50, 4, 5])
    assert [player["place"] for player in game.game.recorder.account(game.history.course()).players] == [
        3,
        2,
        1,
    ]


def test_twelve_can_sit_at_a_sheet_and_one_must_stay():
    with pytest.raises(Illegal, match="All 12 seats"):
        Play("yacht", *(f"P{number}" for number in range(12))).act("join", name="Late")
    with pytest.raises(Illegal, match="last player"):
        Play("yacht", "Anna").act("leave", seat=0)


def test_undo_is_redone_until_another_move_is_made():
    game = Play("yacht", "Anna", "Béla")
    write(game, ("ones", 3), ("twos", 4))
    whole = game.view
    for action in "undo", "undo", "redo", "undo", "redo", "redo":
        game.act(action)
    assert game.view == whole
    game.act("undo")
    write(game, ("twos", 6))
    with pytest.raises(Illegal, match="nothing to redo"):
        game.act("redo")


def lose(game, *seats):
    for seat in seats:
        game.act("lose", seat=seat)


def test_a_point_written_down_ends_the_round_and_the_loser_opens():
    game = Play("kocka-bas", *FOUR[:3], lives=2, loss_on_21=2)
    game.bid(31, 42)
    lose(game, 2)
    assert (game.each("lives"), game.name("turn"), game["claims"], game["round"]) == (
        [2, 2, 1],
        "Cili",
        [],
        2,
    )
    game.act("lose", seat=0, points=2)
    assert game.name("turn") == "Béla"
    with pytest.raises(Illegal, match="Anna is not playing"):
        lose(game, 0)
    lose(game, 2)
    assert game["winners"] == [1]


def test_no_round_missed_is_nothing_charged():
    game = Play("kocka-bas", *FOUR[:3], scoring="faults")
    lose(game, 1, 1, 2)
    game.act("sit_out", seat=0)
    game.act("sit_in", seat=0)
    assert game.each("faults") == [0, 2, 1]


@pytest.mark.parametrize("end", ["sit_in", "finish"])
@pytest.mark.parametrize(
    ("rules", "key", "charged"), [({"scoring": "faults"}, "faults", 3), ({}, "lives", 1)]
)
def test_being_away_costs_the_most_that_one_player_lost_but_never_a_last_life(end, rules, key, charged):
    game = Play("kocka-bas", *FOUR, **rules)
    lose(game, 1)
    game.act("sit_out", seat=0)
    lose(game, 1, 2, 2, 2)
    game.act(end, seat=0)
    assert game.each(key)[0] == charged


def test_someone_who_played_no_round_cannot_win():
    game = Play("kocka-bas", *FOUR[:3], lives=3)
    game.act("sit_out", seat=0)
    lose(game, 1, 2)
    game.act("finish")
    assert (game.each("lives"), game["winners"]) == ([2, 2, 2], [1, 2])
    assert [player["place"] for player in game.game.recorder.account(game.history.course()).players] == [
        3,
        1,
        1,
    ]


@pytest.mark.parametrize(("truthful", "lives", "direction"), [(True, [3, 1, 3], -1), (False, [1, 3, 3], 1)])
def test_the_players_word_settles_a_doubt_by_the_rules(truthful, lives, direction):
    game = Play("kocka-bas", *FOUR[:3], loss_on_21=2)
    game.act("claim", value=21)
    game.act("doubt")
    game.act("verdict", truthful=truthful)
    assert (game.each("lives"), game["direction"], game.name("turn")) == (lives, direction, "Béla")
    assert game.game.recorder.account(game.history.course()).players[1]["right_doubts"] == (not truthful)
