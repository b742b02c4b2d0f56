import re
import subprocess

import cv2
import pytest
from click.testing import CliRunner

from server.cli import main
from server.hotspot.wifi import PROFILE, hotspot_credentials, open_hotspot
from tests.hotspot.network_manager import CHANNEL


@pytest.fixture
def label(tmp_path):
    def run(file="label.svg"):
        return CliRunner().invoke(main, ["hotspot", "label", str(tmp_path / file), "--data-dir", tmp_path])

    return run


def test_each_box_has_its_own_password_and_keeps_it(network):
    first = hotspot_credentials()
    assert (hotspot_credentials(), len(network.added)) == (first, 1)
    del network.profiles[PROFILE]
    assert hotspot_credentials().password != first.password
    assert re.fullmatch(r"\w{4}-\w{4}-\w{4}", first.password)


def test_the_hotspot_opens_on_a_channel_that_all_devices_see_unless_its_owner_chose_one(network):
    printed = hotspot_credentials()
    assert (open_hotspot(), network.profiles[PROFILE][CHANNEL]) == (printed, "6")
    network.profiles[PROFILE][CHANNEL] = "11"
    open_hotspot()
    assert network.profiles[PROFILE][CHANNEL] == "11"


def test_the_printed_codes_join_the_network_and_open_the_table(label, program, tmp_path):
    (tmp_path / "settings.toml").write_text("port = 8123")
    said, box = label().output, hotspot_credentials()
    picture = tmp_path / "label.png"
    command = [program("rsvg-convert"), "-w", "1260", "-b", "white", "-o", picture, tmp_path / "label.svg"]
    subprocess.run(command, check=True)
    top = cv2.imread(str(picture))[:700]
    codes = [cv2.QRCodeDetectorAruco().detectAndDecode(half)[0] for half in (top[:, :630], top[:, 630:])]
    assert codes == [f"WIFI:T:WPA;S:{box.name};P:{box.password};;", "http://10.42.0.1:8123/play"]
    assert box.password in said


def test_what_goes_wrong_is_named(label, network):
    assert "Can't write" in label("missing/label.svg").output
    network.root = False
    assert "with sudo" in label().output
    network.running = False
    assert "NetworkManager is not running" in label().output
