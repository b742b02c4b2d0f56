from random import Random

import cv2
import numpy as np
import pytest

from tests.vision.watching import (
    AGAIN,
    ASKED,
    BLANK,
    WatchedTable,
    covered,
    evening,
    frames_of,
    hand_held,
    picture_of,
    yacht_turn,
)
from vision.calibration import Calibration, Window
from vision.reader import read_dice
from vision.reading import Mount
from vision.simulator import Mishap
from vision.simulator.table import REST_FRAMES
from vision.tracker import Wanted


@pytest.mark.parametrize("counts", [(2,), ()])
def test_a_throw_is_reported_once_from_several_frames_within_300_ms(counts):
    table = WatchedTable(*counts)
    assert table.throw([5, 1]) == [(1, 5)]
    assert 2 <= REST_FRAMES - table.frames_to_spare <= 9


def test_nothing_else_that_players_do_is_a_throw():
    table = WatchedTable(2)
    table.throw([5, 1])
    assert table.peek() + table.peek(False) + table.slide() + table.pass_hand() == []
    assert table.dim(0.4) + table.dim(0) + table.dim(1) == []
    assert table.lift() + table.pass_hand() + table.sort() + table.clear() == []


def test_the_same_faces_again_are_a_throw():
    table = WatchedTable(2)
    assert table.throw([4, 4]) + table.throw([4, 4]) == [(4, 4), (4, 4)]


def test_one_die_thrown_to_the_same_face_among_keepers_is_a_throw():
    table = WatchedTable(5)
    table.throw([3, 3, 3, 3, 6])
    assert table.throw([6], keep=[3, 3, 3, 3]) == [(3, 3, 3, 3, 6)]


def test_keepers_left_behind_are_no_throw_even_if_they_number_as_many_as_one():
    table = WatchedTable(5, 3)
    table.throw([1, 2, 6, 6, 6])
    assert table.clear(keep=[6, 6, 6]) + table.sort() == []
    assert table.throw([4, 5], keep=[6, 6, 6]) == [(4, 5, 6, 6, 6)]


def test_keepers_put_back_beside_a_throw_are_no_second_throw():
    table, empty = WatchedTable(3, 2), picture_of()
    first, second = picture_of(1, 2, 6), picture_of(4, 5, 6)
    without_keeper = np.hstack([second[:, :704], empty[:, 704:]])
    frames = frames_of((empty, 3), (first, 10), (empty, 10), (without_keeper, 10), (second, 10))
    assert table.watch(frames) == [(1, 2, 6), (4, 5)]


@pytest.mark.parametrize("mishap", Mishap)
def test_a_bad_throw_is_one_throw_again_however_long_it_lies(mishap):
    table = WatchedTable(2)
    assert table.throw([5, 1], mishap=mishap) == [AGAIN]
    assert table.peek() + table.peek(False) == []
    assert table.throw([5, 1]) == [(1, 5)]


def test_a_throw_with_a_die_missing_is_refused_though_the_other_shows_a_face_of_the_last_throw():
    empty = picture_of()
    frames = frames_of((empty, 3), (picture_of(5, 1), 10), (empty, 20), (picture_of(5), 30))
    assert WatchedTable(2).watch(frames) == [(1, 5), AGAIN]


def test_a_number_of_dice_that_the_game_does_not_allow_is_refused():
    table = WatchedTable(5, 2)
    assert table.throw([1, 2, 3, 4], mishap="missing") == [AGAIN]
    assert table.reports[0].reason == "saw 3 dice, expected 2 or 5"


@pytest.mark.parametrize("lights", [[1], [0, 0.1, 0.3, 1]])
def test_dice_that_lie_there_at_start_up_are_no_throw(lights):
    frames = frames_of(*((picture_of(5, 1, light=light), 12) for light in lights))
    assert WatchedTable(2).watch(frames) == []


def test_a_face_that_shows_for_two_frames_is_not_reported():
    frames = frames_of((picture_of(), 3), (picture_of(5, 2), 2), (picture_of(5, 1), 8))
    assert WatchedTable(2).watch(frames) == [(1, 5)]


def test_from_above_a_hand_that_hides_the_dice_is_no_throw_but_an_emptied_tray_is():
    empty, dice = picture_of(cup=False), picture_of(5, 1, cup=False)
    reaching = [(covered(dice, up_to), 1) for up_to in range(400, 900, 60)]
    hidden = [*reaching, (covered(dice, 900), 30), *reversed(reaching)]
    table = WatchedTable(2, mount=Mount.ABOVE)
    assert table.watch(frames_of((empty, 3), (dice, 10), *hidden, (dice, 10))) == [(2, 6)]
    table = WatchedTable(2, mount=Mount.ABOVE)
    assert table.watch(frames_of((empty, 3), (dice, 10), (empty, 10), (dice, 10))) == [(2, 6), (2, 6)]


