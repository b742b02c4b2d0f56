"""Whatever the language, the names and the number of players, nothing overlaps or runs off the screen."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from server.i18n import LANGUAGES
from tests.browser.looks import actor

NAMES = [f"{number} Szentgyörgyi-Kovács Александра" for number in range(24)]
BOXES = "all => all.map(element => element.getBoundingClientRect().toJSON())"
SIDEWAYS_SCROLL = "document.documentElement.scrollWidth - innerWidth"


def overlap(one, other):
    across = one["left"] < other["right"] and other["left"] < one["right"]
    return across and one["top"] < other["bottom"] and other["top"] < one["bottom"]


def assert_tidy(screen, parts):
    boxes = screen.locator(parts).evaluate_all(BOXES)
    size = screen.viewport_size
    assert len(boxes) > 3
    assert [pair for pair in combinations(boxes, 2) if overlap(*pair)] == []
    for box in boxes:
        assert 0 <= box["left"] < box["right"] <= size["width"]
        assert 0 <= box["top"] < box["bottom"] <= size["height"]


@pytest.mark.parametrize("venue", [{"language": code, "camera": False} for code in LANGUAGES], indirect=True)
def test_the_scoreboards_fit_a_television_and_a_phone(venue):
    screen, phone = venue.open("/"), venue.phone("/")

    def check(acting, parts):
        for page in (screen, phone):
            expect(actor(page)).to_have_text(NAMES[acting])
        assert_tidy(screen, f".bar > *, {parts}")
        assert phone.evaluate(SIDEWAYS_SCROLL) == 0

    for count in (3, 6, 12, 17, 24):
        venue.start("kocka-bas", *NAMES[:count], truth="at_least", loss_on_21=2)
        venue.claim(44, on=[3, 1])
        expect(screen.locator(".seat")).to_have_count(count)
        check(1, ".seat, .worded, .chance, .rung, .actor, .moves")
    venue.claim(21, on=[2, 1])
    venue.act("doubt")
    screen.locator(".reveal").wait_for()
    check(2, ".seat, .proof, .ruling, .actor, .moves")

    venue.start("yacht", *NAMES[:8])
    venue.act("throw", faces=[6, 6, 6, 6, 6])
    expect(screen.locator(".option")).to_have_count(12)
    check(0, ".turn-card > *, .option, .sheet thead .name, .sheet tfoot")
