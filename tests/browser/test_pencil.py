"""An evening with no camera and no panel: two taps a turn, on one screen, and anything can be put right."""

import pytest
from playwright.sync_api import expect

from server.games.kocka_bas import MAEXCHEN
from tests.browser.layout import assert_tidy
from tests.browser.looks import (
    box,
    button,
    choose,
    claim,
    hand,
    hurried,
    lives,
    seat,
    shown_faces,
    tap,
    toast,
)
from tests.browser.venue import FAMILY, SHORT_PHONE, TINY_PHONE

pytestmark = pytest.mark.parametrize("venue", [{"camera": False, "panel": False}], indirect=True)

COUNT_GESTURES = """{
    window.gestures = { click: 0, scroll: 0 };
    for (const type in gestures) addEventListener(type, () => gestures[type]++, true);
}"""
OUT_OF_VIEW = """selector => [...document.querySelectorAll(selector)].filter(element => {
    const { left, top, width, height } = element.getBoundingClientRect();
    const hit = share => document.elementFromPoint(left + width / 2, top + share * height);
    return !element.contains(hit(0.1)) || !element.contains(hit(0.9));
}).map(element => element.textContent)"""
WHOLE_GAME = ".sheet thead th, .sheet td.turn button, .sheet [scope=row], .helpers button"


def value(page, name):
    return button(page.get_by_role("dialog"), name)


def test_a_whole_yahtzee_takes_two_taps_a_turn_and_no_scrolling(venue):
    venue.start("yahtzee", *FAMILY)
    page = venue.open("/", SHORT_PHONE, script=COUNT_GESTURES)
    expect(page.locator(".sheet .name")).to_have_text(["Peter", "Susan", "Oliver", "Anna"])
    expect(page.locator(".troubles")).to_be_empty()
    for turn in range(52):
        page.locator(".blank").last.click()
        page.locator(".point-choices button").nth(-1 if turn % 4 == 1 else 0).click()
        expect(page.locator(".written")).to_have_count(turn + 1)
    assert page.evaluate("gestures") == {"click": 104, "scroll": 0}
    expect(page.locator(".ending")).to_contain_text("Susan wins!")
    # With every number box open, the straights and the full house could take no joker.
    assert (venue.game["players"][1]["bonus"], venue.game["players"][1]["extra"]) == (35, 800)


def test_a_whole_kocka_bas_takes_two_taps_a_round_and_no_scrolling(venue):
    venue.start("kocka-bas", *FAMILY, lives=1)
    page = venue.open("/", SHORT_PHONE, script=COUNT_GESTURES)
    for name in "Peter", "Anna", "Oliver":
        seat(page, name).click()
        tap(page, f"{name} loses 1 life.")
        expect(seat(page, name)).to_contain_text("Out")
    assert page.evaluate("gestures") == {"click": 6, "scroll": 0}
    expect(page.locator(".ending")).to_contain_text("Susan wins!")
    assert "window" not in page.locator("body").inner_text()


@pytest.mark.parametrize("size", [(390, 720), (320, 568), (720, 390), (932, 430)])
def test_the_names_the_boxes_and_the_ways_to_enter_dice_are_in_view_together(venue, size):
    venue.start("yatzy", *FAMILY)
    page = venue.open("/", dict(zip(("width", "height"), size, strict=True)))
    assert page.evaluate(OUT_OF_VIEW, WHOLE_GAME) == []
    venue.act("throw", faces=[1, 3, 5, 5, 6])
    expect(page.locator(".option")).to_have_count(15)
    assert page.evaluate(OUT_OF_VIEW, f"{WHOLE_GAME}, .holdable") == []
    assert_tidy(page, "whole-game")


def test_on_the_smallest_phone_the_claims_can_be_hit_and_the_loser_is_in_view_and_one_tap_away(venue):
    venue.start("kocka-bas", *FAMILY, **MAEXCHEN.rules)
    page = venue.open("/", TINY_PHONE)
    assert_tidy(page, "tiny-claims")
    claim(page, 21).click()
    expect(button(page, "I give up")).to_be_visible()
    assert_tidy(page, "tiny-answers")
    assert page.evaluate(OUT_OF_VIEW, ".rung, .seat, .moves button") == []
    tap(page, "I doubt it")
    tap(page, "Susan Richardson lost the round")
    expect(lives(page, "Susan")).to_have_accessible_name("1 life")


