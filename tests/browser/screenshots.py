"""Remakes the pictures in docs/images/ from simulated games: `python -m tests.browser.screenshots`."""

import shutil
from contextlib import closing
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from server.games.yacht.variants import YahtzeeRules, YatzyRules
from tests.browser.looks import button
from tests.browser.venue import TV, Venue, chromium

IMAGES = Path(__file__).parents[2] / "docs" / "images"
EIGHT = ("Anna", "Béla", "Cili", "Dani", "Emma", "Fyodor", "Gábor", "Hana")
WIDEST = 1280


def save(page, name):
    page.wait_for_function("() => [...document.images].every(image => image.complete)")
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.thumbnail((WIDEST, WIDEST), Image.Resampling.BOX)
    # The lowest bit is the gradients' dither, which the eye does not miss and PNG cannot compress.
    ImageOps.posterize(picture, 7).save(IMAGES / name, optimize=True)


def kocka_bas(venue):
    venue.start("kocka-bas", *EIGHT)
    for claims in ((52, 64), (43,), (61, 62, 33), (41, 54), (53, 65), (42, 51, 63)):
        for value in claims:
            venue.claim(value, on=[3, 2])
        venue.act("doubt")
    for value in (42, 53):
        venue.claim(value, on=[4, 2])
    venue.throw(5, 3)
    venue.act("claim", value=64)
    screen = venue.open("/board", TV)
    save(screen, "scoreboard.png")
    save(venue.phone(), "phone.png")
    venue.act("doubt")
    screen.locator(".reveal").wait_for()
    save(screen, "reveal.png")


def fill_sheet(venue, sheet, turns, random):
    """Plays turns that look like people's: each scores the best of a few throws."""
    for _ in range(turns):
        game = venue.game
        filled = list(game["players"][game["turn"]]["boxes"].values())
        throws = [random.choices(range(1, 7), k=5) for _ in range(4)]
        options = [sheet.options(filled, faces) for faces in throws]
        points, box = max((points, box) for open_ in options for box, points in open_.items())
        venue.act("score", box=box, points=points)


def yahtzee_without_camera(venue):
    venue.start("yahtzee", *EIGHT[:3])
    fill_sheet(venue, YahtzeeRules().sheet(), 25, Random(7))
    save(venue.phone(), "yahtzee-phone.png")


def yacht(venue):
    venue.start("yatzy", *EIGHT[:3])
    fill_sheet(venue, YatzyRules().sheet(), 25, Random(4))
    venue.act("throw", faces=[1, 2, 4, 4, 6])
    venue.throw(2, 4, 4, 4, 5)
    venue.act("hold", faces=[4, 4, 4])
    save(venue.open("/board", TV), "yacht.png")


def demo(venue):
    computers = [{"name": "Robi", "computer": "casual"}, {"name": "Ada", "computer": "perfect"}]
    venue.start("kocka-bas", "Anna", "Béla", *computers)
    venue.solve()
    venue.claim(54, on=[5, 4])
    venue.throw(6, 2)
    page = venue.open("/", TV)
    button(page, "Peek").click()
    page.locator(".lying .die").first.wait_for()
    save(page, "demo.png")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with chromium(shutil.which("chromium-headless-shell") or shutil.which("chromium")) as browser:
        for has_box, scenes in ((False, [yahtzee_without_camera]), (True, [kocka_bas, yacht, demo])):
            with (
                TemporaryDirectory() as folder,
                closing(Venue(browser, Path(folder), camera=has_box, panel=has_box)) as table,
            ):
                for scene in scenes:
                    scene(table)
