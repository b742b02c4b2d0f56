"""The templates and the labels, as they come out of a printer."""

import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import cv2
import numpy as np
import pytest

from hardware.drawings.labels import labels_page, score_rows
from hardware.drawings.model import sizes
from hardware.drawings.templates import template_pages
from hardware.drawings.trial import trial_pages
from server.i18n import LANGUAGES

HARDWARE = Path(__file__).parents[2] / "hardware"
PIXELS_PER_MM = 5

pytestmark = pytest.mark.usefixtures("openscad")


def words(svg):
    return " ".join(text.text or "" for text in ElementTree.fromstring(svg).iterfind(".//{*}text"))


@pytest.fixture
def printed(program):
    def page(name, number):
        command = [program("pdftoppm"), "-gray", "-r", "127", "-f", str(number), "-l", str(number)]
        picture = subprocess.check_output([*command, HARDWARE / f"templates/{name}.pdf"])
        return cv2.imdecode(np.frombuffer(picture, np.uint8), cv2.IMREAD_GRAYSCALE)

    return page


@pytest.mark.parametrize(("name", "draw"), [("box", template_pages), ("trial", trial_pages)])
def test_the_templates_are_as_new_as_the_model_and_fit_a4_with_a_margin(name, draw, printed, program):
    said = subprocess.check_output([program("pdftotext"), "-raw", HARDWARE / f"templates/{name}.pdf", "-"])
    pages, margin = said.decode().split("\f")[:-1], 6 * PIXELS_PER_MM
    for number, (page, svg) in enumerate(zip(pages, draw(), strict=True), 1):
        assert re.findall(r"\d[\d.]*", page) == re.findall(r"\d[\d.]*", words(svg)), "run make -C hardware"
        ink = printed(name, number) < 200
        assert np.array(ink.shape) / PIXELS_PER_MM == pytest.approx((297, 210), abs=0.3)
        assert ink.sum() == ink[margin:-margin, margin:-margin].sum() > 0


@pytest.mark.parametrize(("name", "number", "across"), [("box", 2, 120), ("trial", 2, 120), ("box", 7, 150)])
def test_window_and_coaster_print_at_true_size(printed, name, number, across):
    black = (printed(name, number) < 90).astype(np.uint8)
    _, _, shapes, _ = cv2.connectedComponentsWithStats(cv2.dilate(black, np.ones((5, 5))))
    tallest = max(shapes[1:], key=lambda shape: shape[cv2.CC_STAT_HEIGHT])
    assert (tallest[cv2.CC_STAT_WIDTH] - 5) / PIXELS_PER_MM == pytest.approx(across, abs=0.4)


def test_the_illustrated_page_is_as_new_as_its_source():
    assert (HARDWARE / "templates/trial.svg").read_text(encoding="utf-8") == trial_pages()[0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_labels_are_as_new_as_the_screens_words(language):
    kept = (HARDWARE / f"labels/{language}.svg").read_text(encoding="utf-8")
    assert kept == labels_page(language), "run make -C hardware drawings"


def test_the_russian_labels_leave_nothing_in_english():
    assert set(re.findall("[A-Za-z]+", words(labels_page("ru")))) <= {"mm", "OK", "Yahtzee"}


def test_the_card_gives_each_games_presses():
    rows = {(game, first): boxes for game, first, boxes in score_rows()}
    assert rows["", "ok"][2] == "Threes"
    assert rows["Yacht", "doubt"][4] == "Poker"
    assert rows["Yatzy", "6"] == ["Long straight", "Yatzy", "Chance"]


def test_the_presses_that_the_card_gives_for_a_correction_make_one(table):
    printed = re.search(r"Correct the dice: (.(, .)+)", words(labels_page("en")))[1]
    table.start("kocka-bas", "Anna", "Béla")
    table.throw(4, 2)
    table.press("4", "2", "doubt")
    table.wait(3)
    table.press(*({"✗": "doubt", "✓": "ok"}.get(sign, sign) for sign in printed.split(", ")))
    assert table.game["reveal"]["faces"] == [1, 5]


def test_the_labels_holes_lie_on_the_lids():
    box = sizes()
    circles = ElementTree.fromstring(labels_page("en")).iterfind(".//{*}circle")
    on_label = np.array([(float(hole.get("cx")), float(hole.get("cy"))) for hole in circles])
    # The label is centred, and reaches from the fence to the front edge.
    assert (on_label * (1, -1) + (5, box.length - box.width)).tolist() == box.buttons