def test_from_above_a_keeper_that_a_hand_only_covered_has_stayed_and_one_lost_under_it_is_not_guessed():
    first, second, empty = (picture_of(*tops, cup=False) for tops in ((1, 2, 6), (4, 5, 6), ()))
    keeper = np.hstack([empty[:, :704], first[:, 704:]])
    thrown = np.hstack([empty[:, :576], second[:, 576:]])
    table = WatchedTable(1, 2, 3, mount=Mount.ABOVE)
    table.watch(frames_of((empty, 3), (first, 10), (covered(first, 900), 8), (keeper, 8), (thrown, 45)))
    throw = table.reports[1]
    assert (throw.faces, throw.stayed, throw.left) == ((1, 2), (1,), (5, 6))
    assert len(throw.aside) != 1


def test_the_reader_is_kept_for_dice_that_have_stopped():
    table = WatchedTable(1, 2, 3, 4, 5, seed=1)
    table.throw([1, 3, 5, 5, 6])
    last_read = table.tracker.latest
    table.put_aside([5, 5])
    assert table.tracker.latest is last_read


def test_from_above_dice_that_wait_in_a_palm_have_not_landed():
    tray, palm = picture_of(cup=False), picture_of(3, 4, cup=False, room=(120, 145, 195))
    frames = frames_of((tray, 3), (palm, 20), (picture_of(5, 1, cup=False), 10))
    assert WatchedTable(2, mount=Mount.ABOVE).watch(frames) == [(2, 6)]


def test_a_hand_held_camera_sees_each_throw_once():
    table = WatchedTable(lens=hand_held)
    assert table.throw([2, 3, 6]) == [(2, 3, 6)]
    assert table.lift() + table.pass_hand() == []
    assert table.throw([2, 3, 6]) == [(2, 3, 6)]


def test_dice_that_land_one_after_another_are_one_throw():
    first, both = picture_of(5, 1), picture_of(5, 1)
    first[:, 640:] = picture_of()[:, 640:]
    rolling = [(cv2.circle(first.copy(), (x, 470), 45, (200,) * 3, -1), 1) for x in range(480, 780, 25)]
    frames = frames_of((picture_of(), 3), *rolling, (both, 10))
    assert WatchedTable().watch(frames) == [(1, 5)]


def test_a_slow_computer_that_reads_every_third_frame_keeps_up():
    table = WatchedTable(2, lens=lambda frame: frame if round(frame.time * 30) % 3 == 0 else None)
    assert table.throw([6, 5]) + table.slide() + table.throw([6, 5]) == [(5, 6), (5, 6)]


def test_a_still_table_is_not_read_again():
    table = WatchedTable(2)
    table.throw([5, 1])
    last_read = table.tracker.latest
    table.dim(1)
    assert table.tracker.latest is last_read


@pytest.mark.parametrize("tops", [(5, 1), (3, 4), (6, 1)])
def test_the_evidence_shows_the_dice_in_order_and_nothing_of_the_room(tops):
    table = WatchedTable(2)
    room = picture_of(*tops, cup=False, room=(0, 0, 0), lamps=())
    room[:200] = 0, 255, 0
    table.watch(frames_of((picture_of(), 3), (room, 8)))
    evidence = cv2.imdecode(np.frombuffer(table.reports[0].evidence, np.uint8), cv2.IMREAD_COLOR)
    crops = [np.pad(crop, ((60, 60), (60, 60), (0, 0))) for crop in np.hsplit(evidence, 2)]
    assert [read_dice(crop, mount=Mount.BELOW).faces for crop in crops] == [(top,) for top in sorted(tops)]
    assert np.ptp(evidence, axis=2).max() < 40


def test_printing_a_throw_does_not_give_it_away():
    table = WatchedTable(2)
    table.throw([5, 1])
    assert "faces" not in repr(table.reports[0])


@pytest.mark.parametrize("picture_size", [(1280, 720), (640, 480)])
def test_a_calibration_is_used_only_for_pictures_of_its_size(picture_size):
    window = Window(300, 20, 680, 680)
    calibration = Calibration(mount="below", picture_size=picture_size, window=window, die_side=85)
    table = WatchedTable(2, calibration=calibration)
    assert table.throw([5, 1]) + table.slide() == [(1, 5)]
    assert table.tracker.latest.picture.shape[1] == (680 if picture_size == (1280, 720) else 1280)


def test_a_random_evening_reports_its_throws_and_nothing_else():
    for gesture, reported, due in evening(Random(0), gestures=8):
        assert reported == due, gesture


def test_half_a_keeper_on_the_rim_does_not_cast_doubt_on_a_single_thrown_die():
    how, reports, thrown, _aside = next(yacht_turn(Random(0)))
    assert (how, len(thrown), [report.faces for report in reports]) == ("overhanging", 1, [thrown])


