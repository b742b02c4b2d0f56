"""A failed request, a wrong address or a missing part never leaves anyone stuck."""

import pytest
from playwright.sync_api import expect

from firmware_bridge.signals import Key
from tests.browser.looks import actor, button, claim, tap, toast


@pytest.mark.parametrize("failing", ["api/kinds", "static/games/yacht/sheet.js", "static/lib/names.js"])
def test_the_scoreboard_recovers_from_one_failed_request(venue, failing):
    venue.start("kocka-bas")
    page = venue.open("/board")
    page.route(f"**/{failing}", lambda route: route.abort(), times=1)
    page.reload()
    expect(actor(page)).to_have_text("Anna")
    venue.problems[:] = [problem for problem in venue.problems if "Failed to fetch" not in problem]


@pytest.mark.parametrize("venue", [{"language": "hu"}], indirect=True)
@pytest.mark.parametrize("path", ["/join/wrong", "/tabla"])
def test_a_wrong_link_gives_a_page_that_leads_on(venue, path):
    page = venue.phone(path)
    expect(page.get_by_role("heading")).to_have_text("Ez nem sikerült")
    page.locator("main").get_by_role("link", name="Állás").click()
    expect(page.locator(".lobby")).to_be_visible()


def test_the_line_up_outlasts_a_change_of_language_and_going_back(venue):
    page = venue.phone("/new?kind=yacht")
    page.get_by_role("radio", name="Kocka-Bas").check()
    page.get_by_label("Name").fill("Anna, Béla")
    button(page, "Casual computer").click()
    page.get_by_label("Lives at the start").fill("5")
    page.get_by_label("Name").fill("Cil")

    page.get_by_role("link", name="How to play").click()
    page.go_back()
    page.get_by_role("link", name="Magyar").click()
    expect(page.locator(".seating .name")).to_have_text(["Anna", "Béla", "Robi"])
    expect(page.get_by_label("Név")).to_have_value("Cil")
    tap(page, "Kezdés")
    expect(actor(page)).to_have_text("Anna")
    assert [player["computer"] for player in venue.game["players"]] == [None, None, "casual", None]
    assert (venue.game["kind"], venue.game["rules"]["lives"]) == ("kocka-bas", 5)


def test_a_move_made_without_the_key_is_not_made_later_when_the_phone_is_let_in(venue):
    venue.start("kocka-bas")
    screen, phone = venue.open("/board"), venue.phone(guest=True)
    expect(phone.get_by_text("You are watching.")).to_be_visible()
    assert venue.table.store.key not in phone.content()

    claim(phone, 43).click()
    expect(phone.get_by_role("dialog")).to_contain_text("hold OK")
    code = phone.locator(".join-code").inner_text()
    expect(screen.locator(".troubles")).to_contain_text(f"The phone that shows {code} asks to join.")
    assert venue.game["claim"] is None

    venue.wait(0.5)
    venue.table.loop.controls.push(Key.OK)
    venue.wait(0)
    venue.wait(2)
    expect(toast(phone)).to_have_text("You have joined. Nothing was done yet, so tap again.")
    expect(phone.get_by_text("You are watching.")).to_be_hidden()
    assert venue.game["claim"] is None


@pytest.mark.parametrize("kind", ["kocka-bas", "schocken"])
def test_a_watcher_who_taps_who_lost_is_asked_to_join(venue, kind):
    venue.start(kind)
    phone = venue.phone(guest=True)
    phone.locator(".cover").first.click()
    phone.get_by_role("dialog").locator(".primary").first.click()
    expect(phone.locator(".join-code")).to_be_visible()


def test_a_phone_that_a_new_key_shut_out_is_asked_to_join_again(venue):
    venue.start("kocka-bas")
    screen, phone = venue.open("/board"), venue.phone(f"/join/{venue.table.store.key}", guest=True)
    button(screen, "Join by phone").click()
    tap(screen, "Change the key")
    expect(toast(screen)).to_contain_text("The key is changed.")
    claim(phone, 43).click()
    expect(phone.get_by_role("dialog")).to_contain_text("Join the table")
    assert venue.game["claim"] is None


@pytest.mark.parametrize("venue", [{"panel": False}], indirect=True)
def test_a_table_with_no_panel_never_speaks_of_one(venue):
    screen = venue.open("/board")
    keys = screen.locator(".keycap:visible")
    for kind in ("yatzy", "kocka-bas"):
        venue.start(kind)
        screen.goto(f"/how/{kind}")
        expect(keys).to_have_count(0)
        screen.goto("/board")
        expect(actor(screen)).to_have_text("Anna")
        expect(keys).to_have_count(0)

    phone = venue.phone(guest=True)
    claim(phone, 43).click()
    expect(phone.get_by_role("dialog")).to_contain_text("Scan the QR code")
    expect(phone.get_by_role("dialog")).not_to_contain_text("OK")
    venue.caught_up(screen)
    expect(screen.locator(".troubles")).not_to_contain_text("OK")


@pytest.mark.parametrize(
    ("venue", "expected"), [({"language": None}, "hu"), ({"language": "ru"}, "ru")], indirect=["venue"]
)
def test_a_browser_starts_in_its_own_language_unless_the_settings_name_one(venue, expected):
    expect(venue.phone(locale="hu-HU").locator("html")).to_have_attribute("lang", expected)
