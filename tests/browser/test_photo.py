"""A phone's photo as the throw, on a table with no camera."""

from contextlib import suppress

import cv2
import numpy as np
from playwright.sync_api import Error, expect

from tests.browser.looks import button, hand, hurried, shown_faces, tap, toast
from tests.browser.venue import no_camera
from tests.camera.filming import photo_of, with_a_glint_on_the_last

pytestmark = no_camera

NOTE_UPLOADS = """{
    const real = fetch;
    window.fetch = async (path, options) => {
        if (options?.body instanceof Blob) window.sentWidth = (await createImageBitmap(options.body)).width;
        return real(path, options);
    };
}"""


def open_camera(page, by="Photograph"):
    with page.expect_file_chooser() as chooser:
        tap(page, by)
    assert chooser.value.element.get_attribute("capture") == "environment"
    return chooser.value


def shoot(camera, *faces):
    """As large as a phone makes it."""
    picture = cv2.imdecode(np.frombuffer(photo_of(*faces), np.uint8), cv2.IMREAD_COLOR)
    large = cv2.resize(picture, None, fx=4000 / picture.shape[1], fy=4000 / picture.shape[1])
    hand_over(camera, cv2.imencode(".jpg", large)[1].tobytes())


def hand_over(camera, jpeg):
    camera.set_files({"name": "image.jpg", "mimeType": "image/jpeg", "buffer": jpeg})


def test_a_photo_is_shrunk_and_read_and_a_refused_one_uses_no_throw(venue):
    venue.start("yacht", "Anna")
    phone = venue.phone(script=NOTE_UPLOADS)
    shoot(open_camera(phone), 1, 3, 5)
    expect(toast(phone)).to_contain_text("Show all the dice")
    assert venue.game["throws"] == 0

    shoot(open_camera(phone), 1, 3, 5, 5, 6)
    expect(phone.locator(".throw-count")).to_have_text("Throw 1 of 3")
    assert shown_faces(hand(phone)) == [1, 3, 5, 5, 6]
    tap(phone, "Misread?")
    expect(phone.locator("dialog .evidence img")).to_be_visible()
    assert phone.evaluate("sentWidth") == 1280


def test_one_tap_on_any_phone_names_an_unclear_die_and_another_photo_is_the_same_throw(venue):
    venue.start("yacht", "Anna", "Béla")
    own, other = venue.phone(), venue.phone()
    asked, asked_too = (page.get_by_role("group", name="One die is unclear") for page in (own, other))
    hand_over(open_camera(own), with_a_glint_on_the_last(5, 1, 2, 6, 3))
    expect(asked_too).to_contain_text("The dice of Anna")
    expect(asked_too.locator("figure .die")).to_have_count(5)
    assert asked_too.locator("img").evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    expect(hand(other).last.locator(".die")).to_have_attribute("data-face", "?")

    button(asked_too, "4").click()
    expect(asked).to_be_hidden()
    assert shown_faces(hand(own)) == [1, 2, 4, 5, 6]
    with hurried(own):  # a finger that was on its way to the question
        tap(own, "Misread?")
    expect(own.get_by_role("dialog")).to_be_hidden()
    tap(own, "Misread?")
    assert shown_faces(own.locator(".typed")) == [1, 2, 5, 6, 4]
    tap(own, "Close")
    button(own, "Undo").click()
    hand_over(open_camera(own, "Another photo"), photo_of(1, 2))
    expect(toast(own)).to_contain_text("Show all the dice")
    hand_over(open_camera(own, "Another photo"), photo_of(5, 1, 2, 6, 3))
    expect(asked_too).to_be_hidden()
    assert (shown_faces(hand(other)), venue.game["throws"]) == ([1, 2, 3, 5, 6], 1)


def test_a_photo_reveals_a_doubt_and_one_taken_too_late_is_nobodys_throw(venue):
    venue.start("kocka-bas")
    venue.act("claim", value=54)
    venue.act("doubt")
    quick, slow = venue.phone(), venue.phone()
    still_aiming = open_camera(slow)
    shoot(open_camera(quick), 5, 4)
    expect(quick.locator(".ruling")).to_have_text("True!Béla loses 1 life.")

    shoot(still_aiming, 5, 4)
    expect(toast(slow)).to_have_text("The game has moved on. Look again.")
    assert not venue.game["read"]


def discarded_and_loaded_again(page):
    """As Android does it: the page's process is killed, with no event to warn it."""
    page.evaluate("navigator.storage.estimate()")  # a round trip, so that what it stored has left the process
    with page.expect_event("crash"), suppress(Error):
        page.goto("chrome://kill")
    again = page.context.new_page()
    again.goto("/play")
    again.locator(".stage").wait_for()
    return again


def test_a_page_that_was_discarded_behind_the_camera_app_says_so_once(venue):
    venue.start("yacht", "Anna")
    phone = venue.phone()
    open_camera(phone)
    phone = discarded_and_loaded_again(phone)
    expect(toast(phone)).to_contain_text("lost the photo")
    phone.reload()
    phone.locator(".stage").wait_for()
    assert toast(phone).count() == 0


def test_no_photo_is_called_lost_once_it_was_taken_or_the_page_was_left(venue):
    venue.start("yacht", "Anna")
    phone = venue.phone()
    open_camera(phone)
    phone.reload()
    phone.locator(".stage").wait_for()
    assert toast(phone).count() == 0

    shoot(open_camera(phone), 1, 3, 5, 5, 6)
    expect(phone.locator(".now")).to_contain_text("Throw 1 of 3")
    assert toast(discarded_and_loaded_again(phone)).count() == 0
