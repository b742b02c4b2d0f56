"""Schocken with real dice: turned sixes, dark throws on the window, lifted cups, and the panel."""

import json
from contextlib import closing

import pytest

from server.records.export import as_json
from server.store import Archive
from server.store.backups import restore
from tests.camera.filming import photo_of
from tests.records.evenings import set_clock
from tests.table.filmed import FilmedNight
from vision.tracker import Disturbed, Throw


@pytest.fixture(autouse=True)
def three_players(table):
    table.start("schocken", "Anna", "Béla", "Cili")


def keep_a_one_for_the_third_throw(table):
    table.throw(1, 4, 5)
    table.throw(2, 3, aside=((1,),))


def names(table):
    return [each["name"] for each in table.state["happened"]]


def test_one_cup_serves_everyone_and_the_dark_throws_are_shown_together(table):
    keep_a_one_for_the_third_throw(table)
    table.throw(1, 1)
    assert table.news == ["Anna throws dark.", "Béla is next."]
    for faces in (2, 2, 4), (3, 3, 5), (2, 2, 1), (6, 5, 3):
        table.throw(*faces)
    table.press("ok")
    assert table.news[:5] == [
        "Cili stands.",
        "Anna: three ones.",
        "Schock-aus!",
        "Béla: 221.",
        "Béla takes 13 chips.",
    ]
    assert (table.each("halves"), table.controls.cues[-1]) == ([0, 1, 0], "life_lost")


def test_sixes_that_are_turned_on_the_window_are_no_throw(table):
    table.throw(6, 6, 6)
    table.throw(1, 6, 6, stayed=(6, 6))
    table.throw(1, 1, 6, stayed=(1, 6), left=(), tumbled=True)
    assert (table.game["throws"], table.game["held"], names(table)) == (1, [1, 1], ["sixes_turned"])
    table.throw(1, 1, 4, stayed=(1, 1))
    assert (table.game["throws"], table.game["hand"]["value"]["kind"]) == (2, "schock")


def test_a_six_that_tumbles_to_a_one_is_a_throw_and_one_not_seen_to_can_be_taken_up(table):
    table.throw(2, 6, 6)
    table.throw(1, 2, 6, stayed=(2, 6), tumbled=True)
    assert table.game["throws"] == 2
    table.act("stand")
    table.wait(2)
    table.throw(1, 6, 6)
    table.throw(1)
    table.act("take_up")
    table.act("keep", faces=[1, 1])
    assert "schock_out" in names(table)


def test_a_six_that_went_to_the_lid_may_have_been_turned_there(table):
    table.throw(2, 6, 6)
    table.throw(3, 4, aside=((6,),), tumbled=True)
    assert table.game["question"]["count"] == 1
    table.press("6")
    assert table.game["dice"] == [1, 3, 4]


def test_the_last_six_may_fall_where_it_lay_and_the_turned_one_still_counts(table):
    table.throw(3, 6, 6)
    table.throw(1, 3, 6, stayed=(3, 6))
    table.throw(6, 6, stayed=(6,), aside=((1,), (3,)))
    assert table.game["dice"] == [1, 6, 6]


def test_a_press_for_turning_is_not_believed_against_the_camera(table):
    table.throw(3, 6, 6)
    table.press("6")
    table.throw(2, 4, aside=((3,),), tumbled=True)
    assert table.game["question"]


def test_a_question_about_a_dark_throw_shows_neither_its_dice_nor_its_picture(table):
    keep_a_one_for_the_third_throw(table)
    picture = table.game["picture"]
    table.throw(5)
    assert (table.game["question"]["thrown"], table.game["picture"]) == ([], picture)
    table.throw(2, 2, 4)
    table.act("keep", faces=[1, 3])
    assert (table.game["hands"][0]["out"], table.game["lying"]) == ([1, 3], [2, 2, 4])


def test_a_dark_throw_that_is_read_after_its_press_is_not_the_next_players(table):
    keep_a_one_for_the_third_throw(table)
    table.report_late(until=table.now)
    table.wait(3)
    table.press("doubt")
    landed = table.now - 0.3
    table.report_late(Disturbed(landed - 1), Throw((1, 6), b"dark", time=landed), until=table.now)
    assert (table.name("turn"), table.game["throws"], table.game["hands"][0]["read"]) == ("Béla", 0, True)


def test_a_throw_before_the_last_player_stood_is_taken_up_unseen(table):
    table.throw(2, 2, 4)
    table.throw(6, 5, 3)
    table.throw(1, 1, 5)
    table.press("undo", "ok")
    assert table.game["lying"] == []
    table.press("ok")
    assert (table.name("turn"), table.game["dice"]) == ("Béla", [1, 1, 5])


