"""When the live picture may be seen."""

import pytest

from server.camera.preview import Preview
from tests.camera.filming import jpeg_of
from vision.frames import Frame
from vision.reading import Mount
from vision.tracker import Blind, Cleared, Rest, Throw, Tracker


def test_a_frame_from_a_hidden_time_is_never_shown():
    reasons = []
    preview = Preview(lambda: reasons)
    preview.see(Frame(0, jpeg_of(1, 2)))
    assert preview.still().reading.faces == (1, 2)
    reasons.append("game")
    preview.see(Frame(1, jpeg_of(6, 5)))
    assert (preview.still(), preview.frame()) == (None, None)
    reasons.clear()
    assert (preview.still(), preview.frame()) == (None, None)


@pytest.fixture
def table(table):
    """A game that is put aside has left 6 and 5 under the cup."""
    table.start("kocka-bas")
    table.throw(6, 5)
    table.report_late(Cleared(table.now), until=table.now)
    assert table.loop.hidden == "game"
    table.wait(5)
    table.start("yacht")
    return table


@pytest.mark.parametrize(
    ("sighting", "hidden"),
    [
        (Cleared(10), None),
        (Throw((1, 2, 3, 4, 4), time=10), None),
        (Throw((1, 2, 3, 5, 6), time=10, stayed=(5, 6)), "dice"),
        (Rest((5, 6), time=10), "dice"),
        (Blind(10), "dice"),
        (Cleared(2), "dice"),
    ],
    ids=["taken away", "thrown anew", "thrown beside them", "still there", "lens covered", "old news"],
)
def test_the_dice_that_it_left_stay_hidden_until_they_are_known_to_be_gone(table, sighting, hidden):
    table.report_late(sighting, until=10)
    assert table.loop.hidden == hidden
    table.restart()
    assert table.loop.hidden == hidden


def test_another_camera_that_sees_dice_go_vouches_only_for_itself(table):
    table.loop.set_camera(Tracker(Mount.ABOVE), Mount.ABOVE, "1")
    assert table.loop.hidden == "dice"
    table.report_late(Cleared(10), until=10)
    assert table.loop.hidden is None
    table.loop.set_camera(Tracker(Mount.BELOW), Mount.BELOW, "ribbon")
    assert table.loop.hidden == "dice"


@pytest.mark.parametrize(("films", "hidden"), [("never", None), ("before", "dice"), ("during", "dice")])
def test_a_phone_that_was_not_filming_can_be_aimed_after_the_game(table, films, hidden):
    table.loop.set_camera(Tracker(Mount.BELOW), Mount.BELOW, "browser")
    for moment, kind in ("before", "kocka-bas"), ("during", "yacht"):
        if films == moment:
            table.report_late(until=table.now)
        table.start(kind)
    assert table.loop.hidden == hidden
