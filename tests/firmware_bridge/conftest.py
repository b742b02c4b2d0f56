from contextlib import closing

import pytest

from tests.firmware_bridge.pico import Pico


@pytest.fixture
def pico(program, tmp_path):
    with closing(Pico(program("micropython"), tmp_path)) as pico:
        yield pico
