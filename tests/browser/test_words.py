"""Languages, the caller, screen readers, and names that look like code."""

import pytest
from playwright.sync_api import expect

from server.games import GAMES
from tests.browser.layout import assert_tidy
from tests.browser.looks import actor, button, claim, lives, seat

# Headless Chromium has no voices, so what it is asked to say and to drop is noted instead.
LISTENER = """
window.heard = [];
speechSynthesis.speak = ({ text, lang }) => heard.push(`${lang}: ${text}`);
speechSynthesis.cancel = () => heard.push("hush");"""

# On iOS a page is silent, with no error, until it has asked to speak during a tap.
AS_ON_IOS = """
window.heard = [];
let unlocked = false;
speechSynthesis.speak = ({ text }) => {
    unlocked ||= window.event?.type === "click" && window.event.isTrusted;
    if (unlocked && text.trim()) heard.push(text);
};"""
# A browser that lets any page speak, as a kiosk does.
ALWAYS_SPEAKS = (
    "speechSynthesis.speak = utterance => setTimeout(() => utterance.dispatchEvent(new Event('end')));"
)


def announcer(page):
    return page.locator("#announcer")


def heard(page):
    return page.evaluate("heard.splice(0)")


@pytest.mark.parametrize("venue", [{"language": "hu"}], indirect=True)
def test_each_browser_starts_in_the_tables_language_and_may_choose_its_own(venue):
    venue.start("kocka-bas", lives=5)
    venue.claim(22, on=[2, 2])
    screen, phone = venue.open("/board"), venue.phone()
    button(phone, "Menü").click()
    phone.get_by_role("link", name="Русский").click()
    expect(phone.locator(".claim")).to_contain_text("Бас двоек")
    expect(screen.locator(".claim")).to_contain_text("2-es bas")
    expect(screen.locator(".moves")).to_contain_text("Nem hiszem")

    venue.press("3", "1")
    expect(screen.locator(".toast")).to_have_text("31 nem erősebb, mint 22.")
    expect(phone.locator(".toast")).to_have_text("31 не бьёт 22.")
    button(phone, "Не верю").click()
    expect(lives(phone, "Anna")).to_have_accessible_name("5 жизней")
    expect(lives(phone, "Béla")).to_have_accessible_name("4 жизни")

    venue.start("yacht", "Anna")
    expect(phone.locator(".sheet")).to_contain_text("Фулл хауз")
    button(phone, "Отмена").click()
    expect(phone.locator(".toast")).to_have_text("Отменять нечего.")


def test_the_caller_drops_old_news_and_tells_of_an_undo(venue):
    venue.start("kocka-bas")
    page = venue.open("/board", script=LISTENER)
    venue.act("claim", value=41)
    expect(announcer(page)).to_have_text("Anna claims 41. Béla is next.")
    assert heard(page) == ["hush"]

    button(page, "Spoken caller").click()
    assert heard(page) == ["hush", "en: The caller is on."]
    venue.act("claim", value=33)
    expect(actor(page)).to_have_text("Cili")
    assert heard(page) == ["hush", "en: Béla claims Bas of threes. Cili is next."]

    venue.act("undo")
    expect(announcer(page)).to_have_text("The claim of Béla was taken back. Béla is next.")
    assert heard(page) == ["hush", "en: The claim of Béla was taken back. Béla is next."]


@pytest.mark.parametrize("first_tap", ["Tap to let the caller speak", "Spoken caller", "Menu"])
def test_after_a_load_on_ios_the_caller_shows_as_off_until_any_tap_lets_it_speak(venue, first_tap):
    venue.start("kocka-bas")
    page = venue.phone(script=AS_ON_IOS)
    switch, offer = page.locator("[data-tool=sound]"), page.get_by_text("Tap to let the caller speak")
    switch.click()
    page.reload()
    expect(offer).to_be_visible()
    expect(switch).to_have_attribute("aria-pressed", "false")
    assert_tidy(page, "caller-waits")

    button(page, first_tap).click()
    expect(switch).to_have_attribute("aria-pressed", "true")
    expect(offer).to_have_count(0)
    venue.act("claim", value=41)
    expect(actor(page)).to_have_text("Béla")
    assert heard(page)[-1] == "Anna claims 41. Béla is next."


