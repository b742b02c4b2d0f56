from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from firmware_bridge.port import find_device
from firmware_bridge.protocol import BUTTONS, LineParser, encode
from firmware_bridge.session import Session
from firmware_bridge.signals import Health, Key, Press

words = st.text("abcdefghijklmnopqrstuvwxyz0123456789:-", min_size=1, max_size=12)
messages = st.lists(words, min_size=1, max_size=10)
half_lines = st.builds(lambda message, cut: encode(*message)[:-2][:cut], messages, st.integers(0, 100))
noise = st.binary(max_size=500) | half_lines


class Conversation:
    def __init__(self, version=1):
        self.now, self.presses = 0, []
        self.session = Session(self.presses.append, lambda: self.now)
        self.say("welcome", version)

    def say(self, verb, *rest):
        return self.session.exchange(encode(verb, self.session.token, *rest))


def test_the_checksum_is_the_usual_crc32():
    assert encode("123456789") == b"$123456789*cbf43926\n"


@given(st.lists(st.tuples(noise, messages, st.sampled_from([b"\n", b"\r\n"]))), st.integers(1, 300))
def test_whole_lines_survive_any_noise_between_them_in_any_portions(parts, portion):
    stream = b"".join(junk + encode(*message)[:-1] + ending for junk, message, ending in parts)
    parser = LineParser()
    heard = [line for at in range(0, len(stream), portion) for line in parser.feed(stream[at : at + portion])]
    assert heard == [message for _, message, _ in parts]


@given(messages, st.data())
def test_a_line_with_a_changed_byte_is_never_heard(message, data):
    line = bytearray(encode(*message))
    line[data.draw(st.integers(0, len(line) - 2))] ^= data.draw(st.integers(1, 255))
    assert LineParser().feed(bytes(line)) == []


def test_a_line_over_the_limit_is_dropped_and_the_next_is_heard():
    assert LineParser().feed(encode("x" * 200) + encode("next")) == [["next"]]


@given(st.lists(st.tuples(st.sampled_from(["press", "held", "welcome", "unknown"]), st.lists(words))))
def test_no_well_formed_line_breaks_the_session(lines):
    table = Conversation()
    for verb, rest in lines:
        table.say(verb, *rest)
    assert set(table.presses) <= set(BUTTONS.values())


@given(st.lists(st.integers(1, 6)))
def test_presses_count_once_and_in_order_however_they_arrive(arrivals):
    table = Conversation()
    for number in [*arrivals, *range(1, 7)]:
        table.say("press", number, number)
    assert table.presses == [Press(Key(face)) for face in "123456"]


def test_a_press_that_waited_out_a_stall_is_dropped():
    table = Conversation()
    table.now += 3
    table.say("press", 1, "ok")
    assert (table.presses, table.session.health) == ([], Health.LOST)


def test_another_version_is_not_listened_to():
    table = Conversation(version=2)
    table.say("press", 1, "ok")
    assert (table.presses, table.session.other_version) == ([], "2")


def test_noise_is_forgotten_once_it_stops():
    table = Conversation()
    table.session.exchange(b"x\ny\nz\n")
    assert table.session.health is Health.NOISY
    for table.now in range(12):
        table.say("held")
    assert table.session.health is Health.READY


def test_auto_finds_only_a_pico(monkeypatch):
    arduino = SimpleNamespace(device="/dev/ttyACM0", vid=0x2341, pid=0x0043)
    pico = SimpleNamespace(device="/dev/ttyACM1", vid=0x2E8A, pid=0x0005)
    monkeypatch.setattr("firmware_bridge.port.comports", lambda: [arduino, pico])
    assert find_device("auto") == pico.device