def test_a_box_opens_by_its_name_too_and_no_hover_sticks_to_a_touch(venue):
    venue.start("yacht", "Anna")
    page = venue.phone(touch=True)
    page.get_by_role("rowheader", name="Fours").tap()
    value(page, "16").tap()
    expect(box(page, "fours")).to_have_text("16")
    button(page, "Score Fives").hover()
    expect(button(page, "Score Fives")).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_a_wrong_loser_is_changed_rounds_later_and_a_round_struck_out_after_the_game(venue):
    venue.start("kocka-bas", "Anna", "Béla", "Cili")
    venue.claim(65, on=[3, 1])
    venue.act("doubt")
    for loser in 1, 2, 2:
        venue.act("lose", seat=loser)
    page, other = venue.phone(), venue.phone()
    choose(other, "Turns so far")
    expect(other.get_by_role("button", name="Change round")).to_have_count(3)
    seat(page, "Béla").click()
    tap(page, "Change an earlier round")
    tap(page, "Change round 2")
    expect(page.get_by_role("dialog")).to_contain_text("Entered so far: Béla")
    assert_tidy(page, "change-round")
    value(page, "Anna").click()
    expect(toast(page)).to_contain_text(
        "Anna lost round 2. Anna goes from 2 to 1 life. Béla goes from 2 to 3"
    )
    expect(other.get_by_role("dialog")).to_be_hidden()

    venue.act("finish")
    expect(page.locator(".ending .button")).to_have_text(["OKOKRematch", "Recap", "New game"])
    venue.start("yacht")
    page.goto("/history/1")
    tap(page, "Change round 4")
    tap(page, "Nobody: strike it out")
    expect(page.locator(".result .chip", has_text="Cili")).to_contain_text("2 lives")


def test_a_schocken_round_gets_another_loser_and_other_chips(venue):
    venue.start("schocken", "Anna", "Béla", "Cili")
    venue.act("lose", seat=1, chips=3)
    venue.act("lose", seat=0, chips=6)
    page = venue.phone()
    choose(page, "Turns so far")
    tap(page, "Change round 1")
    value(page, "Cili").click()
    value(page, "2 chips").click()
    expect(page.locator(".burden b")).to_have_text(["6", "0", "2"])


def test_more_columns_are_counted_in_the_corner_and_a_tap_shows_them(venue):
    venue.start("yacht", *FAMILY, "Feri", "Gizi", "Hunor")
    page = venue.open("/", SHORT_PHONE)
    expect(button(page, "More players")).to_have_attribute("data-hidden", "3")
    button(page, "More players").click()
    expect(button(page, "Earlier players")).to_have_attribute("data-hidden", "3")
    expect(page.get_by_role("columnheader", name="Hunor")).to_be_in_viewport(ratio=0.9)


def test_a_wrong_box_is_moved_two_turns_later_and_changed_again_after_the_game(venue):
    venue.start("yacht", "Anna", "Béla")
    for name, points in ("threes", 12), ("ones", 3), ("chance", 20), ("chance", 25):
        venue.act("score", box=name, points=points)
    page = venue.phone()
    tap(page, "Change Threes of Anna")
    value(page, "Fours").click()
    value(page, "16").click()
    expect(toast(page)).to_contain_text("Anna: Threes held 12, and is open again. Anna: Fours, 16 points.")
    button(page, "Undo").click()
    expect(box(page, "threes").first).to_have_text("12")
    button(page, "Redo").click()
    expect(page.locator("tfoot td")).to_have_text(["36", "28"])
    choose(page, "Turns so far")
    expect(page.locator(".sheet-turn")).to_contain_text(["Chance", "Chance", "Fours · changed later", "Ones"])

    venue.act("finish")
    venue.start("kocka-bas")
    page.goto("/history/1")
    tap(page, "Change Fours of Anna")
    value(page, "0").click()
    expect(toast(page)).to_contain_text("Béla wins!")
    expect(page.locator(".result .warning")).to_contain_text("Béla")


def test_dice_on_the_screen_keep_their_holds_and_are_marked(venue):
    venue.start("yacht", "Anna")
    page = venue.phone()
    tap(page, "Roll on the screen")
    expect(page.locator(".now")).to_have_text("Anna · Throw 1 of 3 · rolled on a screen")
    kept = shown_faces(hand(page))[-1]
    hand(page).last.click()
    expect(hand(page).last).to_have_attribute("aria-pressed", "true")
    tap(page, "Roll on the screen")
    expect(page.locator(".now")).to_contain_text("Throw 2 of 3")
    assert (venue.game["kept"], venue.game["on_screen"]) == ([kept], True)


def test_a_hidden_throw_on_the_screen_is_for_that_phone_alone(venue):
    venue.start("kocka-bas")
    own, other = venue.phone(), venue.phone()
    tap(own, "Roll on the screen")
    value(own, "Peek").click()
    faces = shown_faces(own.locator(".peeked"))
    expect(other.get_by_text("Thrown", exact=True)).to_be_visible()
    expect(button(other, "Peek")).to_have_count(0)
    own.keyboard.press("Escape")
    claim(own, 21).click()
    venue.caught_up(other)
    tap(other, "I doubt it")
    expect(other.locator(".evidence")).to_have_text("Rolled on a screen")
    assert shown_faces(other.locator(".thrown")) == faces


