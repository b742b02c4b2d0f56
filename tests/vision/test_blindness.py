import cv2
import numpy as np
import pytest

from tests.vision.watching import WatchedTable, covered, frames_of, picture_of
from vision.reading import Mount
from vision.tracker import Blind, Cleared, Disturbed, Rest, Throw, Wanted
from vision.watcher import Timeline

COVERS = {"black": (0, 0, 0), "as dark as the cup": (36, 35, 35), "finger": (40, 50, 120), "card": (200,) * 3}


def kinds(table):
    """The kinds of event since the last call, but for `Disturbed`."""
    events, table.events = table.events, []
    return [type(event) for event in events if not isinstance(event, Disturbed)]


@pytest.fixture
def hidden():
    table = WatchedTable()
    table.tracker.want(Wanted(frozenset({2}), 2, secret=True))
    table.throw([5, 1])
    assert kinds(table) == [Throw]
    return table


@pytest.mark.parametrize("gesture", ["clear", "slide_off"])
def test_dice_that_leave_in_plain_view_are_cleared_once(hidden, gesture):
    getattr(hidden, gesture)()
    hidden.pass_hand()
    assert kinds(hidden) == [Cleared]


@pytest.mark.parametrize("share", [1, 0.7])
@pytest.mark.parametrize("cover", COVERS)
def test_a_covered_lens_clears_nothing_and_uncovering_is_no_throw(hidden, cover, share):
    for _ in range(5):
        hidden.cover_lens(share, COVERS[cover])
    hidden.cover_lens(0, COVERS[cover])
    seen = kinds(hidden)
    assert seen == [Blind, Rest] or (share < 1 and seen == [Rest])


@pytest.mark.parametrize("light", [0, 0.1, 0.3])
def test_a_light_that_goes_down_clears_nothing(hidden, light):
    for _ in range(6):
        hidden.dim(light)
    hidden.dim(1)
    seen = kinds(hidden)
    assert (set(seen) - {Blind}, Blind in seen or light > 0) == ({Rest}, True)


def test_dice_thrown_behind_a_cover_are_a_rest_and_the_next_throw_counts(hidden):
    hidden.cover_lens()
    hidden.throw([6, 6])
    hidden.cover_lens(0)
    assert hidden.events[-1].faces == (6, 6)
    hidden.throw([2, 3])
    assert kinds(hidden) == [Blind, Rest, Throw]


@pytest.mark.parametrize("mount", Mount)
@pytest.mark.parametrize("share", [1, 0.7])
def test_dice_behind_a_lens_that_is_covered_from_the_start_are_no_throw(mount, share):
    table = WatchedTable(2, mount=mount)
    table.table.place([5, 1])
    table.table.cover_lens(share)
    list(table.table.film())
    table.cover_lens(share)
    table.cover_lens(0)
    assert kinds(table) == [Rest]


def test_a_fresh_start_is_blind_once_and_clears_nothing(hidden):
    told = []
    timeline = Timeline(lambda: 0, told.append)
    timeline.tell([], 0)
    timeline.go_blind()
    hidden.table.clear()
    list(hidden.table.film())
    hidden.tracker.start_afresh()
    hidden.dim(1), hidden.dim(1)
    timeline.tell(hidden.events, 0)
    assert kinds(hidden) == [Blind]
    assert sum(isinstance(event, Blind) for event in told) == 1


def test_from_above_a_covered_lens_is_blindness_and_uncovering_is_no_throw():
    table = WatchedTable(2, mount=Mount.ABOVE)
    table.throw([5, 1])
    table.cover_lens(seconds=1)
    assert kinds(table) == [Throw, Blind, Rest]


def test_from_above_a_hand_or_a_cup_over_the_dice_clears_nothing_but_a_bare_table_does():
    dice = picture_of(5, 1, cup=False)[220:500, 460:820]
    bare = np.full_like(dice, dice[0, 0])
    hand = covered(picture_of(5, 1, cup=False), 900)[220:500, 460:820]
    cup = cv2.circle(dice.copy(), (180, 140), 135, (30, 40, 70), -1)
    table = WatchedTable(2, mount=Mount.ABOVE)
    table.watch(frames_of((bare, 30), (dice, 10), (hand, 90), (dice, 10), (cup, 90), (dice, 10), (bare, 20)))
    assert kinds(table) == [Throw, Rest, Rest, Cleared]
