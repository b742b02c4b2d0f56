import dataclasses
import re
import tomllib
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from firmware_bridge.pins import Pins
from server.i18n import LANGUAGES
from server.settings import Settings, SettingsError, load_settings, with_settings
from vision.reading import Mount

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "hardware/settings.toml"
FIRST_FORMAT = ROOT / "tests/fixtures/first_format/settings.toml"


@pytest.fixture
def load(tmp_path):
    def write_and_load(text, encoding="utf-8"):
        path = tmp_path / "settings.toml"
        path.write_bytes(text.encode(encoding))
        return load_settings(path)

    return write_and_load


@click.command
@with_settings
def show_port(settings, data_dir):
    click.echo(settings.port)


def test_a_file_of_the_first_format_opens():
    assert load_settings(FIRST_FORMAT) == Settings(
        port=8090,
        language="hu",
        hosts=("kocka.lan",),
        camera="ribbon",
        mount=Mount.ABOVE,
        serial_port="/dev/ttyACM1",
        gpio=4,
        pins=Pins(4, 5, 6, 16, 17, 22, 23, 24, 25, power=26, buzzer=None, light=12),
    )


def test_the_example_shows_every_key_with_its_default(load):
    uncommented = re.sub(r"(?m)^#(?=\w)", "", EXAMPLE.read_text())
    assert load_settings(EXAMPLE) == Settings()
    assert load(uncommented) == Settings(mount=Mount.BELOW)
    assert set(tomllib.loads(uncommented)) == set(Settings.model_fields)
    assert tomllib.loads(uncommented)["pins"] == dataclasses.asdict(Pins())


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *((f"language = '{code.upper()}'", {"language": code}) for code in LANGUAGES),
        ("Language = 'hu-HU'", {"language": "hu"}),
        ("language = 'русский '", {"language": "ru"}),
        ("port = ' 8081'\nHTTPS-Port = '8444'", {"port": 8081, "https_port": 8444}),
        ("mount = 'Above'\ncamera = 'USB'\nversion = '1'", {"mount": Mount.ABOVE, "camera": "usb"}),
        ("camera = 'RTSP://cam.lan/Live '", {"camera": "rtsp://cam.lan/Live"}),
        ("gpio = '4'\nserial_port = 'com3'", {"gpio": 4, "serial_port": "COM3"}),
        ("gpio = 'None'\nserial_port = 'NONE'", {"gpio": "none", "serial_port": "none"}),
        ("hosts = 'Dice.lan, kocka.lan'", {"hosts": ("dice.lan", "kocka.lan")}),
        ("[Pins]\nOK = '4'\nundo = 'GPIO 20'\nbuzzer = 'None'", {"pins": Pins(ok=4, undo=20, buzzer=None)}),
    ],
)
def test_what_can_mean_only_one_thing_is_understood(load, text, meant):
    assert load(text) == Settings().model_copy(update=meant)


def test_a_file_from_notepad_works(load):
    assert load('# Béla asztala\r\nlanguage = "hu"\r\nport = 81', "utf-8-sig") == Settings(
        language="hu", port=81
    )


