"""One intention makes one move, however many thumbs and phones there are."""

import pytest
from playwright.sync_api import expect

from tests.browser.looks import (
    actor,
    box,
    button,
    choose,
    claim,
    double_tap,
    hand,
    hurried,
    lives,
    seat,
    shown_faces,
    tap,
    toast,
    type_dice,
)
from tests.browser.venue import no_camera

# Counts at once, where the table would hear of a request only later.
COUNT_POSTS = """{
    window.posts = 0;
    const real = fetch;
    window.fetch = (path, options) => {
        window.posts += options?.method === "POST";
        return real(path, options);
    };
}"""


def posts(page):
    return page.evaluate("posts")


def face(page, number):
    return button(page.locator(".face-choices"), str(number))


def test_a_second_tap_makes_no_second_claim_undo_or_change_of_seat(venue):
    venue.start("kocka-bas")
    venue.claim(41, on=[4, 1])
    phone = venue.phone(script=COUNT_POSTS)
    double_tap(phone, claim(phone, 21))
    assert (posts(phone), len(venue.game["claims"])) == (1, 2)
    double_tap(phone, button(phone, "Undo"))
    assert (posts(phone), len(venue.game["claims"])) == (2, 1)

    choose(phone, "Players")
    double_tap(phone, button(phone.get_by_role("group", name="Dani"), "Sit out"))
    assert (posts(phone), venue.game["players"][3]["status"]) == (3, "sitting_out")


def test_a_second_enter_makes_no_second_undo(venue):
    venue.start("kocka-bas")
    venue.claim(41, on=[4, 1])
    page = venue.open("/board", script=COUNT_POSTS)
    button(page, "Undo").press("Enter")
    expect(actor(page)).to_have_text("Anna")
    with hurried(page):
        page.keyboard.press("Enter")
    assert posts(page) == 1
    page.keyboard.press("Enter")
    assert posts(page) == 2


def test_two_people_who_undo_the_same_move_take_back_one(venue):
    venue.start("kocka-bas")
    for value in (41, 52, 63):
        venue.act("claim", value=value)
    quick, slow = venue.phone(), venue.phone()
    button(quick, "Undo").click()
    expect(actor(slow)).to_have_text("Cili")
    with hurried(slow):
        button(slow, "Undo").click()
    expect(toast(slow)).to_have_text("The game has moved on. Look again.")
    assert venue.game["claim"]["value"] == 52

    button(slow, "Undo").click()
    expect(actor(quick)).to_have_text("Béla")


def test_quick_taps_that_mean_different_things_all_count(venue):
    venue.start("yacht", "Anna")
    phone = venue.phone()
    tap(phone, "Type in the dice")
    face(phone, 5).click()
    with hurried(phone):
        type_dice(phone, 5, 5, 1, 1)
        expect(box(phone, "fives")).to_have_text("+15")
    hand(phone).nth(2).click()
    with hurried(phone):
        for position in (3, 4):
            hand(phone).nth(position).click()
            expect(hand(phone).nth(position)).to_have_attribute("aria-pressed", "true")
        tap(phone, "Score Fives")
    expect(box(phone, "fives")).to_have_text("15")


def test_a_second_tap_removes_no_second_player_and_starts_no_second_game(venue):
    page = venue.phone("/new", script=COUNT_POSTS)
    page.get_by_label("Name").fill("Anna, Béla, Cili, Dani")
    button(page, "Add").click()
    double_tap(page, button(page, "Remove Anna"))
    expect(page.locator(".seating .name")).to_have_text(["Béla", "Cili", "Dani"])

    page.route("**/api/games", lambda _route: None)  # a network so slow that people tap again
    tap(page, "Start")
    tap(page, "Start")
    assert posts(page) == 1


@no_camera
@pytest.mark.parametrize("kind", ["kocka-bas", "yacht"])
def test_an_extra_tap_on_the_last_die_does_not_land_under_the_dialog(venue, kind):
    venue.start(kind)
    phone = venue.phone(script=COUNT_POSTS)
    for last in range(1, 7):
        choose(phone, "Type in the dice")
        type_dice(phone, *[2] * (max(venue.game["typing"]["counts"]) - 1))
        spot = face(phone, last).bounding_box()
        face(phone, last).click()
        expect(phone.get_by_role("dialog")).to_be_hidden()
        with hurried(phone):
            phone.mouse.click(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)
        assert (posts(phone), phone.get_by_role("dialog").is_visible()) == (last, False)
        venue.act("undo")
        venue.caught_up(phone)


@no_camera
def test_two_phones_that_type_the_doubted_dice_enter_them_once(venue):
    venue.start("kocka-bas")
    venue.act("claim", value=54)
    venue.act("doubt")
    quick, slow, offline = phones = [venue.phone(script=COUNT_POSTS) for _ in range(3)]
    for phone in phones:
        tap(phone, "Type in the dice")
        expect(phone.get_by_role("dialog")).to_contain_text("The dice of Anna")
    on_its_way = []
    offline.route("**/api/actions", lambda route: on_its_way.append(route))
    type_dice(offline, 5, 4)
    type_dice(slow, 5)
    type_dice(quick, 5, 4)

    expect(slow.get_by_role("dialog")).to_be_hidden()
    with hurried(slow):
        claim(slow, 42).click()  # where the 4 was a moment ago
    assert posts(slow) == 0
    expect(lives(offline, "Béla")).to_have_accessible_name("2 lives")
    on_its_way[0].continue_()
    expect(toast(offline)).to_have_text("The game has moved on. Look again.")
    assert (venue.game["throws"], venue.game["read"]) == (0, False)


