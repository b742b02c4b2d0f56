"""The page /camera, and a phone as the table's camera, with a clip in place of its lens."""

import re
from contextlib import closing, contextmanager
from itertools import islice
from urllib.parse import urlsplit
from zipfile import ZipFile

import cv2
import pytest
from playwright.sync_api import expect

from server.i18n import LANGUAGES, translate
from tests.browser.layout import assert_tidy
from tests.browser.looks import button, hand, shown_faces, tap, type_dice
from tests.browser.venue import HOST_NAME, LAPTOP, NO_BACKGROUND_TRAFFIC, PHONE, Venue
from tests.fixtures import recordings
from tests.vision import stream_servers
from tests.vision.watching import picture_of
from vision.frames import FRAME_RATE
from vision.pictures import to_jpeg

CLIP = str(recordings.path("kocka-bas"))

# A phone's sleep, which Chromium can't be told to do: the page is hidden, and loses its camera and its lock.
_SLEEPY = """
let asleep = false;
window.locks = 0;
Object.defineProperty(document, "hidden", { get: () => asleep });
if (navigator.wakeLock) navigator.wakeLock.request = async () => ({ number: ++window.locks, release() {} });
window.sleep = (now) => {
  asleep = now;
  if (asleep) for (const track of document.querySelector("video").srcObject.getTracks()) track.stop();
  document.dispatchEvent(new Event("visibilitychange"));
};
"""

# Chromium's three fake cameras as an Android phone names and picks them. It opens one at a time.
_ANDROID = """if (navigator.mediaDevices) {
  const names = ["camera2 2, facing back", "camera2 1, facing front", "camera2 0, facing back"];
  for (const { prototype } of [MediaDeviceInfo, MediaStreamTrack]) {
    const { get } = Object.getOwnPropertyDescriptor(prototype, "label");
    Object.defineProperty(prototype, "label", { get() { return names[get.call(this).at(-1)] ?? ""; } });
  }
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  let last;
  navigator.mediaDevices.getUserMedia = async (wish) => {
    if (last?.active) throw new DOMException("in use", "NotReadableError");
    return (last = await open(wish));
  };
}"""
# Chrome does these in its idle moments, and a busy phone has none.
_NEVER_IDLE = """
HTMLCanvasElement.prototype.toBlob = () => {};
OffscreenCanvas.prototype.convertToBlob = () => new Promise(() => {});"""


def small(picture):
    """The window alone at half size, which spares the browser most of its work."""
    return to_jpeg(cv2.resize(picture[:, 280:1000], (360, 360), interpolation=cv2.INTER_AREA))


def jpeg_of(*tops):
    return small(picture_of(*tops))


@pytest.fixture
def filming(browser, chromium_path, tmp_path):
    """Makes a table, and a browser whose camera shows these frames over and over, or else a test card."""

    @contextmanager
    def start(jpegs=(), *, lenses=1, allowed=True):
        clip = tmp_path / "lens.mjpeg"
        clip.write_bytes(b"".join(jpegs))
        flags = [
            *NO_BACKGROUND_TRAFFIC,
            "--no-proxy-server",
            f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1",
            f"--use-fake-device-for-media-stream=device-count={lenses}",
            *([f"--use-file-for-fake-video-capture={clip}"] if jpegs else []),
            "--use-fake-ui-for-media-stream" + ("" if allowed else "=deny"),
        ]
        with (
            closing(browser.browser_type.launch(executable_path=chromium_path, args=flags)) as own,
            closing(Venue(own, tmp_path, camera="none")) as venue,
        ):
            yield venue
            assert venue.problems == []

    return start


def scan_the_code(venue, **options):
    """As a phone on the network does: by a name under which plain HTTP gets no camera."""
    link = venue.get("access")["join_url"].replace("127.0.0.1", HOST_NAME)
    return venue.phone(f"{link}?then=camera", guest=True, **options)


def become_the_camera(venue, **options):
    phone = scan_the_code(venue, **options)
    phone.get_by_role("link", name="Go on to the warning").click()
    button(phone, "Start the camera").click()
    return phone


def watching(phone):
    return phone.get_by_text("The table is watching")


