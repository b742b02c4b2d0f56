"""Each registered game, from the set-up page to its recap, against a computer and by taps alone."""

import pytest
from playwright.sync_api import expect

from server.games import GAMES
from tests.browser.looks import MOVES, button, dice_to_type, named_at_the_end, tap, type_dice
from tests.browser.venue import no_camera


@no_camera
@pytest.mark.parametrize("kind", GAMES)
def test_a_whole_game_against_a_computer(venue, kind):
    page = venue.phone(f"/new?kind={kind}")
    page.get_by_label("Name").fill("Anna")
    button(page, "Perfect computer").click()
    tap(page, "Start")
    page.locator(".stage").wait_for()
    venue.solve()

    while not (shown := venue.game)["finished"]:
        if shown["players"][shown["turn"]]["computer"] and not shown["typing"]:
            venue.wait(4)
            continue
        venue.caught_up(page)
        page.locator(".lifting").wait_for(state="detached")
        offered = [move for move in MOVES if page.locator(move).count()]
        with page.expect_response("**/api/actions") as answer:
            if offered:
                page.locator(offered[0]).first.click()
            else:
                tap(page, "Type in the dice")
                page.keyboard.type("".join(map(str, dice_to_type(shown))))
        assert answer.value.ok

    expect(page.locator(".ending h2")).to_contain_text(named_at_the_end(shown))
    page.get_by_role("link", name="Recap").click()
    expect(page.locator(".result")).to_contain_text(GAMES[kind].title)
    expect(page.locator(".round, .account").first).to_be_visible()


def test_a_sheet_shows_the_way_to_the_bonus_and_offers_a_joker_only_its_own_box(venue):
    venue.start("yahtzee", "Anna")
    for faces, box in (([6] * 5, "yahtzee"), ([5, 5, 5, 5, 1], "fives"), ([4, 4, 4, 4, 1], "fours")):
        venue.act("throw", faces=faces)
        venue.act("score", box=box)
    page = venue.phone()
    expect(page.locator(".bonus")).to_have_text("Bonus of 3536/63")
    tap(page, "Type in the dice")
    type_dice(page, 6, 6, 6, 6, 6)
    expect(page.locator(".option")).to_have_text(["+30"])
    page.locator(".option").click()
    expect(page.locator(".bonus td")).to_have_text(["+35", "+100"])
    expect(page.locator("tfoot td")).to_have_text("251")


def test_the_table_asks_which_dice_were_kept_and_taps_answer(venue):
    venue.start("yacht", "Anna")
    venue.act("throw", faces=[1, 3, 5, 5, 6])
    page = venue.phone()
    venue.act("throw", faces=[2, 2, 5])
    expect(page.locator(".which-kept")).to_contain_text("Which 2 dice did you keep?")
    expect(page.locator("#announcer")).to_contain_text("Which 2 dice did you keep?")
    for position in (2, 3):
        page.locator(".holdable").nth(position).click()
    expect(button(page, "Score Full house: 19")).to_be_visible()


def test_dice_thrown_too_early_are_taken_up_with_one_tap(venue):
    venue.start("yacht", "Anna", "Béla")
    venue.throw(1, 3, 5, 5, 6)
    venue.throw(2, 2, 4, 4, 4)
    page = venue.phone()
    button(page, "Undo").click()
    tap(page, "Score Fives: 10")
    venue.wait(5)
    tap(page, "Take up")
    expect(button(page, "Score Full house: 16")).to_be_visible()


def test_on_a_phone_every_column_can_be_reached_and_the_boxes_names_stay(venue):
    venue.start("yacht", *"ABCDEFGH")
    for _ in range(6):
        venue.act("throw", faces=[1, 2, 3, 4, 5])
        venue.act("score", box="ones")
    page = venue.phone()
    columns, label = page.locator(".sheet thead th"), page.get_by_role("rowheader", name="Ones")
    expect(columns.nth(6)).to_be_in_viewport(ratio=0.9)
    expect(columns.first).not_to_be_in_viewport()
    expect(label).to_be_in_viewport(ratio=0.9)
    page.locator(".sheet").hover()
    page.mouse.wheel(-1000, 0)
    expect(columns.first).to_be_in_viewport(ratio=0.9)
