import cv2
import numpy as np
import pytest

from tests.fixtures import recordings
from tests.vision.kitchen import Kitchen
from tests.vision.watching import AGAIN, ASKED, WatchedTable, told
from vision.cameras import Recording
from vision.reader import read_dice
from vision.reading import Mount
from vision.simulator.scene import Cube
from vision.tracker import OneUnclear, ThrowAgain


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
        assert [type(report) for report in table.throw(1, 2, 3, 4, 5, blank=5)] == [ThrowAgain]
        assert table.knock() + table.gather(0, 1, seconds=2) + table.gather(seconds=2) == []


def test_keepers_that_stay_behind_after_a_refusal_are_no_throw():
    table = Kitchen()
    table.throw(6, 6, 1, 2, 3)
    table.gather(0, 1)
    assert [type(report) for report in table.throw(1, 2, 3, blank=3)] == [ThrowAgain]
    assert table.gather(0, 1, seconds=2) == []
    assert told(table.throw(1, 2, 3)) == [(1, 2, 3, 6, 6)]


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
    assert told(table.throw(5, 5, 5)) == [(1, 2, 5, 5, 5)]


def test_a_slow_computer_keeps_a_throw_that_is_picked_up_while_it_reads():
    table = Kitchen(2, reading_seconds=0.8)
    table.wait(2)
    assert told(table.throw(2, 5, seconds=0.5) + table.gather(seconds=1)) == [(2, 5)]


def test_any_number_of_dice_have_landed_though_a_hand_comes_for_them_at_once():
    table = Kitchen(0)
    assert told(table.throw(2, 5, seconds=0.13) + table.gather(frames=16)) == [(2, 5)]


TOSSES = [(2, 5), (2, 5), (1, 6), (1, 6), (3, 3)]


@pytest.mark.parametrize("shaky", [False, True])
@pytest.mark.parametrize("in_play", [0, 2])
def test_two_dice_that_a_hovering_hand_tosses_once_a_second_give_every_throw(in_play, shaky):
    table, reports = Kitchen(in_play, shaky=shaky), []
    for toss, seconds in zip(TOSSES, [0.3, 0.4, 0.5, 0.3, 0.4], strict=True):
        reports += table.toss(*toss, seconds=seconds)
    assert told(reports + table.withdraw()) == TOSSES


def test_a_hand_held_camera_sees_a_quick_throw_of_the_same_faces():
    table, reports = Kitchen(2, seed=1, shaky=True), []
    for _ in range(2):
        reports += table.throw(2, 5, seconds=0.35) + table.gather(frames=10, seconds=0)
    assert told(reports) == [(2, 5), (2, 5)]


@pytest.mark.parametrize("shaky", [False, True])
def test_quick_tosses_that_cannot_be_made_out_are_each_refused(shaky):
    table = Kitchen(2, seed=1, shaky=shaky)
    reports = table.toss(1, 2, blank=2, seconds=0.4) + table.toss(1, 2, blank=2, seconds=0.4)
    assert told(reports + table.withdraw()) == [AGAIN, AGAIN]


@pytest.mark.parametrize("out_of_view", [False, True])
def test_a_die_that_is_put_down_on_another_face_is_asked_about(out_of_view):
    table = Kitchen()
    table.throw(1, 2, 3, 4, 4)
    (report,) = table.turn_over(0, 6, out_of_view=out_of_view)
    assert (told([report]), report.faces) == ([ASKED], (2, 3, 4, 4, 6))


@pytest.mark.parametrize("keepers", [0, 1])
def test_dice_that_are_shaken_under_a_cup_onto_the_same_faces_are_asked_about(keepers):
    table = Kitchen(2 + keepers)
    table.toss(2, 5, seconds=0.3)
    table.dice[:0] = [Cube(1, x=80, y=-80)] * keepers
    table.withdraw()
    assert told(table.shake_under_cup(2, 5)) == [ASKED]
    assert told(table.shake_under_cup(3, 4)) == [(3, 4, 6)[: 2 + keepers]]


@pytest.mark.parametrize("seed", range(2))
def test_a_die_that_is_tossed_to_the_same_face_beside_a_keeper_is_a_throw_or_a_question(seed):
    table = Kitchen(2, seed=seed)
    table.dice = [Cube(1, x=80, y=-80)]
    table.toss(4, keep=1, seconds=0.5)
    assert told(table.toss(4, keep=1, seconds=0.5)) in ([(4, 6)], [ASKED])


def test_an_unreadable_die_that_touches_a_readable_one_is_the_one_to_ask_about():
    (report,) = Kitchen().throw(1, 2, 3, 4, 5, blank=1, touching=1)
    assert (type(report), report.throw.faces) == (OneUnclear, (2, 3, 4, 5))