def video_shows(phone, shown):
    expect(phone.locator("video")).to_have_css("opacity", "1" if shown else "0")


def read_faces(page):
    return page.locator(".verdict .die")


def test_a_whole_turn_is_played_with_a_phone_as_the_camera(filming):
    takes = [[small(frame.picture) for frame in take] for take in islice(recordings.takes("yacht"), 2)]
    jpegs = takes[0][:1] * 3 * FRAME_RATE
    for take in takes:  # slowed, for a machine that is busy with other tests
        jpegs += [jpeg for jpeg in take for _ in range(2)] + take[-1:] * 2 * FRAME_RATE
    with filming(jpegs + jpegs[-1:] * 20 * FRAME_RATE) as venue:
        venue.post("camera", camera="browser", mount="below")  # as the clip was filmed
        venue.start("yacht", "Anna", "Béla")
        remote = venue.phone()
        phone = become_the_camera(venue)
        assert phone.url.startswith("https://")

        expect(hand(remote).locator('.die[data-face="1"]')).to_have_count(4)
        assert (shown_faces(hand(remote)), venue.game["throws"]) == ([1, 1, 1, 1, 5], 2)
        expect(phone.locator(".outlines polygon")).to_have_count(5)
        venue.act("score", box="ones")
        assert (venue.game["players"][0]["total"], venue.game["turn"]) == (4, 1)


def test_the_phone_hides_secret_dice_and_goes_on_after_sleep_lost_wifi_and_a_reload(filming):
    with filming([jpeg_of(5, 1)]) as venue:
        phone = become_the_camera(venue, script=_SLEEPY)
        expect(read_faces(phone)).to_have_count(2)
        assert (shown_faces(phone.locator(".verdict")), venue.get("state")["mount"]) == ([2, 6], "above")
        video_shows(phone, True)

        phone.context.set_offline(True)
        expect(phone.get_by_text("No connection to the table")).to_be_visible()
        video_shows(phone, False)
        phone.context.set_offline(False)
        video_shows(phone, True)

        phone.evaluate("sleep(true)")
        video_shows(phone, False)
        phone.evaluate("sleep(false)")
        video_shows(phone, True)
        assert phone.evaluate("locks") == 2

        venue.start("kocka-bas")
        phone.reload()
        expect(phone.get_by_text("Nothing is shown while")).to_be_visible()
        expect(watching(phone)).to_be_visible()
        video_shows(phone, False)
        expect(phone.locator(".outlines, .verdict .die")).to_have_count(0)

        venue.post("camera", camera="none")
        expect(phone.get_by_role("alert").filter(has_text="using another camera")).to_be_visible()
        assert phone.evaluate("document.querySelector('video').srcObject") is None


def test_android_gets_its_main_lens_and_keeps_the_one_that_it_is_switched_to(filming):
    def sends_from(lens):
        phone.wait_for_function("lens => video.srcObject?.getTracks()[0].label === lens", arg=lens)
        video_shows(phone, True)

    with filming(lenses=3) as venue:
        phone = become_the_camera(venue, script=_ANDROID)
        sends_from("camera2 0, facing back")
        button(phone, "Switch the lens").click()
        sends_from("camera2 2, facing back")
        phone.reload()
        sends_from("camera2 2, facing back")
        assert_tidy(phone, "camera-lenses")
        button(phone, "Switch the lens").click()
        sends_from("camera2 0, facing back")


def test_a_phone_with_one_lens_and_no_idle_moment_sends_its_frames(filming):
    with filming([jpeg_of(5, 1)]) as venue:
        phone = become_the_camera(venue, script=_NEVER_IDLE)
        expect(read_faces(phone)).to_have_count(2)
        expect(button(phone, "Switch the lens")).to_have_count(0)


def test_a_phone_that_forbids_its_camera_says_what_to_do_and_changes_nothing(filming):
    with filming([jpeg_of()], allowed=False) as venue:
        expect(become_the_camera(venue).get_by_text("Allow it in this site's settings")).to_be_visible()
        assert venue.get("camera")["camera"] == "none"


