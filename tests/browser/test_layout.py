"""Whatever the language, the names and the number of players, nothing overlaps or runs off the screen."""

from itertools import combinations

import pytest

from server.i18n import LANGUAGES
from tests.browser.venue import TV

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
    assert [pair for pair in combinations(boxes, 2) if overlap(*pair)] == [], f"among {len(boxes)} parts"
    for box in boxes:
        assert 0 <= box["left"] < box["right"] <= size["width"]
        assert 0 <= box["top"] < box["bottom"] <= size["height"]


@pytest.mark.parametrize("venue", [{"language": code} for code in LANGUAGES], indirect=True)
def test_the_scoreboards_fit_a_television_and_a_phone(venue):
    screen, phone = venue.open("/board", TV), venue.phone()

    def check(shown, parts):
        for page in (screen, phone):
            page.locator(shown).first.wait_for()
        assert_tidy(screen, f".bar > *, {parts}")
        assert phone.evaluate(SIDEWAYS_SCROLL) == 0

    venue.start("kocka-bas", *NAMES[:3], truth="at_least", loss_on_21=2)
    venue.throw(2, 1)
    venue.act("claim", value=21)
    check(".claim", ".seat, .worded, .chance, .rung, .actor, .moves")
    venue.act("doubt")
    check(".evidence", ".seat, .proof, .ruling, .actor, .moves")
    for count, name in enumerate(NAMES[3:], start=4):
        venue.act("join", name=name)
        screen.locator(".seat").nth(count - 1).wait_for()
        assert_tidy(screen, ".seat, .proof, .ruling, .ladder")

    venue.start("yacht", *NAMES[:8])
    venue.act("throw", faces=[6, 6, 6, 6, 6])
    check(".option", ".turn-card > *, .option, .band, .sheet thead .name, .sheet tfoot")
