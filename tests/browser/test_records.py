"""The coach, and the pages for after the game."""

import csv
import json

import pytest
from playwright.sync_api import expect

from tests.browser.looks import button, choose, hand, shown_faces, tap
from tests.store.folders import run_sql


def play_until_cili_wins(venue):
    venue.start("kocka-bas", "Anna", "Béla", "Cili", lives=1)
    venue.claim(65, on=[3, 1])
    venue.claim(66, on=[6, 5])
    venue.act("doubt")
    venue.claim(43, on=[4, 3])
    venue.act("doubt")


def test_the_recap_shows_each_throw_beside_its_claim(venue):
    play_until_cili_wins(venue)
    page = venue.open("/board")
    page.get_by_role("link", name="Recap").click()
    claims = page.locator(".told-claim")
    expect(claims).to_contain_text(
        ["Anna65Bluff, got away", "Béla66Bluff, caught", "Cili43True, and doubted"]
    )
    assert shown_faces(claims) == [3, 1, 6, 5, 4, 3]
    expect(page.locator(".award")).to_contain_text(
        ["Boldest bluffAnna", "Best poker faceAnna", "Best doubterCili"]
    )


def test_a_game_that_cannot_be_replayed_is_named_in_the_history_and_can_be_discarded(venue):
    venue.start("kocka-bas")
    venue.act("claim", value=52)
    venue.start("yacht")
    run_sql(venue.table.store.path, "UPDATE events SET body = replace(body, '52', '59')")
    page = venue.phone("/history")
    note = page.locator("p", has_text="Game 1 is left out, since this version cannot replay it.")
    button(note, "Discard").click()
    expect(note).to_be_hidden()
    assert venue.get("unplayable") == {"games": []}


def test_an_unfinished_game_has_no_recap(venue):
    venue.start("kocka-bas")
    venue.claim(65, on=[3, 1])
    page = venue.open(f"/history/{venue.game['id']}")
    expect(page.get_by_text("The throws stay secret until the game is over.")).to_be_visible()
    expect(page.locator('main .die:not([data-face="?"])')).to_have_count(0)


def test_hints_are_off_at_first_and_then_given_on_request(venue):
    venue.start("yacht", "Anna")
    venue.act("throw", faces=[6, 6, 6, 6, 1])
    page = venue.open("/board")
    expect(hand(page)).to_have_count(5)
    expect(button(page, "Hint")).to_be_hidden()

    choose(page, "Offer hints")
    expect(page.locator(".hint")).to_be_hidden()
    button(page, "Hint").click()
    best = page.locator(".hint li").first
    expect(best).to_contain_text("Keep")
    assert shown_faces(best) == [6, 6, 6, 6]

    hand(page).nth(1).click()
    expect(page.get_by_text("Held")).to_be_visible()
    expect(best).to_be_visible()
    button(page, "Undo").click()
    expect(page.locator(".hint")).to_be_hidden()

    button(page, "Hint").click()
    expect(best).to_be_visible()
    tap(page, "Score Sixes")
    expect(page.locator(".hint")).to_be_hidden()
    button(page, "Undo").click()
    expect(button(page, "Hint")).to_be_visible()


def test_the_review_names_the_costliest_choice(venue):
    venue.start("yacht", "Anna")
    venue.act("throw", faces=[6, 6, 6, 6, 6])
    venue.act("score", box="ones")
    venue.act("finish")
    page = venue.open(f"/history/{venue.game['id']}")
    expect(page.locator(".account dt")).to_contain_text(["Perfect play averages", "Luck", "Choices"])
    expect(page.locator(".account dd").first).to_have_text("183.0")
    expect(page.locator(".slip dd")).to_have_text(["", "Score Ones", "Score Poker"])

    figures = [float(text) for text in page.locator(".figures dd").all_inner_texts()]
    assert sum(figures) == pytest.approx(0)
    luck, choices = (bar.bounding_box()["width"] for bar in page.locator(".swing i").all())
    assert luck / choices == pytest.approx(figures[1] / -figures[2], rel=0.02)


def test_a_secret_games_recap_tells_its_story_and_only_the_doubted_dice(venue):
    venue.start("kocka-bas", recap=False, truth="at_least")
    venue.claim(41, on=[3, 1])
    venue.act("void")
    venue.claim(52, on=[3, 2])
    venue.claim(63, on=[6, 1])
    venue.act("doubt")
    venue.act("leave", seat=3)
    venue.act("finish")
    page = venue.open(f"/history/{venue.game['id']}")
    expect(page.locator(".agreed")).to_contain_text("At least the claim")
    expect(page.locator(".remark")).to_have_text(
        ["The round was voided, and began again.", "Cili doubted. Béla lost the round.", "Dani left."]
    )
    shown = page.locator('main .die:not([data-face="?"])')
    assert shown.evaluate_all("all => all.map(die => die.dataset.face)") == ["6", "1"]


def test_places_break_ties_and_a_discarded_game_can_be_brought_back(venue):
    play_until_cili_wins(venue)
    page = venue.open("/standings")
    ranks = page.locator(".ranked")
    expect(ranks).to_have_text(["1Cili", "2Anna", "3Béla"])

    page.goto("/history")
    button(page, "Discard").click()
    expect(page.get_by_role("article")).to_contain_text("Discarded")
    assert venue.get("standings")["kocka-bas"] == []
    page.get_by_role("link", name="Discarded games").click()
    button(page, "Bring back").click()
    expect(button(page, "Discard")).to_be_visible()
    page.goto("/standings")
    expect(ranks).to_have_count(3)


def test_standings_head_to_head_and_exports(venue):
    play_until_cili_wins(venue)
    page = venue.open("/standings")
    leader = page.get_by_role("region", name="Kocka-Bas").locator("tbody tr").first
    expect(leader.get_by_role("cell")).to_have_text(["1", "1", "100%", "100%", "1057", "–", "1 / 1"])
    leader.get_by_role("button", name="Cili").click()
    expect(page.get_by_role("dialog").locator("tbody tr")).to_have_text(["Anna100", "Béla100"])
    page.keyboard.press("Escape")

    page.get_by_role("link", name="History").click()
    expect(page.get_by_role("article")).to_contain_text("WinnerCili1 life")

    def download(name):
        with page.expect_download() as started:
            page.get_by_role("link", name=name).click()
        return started.value.path().read_text("utf-8-sig")

    assert len(json.loads(download("Export JSON"))["games"]) == 1
    assert any("Béla" in row for row in csv.reader(download("Export CSV").splitlines()))
    with page.expect_download() as started:
        page.get_by_role("link", name="Download a backup").click()
    assert started.value.path().read_bytes().startswith(b"SQLite format 3")


def test_older_games_are_fetched_on_request(venue):
    for _ in range(31):
        venue.start("yacht")
    page = venue.open("/history")
    expect(page.get_by_role("article")).to_have_count(30)
    button(page, "Show older games").click()
    expect(page.get_by_role("article")).to_have_count(31)


def test_the_face_chart_counts_what_the_camera_read_and_says_when_it_is_too_little(venue):
    venue.start("yacht", "Anna")
    venue.throw(1, 3, 3, 6, 6)
    venue.act("score", box="sixes")
    venue.act("finish")
    page = venue.open("/dice")
    expect(page.locator(".chart b")).to_have_text(["1", "0", "2", "0", "0", "2"])
    expect(page.locator(".finding")).to_contain_text("Too few throws to tell")
