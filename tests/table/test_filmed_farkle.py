"""Farkle from rendered frames: the only press that a turn needs is the one that banks it."""

from contextlib import closing

import pytest

from tests.camera.filming import photo_of
from tests.table.filmed import FilmedNight
from tests.vision.kitchen import Kitchen


@pytest.fixture
def filmed(tmp_path):
    with closing(FilmedNight(tmp_path)) as table:
        table.start("farkle", "Anna", "Béla", entry=0)
        table.hands.throw([1, 2, 3, 3, 5, 6])
        yield table


def test_a_turn_through_hot_dice_takes_one_press_and_a_farkle_none(filmed):
    filmed.hands.put_aside([5])
    filmed.hands.throw([2, 4, 4, 4, 6])
    assert (filmed.game["aside"], filmed.news) == ([5], ["Anna: 2, 4, 4, 4, 6.", "450 at stake."])
    filmed.hands.throw([1, 5], keep=[4, 4, 4])
    assert filmed.news[1:] == ["600 at stake.", "Hot dice!"]
    filmed.hands.throw([1, 2, 2, 3, 4, 6])
    filmed.press("ok")
    assert filmed.news == ["Anna banks 700, and has 700.", "Béla is next."]
    filmed.hands.throw([2, 2, 3, 4, 6, 6])
    assert [each["name"] for each in filmed.state["happened"]] == ["throw", "farkle", "turn"]
    assert filmed.controls.cues[-1] == "life_lost"


def test_the_next_players_early_throw_is_taken_up_after_the_bank(filmed):
    filmed.hands.throw([2, 2, 2, 3, 4, 6])
    assert "Anna must bank first" in filmed.notice
    filmed.press("ok")
    filmed.wait(1)
    filmed.press("ok")
    assert (filmed.each("total"), filmed.game["turn_points"]) == ([150, 0], 200)


def test_a_die_that_rolls_off_makes_no_farkle(filmed):
    filmed.hands.put_aside([1])
    filmed.hands.throw([2, 3, 4, 6, 5], rolls_off=True)
    assert (filmed.name("turn"), filmed.game["question"]["missing"]) == ("Anna", True)


def test_from_above_the_keepers_stay_in_the_picture(table):
    table.start("farkle", "Anna", "Béla", entry=0)
    kitchen = Kitchen(6)
    for keep, faces in ((), (5, 1, 2, 3, 3, 6)), ((0,), (4, 4, 4, 2, 1)), ((0, 1, 2, 3), (1, 3)):
        if kitchen.dice:
            assert not kitchen.gather(*keep)
        (seen,) = kitchen.throw(*faces)
        table.throw(*seen.faces, stayed=seen.stayed, left=seen.left, aside=seen.aside, missing=seen.missing)
    table.press("ok")
    assert table.each("total") == [550, 0]


def test_a_photo_shows_all_six(table):
    def send(*faces):
        return table.screen.post("/api/photo", data=photo_of(*faces), content_type="image/jpeg").json

    table.start("farkle", "Anna")
    send(1, 2, 3, 3, 4, 6)
    assert "Wanted: 6" in send(2, 4, 4, 4, 6)["error"]
    assert send(1, 2, 4, 4, 4, 6)["game"]["turn_points"] == 500
