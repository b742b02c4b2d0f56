"""People, seasons, results from paper and restoring, on the pages."""

from playwright.sync_api import expect

from tests.browser.looks import button, toast


def on_paper(venue, date, **scores):
    players = [{"name": name, "score": score} for name, score in scores.items()]
    venue.post("results", kind="yacht", date=date, players=players)


def test_a_misspelt_name_is_merged_that_is_undone_and_a_seat_is_given_away(venue):
    on_paper(venue, "2019-12-24", Anna=200, Béla=150)
    on_paper(venue, "2019-12-25", Anna=180, Bela=190)
    page = venue.phone("/people")
    dialog, names = page.get_by_role("dialog"), page.locator(".people .name")
    button(page, "Rename or merge Bela").click()
    button(dialog, "Béla").click()
    button(dialog, "Merge").click()
    expect(names).to_have_text(["Anna", "Béla"])
    button(page, "Undo").click()
    expect(names).to_have_count(3)

    page.goto("/history/2")
    button(page, "Give a seat away").click()
    dialog.get_by_label("The seat of").select_option(label="Bela")
    dialog.get_by_label("Was played by").fill("Béla")
    button(dialog, "Save").click()
    expect(page.get_by_role("article")).to_contain_text("WinnerBéla190 points")
    page.get_by_role("link", name="People").click()
    page.get_by_role("link", name="Béla").click()
    expect(page.get_by_role("img", name="Scores: 150; 190")).to_be_visible()
    expect(page.locator("tbody tr")).to_have_text(["Anna101"])


def test_a_new_game_offers_the_regular_whose_name_was_nearly_typed(venue):
    venue.start("yacht", "Béla", "Katalin", "Player 1", "Jo")
    page = venue.phone("/new")
    page.get_by_label("Name", exact=True).fill("Bela, Katlain, Player 2, Ja, Zoltán")
    offers = page.locator(".near-names button")
    expect(offers).to_have_text(["Is “Bela” Béla?", "Is “Katlain” Katalin?"])
    offers.first.click()
    expect(page.locator(".seating .name")).to_have_text(["Béla", "Katlain", "Player 2", "Ja", "Zoltán"])
    expect(offers).to_have_count(1)


def test_past_games_are_typed_and_imported_and_a_season_ranks_them(venue):
    page = venue.phone("/history")
    dialog = page.get_by_role("dialog")
    button(page, "Add a past game").click()
    dialog.get_by_role("combobox", name="Game").select_option("yahtzee")
    dialog.get_by_label("Date").fill("2018-12-24")
    for row, (name, total) in enumerate([("Anna", "270"), ("Béla", "242"), ("Cili", "191")]):
        dialog.get_by_label("Name").nth(row).fill(name)
        dialog.get_by_label("Points").nth(row).fill(total)
    button(dialog, "Add").click()
    expect(page.get_by_role("article")).to_contain_text("Dec 24, 2018 · From paper")

    button(page, "Import a spreadsheet").click()
    sheet = "Date;Game;Anna;Béla\n03/04/2019;Yahtzee;100;200".encode()
    dialog.locator("[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": sheet})
    button(dialog, "Upload").click()
    expect(dialog).to_contain_text("Line 2: “03/04/2019” could have the day or the month first")
    dialog.get_by_label("Dates such as").select_option("day-first")
    button(dialog, "Upload").click()
    expect(dialog).to_contain_text("Games added: 1")

    page.goto("/standings")
    button(page, "New season").click()
    dialog.get_by_label("Name of the season").fill("Spring")
    dialog.get_by_label("First day").fill("2019-04-01")
    button(dialog, "Save").click()
    expect(page.locator(".ranked")).to_have_text(["1Béla", "2Anna"])
    page.reload()
    expect(button(page, "Spring")).to_have_attribute("aria-pressed", "true")
    button(page, "Tonight").click()
    expect(page.get_by_text("No finished games yet.")).to_be_visible()


def test_a_download_says_what_it_leaves_out_and_is_restored_on_the_page(venue):
    venue.start("yacht", "Anna")
    page = venue.phone("/history")
    link = page.get_by_role("link", name="Download a backup")
    expect(page.locator(f"#{link.get_attribute('aria-describedby')}")).to_contain_text("last finished round")
    with page.expect_download() as started:
        link.click()
    button(page, "Restore a backup").click()
    page.get_by_role("dialog").locator("[type=file]").set_input_files(started.value.path())
    button(page, "Upload").click()
    expect(page.get_by_role("dialog")).to_contain_text("already has everything")
    expect(page.get_by_role("article")).to_have_count(1)


def test_slips_on_paper_are_pointed_out_and_an_import_is_undone(venue):
    on_paper(venue, "2019-12-24", Béla=10000)
    on_paper(venue, "2019-12-25", Bela=190)
    venue.post("people/rename", name="Bela", to="Béla")
    page = venue.phone("/history")
    dialog = page.get_by_role("dialog")
    button(page, "Add a past game").click()
    dialog.get_by_role("combobox", name="Game").select_option("yacht")
    dialog.get_by_label("Date").fill("2019-12-24")
    dialog.get_by_label("Name").first.fill("Béla")
    dialog.get_by_label("Points").first.fill("10.000")
    button(dialog, "Add").click()
    button(dialog, "It is another game: add it too").click()
    expect(page.get_by_role("article")).to_have_count(3)

    button(page, "Import a spreadsheet").click()
    sheet = "Date;Game;Bela;Jürgen\n2019-12-26;Yacht;100;200".encode("cp1252")
    dialog.locator("[type=file]").set_input_files({"name": "a.csv", "mimeType": "text/csv", "buffer": sheet})
    button(dialog, "Upload").click()
    expect(toast(page)).to_contain_text("chosen encoding")
    assert toast(page).bounding_box()["y"] > page.viewport_size["height"] / 2
    dialog.get_by_label("Encoding").select_option("cp1252")
    button(dialog, "Upload").click()
    expect(dialog).to_contain_text("New people: Jürgen“Bela” was taken to be Béla.")
    button(dialog, "Undo this import").click()
    expect(toast(page)).to_contain_text("Games discarded: 1")

    page.goto("/standings")
    expect(page.locator("[data-heading=Average]")).to_have_text("6730.0")
    page.locator(".ranked").click()
    expect(dialog).to_contain_text("Yacht · All time")

    page.goto("/new")
    field = page.get_by_label("Name", exact=True)
    field.fill("Bella")
    field.press("Enter")
    field.fill("Bella")
    expect(page.locator(".near-names button")).to_have_count(1)
    field.fill("Bela")
    field.press("Enter")
    expect(page.locator(".seating .name")).to_have_text(["Bella", "Béla"])
