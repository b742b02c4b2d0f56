"""Farkle on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.layout import layout_problems
from tests.browser.looks import button, choose, double_tap, tap, type_dice
from tests.browser.venue import FAMILY, SHORT_PHONE, no_camera

pytestmark = no_camera


@pytest.fixture
def page(venue):
    venue.start("farkle", *FAMILY)
    return venue.open("/", SHORT_PHONE)


def assert_all_in_view(page):
    assert layout_problems(page) == []
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    for row in page.locator(".racer").all():
        expect(row).to_be_in_viewport(ratio=0.95)


def test_points_take_one_tap_or_two_and_any_turn_can_be_changed(page):
    totals = page.locator(".racer .total")
    expect(button(page, "450")).to_be_disabled()
    for taps, total in (["550"], "Peter banks 550"), (["Farkle"], "Farkle!"), (["+2000", "2350"], "has 2350"):
        for wording in taps:
            button(page, wording).click()
        expect(page.locator(".last-turn")).to_contain_text(total)
        assert_all_in_view(page)
    page.locator(".racer").first.click()
    tap(page, "round 1: 550")
    button(page.get_by_role("dialog"), "650").click()
    expect(totals).to_have_text(["650", "0", "2350", "0"])


def test_a_double_tap_adds_its_thousand_once(page):
    double_tap(page, button(page, "+1000"))
    expect(page.locator(".points-pad button").first).to_have_text("1000")


def test_typed_dice_show_what_scores_the_stake_and_the_risk(venue, page):
    tap(page, "Type in the dice")
    type_dice(page, 1, 4, 4, 4, 5, 6)
    expect(page.locator(".scores")).to_have_count(5)
    expect(page.locator(".stake")).to_have_text("550at stakeThrow 1 die: 67% farkle")
    assert_all_in_view(page)
    page.locator(".farkle-die").nth(1).click()
    expect(page.locator(".risk")).to_have_text("Throw 3 dice: 28% farkle")
    page.locator(".farkle-die").nth(2).click()
    expect(page.locator(".farkle-die[aria-pressed=true]")).to_have_count(0)

    tap(page, "Type in the dice")
    type_dice(page, 1, 1, 3)
    tap(page, "Save")
    expect(page.locator(".earlier")).to_have_count(3)
    venue.solve()
    choose(page, "Offer hints")
    button(page, "Hint").click()
    expect(page.locator(".hint li").first).to_have_text("Bank600")
    assert_all_in_view(page)
    tap(page, "Close the hint")
    expect(page.get_by_role("group", name="Keep")).to_be_visible()
    tap(page, "Bank 600")
    expect(page.locator(".racer .total").first).to_have_text("600")
    with page.expect_response("**/api/actions"):
        tap(page, "Roll on the screen")
    assert venue.game["on_screen"]


def test_how_to_play_follows_the_house_rules(venue):
    venue.start("farkle", "Anna", scoring="boxed", target=2000, entry=0, minimum=350)
    page = venue.phone("/")
    choose(page, "How to play")
    expect(page.locator(".lead")).to_contain_text("has banked 2000,")
    expect(page.locator(".steps")).to_contain_text("seen the dice. Every score must be at least 350.")
    expect(page.get_by_role("row", name="Three ones").locator("td")).to_have_text(["300"])
