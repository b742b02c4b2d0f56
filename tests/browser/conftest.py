from contextlib import closing

import pytest

from tests.browser import drivers
from tests.browser.venue import Venue, chromium
from tests.browser.window import Window


@pytest.fixture(scope="session")
def chromium_path(program):
    """The headless shell is the same engine at under half the cost."""
    return program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def browser(chromium_path):
    with chromium(chromium_path) as running:
        yield running


@pytest.fixture
def venue(browser, tmp_path, request):
    """Takes its options from indirect parametrisation. Any error in a page's console fails the test."""
    with closing(Venue(browser, tmp_path, **getattr(request, "param", {}))) as opened:
        yield opened
        assert opened.problems == []


@pytest.fixture(scope="module")
def webkit_driver(program, tmp_path_factory):
    with drivers.webkit(program, tmp_path_factory.mktemp("webkit")) as driver:
        yield driver


@pytest.fixture
def webkit(webkit_driver, venue):
    with closing(Window(webkit_driver, venue)) as window:
        yield window


@pytest.fixture(scope="module")
def firefox_driver(program, tmp_path_factory):
    with drivers.firefox(program, tmp_path_factory.mktemp("firefox")) as driver:
        yield driver


@pytest.fixture
def camera_phone(program, tmp_path_factory, venue):
    """A WebKit of its own: one that has filmed may never report that the next HTTPS page has loaded."""
    with drivers.webkit(program, tmp_path_factory.mktemp("webkit")) as driver:
        yield Window(driver, venue)


@pytest.fixture
def firefox(firefox_driver, venue):
    with closing(Window(firefox_driver, venue)) as window:
        yield window
