"""WebKit at a phone's size, since every browser on an iPhone is WebKit."""

import re
from pathlib import Path

import pytest

import server.web
from server.games import GAMES
from tests.browser import steps
from tests.browser.looks import named_at_the_end
from tests.browser.venue import PHONE, no_camera
from tests.camera.filming import photo_of

ONE_OF_EACH_FAMILY = {game.describe()["family"]: kind for kind, game in GAMES.items()}.values()
# What shows that a page's script has done its work.
PAGES = {
    "/": ".simulator .panel",
    "/play": ".ending",
    "/board": ".ending",
    "/overlay": "#screen > *",
    "/new": ".kinds",
    "/history": ".result",
    "/history/<int:_game>": ".result",
    "/standings": ".data",
    "/people": ".people",
    "/person?player=Anna": ".key-figures",
    "/dice": "#content > *",
    "/how/<kind>": ".steps",
    "/camera": "#content > *",
    "/camera/phone": ".placing",
}
# The lock is WebKit's own, and is only noted.
UNANSWERED_PROMPT = """
MediaDevices.prototype.getUserMedia = () => new Promise(() => {});
const { request } = WakeLock.prototype;
WakeLock.prototype.request = async (type) => (window.lock = await request.call(navigator.wakeLock, type));"""


def test_every_page_shows(webkit, venue):
    venue.start("kocka-bas")
    venue.claim(65, on=[3, 1])
    venue.act("doubt")
    venue.act("finish")
    game = venue.game["id"]
    for rule, drawn in PAGES.items():
        webkit.open(rule.replace("<int:_game>", str(game)).replace("<kind>", "yacht"))
        webkit.find(drawn)
        if rule not in ("/board", "/overlay"):  # which are not for phones
            webkit.assert_tidy(f"page{rule.partition('<')[0].replace('/', '-')}")
    assert webkit.evaluate("innerWidth") == PHONE["width"]


def test_no_page_is_left_out(venue):
    client = venue.table.app.test_client()
    rules = {rule.rule for rule in venue.table.app.url_map.iter_rules() if not rule.rule.startswith("/api/")}
    plain = {rule for rule in rules - {"/camera/https"} if "<" not in rule}
    assert {rule for rule in plain if client.get(rule).mimetype == "text/html"} <= set(PAGES)


def test_only_the_entry_module_is_loaded_by_a_script():
    """Whether a second such load breaks WebKit hangs on its timing: see lib/load-games.js."""
    scripts = Path(server.web.__file__).parent.rglob("*.js")
    # A comment may import a type.
    code = {path: re.sub(r"(?s)/\*\*.*?\*/", "", path.read_text("utf-8")) for path in scripts}
    assert code
    assert [path.name for path in code if "import(" in code[path]] == ["start.js"]


@no_camera
@pytest.mark.parametrize("kind", ONE_OF_EACH_FAMILY)
def test_a_whole_game(webkit, venue, kind):
    steps.set_up(webkit, kind, *["Anna", "Béla"][: GAMES[kind].describe()["min_players"]])
    while not (game := venue.game)["finished"]:
        steps.make_any_move(webkit)
    steps.see_winner(webkit, named_at_the_end(game))
    webkit.assert_tidy(f"{kind}-ending")
    steps.open_recap(webkit)
    webkit.assert_tidy(f"{kind}-recap")


@no_camera
def test_a_photo_is_scored_as_a_yahtzee_throw(webkit, venue, tmp_path):
    photo = tmp_path / "image.jpg"
    photo.write_bytes(photo_of(2, 2, 5, 5, 5))
    venue.start("yahtzee", "Anna")
    webkit.open("/play")
    webkit.photograph(photo)
    webkit.find(".now", "Throw 1 of 3")
    webkit.assert_tidy("photo")
    steps.score(webkit, "full_house", total=25)


@pytest.mark.parametrize("venue", [{"camera": "none"}], indirect=True)
def test_the_phone_is_the_tables_camera(camera_phone, venue):
    camera_phone.open("/camera/https")
    camera_phone.tap("button", "Start the camera")
    camera_phone.find(".chip", "The table is watching")
    camera_phone.find("video.shown")
    camera_phone.find(".verdict p")
    camera_phone.assert_tidy("camera-phone")
    assert camera_phone.evaluate(
        "[location.protocol, video.srcObject.getTracks()[0].getSettings().facingMode]"
    ) == [
        "https:",
        "environment",
    ]
    assert venue.get("camera/picture")["picture"]["size"] == [1280, 720]
    assert not camera_phone.shown(".caution", "The screen may go to sleep")
    camera_phone.tap("button", "Stop")
    camera_phone.find(".placing")


@pytest.mark.parametrize("venue", [{"camera": "none"}], indirect=True)
def test_the_screen_is_kept_awake_however_long_the_cameras_prompt_stays_open(camera_phone):
    camera_phone.open("/camera/https")
    camera_phone.evaluate(f"(() => {{ {UNANSWERED_PROMPT} }})()")
    camera_phone.tap("button", "Start the camera")
    camera_phone.until(
        lambda: camera_phone.evaluate("window.lock?.released === false"), "no wake lock is held"
    )
    camera_phone.tap("button", "Stop")
    camera_phone.until(lambda: camera_phone.evaluate("lock.released"), "the wake lock is kept")