@pytest.mark.parametrize("venue", [{"camera": "none"}], indirect=True)
def test_a_stream_is_chosen_and_watched_until_a_secret_game_begins(venue):
    page, jpeg = venue.open("/camera"), jpeg_of(5, 1)
    with stream_servers.motion_jpeg(lambda: jpeg) as host:
        page.get_by_label("Camera in use").select_option(label="A network stream…")
        page.get_by_label("The stream's address").fill(f"http://{host}/video")
        button(page, "Use").click()
        expect(page.get_by_text("Where is the camera?")).to_be_visible()
        expect(button(page, "Above the dice")).to_be_visible()
        expect(page.locator(".outlines, input[name=mount]:checked")).to_have_count(0)
        button(venue.open("/"), "Under the window").click()
        expect(page.locator(".outlines text")).to_have_text([re.compile("[15]")] * 2)

        venue.start("kocka-bas")
        expect(page.get_by_text("Nothing is shown while")).to_be_visible()
        expect(page.locator(".viewfinder img, .outlines, .verdict .die")).to_have_count(0)
        expect(button(page, "Calibrate")).to_be_disabled()


def test_a_correction_that_turns_every_die_over_asks_where_the_camera_is(venue):
    venue.start("yacht", "Anna")
    venue.throw(1, 3, 6, 6, 6)
    page = venue.phone()
    tap(page, "Misread?")
    type_dice(page, 6, 4, 1, 1, 1)
    expect(button(page.get_by_role("dialog"), "Above the dice")).to_be_visible()
    assert venue.game["dice"] == [1, 1, 1, 4, 6]

    tap(page, "Close")
    tap(page, "Misread?")
    type_dice(page, 6, 6, 6, 3, 2)
    expect(hand(page).first.locator(".die")).to_have_attribute("data-face", "2")
    expect(page.get_by_role("dialog")).to_be_hidden()


@pytest.mark.parametrize("venue", [{"camera": CLIP}], indirect=True)
def test_the_camera_is_calibrated_on_the_page(venue):
    page = venue.phone("/camera")
    button(page, "Calibrate").click()
    for face in "15":
        button(page.locator(".face-row"), face).click()
    expect(page.locator(".outlines")).to_have_count(0)
    assert_tidy(page, "calibrating")
    button(page, "Done").click()
    expect(page.get_by_text("The calibration is saved.")).to_be_visible()
    expect(page.locator(".outlines rect")).to_be_attached()


@pytest.mark.parametrize("venue", [{"camera": "none"}], indirect=True)
def test_a_refused_photo_is_saved_as_a_bug_report(venue):
    venue.start("yacht")
    page = venue.open("/camera")
    assert page.request.post("/api/photo", data=jpeg_of(5, 1)).status == 409
    with page.expect_download() as download:
        page.get_by_role("link", name="Save a bug report").click()
    assert ZipFile(download.value.path()).namelist() == ["report.json", "refused-1.jpg"]


def test_a_watcher_is_only_offered_to_join(venue):
    page = venue.phone("/camera", guest=True)
    expect(button(page, "Join the table")).to_be_visible()
    expect(page.locator(".viewfinder, .qr")).to_have_count(0)


def test_the_pages_are_tidy_in_every_language(filming):
    with filming([jpeg_of(5, 1, 3)]) as venue:
        page = scan_the_code(venue)
        for code, name in LANGUAGES.items():
            page.get_by_role("link", name=name).click()
            onward = page.get_by_role("link", name=translate("Go on to the warning", code))
            expect(page.locator("html")).to_have_attribute("lang", code)
            expect(onward).to_be_visible()
            assert_tidy(page, "camera-warning")
            onward.click()
            start = button(page, translate("Start the camera", code))
            expect(start).to_be_visible()
            assert_tidy(page, "camera-start")
            start.click()
            expect(read_faces(page)).to_have_count(3)
            assert_tidy(page, "camera-phone")
            button(page, translate("Stop", code)).click()

            venue.post("camera", camera="none")
            page.goto(f"http://{HOST_NAME}:{urlsplit(venue.address).port}/camera")
            page.locator("summary").click()
            expect(page.locator(".qr")).to_be_visible()
            for size in LAPTOP, PHONE:
                page.set_viewport_size(size)
                assert_tidy(page, "camera")
            page.get_by_role("link", name=translate("Use this device as the camera", code)).click()
