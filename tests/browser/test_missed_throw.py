"""The question about dice that may have been thrown in the middle of a turn."""

import pytest
from playwright.sync_api import expect

from tests.browser.looks import button, tap
from tests.browser.venue import TINY_PHONE
from vision.tracker import Disturbed, MaybeThrown


def knock_over(venue, *faces):
    venue.wait(2)
    venue.table.loop.see(Disturbed(venue.now))
    venue.table.loop.see(MaybeThrown(faces, b"", venue.now))


@pytest.mark.parametrize(
    ("kind", "faces", "question"),
    [("yacht", (1, 3, 5, 5, 6), "Was that throw 2?"), ("farkle", (1, 2, 3, 5, 5, 6), "Was that a throw?")],
)
def test_no_puts_it_away_on_one_screen_and_yes_counts_the_dice(venue, kind, faces, question):
    venue.start(kind, "Anna", "Béla")
    venue.throw(*faces)
    hers, his = venue.phone(), venue.phone()
    knock_over(venue, *faces[:-1], 5)
    tap(hers, "No")
    expect(hers.get_by_text(question)).to_be_hidden()
    expect(his.get_by_text(question)).to_be_visible()
    assert venue.game["throws"] == 1
    tap(his, "Yes")
    expect(his.get_by_text(question)).to_be_hidden()
    assert venue.game["throws"] == 2


def test_no_box_moves_under_a_thumb_when_it_comes(venue):
    venue.start("yacht", "Anna", "Béla")
    venue.throw(1, 3, 5, 5, 6)
    page = venue.open("/play", TINY_PHONE)
    before = button(page, "Score Fives: 10").bounding_box()
    knock_over(venue, 1, 3, 4, 5, 6)
    expect(button(page, "Yes")).to_be_visible()
    assert button(page, "Score Fives: 10").bounding_box() == before
