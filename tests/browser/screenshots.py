"""Remakes the pictures in docs/images/ from simulated games: `python -m tests.browser.screenshots`."""

import shutil
from contextlib import closing
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from server.games.yacht.boxes import BOXES, points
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


def yacht(venue):
    random = Random(4)
    venue.start("yacht", *EIGHT[:3])
    for _ in range(19):
        game = venue.game
        boxes = [box for box in BOXES if game["players"][game["turn"]]["boxes"][box] is None]
        throws = [random.choices(range(1, 7), k=5) for _ in range(4)]
        _, box, faces = max((points(box, faces), box, faces) for box in boxes for faces in throws)
        venue.act("throw", faces=faces)
        venue.act("score", box=box)
    venue.act("throw", faces=[1, 2, 4, 4, 6])
    venue.throw(2, 4, 4, 4, 5)
    venue.act("hold", faces=[4, 4, 4])
    save(venue.open("/board", TV), "yacht.png")


def demo(venue):
    venue.start("kocka-bas")
    venue.claim(54, on=[5, 4])
    venue.throw(6, 2)
    page = venue.open("/", TV)
    button(page, "Peek").click()
    page.locator(".lying .die").first.wait_for()
    save(page, "demo.png")


if __name__ == "__main__":
    IMAGES.mkdir(exist_ok=True)
    with (
        TemporaryDirectory() as folder,
        chromium(shutil.which("chromium")) as browser,
        closing(Venue(browser, Path(folder))) as table,
    ):
        for scene in (kocka_bas, yacht, demo):
            scene(table)
