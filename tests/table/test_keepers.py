"""Yacht as people play it: the only presses that a turn needs are the two that score it."""

import pytest

from vision.reading import Trouble
from vision.tracker import Disturbed, OneUnclear, Throw

ALL = (1, 3, 5, 5, 6)


@pytest.fixture
def table(table):
    table.start("yacht", "Anna", "Béla")
    table.throw(*ALL)
    return table


def test_keepers_that_were_seen_to_go_to_the_lid_need_no_press(table):
    table.throw(2, 2, 5, left=ALL, aside=((5, 5),))
    assert (table.game["dice"], table.game["kept"], table.game["throws"]) == ([2, 2, 5, 5, 5], [5, 5], 2)
    table.throw(5, 6, left=(2, 2, 5), aside=((5, 5, 5),))
    table.press("ok", "5")
    assert table.game["last_score"]["points"] == 20


@pytest.mark.parametrize("answer", ["panel", "hold", "keep", "put back", "correct"])
def test_when_it_cannot_tell_it_keeps_the_throw_and_asks(table, answer):
    table.throw(2, 2, 4, left=ALL, aside=((5, 5), (1, 3)))
    assert table.game["question"] == {"thrown": [2, 2, 4], "from": list(ALL), "count": 2, "missing": False}
    assert (table.game["throws"], table.game["options"]) == (2, {})
    assert "throw_again" not in table.controls.cues
    assert "which dice were kept" in table.attempt("score", box="chance").json["error"]
    if answer == "panel":
        table.press("3", "4")
    elif answer == "put back":
        table.lay(2, 2, 4, 5, 5)
    else:
        table.act(answer, faces=[2, 2, 4, 5, 5] if answer == "correct" else [5, 5])
    assert (table.game["dice"], table.game["question"], table.game["throws"]) == ([2, 2, 4, 5, 5], None, 2)


def test_an_unanswered_question_loses_no_later_throw(table):
    table.throw(2, 2, 4, left=ALL)
    table.throw(6, left=(2, 2, 4))
    table.act("keep", faces=[5, 5])
    assert table.game["question"] == {"thrown": [6], "from": [2, 2, 4, 5, 5], "count": 4, "missing": False}
    table.act("keep", faces=[2, 2, 5, 5])
    assert (table.game["dice"], table.game["throws"]) == ([2, 2, 5, 5, 6], 3)


def test_a_hold_decides_between_what_the_camera_may_have_seen(table):
    table.press("3", "4")
    table.throw(2, 2, 4, left=ALL, aside=((5, 5), (1, 3)))
    assert table.game["dice"] == [2, 2, 4, 5, 5]


def test_a_hold_left_over_from_the_last_throw_decides_nothing(table):
    table.press("3", "4")
    table.throw(6, 6, 4, left=ALL)
    table.throw(1, 1, 2, left=(4, 6, 6), aside=((5, 5), (6, 6)))
    assert table.game["question"]["count"] == 2


def test_the_cameras_word_on_keepers_goes_with_a_reading_that_was_corrected(table):
    table.act("correct", faces=[1, 3, 3, 5, 6])
    table.throw(2, 2, 4, 4, left=ALL, aside=((5,),))
    assert table.game["question"]["count"] == 1


@pytest.mark.parametrize("stayed", [(6,), ()], ids=["still", "bumped"])
def test_a_keeper_in_view_is_never_counted_twice(table, stayed):
    table.press("5")
    table.throw(2, 2, 4, 6, stayed=stayed, left=(1, 3, 5, 5), missing=True)
    assert (table.game["dice"], table.game["question"]["missing"]) == (list(ALL), True)
    if stayed:
        assert table.attempt("keep", faces=[6, 6]).status_code == 409
        assert "stayed" in table.attempt("keep", faces=[5, 5]).json["error"]


@pytest.mark.parametrize("how", ["thrown in", "put back"])
def test_a_die_that_rolled_off_completes_its_throw(table, how):
    table.throw(2, 2, 4, 6, stayed=(6,), left=(1, 3, 5, 5), missing=True)
    table.throw(2, 2, 4, 4, 6, stayed=(2, 2, 4, 6)) if how == "thrown in" else table.lay(2, 2, 4, 4, 6)
    assert (table.game["dice"], table.game["throws"], table.game["question"]) == ([2, 2, 4, 4, 6], 2, None)


