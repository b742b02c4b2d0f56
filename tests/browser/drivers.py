"""Starts WebKit and Firefox under Selenium, since Playwright cannot drive the builds that Debian has."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver

from tests.browser.venue import PATIENCE_MS, PHONE

# MiniBrowser's toolbar would keep its window wider than a phone.
_NARROW_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; font-size: 1px; }"
# GTK's switch is what WebKit takes for `prefers-reduced-motion`.
_NO_MOTION = "[Settings]\ngtk-enable-animations = false\n"


@contextmanager
def webkit(program, folder):
    """The engine of every browser on an iPhone, at a phone's size. It has mock cameras, and allows them."""
    driver_path = program("WebKitWebDriver")
    options = webdriver.WebKitGTKOptions()
    options.accept_insecure_certs = True
    # Distributions keep it off the PATH, each in its own place.
    found = [
        path for place in ("lib/*", "lib*") for path in Path("/usr").glob(f"{place}/webkit2gtk-*/MiniBrowser")
    ]
    options.binary_location = program("MiniBrowser", *map(str, found))
    options.add_argument("--automation")
    options.add_argument("--enable-mock-capture-devices=true")

    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0" / "gtk.css").write_text(_NARROW_TOOLBAR)
    (folder / "gtk-3.0" / "settings.ini").write_text(_NO_MOTION)
    with _virtual_display(program("Xvfb")) as display:
        environment = os.environ | {
            "DISPLAY": display,
            "GDK_BACKEND": "x11",
            "XDG_CONFIG_HOME": str(folder),
        }
        service = webdriver.WebKitGTKService(driver_path, env=environment, log_output=str(folder / "log"))
        with webdriver.WebKitGTK(options, service) as driver:
            driver.set_window_size(**PHONE)
            # Selenium would wait for ever for a browser that has stopped answering.
            driver.command_executor.client_config.timeout = 2 * PATIENCE_MS / 1000
            yield driver


@contextmanager
def firefox(program, folder):
    """At a laptop's size."""
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("ui.prefersReducedMotion", 1)
    service = webdriver.FirefoxService(program("geckodriver"), log_output=str(folder / "log"))
    with webdriver.Firefox(options, service) as driver:
        driver.set_window_size(1366, 850)
        yield driver


@contextmanager
def _virtual_display(xvfb):
    """Xvfb finds a free display itself, and prints its number once it is ready."""
    command = [xvfb, "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()
