import cv2
import numpy as np
import pytest

from tests.fixtures import recordings
from tests.vision.kitchen import BLANK, Kitchen
from tests.vision.watching import WatchedTable
from vision.cameras import Recording
from vision.reader import read_dice
from vision.reading import Mount
from vision.tracker import OneUnclear, ThrowAgain


def faces(reports):
    return [report.faces for report in reports]


def test_a_turn_on_a_striped_cloth_with_clutter_and_knocks_needs_no_tap():
    table = WatchedTable(1, 2, 3, 4, 5, mount=Mount.ABOVE)
    table.watch(Recording(recordings.path("kitchen-stripes")).frames())
    assert [(throw.faces, throw.stayed) for throw in table.reports] == [
        ((2, 4, 4, 5, 6), ()),
        ((3, 4, 4, 6, 6), (4, 4, 6)),
        ((3, 3, 4, 4, 6), (3, 4, 4, 6)),
    ]


def test_a_die_that_rolls_out_and_is_thrown_in_again_completes_its_throw():
    table = Kitchen()
    table.throw(6, 6, 6, 1, 2)
    table.gather(0, 1, 2)
    (short,), (completed,) = table.throw(4, 3, rolling_out=1), table.throw(6)
    assert (short.faces, short.stayed, short.missing) == ((4, 6, 6, 6), (6, 6, 6), True)
    assert (completed.faces, completed.stayed) == ((4, 6, 6, 6, 6), short.faces)


def test_dice_that_cannot_be_made_out_are_reported_once_for_each_throw():
    table = Kitchen()
    for _ in range(2):
        assert [type(report) for report in table.throw(1, 2, 3, 4, 5, style=BLANK)] == [ThrowAgain]
        assert table.knock() + table.gather(0, 1, seconds=2) + table.gather(seconds=2) == []


def test_keepers_that_stay_behind_after_a_refusal_are_no_throw():
    table = Kitchen()
    table.throw(6, 6, 1, 2, 3)
    table.gather(0, 1)
    assert [type(report) for report in table.throw(1, 2, 3, style=BLANK)] == [ThrowAgain]
    assert table.gather(0, 1, seconds=2) == []
    assert faces(table.throw(1, 2, 3)) == [(1, 2, 3, 6, 6)]


def test_one_unclear_die_keeps_the_throw_and_is_last_in_the_evidence():
    table = Kitchen()
    table.throw(6, 6, 1, 1, 3)
    table.gather(0, 1)
    (report,) = table.throw(2, 5, 4, smudged=1)
    assert isinstance(report, OneUnclear)
    throw = report.throw
    assert (throw.faces, throw.stayed, throw.left) == ((4, 5, 6, 6), (6, 6), (1, 1, 3))
    assert (throw.aside, throw.missing) == (((),), False)
    evidence = cv2.imdecode(np.frombuffer(throw.evidence, np.uint8), cv2.IMREAD_COLOR)
    *read, unclear = (np.pad(crop, ((60, 60), (60, 60), (0, 0))) for crop in np.hsplit(evidence, 5))
    assert [read_dice(crop).faces for crop in read] == [(4,), (5,), (6,), (6,)]
    assert (unclear > 245).all(axis=2).sum() > 1000
    table.smudged.clear()
    assert table.knock() == []


@pytest.mark.parametrize(("secret", "smudged"), [(True, 1), (False, 2)])
def test_secret_dice_and_two_unclear_ones_are_only_refused(secret, smudged):
    reports = Kitchen(secret=secret).throw(2, 2, 4, 5, 6, smudged=smudged)
    assert [type(report) for report in reports] == [ThrowAgain]


def test_a_knock_or_a_coin_beside_all_the_dice_is_no_throw():
    table = Kitchen()
    table.throw(1, 2, 3, 4, 6)
    cv2.circle(table.cloth, (640, 640), 28, (60, 170, 210), cv2.FILLED)
    assert table.wait(1) + table.knock() + table.gather(0, 1, seconds=2) == []
    assert faces(table.throw(5, 5, 5)) == [(1, 2, 5, 5, 5)]


def test_a_slow_computer_keeps_a_throw_that_is_picked_up_while_it_reads():
    table = Kitchen(2, reading_seconds=0.8)
    table.wait(2)
    assert faces(table.throw(2, 5, seconds=0.5) + table.gather(seconds=1)) == [(2, 5)]


def test_any_number_of_dice_have_landed_though_a_hand_comes_for_them_at_once():
    table = Kitchen(0)
    assert faces(table.throw(2, 5, seconds=0.13) + table.gather(frames=16)) == [(2, 5)]


@pytest.mark.parametrize("shaky", [False, True])
@pytest.mark.parametrize("in_play", [0, 2])
def test_two_dice_that_are_tossed_once_a_second_give_every_throw(in_play, shaky):
    table, reports = Kitchen(in_play, shaky=shaky), []
    tosses = [(2, 5), (1, 6), (2, 6) if shaky else (1, 6), (3, 3), (4, 6)]
    for toss in tosses:
        reports += table.throw(*toss, seconds=0.35) + table.gather(frames=10, seconds=0)
    assert faces(reports) == tosses
