from dataclasses import dataclass
from itertools import count
from pathlib import Path

import pytest

from server.camera.setup import CameraSetup
from server.settings import Settings
from tests.vision.watching import picture_of
from vision import quality
from vision.calibration import CalibrationError, Window, load_calibration
from vision.cameras import Exposure
from vision.frames import Frame
from vision.measure import lock_exposure
from vision.reading import Mount

FIRST_FORMAT = Path(__file__).parents[1] / "fixtures" / "first_format"


@dataclass
class StillCamera:
    look: dict
    rate: int = 30
    exposure: Exposure | None = None
    right_light_us: float = 5000

    def meter(self):
        return Exposure("ribbon", 20_000, gain=2, focus=5.5)

    def frames(self):
        light = self.exposure.shutter_us * self.exposure.gain / self.right_light_us if self.exposure else 1
        picture = picture_of(5, 1, **{"light": light ** (1 / 2.2)} | self.look)
        return (Frame(index / self.rate, picture) for index in count())


def test_the_first_format_opens_and_survives_saving(tmp_path):
    calibration = load_calibration(FIRST_FORMAT)
    assert (calibration.mount, calibration.die_side) == (Mount.BELOW, 84.8)
    assert calibration.window == Window(303, 23, 674, 674)
    assert calibration.exposure == Exposure("ribbon", 8000, 1.5, 5.5, (1.9, 1.7))
    CameraSetup.load(Settings(), tmp_path / "new").with_calibration(calibration)
    assert load_calibration(tmp_path / "new") == calibration


def test_a_file_saved_again_by_notepad_opens(tmp_path):
    text = (FIRST_FORMAT / "calibration.json").read_text()
    (tmp_path / "calibration.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert load_calibration(tmp_path) == load_calibration(FIRST_FORMAT)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"version": 1', b'"version": 2', "newer version"),
        (b"84.8", b"-3", "damaged"),
        (b'"width": 674', b'"width": 0', "damaged"),
        (b"}", b"", "damaged"),
        (b"below", b"\xff", "damaged"),
    ],
)
def test_a_newer_or_damaged_file_says_what_to_do(tmp_path, old, new, message):
    (tmp_path / "calibration.json").write_bytes(
        (FIRST_FORMAT / "calibration.json").read_bytes().replace(old, new)
    )
    with pytest.raises(CalibrationError, match=f"{message}.*dicetable calibrate"):
        load_calibration(tmp_path)


@pytest.mark.parametrize("right_light_us", [2_000, 60_000])
def test_the_exposure_is_set_for_the_dice_with_a_short_shutter(right_light_us):
    exposure = lock_exposure(StillCamera({}, right_light_us=right_light_us))
    assert 0.5 < exposure.shutter_us * exposure.gain / right_light_us < 1.1
    assert exposure.shutter_us <= 8000
    assert exposure.focus == 5.5


@pytest.mark.parametrize(
    ("look", "rate", "findings"),
    [
        ({}, 30, []),
        ({"light": 0.2}, 30, [quality.DARK]),
        ({"light": 0}, 30, [quality.DARK]),
        ({"glints": ((0, 22, 7),)}, 30, [quality.GLARE]),
        ({"blur_pixels": 3.5}, 30, [quality.BLURRED]),
        ({"wear": 1}, 30, [quality.DIRTY]),
        ({}, 6, [quality.SLOW]),
    ],
)
def test_the_picture_check_names_what_is_wrong(look, rate, findings):
    assert quality.inspect_camera(StillCamera(look, rate), Mount.BELOW, None)[2] == findings
