"""Runs under MicroPython: a Pico's pins and clock, which the unix port lacks.

The firmware's clock moves only when the test says so. Each order is `milliseconds closed-pin...`,
and each answer is `hertz pin-driven-low...`.
"""

import os
import sys

# The Pico's tick counter wraps. Starting just before that makes every test cross it.
PERIOD = 1 << 30
RISE_US = 100


class Bench:
    us = until = (PERIOD - 300) * 1000
    closed = ()
    hertz = duty = 0
    orders = answers = None


pins = []


class Pin:
    OPEN_DRAIN, PULL_UP = "open drain", "pull up"

    def __init__(self, number, mode=None, pull=None, value=1):
        assert number in range(23) or number in (26, 27, 28), "the Pico has no such pin"
        assert all(pin.number != number for pin in pins), "pin used twice"
        self.number, self.low, self.pulled_up, self.high_at = number, not value, pull == Pin.PULL_UP, 0
        pins.append(self)

    def value(self, level=None):
        if level is None:
            return (
                self.pulled_up
                and not self.low
                and Bench.us >= self.high_at
                and self.number not in Bench.closed
            )
        if self.low and level:
            self.high_at = Bench.us + RISE_US
        self.low = not level
        return None


class PWM:
    def __init__(self, pin):
        pass

    def freq(self, hertz):
        Bench.hertz = hertz

    def duty_u16(self, duty):
        Bench.duty = duty


class Machine:
    Pin, PWM = Pin, PWM

    @staticmethod
    def reset():
        open("was-reset", "w").close()  # noqa: PTH123


class Time:
    ticks_ms = staticmethod(lambda: Bench.us // 1000 % PERIOD)
    ticks_add = staticmethod(lambda ticks, ms: (ticks + ms) % PERIOD)
    ticks_diff = staticmethod(lambda late, early: (late - early + PERIOD // 2) % PERIOD - PERIOD // 2)

    @staticmethod
    def sleep_us(us):
        Bench.us += us

    @staticmethod
    def sleep_ms(ms):
        Bench.us += ms * 1000
        if Bench.orders and Bench.us >= Bench.until:
            print(
                Bench.hertz if Bench.duty else 0, *[pin.number for pin in pins if pin.low], file=Bench.answers
            )
            run_for, *Bench.closed = [int(word) for word in Bench.orders.readline().split()]
            Bench.until = Bench.us + run_for * 1000


if os.getenv("BENCH"):
    Bench.closed = [int(pin) for pin in os.getenv("CLOSED_AT_BOOT").split()]
    Bench.orders = open(int(os.getenv("BENCH")))  # noqa: SIM115, PTH123
    Bench.answers = open(int(os.getenv("BENCH")), "w")  # noqa: SIM115, PTH123
sys.modules["machine"], sys.modules["time"] = Machine, Time
