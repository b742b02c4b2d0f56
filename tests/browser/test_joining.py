"""The laptop's screen, while it waits for the first phone."""

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.parametrize("venue", [{"camera": False, "panel": False}], indirect=True)

# Only ever drawn as codes: no browser is sent there.
WIFI, CABLE = "http://192.0.2.1:8080", "http://198.51.100.7:8080"
HOLD_LONG_WAITS = """{
    const [real, held] = [setTimeout, []];
    window.setTimeout = (then, ms) => (ms > 30_000 ? held.push(then) : real(then, ms));
    window.waitAMinute = () => Promise.all(held.splice(0).map((then) => then()));
}"""


def scanned(page, within):
    code = page.locator(f"{within} .qr")
    code.evaluate("code => code.decode()")
    picture = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    return cv2.QRCodeDetectorAruco().detectAndDecode(cv2.resize(picture, None, fx=3, fy=3))[0]


def test_the_code_holds_the_likeliest_address_until_another_is_chosen(venue):
    access = venue.table.access
    access.addresses = lambda: [WIFI, CABLE]
    laptop = venue.open("/#join", {"width": 1440, "height": 900})
    assert scanned(laptop, ".lobby") == f"{WIFI}/join/{access.key}"
    laptop.get_by_text("198.51.100.7").click()
    expect(laptop.locator(".invitation")).to_contain_text(CABLE)
    assert scanned(laptop, ".lobby") == f"{CABLE}/join/{access.key}"


def test_the_likely_causes_are_named_only_while_no_phone_has_come(venue):
    laptop = venue.open("/#join", script=HOLD_LONG_WAITS)
    expect(laptop.locator(".no-phone")).to_have_count(0)
    laptop.evaluate("waitAMinute()")
    for cause in ("firewall", "guest network", "VPN"):
        expect(laptop.locator(".no-phone")).to_contain_text(cause)

    venue.phone(guest=True)
    laptop.reload()
    expect(laptop.locator(".qr")).to_be_visible()
    laptop.evaluate("waitAMinute()")
    expect(laptop.locator(".no-phone")).to_have_count(0)


def test_the_code_is_shown_over_a_game_left_on_the_table_until_somebody_plays_on(venue):
    venue.start("yacht")
    laptop = venue.open("/#join")
    expect(laptop.locator("dialog .qr")).to_be_visible()
    venue.act("throw", faces=[1, 2, 3, 4, 5])
    expect(laptop.locator("dialog .qr")).to_be_hidden()


def test_a_laptop_with_no_network_says_why_there_is_no_code(venue):
    venue.table.access.addresses = list
    expect(venue.open("/#join").locator(".lobby")).to_contain_text("not on a network")


def test_a_new_key_shows_at_once_and_a_screen_that_is_shut_out_shows_none(venue):
    access, wide = venue.table.access, {"width": 1440, "height": 900}
    no_checks = "window.setInterval = () => 0;"
    tv = venue.open("/board", wide, script=no_checks)
    host, other = (venue.open("/board", wide, guest=True, script=no_checks) for _ in range(2))
    for screen in host, other:
        screen.goto(f"/join/{access.key}")
        screen.goto("/board")
        screen.get_by_role("button", name="Join by phone").click()
    old = tv.locator(".qr").get_attribute("src")
    host.get_by_role("button", name="Change the key").click()
    expect(other.locator(".qr:visible")).to_have_count(0)
    for page, within in (tv, ".lobby"), (host, "dialog"):
        expect(page.locator(f"{within} .qr")).not_to_have_attribute("src", old)
        assert scanned(page, within) == f"{venue.address}/join/{access.key}"
