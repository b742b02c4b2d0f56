from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.bench.reader import labelled_rows
from tests.vision.reader_fixtures import FOLDER, lay, shot, table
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
def test_a_die_on_its_edge_is_not_left_out_where_there_may_be_one_more(expected, monkeypatch):
    picture = FOLDER / "checks" / "stray-pips.jpg"
    assert read_dice(picture, expected=expected, mount="below").trouble is Trouble.NOT_FLAT
    monkeypatch.setattr(verdict, "stray_pips", lambda *_: None)
    assert len(read_dice(picture, expected=expected, mount="below").faces) == 1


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
