"""The table and a real broker. Suspense runs on the virtual clock, and the network on the real one."""

import re
import signal
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from click.testing import CliRunner
from jinja2 import Template

from server.cli.doctor import command as doctor
from server.doctor.network import check_broker
from server.games import GAMES
from server.settings import Settings
from server.table.suspense import SUSPENSE_SECONDS
from server.web.listener import listen
from server.web.serving import web_server
from tests.daemons import eventually
from tests.mqtt.mosquitto import Mosquitto
from tests.table.harness import Night

ROOT = Path(__file__).parents[2]
CONFIG = "homeassistant/device/dicetable/config"
ON_LOOPBACK = """
import pathlib, sys
from server.camera.setup import CameraSetup
from server.cli.running import run_table
from server.cli.serve import real_parts
from server.settings import load_settings
folder = pathlib.Path(sys.argv[1])
settings = load_settings(folder / "settings.toml")
run_table(real_parts(CameraSetup.load(settings, folder)), settings, folder, port=0, on_network=False)
"""


@pytest.fixture
def broker(program, tmp_path_factory, monkeypatch):
    monkeypatch.setattr("server.mqtt.sender._RETRY_SECONDS", 0.2)
    with closing(Mosquitto(program, tmp_path_factory.mktemp("mosquitto"))) as running:
        yield running


@pytest.fixture
def night(broker, tmp_path_factory):
    """Starts a new table. With no address, it is the broker's and the table is waited for."""
    with ExitStack() as stack:

        def start(address=None):
            settings = Settings(mqtt=address or broker.address())
            table = stack.enter_context(closing(Night(tmp_path_factory.mktemp("data"), settings=settings)))
            if address is None:
                eventually(lambda: broker.texts("dicetable/status") == ["online"])
            return table

        yield start


def trouble(table):
    return " ".join(
        each["message"] for each in table.loop.settled() and table.state["trouble"] if each["part"] == "mqtt"
    )


def test_the_recipe_in_the_manual_fires_once_for_five_alike(broker, night):
    table = night()
    table.start("yahtzee", "Anna", "Béla")
    table.act("throw", faces=[6, 6, 6, 6, 1])
    thrown = table.act("throw", faces=[6] * 5)["version"]
    table.act("score", box="yahtzee")
    table.act("undo")
    eventually(lambda: broker.events.count("turn") == 3)
    assert broker.events[:7] == ["turn", "throw", "throw", "five_alike", "score", "turn", "undo"]

    recipe = dict(
        re.findall(
            r'(?m)^ +(topic|value_template|payload): "?(.+?)"?$', (ROOT / "docs/api.md").read_text("utf-8")
        )
    )
    picked = Template(recipe["value_template"]).render
    assert [
        each for each in broker.objects(recipe["topic"]) if picked(value_json=each) == recipe["payload"]
    ] == [{"event_type": "five_alike", "game": "yahtzee", "id": thrown, "player": "Anna", "face": 6}]


def test_home_assistant_discovers_the_turn_and_the_scores_and_sees_the_table_go(broker, night):
    table = night()
    (config,) = broker.objects(CONFIG)

    def sensors():
        parts = {key: part for key, part in config["cmps"].items() if part["p"] == "sensor"}
        return {
            key: Template(part["value_template"]).render(value_json=broker.objects(part["state_topic"])[-1])
            for key, part in parts.items()
        }

    assert set(sensors().values()) == {"None"}
    table.start("yacht", "Anna", "Béla")
    table.act("score", box="fives", points=15)
    eventually(lambda: sensors() == {"game": "yacht", "turn": "Béla", "scores": "Anna 15, Béla 0"})
    for kind, game in GAMES.items():
        table.start(kind, *(f"{seat} {'x' * 37}" for seat in range(game.max_players)))
        eventually(lambda: broker.state["game"] == table.game["kind"] and len(sensors()["scores"]) == 255)
        assert set(game.events) < set(config["cmps"]["event"]["event_types"])

    broker.client.publish("homeassistant/status", "online")
    eventually(lambda: len(broker.texts(CONFIG)) == 2)
    table.close()
    eventually(lambda: broker.texts(config["availability_topic"])[-1] == "offline")
    broker.heard.clear()
    broker.client.subscribe("#")
    eventually(lambda: len(broker.heard) >= 3)
    assert {each.topic for each in broker.heard if each.retain} == {
        CONFIG,
        "dicetable/state",
        "dicetable/status",
    }


@pytest.mark.parametrize("ended_by", ["time", "a move"])
def test_a_verdict_waits_for_the_screens(broker, night, ended_by):
    page = (ROOT / "server/web/static/table/updates.js").read_text("utf-8")
    on_screens = int(re.search(r"SUSPENSE_MS = ([\d_]+)", page)[1]) / 1000
    table = night()
    table.start("kocka-bas", "Anna", "Béla")
    table.act("throw", faces=[3, 1])
    table.act("claim", value=65)
    table.act("doubt")
    eventually(lambda: "doubt" in broker.events)
    table.wait(on_screens)
    table.camera_works(False)  # a view that is no move
    broker.client.publish("homeassistant/status", "online")
    eventually(lambda: len(broker.texts("dicetable/status")) == 2)
    assert (broker.events[-1], broker.state["turn"], broker.state["scores"]["Anna"]) == ("doubt", "Béla", 3)
    if ended_by == "time":
        table.wait(SUSPENSE_SECONDS - on_screens + 0.01)
    else:
        table.act("claim", value=31)
    eventually(lambda: len(broker.events) >= 7)
    assert (broker.events[3:7], broker.state["scores"]["Anna"]) == (
        ["doubt", "bluff_caught", "point_lost", "turn"],
        2,
    )


