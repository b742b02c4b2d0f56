"""The wiring pictures agree with the pins in the code."""

import ast
import dataclasses
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from gpiozero.pins.mock import MockFactory

from firmware_bridge.flash import PROGRAM
from firmware_bridge.pins import Pins
from firmware_bridge.signals import Key

WIRING = Path(__file__).parents[2] / "hardware/wiring"
# The Pico's pins from 1 on, where every fifth from the third is a ground.
PICO_POSITIONS = [position for position in range(1, 30) if position % 5 != 3]


def rows(board):
    return re.findall(r'port="(\w+)">pin (\d+), (\w+)<', (WIRING / f"{board}.dot").read_text())


def signals(board):
    """Each wire's position and name on the board, by the part that it is drawn to."""
    wires = dict(re.findall(r"board:(\w+) -- (\w+)", (WIRING / f"{board}.dot").read_text()))
    return {wires[port]: (int(position), name) for port, position, name in rows(board) if name[:2] == "GP"}


def test_the_pi_is_drawn_with_the_default_pins():
    drawn = {part: name for part, (_, name) in signals("pi").items()}
    assert drawn == {part: f"GPIO{pin}" for part, pin in dataclasses.asdict(Pins()).items()}


def test_positions_on_the_pis_header_are_right():
    header = MockFactory().board_info.headers["J8"].pins
    assert [header[int(position)].name for _, position, _ in rows("pi")] == [name for *_, name in rows("pi")]


def test_the_pico_is_drawn_with_the_firmwares_pins():
    firmware = {
        name: ast.literal_eval(value)
        for name, value in re.findall(r"(\w+_PINS?) = (.+)", PROGRAM.read_text())
    }
    pins = {f"seat{seat}": pin for seat, pin in enumerate(firmware["SEAT_PINS"], 1)}
    pins |= {Key(key).name.lower(): pin for key, pin in firmware["KEY_PINS"].items()}
    pins["buzzer"] = firmware["BUZZER_PIN"]
    assert signals("pico") == {part: (PICO_POSITIONS[pin], f"GP{pin}") for part, pin in pins.items()}


@pytest.mark.parametrize("board", ["pi", "pico"])
def test_each_button_is_named_as_its_key(board):
    named = dict(re.findall(r'(\w+) \[label="button (\w+)"', (WIRING / f"{board}.dot").read_text()))
    assert named.items() >= {key.name.lower(): key.value for key in Key}.items()


@pytest.mark.parametrize("board", ["pi", "pico"])
def test_the_picture_is_as_new_as_its_source(board):
    texts = [text.text for text in ElementTree.parse(WIRING / f"{board}.svg").iterfind(".//{*}text")]
    drawn = [text for text in texts if text.startswith("pin ")]
    assert drawn == [f"pin {position}, {name}" for _, position, name in rows(board)], "run make -C hardware"
