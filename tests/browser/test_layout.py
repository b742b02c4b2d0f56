"""Every screen, with the most players and the longest names, in each language, on a phone and on a TV."""

import pytest
from playwright.sync_api import expect

from server.games import GAMES
from server.i18n import LANGUAGES
from tests.browser.layout import layout_problems
from tests.browser.venue import PHONE, SMALL_PHONE, SMALL_TV, TV

each_language = pytest.mark.parametrize("venue", [{"language": code} for code in LANGUAGES], indirect=True)

NAMES = [
    *("Kovács István", "Kovács Ilona", "W" * 40),
    *(f"Szentgyörgyi-Kovács Александра Шишова {number}" for number in range(10, 31)),
]


class Screens:
    """Looks at the same thing at several sizes, and collects what is wrong."""

    def __init__(self, venue, wide="/board", narrow="/play"):
        self._venue = venue
        self.pages = [venue.open(wide, SMALL_TV), venue.open(narrow, SMALL_PHONE)]
        self.problems = []

    def check(self, name, shown=None):
        for page, sizes in zip(self.pages, [(TV, SMALL_TV), (PHONE, SMALL_PHONE)], strict=True):
            self._venue.caught_up(page)
            if shown:
                page.locator(shown).first.wait_for()
            for size in sizes:
                page.set_viewport_size(size)
                self.problems += layout_problems(page, name)

    def visit(self, name, path, shown):
        for page in self.pages:
            page.goto(path)
        self.check(name, shown)

    def dialog(self, name, *clicks):
        for page in self.pages:
            for selector in clicks:
                page.locator(selector).first.click()
        self.check(name, "dialog[open]")
        for page in self.pages:
            page.keyboard.press("Escape")


def fill_sheets(venue):
    """Five sixes every turn, which makes the highest totals and every bonus. The first player wins."""
    while not (game := venue.game)["finished"]:
        venue.act("throw", faces=[6] * 5 if game["turn"] == 0 or game["round"] > 1 else [1, 2, 3, 3, 5])
        options = venue.game["options"]
        venue.act("score", box=max(options, key=options.get))


@each_language
def test_kocka_bas(venue):
    screens = Screens(venue)
    screens.check("lobby", ".lobby")
    venue.press("1", "6", "doubt")
    screens.check("chooser", ".chooser")

    venue.start("kocka-bas", NAMES[2], *NAMES[:2], truth="at_least", loss_on_21=2, lives=9)
    venue.act("throw", faces=[3, 1])
    venue.throw(2, 1)
    venue.act("claim", value=21)
    screens.check("claim", ".claim")
    venue.act("throw", faces=[3, 1])
    venue.act("doubt")
    screens.check("reveal", ".evidence")
    for count, name in enumerate(NAMES[3:], start=4):
        venue.act("join", name=name)
        if count in (6, 12, 17, 24):
            screens.check(f"seats-{count}", ".reveal")
    screens.dialog("menu", "[data-tool=menu]")
    screens.dialog("players", "[data-tool=menu]", ".menu button")
    screens.dialog("correction", ".moves .quiet")

    venue.post("sim/shake", at_seat=True)
    venue.act("claim", value=66)
    venue.act("doubt")
    screens.check("no-reading", ".idle")
    venue.act("throw", faces=[3, 1])
    venue.act("leave", seat=5)
    venue.act("finish")
    screens.check("shared-win", ".ending")
    screens.visit("recap", f"/history/{venue.game['id']}", ".costliest")
    assert not screens.problems, "\n".join(screens.problems)