def test_nothing_depends_on_hidden_dice(broker, night):
    def overheard(*faces):
        broker.heard.clear()
        table = night()
        for move in (
            lambda: table.start("kocka-bas"),
            lambda: (table.throw(*faces), table.act("claim", value=54)),
            lambda: (table.act("believe"), table.throw(*faces), table.act("claim", value=65)),
        ):
            turns = broker.events.count("turn")
            move()
            eventually(lambda turns=turns: broker.events.count("turn") > turns)
        table.close()
        eventually(lambda: "offline" in broker.texts("dicetable/status"))
        return [broker.texts(topic) for topic in sorted({each.topic for each in broker.heard})]

    assert overheard(2, 1) == overheard(4, 3)


def test_a_broker_that_was_down_gets_the_scores_but_no_old_events(broker, night):
    table = night()
    broker.close()
    eventually(lambda: "does not answer" in trouble(table))
    table.start("yacht", "Anna")
    table.act("throw", faces=[6] * 5)
    table.act("score", box="sixes")
    broker.start()
    eventually(lambda: not trouble(table))
    table.act("throw", faces=[1, 2, 3, 4, 6])
    assert (eventually(lambda: broker.events), broker.state["scores"]) == (["throw"], {"Anna": 30})


def test_a_broker_that_hangs_holds_up_no_move(broker, night, monkeypatch):
    monkeypatch.setattr("server.mqtt.connection.PATIENCE_SECONDS", 2)
    table = night()
    broker.process.send_signal(signal.SIGSTOP)
    table.start("yacht", "Anna")
    for _ in range(20):
        table.act("throw", faces=[6] * 5)
        table.act("undo")
    eventually(lambda: "does not answer" in trouble(table))
    assert table.act("score", box="ones", points=2)["game"]["players"][0]["total"] == 2
    broker.process.send_signal(signal.SIGCONT)
    eventually(lambda: not trouble(table) and broker.state["scores"] == {"Anna": 2})


@pytest.mark.parametrize(
    ("login", "told"),
    [(["table", "sesame"], "Check the user and the password"), (["mute"], "refuses the table's messages")],
)
def test_a_refusal_is_told_everywhere_without_the_login(broker, night, caplog, tmp_path, login, told):
    table = night(broker.address(*login))
    eventually(lambda: told in trouble(table) and told in caplog.text)
    (table.data_dir / "settings.toml").write_text(f"mqtt = '{broker.address(*login)}'")
    examined = CliRunner().invoke(doctor, ["--data-dir", table.data_dir])
    assert examined.exit_code == 1
    for shown in caplog.text, examined.output:
        assert f"mqtt://127.0.0.1:{broker.port}: The MQTT broker refuses" in shown
        assert "Not authorized" in shown
    assert "same" not in caplog.text + examined.output + str(table.state)


def test_a_web_servers_port_is_no_broker(night, table):
    with listen("127.0.0.1", 0) as listener, web_server(table.app, listener):
        address = f"mqtt://127.0.0.1:{listener.port}"
        mistaken = night(address)
        eventually(lambda: "does not answer" in trouble(mistaken))
        assert "does not answer" in check_broker(Settings(mqtt=address).mqtt).message


def test_tls_needs_a_certificate_that_is_trusted(broker, monkeypatch):
    address = broker.address().replace("mqtt:", "mqtts:").replace(str(broker.port), str(broker.tls_port))
    assert "certificate verify failed" in check_broker(Settings(mqtt=address).mqtt).message
    monkeypatch.setenv("SSL_CERT_FILE", str(broker.certificate))
    assert check_broker(Settings(mqtt=address).mqtt).verdict == "ok"


def test_a_table_that_vanishes_is_offline_by_its_will(broker, tmp_path):
    (tmp_path / "settings.toml").write_text(
        f"mqtt = '{broker.address()}'\ncamera = 'none'\nserial_port = 'none'\ngpio = 'none'"
    )
    with subprocess.Popen([sys.executable, "-c", ON_LOOPBACK, tmp_path], cwd=ROOT) as process:
        try:
            eventually(lambda: broker.texts("dicetable/status") == ["online"])
        finally:
            process.kill()
    eventually(lambda: broker.texts("dicetable/status") == ["online", "offline"])


def test_a_named_table_has_topics_of_its_own(broker, night):
    night(f"{broker.address()}/garden")
    eventually(lambda: broker.texts("dicetable/garden/status"))
    (config,) = broker.objects("homeassistant/device/dicetable_garden/config")
    assert config["cmps"]["turn"]["state_topic"] == "dicetable/garden/state"
