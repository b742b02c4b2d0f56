"""Games that have no page of their own."""

from dataclasses import replace

from playwright.sync_api import expect

from server.games import GAMES
from tests.browser.layout import layout_problems
from tests.browser.looks import button, choose, tap, type_dice
from tests.games.pig import register_pig


def test_pig_from_the_lobby_to_the_standings(venue, monkeypatch, tmp_path_factory):
    register_pig(monkeypatch, tmp_path_factory.mktemp("pig"))
    page = venue.phone()
    page.get_by_role("link", name="Play Pig").click()
    page.get_by_label("Name").fill("Anna, Béla")
    page.get_by_label("Points to win").fill("10")
    tap(page, "Start")
    tap(page, "Type in the dice")
    type_dice(page, 6)
    expect(page.locator("section .figures")).to_have_text("Turn points6")
    venue.throw(5)
    expect(page.locator("section .figures")).to_have_text("Turn points11")
    assert layout_problems(page, "pig") == []
    button(page, "Bank").click()
    expect(page.locator(".ending h2")).to_have_text("Anna wins!")
    choose(page, "How to play")
    expect(page.locator(".lead")).to_contain_text("A 1 ends your turn")
    expect(page.locator(".agreed")).to_contain_text("10")
    page.goto("/history/1")
    expect(page.locator(".round")).to_contain_text("11 points")
    page.goto("/standings")
    expect(page.get_by_role("region", name="Pig")).to_contain_text("Anna")


def test_a_move_with_fields_is_asked_for_in_a_form(venue, monkeypatch):
    monkeypatch.setitem(GAMES, "bare", replace(GAMES["yacht"], kind="bare", family="", recorder=None))
    venue.start("bare", "Anna", "Béla")
    venue.act("throw", faces=[1, 3, 5, 5, 6])
    page = venue.open("/")
    for move, field, typed, result in (
        ("Hold", "Faces", "5 5", "Held5 5"),
        ("Score", "Box", "fives", "Total10"),
    ):
        button(page, move).click()
        page.get_by_role("dialog").get_by_label(field).fill(typed)
        button(page.get_by_role("dialog"), move).click()
        expect(page.locator(".plain-game")).to_contain_text(result)
    choose(page, "Turns so far")
    expect(page.get_by_role("dialog")).to_contain_text("keeps no list")
