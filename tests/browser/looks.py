"""Finding things on a page the way people do: by role and wording."""

from contextlib import contextmanager

# What a player taps, in the order of preference: whichever the page offers.
MOVES = ('.moves [data-button="doubt"]', ".option", ".rung:enabled", ".bank:enabled", ".next-move .primary")


def dice_to_type(game):
    """Faces that bring this game to an end, if they are typed in at every throw."""
    return [1, 1, 1] if game["kind"] == "schocken" else [2, 3, 4, 5, 6, 1][: max(game["typing"]["counts"])]


def named_at_the_end(game):
    """The winner; in a game with one loser, that player."""
    return game["players"][game.get("losers", game["winners"])[0]]["name"]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, wording):
    """Clicks the scoreboard's or the dialog's button that says this, whatever keys are drawn on it."""
    page.locator("#screen, dialog, #content").get_by_role("button", name=wording).click()


def choose(page, entry):
    button(page, "Menu").click()
    page.get_by_role("dialog").get_by_text(entry, exact=True).click()


def type_dice(page, *faces):
    for face in faces:
        button(page.locator(".face-choices"), str(face)).click()


def double_tap(page, target):
    """Two taps on one spot, 300 ms apart by the page's clock, with the table's answer shown in between."""
    target.scroll_into_view_if_needed()
    spot = target.bounding_box()
    x, y = spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2
    before = page.locator("body").inner_html()
    page.mouse.click(x, y)
    page.wait_for_function("before => document.body.innerHTML !== before", arg=before)
    with hurried(page):
        page.mouse.click(x, y)


@contextmanager
def hurried(page):
    """Taps come 300 ms after whatever happened last."""
    page.evaluate("pause = 300")
    yield
    page.evaluate("pause = 2000")


def toast(page):
    return page.locator("[role=alert] .toast")


def claim(page, value):
    return button(page.get_by_role("group", name="Claim"), str(value))


def seat(page, name):
    return page.locator(".seat", has=page.get_by_text(name, exact=True))


def lives(page, name):
    return seat(page, name).get_by_role("img")


def actor(page):
    return page.locator(".actor .name, .turn-card h2 .name")


def box(page, key):
    return page.locator(f'[data-box="{key}"] td')


def hand(page):
    return page.locator(".holdable")


def shown_faces(dice):
    return [
        int(face) for face in dice.locator(".die").evaluate_all("all => all.map(die => die.dataset.face)")
    ]
