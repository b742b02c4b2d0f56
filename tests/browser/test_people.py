"""Setting up, and people coming and going."""

from playwright.sync_api import expect

from tests.browser.looks import actor, button, choose, claim, lives, seat, tap
from tests.browser.venue import TINY_PHONE

NINE = ["Anna", "Béla", "Cili", "Dani", "Éva", "Фёдор", "Галя", "Hunor", "Ilona"]


def names(page):
    return page.locator(".seats .name, .seating .name")


def test_nine_players_and_their_house_rules_are_set_up_on_one_screen(venue):
    page = venue.phone()
    page.get_by_role("link", name="Play Kocka-Bas").click()
    page.get_by_label("Name").fill(", ".join(NINE[:8]))
    page.keyboard.press("Enter")
    page.keyboard.type("Ilona\nZoli\n")
    button(page, "Remove Zoli").click()
    button(page, "Move Cili up").click()
    page.keyboard.press("Enter")
    page.get_by_label("Faults: the fewest win").check()
    expect(page.get_by_label("Lives at the start")).to_be_hidden()
    page.get_by_label("Rounds to play").fill("20")
    page.get_by_label("At least the claim").check()
    tap(page, "Start")

    expect(page.locator(".status")).to_contain_text("Round 1 of 20")
    expect(names(page)).to_have_text(["Cili", "Anna", "Béla", *NINE[3:]])
    assert venue.game["rules"]["truth"] == "at_least"


def test_regulars_and_their_last_rules_are_remembered(venue):
    venue.start("kocka-bas", *NINE, lives=5)
    page = venue.open("/new")
    expect(page.get_by_label("Lives at the start")).to_have_value("5")
    button(page, "Same players as last time").click()
    expect(names(page)).to_have_text(NINE)

    page = venue.open("/new?kind=schocken")
    button(page, "Same players as last time").click()
    expect(names(page)).to_have_text(NINE)

    page = venue.open("/new")
    page.get_by_role("radio", name="Yacht").check()
    for name in ("Галя", "Éva"):
        button(page.get_by_role("group", name="Regulars"), name).click()
    tap(page, "Start")
    expect(page.locator(".sheet .name")).to_have_text(["Галя", "Éva"])


def test_start_is_in_reach_on_a_small_phone_and_leads_to_the_names_that_it_lacks(venue):
    page = venue.open("/new", TINY_PHONE)
    expect(page.locator(".start")).to_be_in_viewport(ratio=1)
    tap(page, "Start")
    expect(page.get_by_label("Name", exact=True)).to_be_focused()


def test_a_set_up_that_cannot_start_says_why_and_keeps_the_names(venue):
    page = venue.open("/new")
    page.get_by_label("Name").evaluate(
        """field => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", "Anna\\r\\nBéla\\r\\nanna\\r\\n");
            field.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }"""
    )
    button(page, "Add").click()
    expect(page.locator(".toast")).to_contain_text("Two players are called anna.")
    page.get_by_label("Name").clear()
    button(page, "Remove Béla").click()
    tap(page, "Start")
    expect(page.locator(".toast")).to_have_text("This game is for 2 to 24 players.")
    expect(names(page)).to_have_text(["Anna"])


def test_join_late_sit_out_come_back_leave_and_rename(venue):
    venue.start("kocka-bas")
    page = venue.phone()
    choose(page, "Players")

    def row(name):
        return page.get_by_role("group", name=name)

    page.get_by_label("Late arrival").fill("Éva")
    page.get_by_label("Seat", exact=True).select_option(label="next after Anna")
    button(page, "Join the game").click()
    expect(names(page)).to_have_text(["Anna", "Éva", "Béla", "Cili", "Dani"])

    button(row("Anna"), "Sit out").click()
    expect(seat(page, "Anna")).to_contain_text("Sitting out")
    expect(actor(page)).to_have_text("Éva")
    button(row("Anna"), "Come back").click()
    expect(lives(page, "Anna")).to_have_accessible_name("3 lives")
    button(row("Dani"), "Leave").click()
    expect(seat(page, "Dani")).to_contain_text("Left")

    row("Cili").get_by_label("Name").fill("Béla")
    page.keyboard.press("Enter")
    expect(page.locator("dialog .toast")).to_contain_text("Two players are called Béla.")
    row("Cili").get_by_label("Name").fill("Cecília")
    page.keyboard.press("Enter")
    expect(names(page)).to_have_text(["Anna", "Éva", "Béla", "Cecília", "Dani"])


def test_void_a_round_finish_and_rematch(venue):
    venue.start("kocka-bas")
    venue.claim(61, on=[3, 1])
    venue.act("doubt")
    page = venue.phone()
    claim(page, 65).click()
    expect(actor(page)).to_have_text("Cili")
    choose(page, "Void the round")
    expect(actor(page)).to_have_text("Béla")
    expect(claim(page, 31)).to_be_enabled()

    choose(page, "Finish the game")
    expect(page.locator(".ending")).to_contain_text("Béla, Cili, and Dani share the win!")
    tap(page, "Rematch")
    expect(lives(page, "Anna")).to_have_accessible_name("3 lives")


def test_an_unfinished_game_is_resumed_from_the_history(venue):
    venue.start("kocka-bas")
    venue.claim(61, on=[3, 1])
    venue.start("yacht")
    page = venue.open("/board")
    choose(page, "History")
    button(page.get_by_role("article").filter(has_text="Kocka-Bas"), "Resume").click()
    expect(page.locator(".claim")).to_contain_text("Anna claims61")