def test_where_the_browser_allows_it_the_caller_is_back_after_a_load_with_no_tap(venue):
    page = venue.open("/board", script=ALWAYS_SPEAKS)
    button(page, "Spoken caller").click()
    page.reload()
    expect(button(page, "Spoken caller")).to_have_attribute("aria-pressed", "true")


def test_a_reveal_waits_a_beat_for_the_cup_and_an_undo_calls_it_off(venue):
    venue.start("kocka-bas")
    venue.claim(66, on=[3, 1])
    page = venue.open("/board", motion="no-preference")
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.reload()
    expect(actor(page)).to_have_text("Béla")

    venue.act("doubt")
    expect(page.locator(".middle")).to_contain_text("Béla doubts!")
    expect(lives(page, "Anna")).to_have_accessible_name("3 lives")
    venue.act("undo")
    expect(announcer(page)).to_have_text("The doubt of Béla was taken back. Anna goes from 2 to 3 lives.")
    page.clock.run_for(2_000)
    expect(announcer(page)).to_have_text("The doubt of Béla was taken back. Anna goes from 2 to 3 lives.")

    venue.act("doubt")
    expect(announcer(page)).to_have_text("Béla doubts Anna.")
    page.clock.run_for(2_000)
    expect(announcer(page)).to_have_text("31. Anna was bluffing! Anna goes from 3 to 2 lives. Béla opens.")
    expect(lives(page, "Anna")).to_have_accessible_name("2 lives")
    expect(page.locator(".stamp")).to_have_css("animation-name", "stamp")
    page.emulate_media(reduced_motion="reduce")
    expect(page.locator(".stamp")).to_have_css("animation-name", "none")


def test_a_round_is_played_with_tab_and_enter_alone(venue):
    venue.start("kocka-bas")
    page = venue.open("/board")

    def tab_to(target):
        for _ in range(40):
            page.keyboard.press("Tab")
            if target.evaluate("element => element === document.activeElement"):
                return page.keyboard.press("Enter")
        return pytest.fail("Tab never got there")

    venue.act("throw", faces=[4, 1])
    expect(page.get_by_text("Dice read")).to_be_visible()
    tab_to(claim(page, 41))
    expect(seat(page, "Béla")).to_have_attribute("aria-current", "true")
    tab_to(page.get_by_role("button", name="I doubt it"))
    expect(announcer(page)).to_have_text("41. Anna told the truth! Béla goes from 3 to 2 lives. Béla opens.")


def test_names_stay_text_in_pages_and_speech(venue):
    odd = ["<img src=x>", "%(next)s $&", "[[slnc 9000]]</speak>"]
    venue.start("kocka-bas", *odd, lives=1)
    page = venue.open("/board", script=LISTENER)
    button(page, "Spoken caller").click()
    expect(page.locator(".seats .name").first).to_have_attribute("title", odd[0])
    venue.claim(66, on=[3, 1])
    expect(announcer(page)).to_have_text("<img src=x> claims Bas of sixes. %(next)s $& is next.")
    venue.claim(21, on=[3, 1])
    expect(announcer(page)).to_have_text("%(next)s $& claims 21. [[slnc 9000]]</speak> is next.")
    assert not set("".join(heard(page))) & set("<>[]&")

    venue.act("doubt")
    venue.act("finish")
    for path in ("/history", f"/history/{venue.game['id']}", "/standings", "/new"):
        page.goto(path)
        expect(page.locator("main")).to_contain_text(odd[0])
        expect(page.locator("main img")).to_have_count(0)


@pytest.mark.parametrize("kind", GAMES)
def test_each_game_has_an_illustrated_how_to_play(venue, kind):
    venue.start(kind)
    page = venue.phone()
    button(page, "Menu").click()
    page.get_by_role("link", name="How to play").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(f"How to play {GAMES[kind].title}")
    expect(page.locator(".step .picture")).to_have_count(4)
