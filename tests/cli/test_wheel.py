import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hatchling.builders.wheel import WheelBuilder

from tests.cli.running import running

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def shipped(root):
    files = (
        path for package in ("server", "vision", "firmware_bridge") for path in (root / package).rglob("*")
    )
    names = (path.relative_to(root) for path in files if path.is_file())
    return {name for name in names if not {"__pycache__", "training"} & set(name.parts)}


def test_the_wheel_carries_every_page_catalogue_and_data_file(unpacked):
    assert shipped(unpacked) == shipped(ROOT)
    assert {".html", ".js", ".css", ".po"} <= {name.suffix for name in shipped(unpacked)}


def test_the_demo_runs_from_the_wheel(unpacked, tmp_path):
    options = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(unpacked)}}
    where = subprocess.check_output(
        [sys.executable, "-c", "import server; print(server.__file__)"], **options
    )
    assert Path(where.decode().strip()).is_relative_to(unpacked)
    with running("demo", tmp_path, **options) as table:
        page = table.fetch("/")[1].decode()
        linked = re.findall(r'"(/static/[^"]+)"', page)
        assert linked and all(table.fetch(path)[0] == 200 for path in linked)
        table.api("games", {"kind": "yacht", "players": ["Anna"]})
        assert table.api("sim/throw", {"faces": [6, 5, 3, 3, 1]})["game"]["dice"] == [1, 3, 3, 5, 6]
