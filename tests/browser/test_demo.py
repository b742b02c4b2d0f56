"""Whole games on the demo page: rendered throws, the real reader, and clicks that drive mock pins."""

from playwright.sync_api import expect

from tests.browser.looks import actor, box, button, hand, lives, seat, shown_faces
from tests.games.yacht_boxes import BOXES, points


def press(page, *names):
    for name in names:
        button(page.get_by_role("group", name="Panel"), name).click()


def test_a_whole_game_of_kocka_bas_begins_with_the_worked_example(venue):
    venue.start("kocka-bas", lives=2)
    page = venue.open("/")

    def play(name, faces, claim):
        expect(actor(page)).to_have_text(name)
        venue.throw(*faces)
        press(page, *claim)
        expect(page.locator(".claim .value > b")).to_have_text("".join(sorted(claim, reverse=True)))

    def doubt(ruling):
        press(page, "Doubt")
        expect(page.locator(".ruling")).to_contain_text(ruling)

    play("Anna", (5, 1), "51")
    press(page, "OK")
    expect(page.locator(".actor")).to_contain_text("throw and claim")
    play("Béla", (4, 2), "36")
    play("Cili", (2, 2), "22")
    expect(page.locator(".claim")).to_contain_text("Bas of twos")
    expect(page.locator(".chance")).to_contain_text("17%")
    doubt("True!Dani loses 1 life.")
    assert shown_faces(page.locator(".thrown")) == [2, 2]
    expect(page.locator(".evidence img")).not_to_have_js_property("naturalWidth", 0)

    play("Dani", (5, 3), "53")
    play("Anna", (2, 1), "21")
    doubt("Béla loses 1 life.Play changes direction.")
    expect(page.locator(".onward")).to_have_text("Next: Anna")
    expect(lives(page, "Béla")).to_have_accessible_name("1 life")

    play("Béla", (3, 1), "66")
    doubt("Bluff!Béla is out.")
    play("Anna", (6, 5), "65")
    doubt("Dani is out.")
    play("Cili", (4, 1), "41")
    doubt("Anna loses 1 life.")
    play("Anna", (4, 1), "42")
    doubt("Anna is out.")
    expect(page.locator(".ending")).to_contain_text("Cili wins!")
    expect(seat(page, "Cili")).to_contain_text("Winner")

    press(page, "OK", "OK")
    expect(lives(page, "Anna")).to_have_accessible_name("2 lives")


def test_a_whole_game_of_yacht_is_played_from_the_keyboard(venue):
    venue.start("yacht", "Anna")
    page = venue.open("/")

    def shake(number):
        page.keyboard.press("s")
        expect(page.locator(".throw-count")).to_have_text(f"Throw {number} of 3")
        return shown_faces(hand(page))

    total = 0
    for index, key in enumerate(BOXES):
        expect(page.locator(".status")).to_have_text(f"Round {index + 1} of 12")
        dice = shake(1)
        if index == 0:
            page.keyboard.type("345")
            expect(page.get_by_text("Held")).to_have_count(3)
            kept, dice = dice[2:], shake(2)
            assert all(dice.count(face) >= kept.count(face) for face in kept)
        expect(box(page, key)).to_have_text(f"+{points(key, dice)}")
        page.keyboard.type("od"[index // 6] + str(index % 6 + 1))
        total += points(key, dice)
        expect(box(page, key)).to_have_text(str(points(key, dice) or "–"))
    expect(page.locator("tfoot td")).to_have_text(str(total))
    expect(page.locator(".ending")).to_contain_text("Anna wins!")


def test_a_newcomer_is_led_from_the_empty_table_into_a_game_against_computers(venue):
    page = venue.open("/")
    tip, under_the_cup = page.locator(".tip"), page.locator(".lying")
    button(page, "Try Kocka-Bas").click()
    expect(tip).to_have_text("You are Guest. Shake the cup.")

    button(page, "Bad throw").click()
    expect(page.locator(".toast")).to_contain_text("The dice could not be read.")
    button(page, "Shake").click()
    expect(tip).to_contain_text("Peek under the cup")
    assert shown_faces(under_the_cup) == []

    button(page, "Peek").click()
    expect(under_the_cup.locator(".die")).to_have_count(2)
    faces = shown_faces(under_the_cup)
    press(page, *map(str, faces))
    expect(tip).to_contain_text("Robi is a computer")
    venue.solve()
    for _ in range(20):
        venue.wait(4)
    expect(tip).to_contain_text("Guest")
    expect(page.locator(".camera img")).not_to_have_js_property("naturalWidth", 0)


def test_a_cup_shaken_at_the_seat_is_read_when_it_is_set_on_the_window(venue):
    venue.start("kocka-bas")
    page = venue.open("/")
    button(page, "Shake at the seat").click()
    button(page, "Peek").click()
    expect(page.locator(".lying .die")).to_have_count(2)
    faces = shown_faces(page.locator(".lying"))
    press(page, *map(str, faces), "Doubt")
    expect(page.locator(".tip")).to_contain_text("Set it down on the window")
    button(page, "Set it on the window").click()
    expect(page.locator(".stamp")).to_have_text("True!")
    assert sorted(shown_faces(page.locator(".thrown"))) == faces


def test_keepers_put_on_the_lid_need_no_press(venue):
    venue.start("yacht", "Anna")
    venue.throw(1, 3, 5, 5, 6)
    page = venue.open("/")
    for count in (1, 2):
        button(page.locator(".lying"), "5").first.click()
        expect(page.locator(".lid .die")).to_have_count(count)
    page.keyboard.press("s")
    expect(page.locator(".throw-count")).to_have_text("Throw 2 of 3")
    assert shown_faces(page.locator(".kept")) == [5, 5]


def test_the_panel_shows_half_a_claim_and_why_a_whole_one_is_refused(venue):
    venue.start("kocka-bas")
    venue.claim(64, on=[6, 4])
    page = venue.open("/")
    press(page, "4")
    expect(page.locator(".pressed")).to_have_text("4?")
    press(page, "2")
    expect(page.locator(".toast")).to_have_text("42 does not beat 64.")


def test_the_page_is_the_same_whatever_lies_under_the_cup(venue):
    venue.start("kocka-bas")
    page = venue.open("/board")
    pages = []
    for faces in ((6, 6), (3, 1)):
        venue.throw(*faces)
        venue.press("6", "6")
        expect(actor(page)).to_have_text("Béla")
        pages.append(page.locator("#screen").inner_html())
        venue.press("undo", "undo")
        expect(actor(page)).to_have_text("Anna")
    assert pages[0] == pages[1]
