import hashlib
import json

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from tests.bench import reader as bench
from tests.bench import reader_baseline
from tests.vision.reader_fixtures import BLACK, FOLDER, PURPLE, at_an_angle, glint, lay, shot, table
from tests.vision.reader_traps import TRAPS, dice_on_paper
from vision.pictures import load_picture
from vision.reader import MAX_DICE, read_dice
from vision.reader.face_check import MODEL, POSE_VALUES, SECOND_MODEL
from vision.reader.pyramid import PATCH_PIXELS
from vision.reading import Mount, Trouble
from vision.training.lens import develop
from vision.training.samples import make_samples

FIXTURES = [(mount, row) for mount in Mount for row in bench.labelled_rows(FOLDER / mount)]


def two_dice():
    return develop(lay(lay(table(), 5, 90, 100), 1, 210, 200))


@pytest.mark.parametrize(("mount", "row"), FIXTURES, ids=[row["file"] for _, row in FIXTURES])
def test_what_once_went_wrong_stays_right(mount, row):
    reading = read_dice(load_picture(FOLDER / mount / row["file"]), expected=int(row["dice"]), mount=mount)
    assert (" ".join(map(str, reading.faces)) or "refuse") == row["faces"], reading.reason


@pytest.mark.parametrize("pips", range(1, 7))
def test_from_below_the_top_face_is_the_opposite_one(pips):
    picture = develop(lay(table(), pips))
    assert read_dice(picture, mount=Mount.ABOVE).faces == (pips,)
    assert read_dice(picture, mount=Mount.BELOW).faces == (7 - pips,)


def test_specks_that_look_like_a_two_of_another_size_do_not_oust_a_lone_one():
    specks = load_picture(FOLDER / "checks" / "dust.jpg")
    one = cv2.resize(shot(lay(table(0.02), 1))[80:220, 80:220], specks.shape[:2])
    assert read_dice(np.hstack([one, specks])).faces == (1,)


