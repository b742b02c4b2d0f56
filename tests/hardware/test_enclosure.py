import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from hardware.labels.draw import NUMBER_BOXES, OTHER_BOXES, SIZE, draw
from server.games.yacht.boxes import BOXES
from server.i18n import LANGUAGES

HARDWARE = Path(__file__).parents[2] / "hardware"
CUT = HARDWARE / "enclosure/cut"


@pytest.fixture
def export(program, tmp_path):
    def run(part, *changes):
        defines = [f"-D{change}" for change in (f'part="{part}"', *changes)]
        command = [program("openscad"), "-o", tmp_path / "part.svg", *defines, "enclosure/enclosure.scad"]
        return subprocess.run(command, cwd=HARDWARE, capture_output=True, text=True)

    return run


def outlines(svg):
    """The centre and size of each closed cut, with y running from the front to the back."""
    boxes = []
    for outline in svg.read_text().split("\nM ")[1:]:
        points = np.array(re.findall(r"(-?[\d.e-]+),(-?[\d.e-]+)", outline), float) * (1, -1)
        boxes.append([*(points.min(0) + points.max(0)) / 2, *np.ptp(points, axis=0), len(points)])
    return np.array(sorted(np.round(boxes, 2).tolist()))


@pytest.mark.parametrize("part", ["bottom", "side", "front", "divider", "back", "mask", "top"])
def test_the_cutting_file_is_as_new_as_the_model(export, part, tmp_path):
    assert export(part).returncode == 0
    assert outlines(tmp_path / "part.svg") == pytest.approx(outlines(CUT / f"{part}.svg"), abs=0.02)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ("lens_depth=160", "misses the window"),
        ("light_depth=130", "glint in the window"),
        ("chamber=195", "sees the lights"),
    ],
)
def test_the_model_refuses_bad_optics(export, change, complaint):
    refusal = export("top", change)
    assert (refusal.returncode, complaint in refusal.stderr) == (1, True)


def test_no_ray_mirrored_in_the_window_meets_a_light():
    """Traces rays from the lens, as a check on the model's formulae."""
    to_glass = SIZE["lens_depth"] - SIZE["sheet"]
    radius, turn = np.meshgrid(np.linspace(1, SIZE["window"] / 2, 60), np.linspace(0, np.pi / 4, 20))
    towards_wall = radius * np.cos(turn)
    light_face = SIZE["chamber"] / 2 - SIZE["light_standoff"]
    depth_at_lights = SIZE["sheet"] + (light_face - towards_wall) * to_glass / towards_wall
    assert depth_at_lights.min() > SIZE["light_depth"] + SIZE["light_width"] / 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_labels_are_as_new_as_the_pages_words(language):
    printed = (HARDWARE / f"labels/{language}.svg").read_text(encoding="utf-8")
    assert printed == draw(language), "run make -C hardware"


def test_the_russian_labels_leave_nothing_in_english():
    words = " ".join(text.text for text in ElementTree.fromstring(draw("ru")).iterfind(".//{*}text"))
    assert set(re.findall("[A-Za-z]+", words)) <= {"mm", "OK"}


def test_the_labels_name_the_boxes_in_the_games_order():
    assert [name.lower().replace(" ", "_") for name in NUMBER_BOXES + OTHER_BOXES] == list(BOXES)


def test_the_labels_holes_lie_on_the_tops():
    circles = ElementTree.fromstring(draw("en")).iterfind(".//{*}circle")
    printed = sorted((float(hole.get("cx")), SIZE["bay"] - float(hole.get("cy"))) for hole in circles)
    cut = [(x, y) for x, y, width, *_ in outlines(CUT / "top.svg") if abs(width - SIZE["button_hole"]) < 1]
    assert np.array(printed) + SIZE["sheet"] == pytest.approx(np.array(cut))
