from queue import SimpleQueue
from threading import Event

import pytest
from gpiozero.pins.mock import MockFactory, MockPWMPin

from firmware_bridge.controls import Controls
from firmware_bridge.mock import MockControls
from firmware_bridge.panel import Panel
from firmware_bridge.pins import Pins
from firmware_bridge.signals import Cue, Health, Key, Press
from firmware_bridge.tunes import REST, TUNES

PINS = Pins()


class SoundingPin(MockPWMPin):
    def __init__(self, factory, info):
        self.tones = SimpleQueue()
        self.may_sound = Event()
        self.may_sound.set()
        super().__init__(factory, info)

    def _set_frequency(self, value):
        super()._set_frequency(value)
        if value:
            self.may_sound.wait()
            self.tones.put(value)


@pytest.fixture
def header():
    return MockFactory(pin_class=SoundingPin)


def test_each_key_is_heard_as_it_goes_down():
    presses = []
    with MockControls(presses.append) as controls:
        for key in Key:
            controls.push(key)
        assert presses == [Press(key) for key in Key]
        assert controls.ok_held
        controls.release(Key.OK)
        assert not controls.ok_held


def test_buttons_ask_the_driver_to_debounce(header):
    with Controls(Panel(header, PINS, print)):
        assert {header.pin(PINS.of(key)).bounce for key in Key} == {0.02}


def test_a_failing_handler_is_logged_and_silences_nothing(caplog):
    presses = []

    def fail(press):
        presses.append(press)
        raise RuntimeError("broken handler")

    with MockControls(fail) as controls:
        controls.press(Key.ONE)
        controls.press(Key.TWO)
    assert len(presses) == 2
    assert "broken handler" in caplog.text


def test_a_stuck_ok_shows_admits_nobody_and_silences_nothing(header):
    now, presses = 0, []
    with Controls(Panel(header, PINS, presses.append, clock=lambda: now)) as controls:
        header.pin(PINS.ok).drive_low()
        now = 31
        header.pin(PINS.five).drive_low()
        assert (controls.status.panel, controls.ok_held) == (Health.STUCK, False)
        assert presses == [Press(Key.OK), Press(Key.FIVE)]
        header.pin(PINS.ok).drive_high()
        assert controls.status.panel is Health.READY


def test_the_power_button_must_be_held(header):
    shutting_down = Event()
    with Controls(Panel(header, PINS, print, shutting_down.set)) as controls:
        header.pin(PINS.power).drive_low()
        header.pin(PINS.power).drive_high()
        assert (controls.panel.power.hold_time, shutting_down.is_set()) == (3, False)
        controls.panel.power.hold_time = 0.01
        header.pin(PINS.power).drive_low()
        assert shutting_down.wait(10)


def test_the_light_is_on_while_the_panel_is_open(header):
    light = header.pin(PINS.light)
    with Controls(Panel(header, PINS, print)):
        assert (light.function, light.state) == ("output", 1)
    assert light.state == 0


def test_every_cue_has_a_rhythm_of_its_own():
    assert len({tuple(note.ms for note in TUNES[cue]) for cue in Cue}) == len(Cue)


@pytest.mark.parametrize("cue", Cue)
def test_a_cue_is_played_without_holding_up_the_caller(header, cue):
    buzzer = header.pin(PINS.buzzer)
    with Controls(Panel(header, PINS, print)) as controls:
        buzzer.tones = SimpleQueue()
        buzzer.may_sound.clear()
        controls.cue(cue)
        buzzer.may_sound.set()
    tune = [note.hertz for note in TUNES[cue] if note.hertz != REST]
    assert [buzzer.tones.get_nowait() for _ in tune] == tune
    assert buzzer.frequency is None


def test_power_button_buzzer_and_light_are_optional(header):
    with Controls(Panel(header, Pins(power=None, buzzer=None, light=None), print)) as controls:
        controls.cue(Cue.WIN)
        assert len(header.pins) == len(Key)