@pytest.mark.parametrize("scale", [0.4, 0.6, 1, 1.7, 4, 12])
def test_dice_are_read_at_any_size(scale):
    picture = cv2.resize(two_dice(), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    assert read_dice(picture).faces == (1, 5)


def test_small_dice_are_found_in_a_large_photo():
    picture = cv2.copyMakeBorder(two_dice(), 2000, 700, 500, 3200, cv2.BORDER_REPLICATE)
    assert read_dice(picture, expected=2).faces == (1, 5)


@pytest.mark.parametrize("die_side", [45, 70, 110])
def test_a_calibration_for_other_dice_still_reads(die_side):
    assert read_dice(two_dice(), die_side=die_side).faces == (1, 5)


@pytest.mark.parametrize("expected", [1, 3])
def test_another_number_of_dice_is_refused_without_naming_a_face(expected):
    reading = read_dice(two_dice(), expected=expected)
    assert (reading.faces, reading.reason) == ((), f"saw 2 dice, expected {expected}")


def crowd(faces):
    """The dice in rows of six."""
    cells = [shot(lay(table(), pips, spin=0.3 * at))[90:210, 90:210] for at, pips in enumerate(faces)]
    cells += [shot(table())[:120, :120]] * (-len(cells) % 6)
    return np.vstack([np.hstack(cells[at : at + 6]) for at in range(0, len(cells), 6)])


@pytest.mark.parametrize("kinds", [[6], [1, 2, 3, 4, 5, 6]], ids=["sixes", "mixed"])
def test_dice_are_read_up_to_the_limit_and_refused_past_it(kinds):
    faces = (kinds * 36)[:36]
    assert read_dice(crowd(faces[:MAX_DICE])).faces == tuple(sorted(faces[:MAX_DICE]))
    for count in (MAX_DICE + 1, 36):
        assert read_dice(crowd(faces[:count])).trouble is Trouble.TOO_MANY


@pytest.mark.parametrize("pips", range(1, 7))
def test_a_slanting_view_gives_the_top_face_or_none(pips):
    for degrees in (20, 35, 48):
        assert read_dice(shot(at_an_angle(pips, degrees))).faces == (pips,)
    for degrees in (58, 66, 74):
        assert read_dice(shot(at_an_angle(pips, degrees))).faces in ((pips,), ())


@pytest.mark.parametrize(("trap", "seed"), [(trap, seed) for trap, seeds in TRAPS.items() for seed in seeds])
def test_a_trap_is_read_right_or_refused(trap, seed):
    picture, expected, faces = trap(np.random.default_rng(seed))
    assert read_dice(picture, expected=expected).faces in ((), tuple(sorted(faces)))


def test_two_dice_on_a_sheet_of_paper_are_read_and_not_the_sheet():
    picture, _, faces = dice_on_paper(np.random.default_rng(0))
    assert read_dice(picture).faces == tuple(sorted(faces))


@pytest.mark.parametrize("scale", [0.6, 0.7, 1])
def test_one_die_too_many_is_never_dropped_as_clutter(scale):
    extra = cv2.resize(shot(lay(table(), 1, colours=BLACK))[90:210, 90:210], None, fx=scale, fy=scale)
    picture = shot(lay(lay(table(), 5, 80, 90), 2, 210, 90))
    picture[175 : 175 + len(extra), 100 : 100 + len(extra)] = extra
    assert read_dice(picture, expected=2).trouble is Trouble.WRONG_COUNT


def test_small_dice_are_found_on_a_cloth_with_more_dots_than_the_search_has_looks():
    canvas = np.full((540, 960, 3), 0.7, np.float32)
    for x in range(20, 960, 70):
        for y in range(20, 540, 60):
            cv2.circle(canvas, (x + y % 120 // 2, y), 12, (0.02, 0.1, 0.02), cv2.FILLED)
    picture = shot(canvas)
    picture[245:305, 450:510] = shot(lay(table(0.7), 2, colours=PURPLE), 0.5)[45:105, 45:105]
    assert read_dice(picture, expected=1).faces == (2,)


def test_a_glint_over_the_middle_of_a_three_does_not_make_it_a_two():
    reading = read_dice(develop(lay(table(), 3) + glint(2, 16)), expected=1)
    assert reading.trouble is Trouble.GLARE


def test_a_cocked_die_is_named_as_the_trouble():
    picture = develop(lay(lay(table(), 5, 90, 100), 4, 210, 200, spin=0, tilt=0.5))
    reading = read_dice(picture, expected=2, mount=Mount.BELOW)
    assert {die.pips: die.trouble for die in reading.dice} == {5: None, 4: Trouble.NOT_FLAT}


@given(st.integers(1, 160), st.integers(1, 160), st.integers(1, 12), st.integers(0, 2**32))
def test_noise_of_any_shape_and_grain_is_refused(width, height, grain, seed):
    noise = np.random.default_rng(seed).integers(
        0, 256, (height // grain + 1, width // grain + 1, 3), np.uint8
    )
    assert not read_dice(cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC), expected=2).sure


@pytest.mark.parametrize("shape", [(1, 1), (20, 40_000), (40_000, 3)])
def test_a_dot_or_a_strip_is_refused(shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert read_dice(noise).trouble is Trouble.NO_DICE


def test_each_network_is_under_a_megabyte():
    assert max(model.stat().st_size for model in (MODEL, SECOND_MODEL)) < 1_000_000


@pytest.mark.parametrize("model", [MODEL, SECOND_MODEL], ids=lambda model: model.stem)
def test_each_network_is_the_one_that_its_training_recorded(model):
    record = json.loads(model.with_suffix(".json").read_text())
    assert record["sha256"] == hashlib.sha256(model.read_bytes()).hexdigest()
    assert all(record[key] for key in ("commit", "arguments", "versions"))


def test_training_samples_are_repeatable_and_cover_every_face():
    patches, targets = make_samples(range(16))
    assert patches.shape[1:] == (PATCH_PIXELS, PATCH_PIXELS, 3)
    assert targets.shape == (len(patches), 1 + POSE_VALUES)
    assert set(targets[:, 0]) >= set(range(7))
    first, _ = make_samples(range(1))
    assert np.array_equal(first, patches[: len(first)])


@pytest.fixture
def benchmark(tmp_path, monkeypatch):
    """Runs it on these rows of labels, with a baseline of its own."""
    cv2.imwrite(tmp_path / "a.png", two_dice())
    cv2.imwrite(tmp_path / "glint.png", develop(lay(table(), 3) + glint(2, 16)))
    monkeypatch.setattr(reader_baseline, "BASELINE", tmp_path / "baseline.json")
    reader_baseline.BASELINE.write_text("{}")

    def run(rows, *options):
        (tmp_path / "labels.csv").write_text("\n".join(["file,dice,faces", *rows]))
        return CliRunner().invoke(bench.main, [str(tmp_path), *options])

    return run


def test_the_benchmark_counts_no_tap_one_tap_another_try_and_wrong(benchmark):
    rows = ["a.png,2,5 1", "glint.png,1,3", "a.png,3,1 1 5", "a.png,2,2 5", "a.png,2,refuse"]
    assert benchmark(rows).stdout.splitlines()[-1].split()[:6] == ["all", "5", "1", "1", "1", "2"]


@pytest.mark.parametrize(
    ("before", "now", "complaint"),
    [
        ("a.png,2,1 5", "glint.png,1,3", "0 with no tap, down from 1"),
        ("glint.png,1,3", "a.png,3,1 1 5", "0 with no tap or one tap, down from 1"),
        ("a.png,3,refuse", "a.png,2,refuse", "1 wrong, up from 0"),
    ],
)
def test_the_benchmark_fails_when_a_figure_drops(benchmark, before, now, complaint):
    assert benchmark([before], "--record").exit_code == benchmark([before]).exit_code == 0
    result = benchmark([now])
    assert (result.exit_code, complaint in result.output) == (1, True)