@pytest.mark.parametrize("faces", [[6, 6], [1, 4]])
@pytest.mark.parametrize(
    ("gesture", "tumbled"), [("swirl", True), ("throw", True), ("slide_on", False), ("set_down", False)]
)
def test_dice_shaken_on_the_window_have_tumbled_and_those_brought_on_a_coaster_have_not(
    gesture, tumbled, faces
):
    table = WatchedTable()
    table.tracker.want(Wanted(frozenset({2}), 2, secret=True))
    table.place([2, 3])
    assert getattr(table, gesture)(faces) == [tuple(faces)]
    assert table.reports[0].tumbled is tumbled


@pytest.mark.parametrize("keep", [[], [2, 5, 5]])
@pytest.mark.parametrize("seed", range(3))
def test_from_above_a_die_that_rolls_out_is_missing_and_the_others_stay_while_it_is_thrown_in(keep, seed):
    table = WatchedTable(1, 2, 3, 4, 5, mount=Mount.ABOVE, seed=seed)
    table.throw([1, 2, 3, 5, 5])
    table.throw([6, 4, 4, 1, 3][len(keep) :], keep, rolls_off=True)
    table.throw([5], keep=table.table.faces)
    table.dim(1)
    _, short, completed = table.reports
    assert (len(short.faces), len(short.stayed), short.missing) == (4, len(keep), True)
    assert (len(completed.faces), completed.stayed, completed.missing) == (5, short.faces, False)


@pytest.mark.parametrize("face", range(1, 7))
def test_keepers_that_are_slid_off_to_either_side_are_known_whatever_their_face(face):
    table, other = WatchedTable(1, 2, 3, 4, 5, seed=1), face % 6 + 1
    table.throw([face, face, other, other, other])
    table.put_aside([face, face])
    table.throw([other] * 3)
    assert table.reports[1].aside == ((face, face),)


def test_a_keeper_taken_back_by_a_hand_that_hardly_shows_is_not_mistaken():
    how, (throw,), _, aside = next(yacht_turn(Random(33)))
    assert (how, aside in throw.aside) == ("changed mind", True)


def test_dice_that_land_as_they_lay_but_in_each_others_places_are_a_throw():
    empty = picture_of()
    frames = frames_of((empty, 3), (picture_of(5, 1), 10), (empty, 20), (picture_of(1, 5), 10))
    assert WatchedTable(2).watch(frames) == [(1, 5), (1, 5)]


def test_a_die_that_lands_where_one_with_its_face_had_lain_is_a_throw():
    _, reports, thrown, _ = next(yacht_turn(Random(37)))
    assert [report.faces for report in reports] == [thrown] == [(6,)]


@pytest.mark.parametrize("seed", [55, 56], ids=["taken for clutter", "with the cup behind it"])
def test_half_a_keeper_on_the_rim_does_not_spoil_the_throw(seed):
    how, reports, thrown, aside = next(yacht_turn(Random(seed)))
    assert (how, [(report.faces, report.aside) for report in reports]) == (
        "overhanging",
        [(thrown, (aside,))],
    )


def test_a_die_that_seems_to_slide_as_it_is_scooped_up_with_others_is_no_keeper():
    _, (throw,), _, aside = next(yacht_turn(Random(22)))
    assert throw.aside == (aside,)


def test_a_bad_throw_that_is_picked_up_at_once_is_still_refused():
    table = WatchedTable(2)
    table.table.throw([5, 1], mishap="cocked")
    assert table.watch(list(table.table.film())[:-18]) + table.clear() == [AGAIN]


def test_dice_that_cannot_be_made_out_at_all_are_refused_once_for_each_throw():
    table = WatchedTable(2, seed=1, style=BLANK)
    table.clear()
    assert table.throw([2, 5]) + table.dim(1) + table.dim(1) == [AGAIN]
    assert table.peek() + table.slide() + table.lift() + table.pass_hand() + table.dim(1) == []
    table.tracker.want(Wanted(frozenset({2}), 2, secret=True))
    assert table.slide_on([1, 2]) + table.dim(1) + table.dim(1) == [AGAIN]


def test_a_die_that_is_put_down_on_another_face_is_asked_about():
    table = WatchedTable(1, 2, 3)
    table.throw([1, 2, 3])
    assert (table.lift_die(), table.lift_die(to=6)) == ([], [ASKED])
    table.put_aside([face for face in table.table.faces if face != 6])
    assert table.turn_over(6, 5) == [ASKED]


def test_a_die_that_lands_unseen_on_the_same_face_among_keepers_is_asked_about():
    table = WatchedTable(5)
    table.throw([3, 3, 3, 3, 6])
    table.table.throw([6], keep=[3, 3, 3, 3])
    frames = list(table.table.film())
    assert table.watch(frames[:10] + frames[-REST_FRAMES:]) == [ASKED]


@pytest.mark.parametrize("secret", [False, True])
def test_dice_that_are_shaken_on_the_window_onto_the_same_faces_are_a_throw(secret):
    table = WatchedTable()
    table.tracker.want(Wanted(frozenset({2}), 2, secret))
    table.place([2, 5])
    assert table.swirl([2, 5]) == [(2, 5)]
