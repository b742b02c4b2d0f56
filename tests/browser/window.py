"""A WebKit or Firefox window on a venue, with the verbs of a player."""

import os
from pathlib import Path

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait
from werkzeug import Request, Response

from tests.browser.layout import CHECK, smallest_target
from tests.browser.venue import CATCH_UP, HAND_CLOCK, PATIENCE_MS

_PROBE = Path(__file__).with_name("probe.js").read_text("utf-8")
_PROBE_PATH = "/static/probe.js"
_FIND = """
const [selector, text] = arguments;
return [...document.querySelectorAll(selector)].find(
    element => element.checkVisibility() && element.textContent.includes(text)
);"""


class Window:
    """Adds each error on its pages to the venue's `problems`."""

    def __init__(self, driver, venue):
        self.driver, self.venue = driver, venue
        self.expects_problems = False
        self._serve = venue.table.app.wsgi_app
        venue.table.app.wsgi_app = self._serve_with_probe

    def close(self):
        self.driver.get("about:blank")

    def open(self, path):
        self.driver.get(self.venue.address + path)

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"return {expression}", *arguments)

    def until(self, condition, failure):
        wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.02, [StaleElementReferenceException])

        def check(_driver):
            # Sooner and plainer than waiting for a page that has died.
            assert self.expects_problems or self.venue.problems == []
            return condition()

        return wait.until(check, failure)

    def shown(self, selector, text=""):
        """The first such element that shows now, if any."""
        return self.driver.execute_script(_FIND, selector, text)

    def find(self, selector, text=""):
        return self.until(lambda: self.shown(selector, text), f"no {selector} says {text!r}")

    def tap(self, selector, text=""):
        def tapped():
            element = self.find(selector, text)
            self.evaluate("arguments[0].scrollIntoView({ block: 'center' })", element)
            element.click()
            return True

        self.until(tapped, f"{selector} keeps changing")

    def photograph(self, path):
        """WebDriver can't work a file chooser, so none opens, and the file goes straight to the field."""
        self.evaluate("photo.addEventListener('click', event => event.preventDefault(), { once: true })")
        self.tap("button", "Photo")
        self.driver.find_element(By.ID, "photo").send_keys(str(path))

    def caught_up(self):
        """Waits until a live page shows the table's present state."""
        self.evaluate(f"({CATCH_UP})(arguments[0])", self.venue.get("state")["version"])

    def assert_tidy(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.driver.save_screenshot(Path(folder, f"{name}-{self.driver.name.lower()}.png"))
        options = {"smallestTarget": smallest_target(self.evaluate("innerWidth"))}
        assert self.evaluate(f"({CHECK})(arguments[0])", options) == [], name

    @Request.application
    def _serve_with_probe(self, request):
        if request.path == _PROBE_PATH:
            if request.method == "POST":
                self.venue.problems.append(request.get_data(as_text=True))
            return Response(_PROBE + HAND_CLOCK, mimetype="text/javascript")
        if "text/html" not in request.headers.get("Accept", ""):
            return self._serve
        page = Response.from_app(self._serve, request.environ)
        page.data = page.data.replace(b"<script", f'<script src="{_PROBE_PATH}"></script><script'.encode(), 1)
        return page