@pytest.mark.parametrize(
    ("faces", "seen", "dice"),
    [
        ((1, 2, 2, 4, 6), {"left": ALL}, [1, 2, 2, 4, 6]),
        ((2, 2, 4), {"left": ALL, "aside": ((1, 3),)}, [1, 2, 2, 3, 4]),
    ],
)
def test_what_is_seen_outranks_a_hold(table, faces, seen, dice):
    table.press("3", "4")
    table.throw(*faces, **seen)
    assert (table.game["dice"], table.game["held"], table.notice) == (dice, [], None)


@pytest.mark.parametrize("her_throws", [1, 2, 3])
def test_a_throw_made_before_the_score_is_taken_up_with_one_press(table, her_throws):
    for _throw in range(her_throws - 1):
        table.throw(*ALL)
    table.throw(2, 2, 2, 4, 4)
    table.press("undo", "ok", "5")
    assert (table.game["last_score"]["points"], table.game["lying"]) == (10, [2, 2, 2, 4, 4])
    table.press("ok")
    assert (table.name("turn"), table.game["dice"], table.game["throws"]) == ("Béla", [2, 2, 2, 4, 4], 1)
    assert table.screen.get(table.game["picture"]).data == bytes([2, 2, 2, 4, 4])


def test_dice_that_were_scored_cannot_be_taken_up(table):
    table.press("ok", "5")
    table.lay(*ALL)
    assert (table.game["lying"], table.attempt("take_up").status_code) == (None, 409)


@pytest.mark.parametrize(
    ("landed", "seen", "points", "next_dice"),
    [
        (9.5, {"faces": (5, 5, 5), "left": ALL, "aside": ((5, 5),)}, 25, []),
        (8, {"faces": (1, 5, 5, 5, 5)}, 20, []),
        (9.8, {"faces": (1, 5, 5, 5, 5)}, 10, [1, 5, 5, 5, 5]),
    ],
    ids=["her rethrow", "five, with time to choose", "five, as she scores"],
)
def test_a_throw_read_after_the_score_goes_to_whoever_threw_it(table, landed, seen, points, next_dice):
    table.report_late(until=table.now)
    table.wait(10 - table.now)
    table.press("ok", "5")
    table.report_late(Disturbed(5), Throw(**seen, time=landed), until=10)
    assert (table.each("total"), table.name("turn"), table.game["dice"]) == ([points, 0], "Béla", next_dice)


def throw_unclearly(table, *faces, **seen):
    table.wait(2)
    throw = Throw(faces, b"crops", time=table.now, **seen)
    table.report_late(OneUnclear(Trouble.GLARE, "", time=table.now, throw=throw), until=table.now)
    table.wait(2)


@pytest.mark.parametrize("answer", ["tap", "panel", "it becomes readable", "correct"])
@pytest.mark.parametrize("is_first", [True, False])
def test_a_throw_with_one_unclear_die_counts_and_one_answer_completes_it(table, answer, is_first):
    if is_first:
        table.act("score", box="ones")
        table.wait(2)
    throw_unclearly(table, 2, 2, 4, 4)
    table.act("rename", seat=0, name="Anikó")
    assert (table.game["unclear"], table.game["options"]) == ({"known": [2, 2, 4, 4]}, {})
    assert table.screen.get(table.game["picture"]).data == b"crops"
    {
        "tap": lambda: table.act("name_die", face=4),
        "panel": lambda: table.press("4"),
        "it becomes readable": lambda: table.lay(2, 2, 4, 4, 4),
        "correct": lambda: table.act("correct", faces=[2, 2, 4, 4, 4]),
    }[answer]()
    table.restart()
    assert (table.game["dice"], table.game["throws"]) == ([2, 2, 4, 4, 4], 2 - is_first)


def test_the_faces_to_correct_stay_in_the_order_of_their_picture(table):
    throw_unclearly(table, 2, 2, 4, 6)
    table.act("name_die", face=1)
    assert table.game["correcting"]["faces"] == [2, 2, 4, 6, 1]
    table.act("correct", faces=[2, 2, 4, 6, 3])
    table.restart()
    assert (table.game["correcting"]["faces"], table.game["dice"]) == ([2, 2, 4, 6, 3], [2, 2, 3, 4, 6])


def test_an_unclear_die_beside_keepers_loses_no_later_throw(table):
    throw_unclearly(table, 2, 2, left=ALL, aside=((5, 5),))
    table.throw(6, left=(2, 2))
    table.act("name_die", face=5)
    assert table.game["question"]["from"] == [2, 2, 5, 5, 5]
    table.act("keep", faces=[2, 5, 5, 5])
    assert (table.game["dice"], table.game["throws"]) == ([2, 5, 5, 5, 6], 3)