def test_under_a_camera_above_each_cup_is_read_as_it_is_lifted(table):
    for _player in range(2):
        table.throw(2, 2, 4)
        table.press("doubt")
        table.wait(2)
    table.throw(6, 5, 3)
    table.press("ok")
    table.lay(6, 5, 3)
    assert (table.name("turn"), table.game["phase"]) == ("Anna", "lift")
    table.throw(1, 1, 3)
    table.lay(1, 1, 3)
    assert table.news[-1] == "Béla, lift your cup."
    table.throw(6, 6, 5, tumbled=True)
    assert table.news == ["Those dice were thrown. Photograph or type the dark ones."]
    table.press("2", "2", "1")
    assert table.each("chips") == [0, 3, 0]


def test_with_no_box_each_dark_cup_is_photographed_when_it_is_lifted(table):
    for _player in range(3):
        table.act("dark")
    for faces in (1, 1, 5), (2, 2, 4), (3, 5, 6):
        assert (
            table.screen.post("/api/photo", data=photo_of(*faces), content_type="image/jpeg").status_code
            == 200
        )
    assert (table.each("chips"), table.game["photo"]) == ([0, 5, 0], True)


def test_a_result_from_paper_is_lost_by_the_most_halves(table):
    set_clock(table, "2026-01-01")
    players = [{"name": name, "score": halves} for name, halves in {"Anna": 1, "Béla": 2, "Cili": 0}.items()]
    table.post("results", kind="schocken", date="2024-05-01", players=players)
    rows = table.screen.get("/api/standings").json["schocken"]
    assert {row["name"]: (row["wins"], row["lost_game"]) for row in rows} == {
        "Anna": (1, 0),
        "Béla": (0, 1),
        "Cili": (1, 0),
    }


def test_the_panel_alone_puts_out_turns_and_answers(table):
    table.act("throw", faces=[4, 6, 6])
    table.press("6", "1")
    assert (table.game["dice"], table.game["held"]) == ([4, 1, 6], [1, 4])
    table.press("1", "2", "ok")
    table.act("throw", faces=[2, 2, 4])
    table.act("throw", faces=[6, 5, 3])
    table.press("doubt", "doubt", "doubt", *"456", *"221", *"665")
    assert table.news[-1] == "Béla, did you throw all three at once?"
    table.press("ok")
    assert table.each("chips") == [0, 1, 2]


def test_a_backup_replays_without_the_dark_dice_that_were_never_shown(table, tmp_path_factory):
    keep_a_one_for_the_third_throw(table)
    table.throw(6, aside=((1, 3),))
    table.throw(2, 2, 4)
    table.act("lose", seat=1, chips=2)
    table.act("finish")
    folder = tmp_path_factory.mktemp("elsewhere")
    with table.screen.get("/api/backup") as backup:
        (folder / "download").write_bytes(backup.data)
    restore(folder, folder / "download")
    events = Archive(folder).game(1).events
    assert not any(6 in event.get(key, ()) for event in events for key in ("faces", "left"))
    assert json.loads(b"".join(as_json(Archive(folder)))) == table.screen.get("/api/export.json").json


def test_on_film_a_turned_six_is_no_throw_before_an_open_throw_or_a_dark_one(tmp_path):
    with closing(FilmedNight(tmp_path / "filmed")) as night:
        night.start("schocken", "Anna", "Béla")
        night.hands.throw([3, 6, 6])
        night.hands.turn_over(6, 1)
        assert (night.game["throws"], night.game["held"]) == (1, [1])
        night.hands.put_aside([1])
        night.hands.throw([6, 6])
        night.hands.turn_over(6, 1)
        assert (night.game["throws"], night.game["held"]) == (2, [1, 1])
        night.hands.throw([1], keep=[1])
        assert night.news == ["Anna throws dark.", "Béla is next."]
        night.hands.throw([2, 2, 4])
        night.press("ok")
        assert night.game["result"]["hands"][0]["faces"] == [1, 1, 1]


def test_the_end_of_a_half_is_told_in_the_order_in_which_the_chips_move(table):
    table.act("lose", seat=1, chips=6)
    table.act("lose", seat=1, chips=7)
    assert table.news == [
        "Béla takes 7 chips.",
        "Béla goes from 6 to 13 chips.",
        "Béla loses the half.",
        "All the chips go back to the stock.",
        "The second half begins.",
        "Béla opens.",
    ]


def test_a_straight_is_called_as_a_fact_only_once_it_is_one(table):
    table.act("throw", faces=[2, 4, 5])
    table.act("throw", faces=[3, 4, 5], as_they_lie=True)
    assert table.news == ["Anna: perhaps a straight."]
    table.act("stand")
    table.act("at_once", seat=0, yes=True)
    assert table.news == ["Anna: a straight."]


def test_a_round_that_is_written_down_leaves_no_dice_to_correct(table):
    table.act("throw", faces=[2, 4, 5])
    assert table.game["correcting"]
    table.act("lose", seat=1, chips=1)
    assert table.game["correcting"] is None


def test_the_camera_shows_its_picture_if_no_throw_is_dark(table):
    table.throw(2, 4, 5)
    assert table.loop.hidden == "game"
    table.start("schocken", "Anna", "Béla", dark="never")
    assert table.loop.hidden == "dice"
    table.wait(2)
    table.throw(1, 3, 6)
    assert table.loop.hidden is None
