import cv2
import numpy as np
from playwright.sync_api import expect

from tests.browser.looks import actor, box, button, choose, claim, hand, lives, shown_faces, tap, type_dice
from tests.browser.venue import no_camera

SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# Lets a test kill the stream without the page being told, as happens to a sleeping phone.
EXPOSED_STREAM = """
const Real = EventSource;
window.EventSource = class extends Real {
    constructor(address) { super(address); window.stream = this; }
};"""


def test_scanning_the_code_on_the_big_screen_lets_a_phone_play(venue):
    venue.start("kocka-bas")
    screen = venue.open("/board")
    button(screen, "Join by phone").click()
    code = screen.get_by_alt_text("QR code for joining")
    expect(code).not_to_have_js_property("naturalWidth", 0)
    photo = cv2.imdecode(np.frombuffer(code.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    address = cv2.QRCodeDetectorAruco().detectAndDecode(photo)[0]

    phone = venue.phone(address, guest=True)
    claim(phone, 43).click()
    expect(screen.locator(".claim")).to_contain_text("Anna claims43")


def test_claim_believe_doubt_correct_and_undo(venue):
    venue.start("kocka-bas")
    phone = venue.phone()
    claim(phone, 54).click()
    expect(claim(phone, 54)).to_be_disabled()
    expect(phone.locator(".rung:enabled")).to_have_count(12)

    tap(phone, "I believe it")
    expect(phone.locator(".actor")).to_contain_text("Bélathrow and claim")
    venue.throw(6, 1)
    expect(phone.get_by_text("Dice read")).to_be_visible()
    claim(phone, 62).click()
    tap(phone, "I doubt it")
    expect(phone.locator(".ruling")).to_have_text("Bluff!Béla loses 1 life.")

    tap(phone, "Misread?")
    type_dice(phone, 2, 6)
    expect(phone.locator(".ruling")).to_have_text("True!Cili loses 1 life.")
    expect(lives(phone, "Béla")).to_have_accessible_name("3 lives")

    button(phone, "Undo").click()
    expect(phone.locator(".ruling")).to_have_text("Bluff!Béla loses 1 life.")
    button(phone, "Undo").click()
    expect(phone.locator(".claim")).to_contain_text("Béla claims62")


@no_camera
def test_without_a_camera_a_doubt_asks_for_the_dice(venue):
    venue.start("kocka-bas")
    phone = venue.phone("/")
    expect(phone.locator(".troubles")).to_be_empty()
    claim(phone, 21).click()
    tap(phone, "I doubt it")
    expect(phone.locator(".middle")).to_contain_text("Lift the cup.")
    tap(phone, "Type in the dice")
    type_dice(phone, 1, 2)
    expect(phone.locator(".ruling")).to_contain_text("Play changes direction.")


def test_yacht_with_typed_throws_holds_a_correction_and_a_score(venue):
    venue.start("yacht", "Anna", "Béla")
    phone = venue.phone()
    tap(phone, "Type in the dice")
    type_dice(phone, 5, 2, 5, 1, 5)
    expect(box(phone, "fives").first).to_have_text("+15")

    # Faster than the table can answer.
    hand(phone).evaluate_all("dice => dice.slice(2).forEach(die => die.click())")
    expect(phone.locator(".holdable[aria-pressed=true]")).to_have_count(3)
    tap(phone, "Type in the dice")
    type_dice(phone, 3, 4, 5, 5, 5)
    expect(phone.locator(".throw-count")).to_have_text("Throw 2 of 3")
    assert shown_faces(hand(phone)) == [3, 4, 5, 5, 5]

    choose(phone, "Correct the dice")
    type_dice(phone, 3, 3, 5, 5, 5)
    tap(phone, "Score Full house: 21")
    expect(phone.locator("tfoot td")).to_have_text(["21", "0"])
    expect(actor(phone)).to_have_text("Béla")


def test_two_people_tapping_at_once_make_one_move(venue):
    venue.start("kocka-bas")
    quick, slow = venue.phone(), venue.phone()
    on_its_way = []
    slow.route("**/api/actions", lambda route: on_its_way.append(route))
    claim(slow, 62).click()
    claim(quick, 41).click()
    expect(actor(slow)).to_have_text("Béla")

    on_its_way[0].continue_()
    expect(slow.locator(".toast")).to_have_text("The game has moved on. Look again.")
    assert venue.game["claims"] == [{"seat": 0, "value": 41}]


def test_a_phone_that_slept_catches_up(venue):
    venue.start("kocka-bas")
    phone = venue.phone()
    phone.evaluate(SET_HIDDEN, True)
    venue.claim(52, on=[3, 1])
    venue.act("doubt")
    phone.evaluate(SET_HIDDEN, False)
    expect(lives(phone, "Anna")).to_have_accessible_name("2 lives")


def test_a_stream_that_died_unnoticed_is_replaced_and_a_lost_network_shows(venue):
    venue.start("kocka-bas")
    phone = venue.phone(script=EXPOSED_STREAM)
    phone.clock.install()
    phone.reload()
    expect(actor(phone)).to_have_text("Anna")

    phone.evaluate("stream.close()")
    venue.claim(52, on=[3, 1])
    phone.clock.fast_forward(13_000)
    expect(actor(phone)).to_have_text("Béla")

    phone.context.set_offline(True)
    phone.evaluate(SET_HIDDEN, False)
    expect(phone.locator(".troubles")).to_contain_text("No connection to the table.")
    venue.act("claim", value=53)
    phone.context.set_offline(False)
    expect(actor(phone)).to_have_text("Cili")
    expect(phone.locator(".troubles")).to_be_empty()