def test_a_slip_onto_the_next_claim_is_no_claim_in_the_next_players_name(venue):
    venue.start("kocka-bas")
    page = venue.phone()
    claim(page, 61).click()
    expect(claim(page, 61)).to_be_disabled()
    with hurried(page):
        claim(page, 62).click()
    tap(page, "I doubt it")
    expect(page.locator(".middle")).to_contain_text("Is it really 61?")
    expect(lives(page, "Anna")).to_have_accessible_name("3 lives")


def test_a_deliberate_repeat_counts_and_a_started_draft_is_gone(venue):
    page = venue.phone("/new")
    page.get_by_label("Name").fill("Anna, Béla, Cili, Dani")
    button(page, "Add").click()
    button(page, "Move Dani up").click()
    with hurried(page):
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
    expect(page.locator(".seating .name")).to_have_text(["Dani", "Anna", "Béla", "Cili"])
    expect(page.get_by_text("Believed throws")).to_have_count(0)
    page.get_by_label("Lives at the start").fill("12")
    tap(page, "Start")
    expect(toast(page)).to_contain_text("“Lives at the start” (lives) must be a whole number from 1 to 9.")
    page.get_by_label("Lives at the start").fill("2")
    tap(page, "Start")
    page.locator(".stage").wait_for()
    venue.start("kocka-bas", lives=5)
    page.goto("/new")
    expect(page.get_by_label("Lives at the start")).to_have_value("5")
    expect(page.locator(".seating .name")).to_have_count(0)


def test_a_whole_schocken_takes_two_taps_a_round_and_no_scrolling(venue):
    venue.start("schocken", *FAMILY, halves=1)
    page = venue.open("/", SHORT_PHONE, script=COUNT_GESTURES)
    rounds = [("Anna", "the stock", 6), ("Peter", "the stock", 4), ("Susan", "the stock", 3)]
    for name, source, chips in [*rounds, ("Anna", "Susan", 3), ("Anna", "Peter", 4)]:
        page.get_by_role("button", name=name).click()
        button(page.get_by_role("group", name=f"Chips from {source}"), f"{chips} chips").click()
        expect(page.locator(".centre")).to_contain_text(f"{name} takes {chips} chips")
    assert page.evaluate("gestures") == {"click": 10, "scroll": 0}
    expect(page.locator(".ending")).to_contain_text("Anna loses the game.")
    expect(page.locator(".confetti, .ending > .icon")).to_have_count(0)


def test_a_schocken_round_in_progress_is_listed_and_no_toast_covers_its_buttons(venue):
    venue.start("schocken", *FAMILY[:3])
    page = venue.open("/", SHORT_PHONE)
    venue.act("dark")
    expect(page.locator(".centre")).to_have_text("Throw all three")
    expect(page.locator(".next-move h2")).to_contain_text("has up to 3 throws")
    venue.act("throw", faces=[1, 1, 4])
    venue.act("stand")
    venue.act("undo")
    expect(toast(page)).to_contain_text("no longer stands")
    told = toast(page).bounding_box()
    assert told["y"] + told["height"] <= page.locator(".choices").bounding_box()["y"]
    choose(page, "Turns so far")
    expect(page.locator(".told-hand .called")).to_have_text(["dark", "Schock 41 throw"])


def test_schocken_with_typed_rolled_and_dark_dice_fits_a_phone(venue):
    venue.start("schocken", *FAMILY[:2])
    page = venue.open("/", SHORT_PHONE)

    def type_in(faces):
        tap(page, "Type in the dice")
        page.keyboard.type(faces)
        expect(page.get_by_role("dialog")).to_be_hidden()

    type_in("626")
    tap(page, "Turn sixes")
    expect(page.locator(".put-out[aria-pressed=true] .die")).to_have_attribute("data-face", "1")
    assert page.evaluate(OUT_OF_VIEW, ".put-out, .place, .next-move button") == []
    tap(page, "Roll on the screen")
    expect(page.locator(".next-move h2")).to_contain_text("throw 2 of 3")
    tap(page, "Third throw, dark")
    expect(page.locator(".place .cup")).to_have_count(1)
    type_in("452")
    type_in("456")
    tap(page, "Stand")
    expect(page.locator(".centre")).to_contain_text("Peter, lift your cup.")
    type_in("166")
    tap(page, "Some were out")
    expect(page.locator(".centre")).to_have_text("Susan takes 1 chip.")
    page.get_by_role("button", name="Susan").click()
    tap(page, "Correct the dice")
    page.keyboard.type("114")
    expect(page.locator(".centre")).to_have_text("Peter takes 4 chips.")
