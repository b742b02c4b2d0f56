"""The score strip for OBS."""

import cv2
import numpy as np
from playwright.sync_api import expect

from server.games import GAMES
from tests.browser.venue import no_camera

pytestmark = no_camera

HOLD_THE_SUSPENSE = """{
    const real = setTimeout;
    window.setTimeout = (then, ms) => (ms === 1500 ? ((window.liftCup = then), 1e9) : real(then, ms));
}"""


def opacity(page):
    png = np.frombuffer(page.screenshot(omit_background=True), np.uint8)
    return cv2.imdecode(png, cv2.IMREAD_UNCHANGED)[..., 3]


def test_every_game_fits_along_the_bottom_of_a_transparent_page(venue):
    page = venue.open("/overlay", guest=True)
    assert not opacity(page).any()
    for kind, game in GAMES.items():
        venue.start(kind, *(f"<b>Player</b> {seat}" for seat in range(game.max_players)))
        expect(page.locator(".strip-title b")).to_have_text(game.title)
        shown = venue.game
        scores = [str(player[shown["score_field"]["key"]]) for player in shown["players"]]
        expect(page.locator(".strip-score")).to_have_text(scores)
        drawn = opacity(page)
        assert (drawn[: len(drawn) // 2].any(), drawn[:, [0, -1]].any(), drawn.any()) == (False, False, True)


def test_a_verdict_waits_as_on_the_scoreboard(venue):
    venue.start("kocka-bas", "Anna", "Béla", lives=1)
    venue.claim(65, on=[3, 1])
    page = venue.open("/overlay", guest=True, script=HOLD_THE_SUSPENSE)
    expect(page.locator("[aria-current=true]")).to_have_text("Béla1")
    before = page.locator("main").inner_html()
    venue.act("doubt")
    venue.caught_up(page)
    assert page.locator("main").inner_html() == before
    page.evaluate("liftCup()")
    expect(page.locator(".strip-score")).to_have_text(["0", "1"])
    expect(page.locator(".strip-news")).to_contain_text("Anna was bluffing!")
    expect(page.locator(".won")).to_contain_text("Béla")