@pytest.mark.parametrize("encoding", ["utf-16", "cp1250"])
def test_notepads_other_encodings_are_told_which_to_choose(load, encoding):
    with pytest.raises(SettingsError, match="Save it again with the encoding UTF-8"):
        load("# Béla asztala", encoding)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("prot = 80", "prot is not a setting. Did you mean port?"),
        ("Language = 'hu'\nlanguage = 'ru'", "language is set twice"),
        ("zzz = 1", "zzz is not a setting. Use one of version, port,"),
        ("[pins]\nbuzer = 4", "pins.buzer is not a setting. Did you mean buzzer?"),
        ("[pins]\nport = 80", "pins.port is not a setting. Move it above the [pins] line."),
        ("ok = 4", "ok is not a setting. Move it below a [pins] line."),
        (
            "[pins]\nok = 5",
            "pins.one (by default) and pins.ok share GPIO 5. Move one to a free pin: 2, 3, 4,",
        ),
        ("[pins]\nok = 37", "pins.ok can't be 37. Use a GPIO (BCM) number from 2 to 27"),
        ("[pins]\nok = 'none'", 'pins.ok can\'t be "none".'),
        ("[pins]\nbuzzer = false", 'not a position on the header, or "none".'),
        ("pins = 5", "pins can't be 5. Use a [pins] section"),
        ("port = 'eighty'", 'port can\'t be "eighty". Use a number from 1 to 65535.'),
        ("port = true", "port can't be true."),
        ("port = 70000", "port can't be 70000."),
        ("language = 'fr'", 'language can\'t be "fr". Use one of "en", "de", "hu", "ru".'),
        ("mount = 'under'", 'Use "below" or "above".'),
        ("camera = 'ribon'", 'camera can\'t be "ribon". Use "auto", "ribbon"'),
        ("serial_port = 'ttyACM0'", "serial_port can't be"),
        ("gpio = true", "gpio can't be true."),
        ("hosts = ['dice.lan:80']", "names with no port"),
        ("version = 2", "upgrade dicetable"),
        ("port = 80\nlanguage = “hu”\n", "language = “hu”\nWrite each key once"),
        ("#" * 70_000, "is over 64 kB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_named_with_its_fix(load, text, message):
    with pytest.raises(SettingsError, match=re.escape(message)):
        load(text)


@pytest.mark.parametrize(
    "text",
    [
        "mqtt = 'mqtt://anna:sesame'",
        "mqtt = 'mqtt://anna:sesame@broker.example:99999'",
        "mqtt = 'anna:sesame@broker.example'",
        "mqtt = mqtt://anna:sesame@broker.example",
        "[mqtt]\nlogin = 'sesame'",
        "[mqtt]\npassword = sesame",
        "camera = 'rtmp://cam.example/sesame'",
        "camera = 'http://cam.example/video?pwd=open sesame'",
        "camera = '192.0.2.5:554/sesame'",
        "camera = 'cam.example/user=anna&p=sesame'",
        "camera = “rtsp://anna:sesame@cam.example”",
        "hosts = ['http://anna:sesame@cam.example']",
    ],
)
def test_a_mistake_never_shows_a_password(load, text):
    with pytest.raises(SettingsError, match=r"(mqtt|camera|hosts) can't be|at (line|end)") as caught:
        load(text)
    assert "sesame" not in caught.value.message


@pytest.mark.parametrize(
    ("typed", "shown", "login"),
    [
        (" MQTT://Broker.example/", "mqtt://broker.example:1883", (None, None)),
        ("mqtts://anna@[2001:db8::1]", "mqtts://[2001:db8::1]:8883", ("anna", None)),
        (
            "mqtt://me@example.com:a/b#c?d:e@f@192.0.2.5:99",
            "mqtt://192.0.2.5:99",
            ("me@example.com", "a/b#c?d:e@f"),
        ),
        ("mqtt://b%C3%A9la:50%25%40@broker.example/den", "mqtt://broker.example:1883", ("béla", "50%@")),
    ],
)
def test_a_brokers_password_may_be_typed_as_it_is_or_escaped(load, typed, shown, login):
    broker = load(f"mqtt = '{typed}'").mqtt
    assert (str(broker), (broker.user, broker.password)) == (shown, login)


def test_all_mistakes_are_reported_at_once(load):
    with pytest.raises(SettingsError) as caught:
        load("prot = 80\nmount = 1\n[pins]\nok = 99")
    assert len(caught.value.message.splitlines()) == 3


def test_a_camera_may_be_a_number_or_a_clip_beside_the_file(load, tmp_path):
    (tmp_path / "game.mp4").touch()
    assert load("camera = 1").camera == "1"
    assert load("camera = 'game.mp4'").camera == str(tmp_path / "game.mp4")


def test_the_file_is_optional_in_the_data_folder_and_config_overrides_it(tmp_path):
    def port(*options):
        return CliRunner().invoke(show_port, ["--data-dir", tmp_path, *options]).output.strip()

    assert port() == "8080"
    (tmp_path / "settings.toml").write_text("port = 81")
    assert port() == "81"
    assert port("--config", FIRST_FORMAT) == "8090"
    assert port("--config", "/no/such.toml") == "Error: Can't read /no/such.toml: No such file or directory."