def test_a_correction_starts_from_the_dice_and_closes_before_it_could_touch_the_next_players(venue):
    venue.start("yacht", "Anna", "Béla")
    venue.act("throw", faces=[1, 3, 5, 5, 6])
    venue.act("score", box="fives")
    phone = venue.phone()
    tap(phone, "Mistyped?")
    expect(phone.get_by_role("dialog")).to_contain_text("The dice of Anna")
    assert shown_faces(phone.locator(".typed")) == [1, 3, 5, 5, 6]
    button(phone.locator(".typed"), "6").click()
    type_dice(phone, 5)
    button(phone, "Save").click()
    expect(box(phone, "fives").first).to_have_text("15")

    tap(phone, "Mistyped?")
    venue.act("throw", faces=[2, 2, 2, 2, 2])
    expect(phone.get_by_role("dialog")).to_be_hidden()


def test_typing_is_of_all_five_dice_whatever_is_held_and_digit_keys_type(venue):
    venue.start("yacht", "Anna")
    venue.act("throw", faces=[1, 3, 5, 5, 6])
    venue.act("hold", faces=[5, 5])
    page = venue.open("/")
    tap(page, "Type in the dice")
    page.keyboard.type("5526")
    page.keyboard.press("Backspace")
    page.keyboard.type("21")
    expect(page.get_by_role("dialog")).to_be_hidden()
    venue.wait(0)
    assert (venue.game["dice"], venue.game["held"]) == ([1, 2, 2, 5, 5], [5, 5])


def test_a_rename_neither_closes_a_dialog_nor_makes_a_tap_stale(venue):
    venue.start("yacht", "Anna")
    phone = venue.phone()
    tap(phone, "Type in the dice")
    venue.act("rename", seat=0, name="Anikó")
    expect(actor(phone)).to_have_text("Anikó")
    type_dice(phone, 1, 2, 3, 4, 5)
    expect(box(phone, "chance")).to_have_text("+15")
    phone.keyboard.press("Shift")  # time passes since the dialog closed

    venue.act("rename", seat=0, name="Anett")
    expect(actor(phone)).to_have_text("Anett")
    with hurried(phone):
        tap(phone, "Score Chance")
    expect(box(phone, "chance")).to_have_text("15")


def test_the_deciding_reveal_can_be_corrected_and_every_screen_is_told_of_the_new_winner(venue):
    venue.start("kocka-bas", "Anna", "Béla", lives=1)
    venue.claim(54, on=[5, 3])
    venue.act("doubt")
    screen, phone = venue.open("/board"), venue.phone()
    tap(phone, "Mistyped?")
    type_dice(phone, 5, 4)
    for page in (screen, phone):
        expect(page.locator(".ending")).to_contain_text("Anna wins!")
        expect(toast(page)).to_contain_text("That changes the result. Anna wins!")
        expect(page.locator("#announcer")).to_contain_text("That changes the result.")


def test_a_void_a_restart_and_a_player_called_back_are_told(venue):
    venue.start("kocka-bas", "Anna", "Béla", "Cili")
    venue.claim(54, on=[5, 3])
    venue.act("doubt")
    venue.act("claim", value=41)
    screen = venue.open("/board")

    def told(sentence):
        expect(toast(screen)).to_contain_text(sentence)
        expect(screen.locator("#announcer")).to_contain_text(sentence)

    venue.act("void")
    told("The round starts again. Béla opens.")
    expect(screen.locator(".middle")).to_have_text("Round 2Any claim may open.")
    venue.act("claim", value=41)
    venue.act("sit_out", seat=1)
    told("The round starts again.")
    venue.act("leave", seat=0)
    told("Béla is back at the table.")


def test_a_tap_on_a_seat_says_who_is_throwing(venue):
    venue.start("kocka-bas")
    venue.claim(41, on=[4, 1])
    phone = venue.phone()
    seat(phone, "Cili").click()
    tap(phone, "Cili is throwing.")
    expect(actor(phone)).to_have_text("Cili")


def test_the_focus_stays_near_a_move(venue):
    venue.start("yacht", "Anna")
    venue.act("throw", faces=[1, 2, 3, 4, 5])
    page = venue.open("/board")
    page.get_by_role("button", name="Score Threes").press("Enter")
    expect(box(page, "threes")).to_be_focused()

    venue.start("kocka-bas")
    claim(page, 54).press("Enter")
    expect(page.get_by_role("group", name="Claim")).to_be_focused()
    page.keyboard.press("Tab")
    expect(claim(page, 61)).to_be_focused()
