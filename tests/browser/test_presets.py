"""Presets and house rules on the screens."""

from playwright.sync_api import expect

from server.games.kocka_bas import MAEXCHEN
from tests.browser.looks import button, choose, claim, lives, tap
from tests.coach.solved import solution


def test_maexchen_from_its_tile_to_a_hint_giving_up_and_the_history(venue):
    solution("kocka-bas", **MAEXCHEN.rules)
    page = venue.phone()
    page.get_by_role("link", name="Play Mäxchen").click()
    page.get_by_label("Name").fill("Anna, Béla")
    tap(page, "Start")
    expect(page.locator(".bar h1")).to_have_text("Mäxchen")
    choose(page, "Offer hints")
    venue.act("claim", value=22)
    expect(page.locator(".claim")).to_contain_text("Double twos")
    venue.act("undo")
    claim(page, 21).click()
    expect(button(page, "I give up")).to_be_visible()
    button(page, "Hint").click()
    expect(page.get_by_role("dialog")).to_contain_text("If you throw")
    button(page, "Close").click()
    tap(page, "I give up")
    expect(lives(page, "Béla")).to_have_accessible_name("2 lives")
    choose(page, "Turns so far")
    expect(page.locator(".told-claim .chip")).to_have_text("Given up")
    page.goto("/history")
    expect(page.locator(".result h2")).to_have_text("Mäxchen")
    page.goto("/new")
    expect(page.locator(".kinds .radio").first).to_contain_text("Mäxchen")
    expect(page.get_by_role("radio", name="At least the claim")).to_be_checked()
    page.get_by_role("radio", name="Kocka-Bas").check()
    expect(page.get_by_role("radio", name="Exactly the claim")).to_be_checked()


def test_kniffel_with_a_familys_numbers_by_two_taps_and_under_how_to_play(venue):
    page = venue.phone("/new?kind=kniffel")
    page.get_by_label("Name").fill("Anna")
    page.get_by_text("More house rules").click()
    page.get_by_label("Points for a full house").fill("35")
    tap(page, "Start")
    tap(page, "Score Kniffel")
    button(page, "50").click()
    tap(page, "Score Chance")
    expect(page.locator(".point-choices button").first).to_have_text("6")
    button(page, "30, as a joker with 50 more").click()
    expect(page.locator("tfoot td")).to_have_text("130")
    choose(page, "How to play")
    expect(page.locator("h1")).to_have_text("How to play Kniffel")
    page.get_by_role("link", name="Magyar").click()
    expect(page.locator(".examples")).to_contain_text("35 pont")


def test_rules_are_saved_chosen_on_another_phone_and_deleted(venue):
    page = venue.phone("/new")
    page.get_by_label("Lives at the start").fill("5")
    tap(page, "Save these rules")
    page.get_by_label("Name of these rules").fill("<b>Pub")
    button(page, "Save").click()
    expect(button(page, "<b>Pub")).to_have_attribute("aria-pressed", "true")
    button(page, "Standard").click()
    expect(page.get_by_label("Lives at the start")).to_have_value("3")

    other = venue.phone("/new")
    button(other, "<b>Pub").click()
    expect(other.get_by_label("Lives at the start")).to_have_value("5")
    button(other, "Delete <b>Pub").click()
    expect(button(other, "<b>Pub")).to_have_count(0)
    other.get_by_label("Name").fill("Anna, Béla")
    tap(other, "Start")
    expect(lives(other, "Anna")).to_have_accessible_name("5 lives")
