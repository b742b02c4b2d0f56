from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.bench.reader import labelled_rows
from tests.vision.reader_fixtures import BLACK, FOLDER, lay, paint, shot, spot, table
from vision import reader
from vision.reader import read_dice, verdict
from vision.reader.checks import CHECKS
from vision.reader.face_check import CLASSES, NO_FACE
from vision.reader.search import find_faces
from vision.reading import Trouble

ROWS = {row["file"]: row for row in labelled_rows(FOLDER / "checks")}
each_check = pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.name)


def read_fixture(check):
    row = ROWS[f"{check.name}.jpg"]
    return read_dice(FOLDER / "checks" / row["file"], expected=int(row["dice"]), mount=row["mount"])


@each_check
def test_a_check_refuses_its_picture(check):
    reading = read_fixture(check)
    if check.trouble is Trouble.NO_DICE:
        assert reading.trouble in (Trouble.NO_DICE, Trouble.WRONG_COUNT)
    else:
        assert reading.trouble is check.trouble
        assert check.name in {die.check for die in reading.dice}


@each_check
def test_no_other_check_does_its_work(check, monkeypatch):
    monkeypatch.setattr(verdict, "CHECKS", [other for other in CHECKS if other is not check])
    # A veiled face is always an unsure one too. That check is there to tell the players why.
    assert read_fixture(check).trouble is (Trouble.UNCLEAR if check.name == "veiled" else None)


@each_check
def test_the_manual_names_the_check(check):
    assert f"| `{check.name}` |" in (FOLDER.parents[2] / "docs" / "reader.md").read_text("utf-8")


@pytest.mark.parametrize("expected", [None, {1, 2, 3, 4, 5}])
def test_a_die_on_its_edge_is_not_left_out_where_there_may_be_one_more(expected):
    reading = read_dice(FOLDER / "checks" / "stray-pips.jpg", expected=expected, mount="below")
    assert (reading.trouble, reading.dice[-1].check) == (Trouble.NOT_FLAT, "stray-pips")


def test_a_two_that_has_the_colour_of_the_cup_is_not_left_out():
    canvas = lay(table(0.012), 5, 80, 80, colours=BLACK)
    assert read_dice(shot(canvas), mount="below").faces == (2,)
    spot(canvas, 50, 50, 6, 0.5)
    assert read_dice(shot(canvas), mount="below").faces == (2,)  # one spot may be a lamp
    spot(canvas, 90, 90, 6, 0.5)
    assert not read_dice(shot(canvas), mount="below").sure


def two_dice_on_a_pale_table():
    return lay(lay(table(0.4), 5, 80, 80, colours=BLACK), 2, 220, 85, colours=BLACK)


def test_a_die_with_no_pips_to_be_seen_is_asked_about_and_never_left_out():
    picture = shot(lay(two_dice_on_a_pale_table(), 3, 150, 210, colours=paint((0.012,) * 3, (0.012,) * 3)))
    reading = read_dice(picture, expected=3)
    assert (reading.known, reading.unread.check) == ((2, 5), "faceless")
    assert reading.unread.centre == pytest.approx((150, 210), abs=10)
    assert not any(read_dice(picture, expected=expected).sure for expected in (None, 2, range(1, 6)))


def test_a_coin_beside_the_dice_is_no_die():
    assert read_dice(shot(spot(two_dice_on_a_pale_table(), 0, 60, 42, 0.012))).faces == (2, 5)


def test_a_block_of_another_colour_does_not_stop_a_full_count():
    canvas = two_dice_on_a_pale_table()
    canvas[175:245, 115:185] = (0.02, 0.02, 0.5)
    assert read_dice(shot(canvas), expected=2).faces == (2, 5)


def test_a_plug_with_round_holes_is_no_two_of_this_set():
    canvas = lay(table(), 5, 80, 80)
    canvas[183:237, 183:237] = 0.5
    spot(spot(canvas, 45, 60, 5, 0.02), 75, 60, 5, 0.02)
    assert [die.check for die in read_dice(shot(canvas)).dice] == [None, "lookalike"]


def test_a_two_that_could_be_a_button_needs_the_count():
    picture = FOLDER / "above" / "upright-two.jpg"
    assert [die.check for die in read_dice(picture).dice] == ["lookalike"]
    assert read_dice(picture, expected=1).faces == (2,)


@pytest.fixture
def doubt(monkeypatch):
    """Gives the face check the doubts about one face that real photos do, and renders don't."""

    def plant(pips, chance=1.0, **changes):
        chances = np.zeros(CLASSES, np.float32)
        chances[[NO_FACE, pips]] = 1 - chance, chance

        def doubted(face):
            return replace(face, prediction=replace(face.prediction, chances=chances, **changes))

        def find(*args):
            return [doubted(face) if face.prediction.count == pips else face for face in find_faces(*args)]

        monkeypatch.setattr(reader, "find_faces", find)

    return plant


def test_a_doubtful_face_is_read_only_beside_a_die_like_it(doubt):
    doubt(5, chance=0.7)
    canvas = lay(table(), 5, 90, 100)
    assert read_dice(shot(canvas), expected=1).trouble is Trouble.UNCLEAR
    assert read_dice(shot(lay(canvas, 2, 210, 200)), expected=2).faces == (2, 5)


def test_a_face_that_is_shaded_like_a_side_passes_if_it_is_parallel_to_a_top(doubt):
    doubt(5, tilted=0.6, side_face=0.6)
    canvas = lay(table(), 5, 90, 100)
    assert read_dice(shot(canvas), expected=1).trouble is Trouble.TOO_STEEP
    assert read_dice(shot(lay(canvas, 2, 210, 200)), expected=2).faces == (2, 5)


@pytest.mark.parametrize(("scale", "faces"), [(0.5, (2, 5)), (0.9, ())])
def test_beside_all_the_dice_an_unreadable_face_is_clutter_only_if_it_is_much_smaller(doubt, scale, faces):
    doubt(3, chance=0.95, tilted=1, side_face=0.9, lean=0.7)
    canvas = lay(lay(table(), 5, 80, 90), 2, 210, 90)
    third = cv2.resize(lay(table(), 3, tilt=0.7)[90:210, 90:210], None, fx=scale, fy=scale)
    canvas[180 : 180 + len(third), 100 : 100 + len(third)] = third
    assert read_dice(shot(canvas), expected=2).faces == faces
