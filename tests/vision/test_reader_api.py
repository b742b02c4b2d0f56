import cv2
import numpy as np
import pytest

from tests.vision.reader_fixtures import glint, lay, table
from vision.pictures import PictureError
from vision.reader import read_dice
from vision.reading import Trouble
from vision.training.lens import develop

PICTURE = develop(lay(lay(table(), 5, 90, 100), 1, 210, 200))
GREY = cv2.cvtColor(PICTURE, cv2.COLOR_BGR2GRAY)


@pytest.mark.parametrize("kind", [str, lambda path: path], ids=["text", "path"])
def test_a_file_is_read(tmp_path, kind):
    cv2.imwrite(tmp_path / "a.png", PICTURE)
    assert read_dice(kind(tmp_path / "a.png")).faces == (1, 5)


@pytest.mark.parametrize(
    "array",
    [
        GREY,
        GREY[..., None],
        np.dstack([PICTURE, GREY * 0]),
        PICTURE[::-1, :, ::-1],
        np.asfortranarray(PICTURE),
    ],
    ids=["grey", "one plane", "bgra", "view", "by columns"],
)
def test_an_array_of_any_usual_form_is_read(array):
    assert read_dice(array).faces == (1, 5)


def test_the_mount_may_be_a_word():
    assert read_dice(PICTURE, mount="above").faces == (1, 5)
    assert read_dice(PICTURE, mount="below").faces == (2, 6)


@pytest.mark.parametrize("expected", [2, np.int64(2), {2, 5}, range(1, 6), []])
def test_any_of_several_counts_may_be_expected(expected):
    assert read_dice(PICTURE, expected=expected).faces == (1, 5)


def test_a_refusal_names_the_counts_expected():
    reading = read_dice(PICTURE, expected=[5, 3])
    assert (reading.trouble, reading.reason) == (Trouble.WRONG_COUNT, "saw 2 dice, expected 3 or 5")


@pytest.mark.parametrize(
    ("picture", "options", "error", "cause"),
    [
        ("gone.jpg", {}, PictureError, "No such file"),
        (None, {}, TypeError, "not NoneType"),
        (PICTURE / 255, {}, PictureError, "float64"),
        (PICTURE[:0], {}, PictureError, "shape"),
        (PICTURE.transpose(2, 0, 1), {}, PictureError, "shape"),
        (np.broadcast_to(np.uint8(0), (20_000, 20_000)), {}, PictureError, "120 megapixels"),
        (PICTURE, {"mount": "under"}, ValueError, "'above' or 'below'"),
        (PICTURE, {"expected": "2"}, ValueError, "whole numbers"),
        (PICTURE, {"expected": -1}, ValueError, "whole numbers"),
        (PICTURE, {"die_side": -5}, ValueError, "pixels"),
    ],
)
def test_a_bad_argument_is_named(picture, options, error, cause):
    with pytest.raises(error, match=cause):
        read_dice(picture, **options)


def with_a_glint_on_one():
    return develop(lay(lay(lay(table(), 5, 72, 72), 1, 228, 228), 3) + glint(2, 16))


@pytest.mark.parametrize(("mount", "known"), [("above", (1, 5)), ("below", (2, 6))])
def test_one_unclear_die_is_pointed_out_beside_the_faces_of_the_others(mount, known):
    reading = read_dice(with_a_glint_on_one(), expected=3, mount=mount)
    assert (reading.sure, reading.faces, reading.known) == (False, (), known)
    assert reading.unread.centre == pytest.approx((150, 150), abs=10)


@pytest.mark.parametrize("expected", [None, 2, 4, {3, 4}])
def test_no_die_is_pointed_out_unless_it_makes_up_the_count(expected):
    reading = read_dice(with_a_glint_on_one(), expected=expected)
    assert (reading.sure, reading.unread, reading.known) == (False, None, ())


@pytest.mark.parametrize("mount", ["above", "below"])
def test_a_cocked_die_is_not_one_to_ask_about(mount):
    picture = develop(lay(lay(table(), 5, 90, 100), 4, 210, 200, spin=0, tilt=0.6))
    reading = read_dice(picture, expected=2, mount=mount)
    assert (reading.sure, reading.unread) == (False, None)
