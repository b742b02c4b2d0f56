import json

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pillow_heif import register_heif_opener

from server.cli import main
from tests.fixtures import recordings
from tests.vision.watching import picture_of


def read(*arguments):
    return CliRunner().invoke(main, ["read", *map(str, arguments)], catch_exceptions=False)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def photo(tmp_path):
    cv2.imwrite(tmp_path / "a.png", picture_of(5, 1))
    return tmp_path / "a.png"


def test_a_picture_is_read_from_above_unless_told_otherwise(photo):
    assert read(photo).stdout == f"{photo}: 2 6\n"
    (line,) = lines(read("--json", "--mount", "below", photo))
    assert line.pop("ms") > 0
    assert line == {"file": str(photo), "status": "ok", "faces": [1, 5]}


def test_a_refusal_gives_its_reason_and_is_no_failure(photo):
    result = read("--json", "--dice", 3, photo)
    (line,) = lines(result)
    assert (result.exit_code, line["status"], line["faces"]) == (0, "unsure", [])
    assert line["reason"] == "saw 2 dice, expected 3"


def test_a_clip_gives_a_line_for_each_throw():
    throws = lines(read("--json", "--mount", "below", recordings.path("kocka-bas")))
    assert [line["faces"] for line in throws] == [
        sorted(faces) for faces, _ in recordings.SCRIPTS["kocka-bas"]
    ]
    assert [line["frame"] // recordings.TAKE_FRAMES for line in throws] == list(range(len(throws)))


def test_an_animated_gif_is_a_clip_and_one_without_a_throw_says_so(tmp_path):
    first, *others = (Image.new("L", (64, 64), level) for level in (100, 110, 120))
    first.save(tmp_path / "a.gif", append_images=others, save_all=True)
    assert read(tmp_path / "a.gif").stdout.endswith("a.gif: no throw\n")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("gone.jpg", None, "No such file"),
        ("", None, "is a folder"),
        ("empty.jpg", b"", "neither a picture nor a clip"),
        ("notes.txt", b"Anna 3, Bela 2\n" * 500, "neither a picture nor a clip"),
        ("cut.mp4", recordings.path("yacht").read_bytes()[:9000], "cut short"),
    ],
    ids=["missing", "folder", "empty", "text", "cut clip"],
)
def test_a_file_that_cannot_be_read_gets_one_sentence_and_the_rest_are_read(
    photo, capfd, name, content, cause
):
    if content is not None:
        (photo.parent / name).write_bytes(content)
    result = read("--json", photo.parent / name, photo)
    (message,) = result.stderr.splitlines()
    assert cause in message
    assert (result.exit_code, len(lines(result)), capfd.readouterr().err) == (1, 1, "")


@pytest.mark.parametrize(("name", "codec"), [("a.avi", "MJPG"), ("a.mkv", "mp4v")])
def test_a_clip_cut_short_is_not_taken_for_one_without_a_throw(tmp_path, name, codec):
    clip = tmp_path / name
    writer = cv2.VideoWriter(clip, cv2.VideoWriter.fourcc(*codec), 10, (64, 64))
    for picture in np.random.default_rng(0).integers(256, size=(40, 64, 64, 3), dtype=np.uint8):
        writer.write(picture)
    writer.release()
    assert read(clip).exit_code == 0
    clip.write_bytes(clip.read_bytes()[: clip.stat().st_size // 2])
    result = read(clip)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "cut short" in result.stderr
    assert "of its 4.0 seconds" in result.stderr


def test_a_heic_photo_is_read(photo):
    register_heif_opener()
    Image.open(photo).save(heic := photo.with_suffix(".HEIC"))
    assert read(heic).stdout == f"{heic}: 2 6\n"


def test_annotations_outline_the_dice_and_overwrite_nothing(photo):
    original = photo.read_bytes()
    read("--annotate", photo.parent, photo)
    drawn = cv2.imread(photo.with_name("a-2.png")).astype(int)
    assert photo.read_bytes() == original
    assert np.count_nonzero(drawn[..., 1] - drawn[..., 2] > 100) > 1000


def test_an_annotation_folder_that_cannot_be_made_says_so(photo):
    assert "Can't save a picture in" in read("--annotate", photo / "seen", photo).stderr


@settings(max_examples=30)
@given(
    st.sampled_from(["1", "L", "LA", "P", "RGB", "RGBA", "I;16", "CMYK", "F"]),
    st.tuples(*[st.sampled_from([1, 2, 7, 64, 900])] * 2),
    st.randoms(use_true_random=True),
)
def test_any_picture_gets_an_answer_and_an_annotation(tmp_path_factory, mode, size, random):
    folder = tmp_path_factory.mktemp("any")
    Image.frombytes(mode, size, random.randbytes(4 * size[0] * size[1])).save(folder / "a.tiff")
    result = read("--json", "--dice", 2, "--annotate", folder, folder / "a.tiff")
    assert [line["status"] for line in lines(result)] == ["unsure"]
    assert (folder / "a.png").exists()


@pytest.mark.parametrize("options", [(), ("--dice", 5)])
def test_throws_from_a_cup_are_read_whole_though_the_faces_repeat_and_a_keeper_lies_far_off(options):
    throws = lines(read("--json", *options, recordings.path("kitchen-wood")))
    assert [throw["faces"] for throw in throws] == [[3, 4, 5, 6, 6], [3, 4, 5, 6, 6], [1, 3, 4, 5, 6]]