@each_language
def test_score_sheets(venue):
    venue.start("yahtzee", *NAMES[2:10])
    fill_sheets(venue)
    screens, won = Screens(venue), venue.game["id"]
    screens.check("winner", ".ending")

    venue.start("yacht", *NAMES[2:4])
    venue.throw(1, 3, 5, 5, 6)
    venue.act("hold", faces=[5, 5])
    screens.check("yacht", ".option")
    screens.dialog("typing", ".helpers button:nth-child(2)")

    venue.start("yatzy", *NAMES[:12])
    screens.dialog("points", "[data-box=chance] .blank")
    venue.act("score", box="chance", points=30)
    screens.dialog("change", ".written")
    screens.dialog("turns", "[data-tool=menu]", ".menu button:nth-of-type(2)")
    venue.act("throw", faces=[1, 3, 5, 5, 6])
    screens.check("yatzy", ".option")
    venue.act("throw", faces=[2, 2, 4])
    screens.check("question", ".which-kept")
    screens.visit("review", f"/history/{won}", ".account")
    assert not screens.problems, "\n".join(screens.problems)


@each_language
def test_farkle(venue):
    venue.start("farkle", *NAMES[:12])
    venue.act("score", points=10_550)
    venue.throw(1, 1, 1, 5, 5, 5)
    screens = Screens(venue)
    screens.check("farkle", ".keep-choices")
    screens.dialog("farkle-points", ".farkle-tools button:last-child")
    venue.throw(2, 3, 4)
    screens.check("farkle-lost", ".last-turn")
    assert not screens.problems, "\n".join(screens.problems)


@each_language
def test_schocken(venue):
    venue.start("schocken", *NAMES[:12], jule=True)
    screens = Screens(venue)
    screens.dialog("schocken-lost", ".place .cover")
    venue.act("lose", seat=0, chips=13)
    venue.act("lose", seat=0, chips=12)
    venue.act("dark")
    for faces in [1, 1, 1], [4, 5, 6]:
        venue.act("throw", faces=faces)
        venue.act("stand")
    venue.throw(2, 6, 6)
    screens.check("schocken", ".in-play")
    venue.act("throw", faces=[3])
    screens.check("schocken-question", ".answers")
    venue.act("lose", seat=0, chips=1)
    screens.check("schocken-over", ".ending")
    screens.visit("schocken-recap", f"/history/{venue.game['id']}", ".round")
    assert not screens.problems, "\n".join(screens.problems)


@each_language
def test_the_other_pages(venue):
    venue.start("yacht", *NAMES[:2])
    fill_sheets(venue)
    venue.start("kocka-bas", *NAMES)
    venue.claim(65, on=[3, 1])
    venue.act("doubt")
    venue.act("finish")
    venue.start("kocka-bas", *NAMES)
    screens = Screens(venue, "/", "/")
    screens.check("demo", ".panel")
    screens.visit("history", "/history", ".result")
    screens.visit("standings", "/standings", ".data")
    screens.dialog("head-to-head", ".ranked")
    screens.visit("people", "/people", ".people")
    screens.visit("person", f"/person?player={NAMES[0]}", ".key-figures")
    screens.visit("dice", "/dice", ".chart")
    screens.visit("new", "/new", ".kinds")
    for page in screens.pages:
        page.locator(".seating + button").click()
    screens.check("line-up", ".seating li")
    for kind in GAMES:
        screens.visit(f"how-{kind}", f"/how/{kind}", ".steps")
    screens.visit("refusal", "/join/wrong", ".refusal")
    assert not screens.problems, "\n".join(screens.problems)


@pytest.mark.parametrize(
    ("selector", "style", "problem"),
    [
        (".helpers .button", "height: 34px; min-height: 0", "is only"),
        (".turn-card", "margin-bottom: -3em", "overlaps"),
        (".turn-card", "height: 3em; overflow: hidden", "is cut off"),
        (".sheet tfoot td", "text-indent: -20em", "spills out"),
        (".name span", "max-width: 0.8em", "both read"),
        (".bar", "width: 600px", "off the screen"),
    ],
)
def test_the_check_finds_each_kind_of_fault(venue, selector, style, problem):
    venue.start("yacht", *NAMES[:2])
    venue.act("throw", faces=[6] * 5)
    page = venue.phone()
    expect(page.locator(".option")).to_have_count(12)
    assert layout_problems(page) == []
    page.locator(selector).evaluate_all("(all, style) => all.forEach(one => one.style = style)", style)
    assert any(problem in found for found in layout_problems(page))
