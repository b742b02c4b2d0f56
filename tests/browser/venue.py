"""A demo table served in this process, and browsers to look at it with."""

import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from firmware_bridge.controls import Controls
from server.assembly import assemble
from server.camera.setup import CameraSetup
from server.demo import simulated_parts
from server.settings import Settings
from server.table.buttons import BOUNCE_SECONDS
from server.table.table import Table
from server.web.listener import listen
from server.web.serving import web_server
from tests.games.playing import FOUR

FAMILY = ("Peter Richardson", "Susan Richardson", "Oliver Richardson", "Anna")
TV = {"width": 1920, "height": 1080}
LAPTOP = {"width": 1024, "height": 600}  # The wide layout, at a fraction of the cost of drawing it.
SMALL_TV = {"width": 1280, "height": 720}
PHONE = {"width": 390, "height": 844}
SHORT_PHONE = {"width": 390, "height": 720}  # With the browser's bars showing.
SMALL_PHONE = {"width": 360, "height": 640}
TINY_PHONE = {"width": 320, "height": 568}
PATIENCE_MS = 60_000
HOST_NAME = "dice.test"
no_camera = pytest.mark.parametrize("venue", [{"camera": False}], indirect=True)

_GUEST_AGENT = "a phone on the network"
# Every page runs without what came after Chromium 94, which TVs of 2023 have.
_OLD_BROWSER = """
delete AbortSignal.timeout;
delete AbortSignal.any;
delete Crypto.prototype.randomUUID;
delete window.structuredClone;"""
# A page's clock moves only with the hand: each tap or key comes `pause` ms after whatever went before.
HAND_CLOCK = """{
    let now = 0;
    window.pause = 2000;
    performance.now = () => now;
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (now += window.pause), true);
}"""
CATCH_UP = """async version => {
    if (!document.getElementById("screen")) return;
    const { table } = await import("/static/table/table.js");
    while (table.state.version < version) await new Promise(requestAnimationFrame);
}"""
NO_BACKGROUND_TRAFFIC = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--disable-gpu-compositing",
    "--disable-software-rasterizer",
    "--no-first-run",
)


@contextmanager
def chromium(path):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=NO_BACKGROUND_TRAFFIC)


class Venue:
    """The table's clock stands still, so no half-pressed move lapses on a slow machine."""

    def __init__(self, browser, data_dir, *, language="en", camera=True, panel=True):
        self.browser = browser
        self.problems = []
        self.now = 0.0
        self._stack = ExitStack()
        listener = self._stack.enter_context(listen("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{listener.getsockname()[1]}"

        parts = simulated_parts(seed=1, clock=lambda: self.now)
        if not camera:
            parts = replace(parts, camera=None, simulator=None)
        if not panel:
            parts = replace(parts, open_controls=lambda _on_press: Controls(None), simulator=None)
        settings = Settings(hosts=[HOST_NAME], **{"language": language} if language else {})
        if isinstance(camera, str):  # named as in the settings, and so on the real clock
            setup = CameraSetup.load(settings, data_dir, default_source=camera)
            parts = replace(parts, camera_setup=setup, simulator=None, clock=time.monotonic)
        self.table = self._stack.enter_context(assemble(parts, settings, data_dir, lambda: [self.address]))
        self.table.app.wsgi_app = _with_guests(self.table.app.wsgi_app)
        self.table.app.config["SEND_FILE_MAX_AGE_DEFAULT"] = 3600  # no file changes during a test
        self._client = self.table.app.test_client()
        self._stack.enter_context(web_server(self.table.app, listener))
        self._stack.callback(self.table.loop.broadcast.close)

    def close(self):
        self._stack.close()

    def open(
        self, path, viewport=LAPTOP, *, guest=False, script=None, motion="reduce", locale=None, touch=False
    ):
        """A page in a browser of its own. A guest's seems to be elsewhere on the network, without the key."""
        context = self.browser.new_context(
            base_url=self.address,
            viewport=viewport,
            reduced_motion=motion,
            ignore_https_errors=True,
            locale=locale,
            has_touch=touch,
            user_agent=_GUEST_AGENT if guest else None,
        )
        self._stack.callback(context.close)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(_OLD_BROWSER + HAND_CLOCK + (script or ""))
        context.on("weberror", lambda event: self.problems.append(str(event.error)))
        context.on("console", self._note)
        page = context.new_page()
        page.goto(path)
        page.locator(".stage, #content > *, .lead, .on-video").first.wait_for()
        return page

    def phone(self, path="/play", **options):
        return self.open(path, PHONE, **options)

    def caught_up(self, page):
        """Waits until a live page shows the table's present state."""
        page.evaluate(CATCH_UP, self.get("state")["version"])

    def wait(self, seconds):
        self.now += seconds
        self.table.loop.settled()

    def solve(self):
        """Waits until the coach has worked out the game on the table."""
        match = self.table.loop.ask(Table.require_match)
        assert (
            self.table.loop.solutions.get(match.game, match.state.rules, 4 * PATIENCE_MS / 1000) is not None
        )

    def _note(self, message):
        # Chromium logs every refusal, and every request made while offline.
        expected = ("status of 40", "ERR_INTERNET_DISCONNECTED", "ERR_FAILED")
        url = message.location["url"]
        is_expected = any(part in message.text for part in expected) and (
            "404" not in message.text or "/static/" not in url
        )
        if message.type in ("error", "warning") and not is_expected:
            self.problems.append(f"{message.text} ({url})")

    def post(self, path, **body):
        answer = self._client.post(f"/api/{path}", json=body)
        assert answer.status_code == 200, answer.text
        return answer.json

    def get(self, path):
        return self._client.get(f"/api/{path}").json

    def start(self, kind, *names, **rules):
        self.post("games", kind=kind, players=names or FOUR, rules=rules)

    def act(self, action, **body):
        self.post("actions", type=action, **body)

    def throw(self, *faces):
        """Rendered, and read from its pixels."""
        self.post("sim/throw", faces=faces)

    def press(self, *buttons):
        for button in buttons:
            if button == "undo":  # a quicker one would be a slip
                self.wait(BOUNCE_SECONDS + 0.01)
            self.post("sim/press", button=button)

    def claim(self, value, *, on):
        """A typed throw and a claim, for when only the outcome matters."""
        self.act("throw", faces=on)
        self.act("claim", value=value)

    @property
    def game(self):
        return self.get("state")["game"]


def _with_guests(application):
    def serve(environ, start_response):
        if environ.get("HTTP_USER_AGENT") == _GUEST_AGENT:
            environ["REMOTE_ADDR"] = "192.0.2.7"
        return application(environ, start_response)

    return serve
