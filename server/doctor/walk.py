"""Checks that need a person: pressing every button, hearing the buzzer and seeing the lights."""

from collections.abc import Iterator
from queue import Empty, SimpleQueue

import click

from firmware_bridge.controls import Controls
from firmware_bridge.protocol import SEATS
from firmware_bridge.signals import Cue, Key, Press
from server.doctor.controls import label
from server.doctor.results import Result, Verdict

PATIENCE_SECONDS = 15


def walk(controls: Controls, presses: SimpleQueue[Press]) -> Iterator[Result]:
    """`presses` is where `controls` puts them."""
    has_pico = bool(controls.pico and controls.pico.connected)
    if controls.panel or (has_pico and click.confirm("Is the panel wired to the Pico?")):
        yield from _press_all("Buttons", [Press(key) for key in Key], controls, presses)
    if controls.panel and (power := controls.panel.power):
        click.echo("Press the power button. It won't shut anything down now.")
        pressed = not power.is_pressed and power.wait_for_press(PATIENCE_SECONDS)
        yield _judge("Power button", pressed, 'Check its wires, or set power = "none" under [pins].')
    if has_pico and (seats := click.prompt("How many seats are wired?", type=click.IntRange(0, SEATS))):
        yield from _press_all("Seats", [Press(Key.DOUBT, seat) for seat in range(seats)], controls, presses)
        lit = click.confirm("Did each seat light up before it was pressed?")
        yield _judge("Seat lights", lit, "An LED's long leg goes to its resistor, and that to 3V3.")
    if (controls.panel and controls.panel.buzzer) or (has_pico and click.confirm("Has the Pico a buzzer?")):
        controls.cue(Cue.WIN)
        heard = click.confirm("Did you hear a rising tune?")
        advice = 'It must be a passive buzzer. Check its wires, or set buzzer = "none" under [pins].'
        yield _judge("Buzzer", heard, advice)
    if controls.panel and (light := controls.panel.light):
        light.blink(0.5, 0.5)
        seen = click.confirm("Is the light in the box blinking?")
        light.on()
        yield _judge("Light", seen, 'Check the transistor and its 5 V, or set light = "none" under [pins].')


def _press_all(
    part: str, buttons: list[Press], controls: Controls, presses: SimpleQueue[Press]
) -> Iterator[Result]:
    faults = 0
    for button in buttons:
        while not presses.empty():
            presses.get()
        controls.light_seat(button.seat)
        click.echo(f"Press {label(button)}.")
        try:
            heard = presses.get(timeout=PATIENCE_SECONDS)
        except Empty:
            fault = f"Nothing came from {label(button)}. Check its two wires."
        else:
            if heard == button:
                continue
            fault = f"Button {label(button)} came as {label(heard)}. Move its wire to the right pin."
        faults += 1
        yield Result(part, Verdict.FAILED, fault)
    controls.light_seat(None)
    if not faults:
        yield Result(part, Verdict.OK, f"All {len(buttons)} work.")


def _judge(part: str, works: bool, advice: str) -> Result:
    return Result(part, Verdict.OK, "It works.") if works else Result(part, Verdict.FAILED, advice)
