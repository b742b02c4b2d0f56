"""The one check of a page's layout: nothing overlaps or is cut off, names differ, and targets can be hit.

With `SCREENSHOTS=folder` it also saves a picture of each page that it checks.
"""

import os
from pathlib import Path

CHECK = Path(__file__).with_name("layout.js").read_text("utf-8").partition("\n\n")[2].rstrip(";\n")
_SETTLED = """async () => {
    await Promise.all([...document.images].map(image => image.decode().catch(() => null)));
}"""
THUMB_PIXELS, POINTER_PIXELS = 44, 24


def smallest_target(width):
    return THUMB_PIXELS if width < 900 else POINTER_PIXELS


def layout_problems(page, name="page"):
    page.evaluate(_SETTLED)
    width = page.viewport_size["width"]
    if folder := os.environ.get("SCREENSHOTS"):
        language = page.locator("html").get_attribute("lang")
        page.screenshot(path=Path(folder, f"{name}-{language}-{width}.png"), full_page=True)
    found = page.evaluate(CHECK, {"smallestTarget": smallest_target(width)})
    return [f"{name}, {width} wide: {problem}" for problem in found]


def assert_tidy(page, name="page"):
    problems = layout_problems(page, name)
    assert not problems, "\n".join(problems)
