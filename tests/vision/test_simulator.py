from itertools import combinations
from random import Random

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.vision.watching import picture_of
from vision.simulator import SimulatedTable
from vision.simulator.landing import land
from vision.simulator.scene import Cube, Cup
from vision.simulator.stills import still


@pytest.mark.parametrize("top", range(1, 7))
def test_the_camera_sees_the_underside_of_a_die_80_pixels_wide(top):
    picture = picture_of(top)
    body = (picture[260:460, 540:740, 1] > 120).astype(np.uint8)
    outline, *pips = sorted(cv2.findContours(body, cv2.RETR_LIST, 2)[0], key=cv2.contourArea, reverse=True)
    assert picture.shape == (720, 1280, 3)
    assert len(pips) == 7 - top
    assert cv2.minAreaRect(outline)[1] == pytest.approx((80, 80), abs=3)


@given(st.integers(0, 2**32), st.floats(0, 1))
def test_landed_dice_never_overlap(seed, touching):
    dice = land([Cube(1)] * 6, Cup(), Random(seed), touching=touching)
    assert min(np.hypot(one.x - other.x, one.y - other.y) for one, other in combinations(dice, 2)) >= 16


def test_a_seed_always_gives_the_same_still():
    assert np.array_equal(still(7).picture, still(7).picture)
    assert not np.array_equal(still(7).picture, still(8).picture)


def test_the_table_knows_its_dice_and_cup():
    table = SimulatedTable()
    table.throw([6, 2, 2])
    table.throw([1], keep=[2, 2])
    table.peek()
    assert (table.faces, table.cup) == ((1, 2, 2), "tilted")
    table.clear()
    assert (table.faces, table.cup) == ((), "off")


@pytest.mark.parametrize(("faces", "keep"), [([], []), ([7], []), ([1] * 7, []), ([1], [3])])
def test_an_impossible_throw_changes_nothing(faces, keep):
    table = SimulatedTable()
    with pytest.raises(ValueError, match="dice"):
        table.throw(faces, keep)
    assert list(table.film()) == []


def test_one_keeper_is_put_back_and_thrown_with_the_rest():
    table = SimulatedTable()
    table.place([1, 2], aside=[5, 6, 6])
    table.put_back([6])
    assert (table.faces, table.aside) == ((1, 2, 6), (5, 6))
    table.throw([3, 3, 4])
    assert (table.faces, table.aside) == ((3, 3, 4), (5, 6))


def test_the_lens_is_covered_for_so_many_seconds():
    table = SimulatedTable()
    table.place([6, 6])
    table.cover_lens(seconds=1)
    hidden = [frame.thumbnail.max() < 150 for frame in table.film()]
    assert 30 <= sum(hidden) <= 40
    assert not hidden[-1]
