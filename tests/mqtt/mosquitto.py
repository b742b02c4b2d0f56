"""A real Mosquitto on loopback, with a client that hears everything."""

import getpass
import json
import subprocess
from contextlib import ExitStack
from datetime import UTC, datetime

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from server.web.certificate import certificate_file
from tests.daemons import daemon, eventually, free_port

PASSWORD = "open/se#same@1"
_RIGHTS = "user table\ntopic readwrite #\nuser mute\ntopic read #\n"


class Mosquitto:
    """The user `table` may publish, and `mute` may not."""

    def __init__(self, program, folder):
        self.port, self.tls_port = free_port(), free_port()
        self.certificate = certificate_file(folder, [], ["127.0.0.1"], datetime.now(UTC))
        (folder / "users").write_text(f"table:{PASSWORD}\nmute:{PASSWORD}\n")
        subprocess.run([program("mosquitto_passwd"), "-U", folder / "users"], check=True)
        (folder / "rights").write_text(_RIGHTS)
        (folder / "mosquitto.conf").write_text(
            f"user {getpass.getuser()}\npassword_file {folder}/users\nacl_file {folder}/rights\n"
            f"listener {self.tls_port} 127.0.0.1\ncertfile {self.certificate}\nkeyfile {self.certificate}\n"
            f"listener {self.port} 127.0.0.1\n"
        )
        self._command = [program("mosquitto", "/usr/sbin/mosquitto"), "-c", folder / "mosquitto.conf"]
        self._running = ExitStack()
        self.start()

    def address(self, user="table", password=PASSWORD):
        return f"mqtt://{user}:{password}@127.0.0.1:{self.port}"

    def start(self):
        self.process = self._running.enter_context(daemon(self._command, self.port))
        self.heard, subscribed = [], []
        self.client = client = Client(CallbackAPIVersion.VERSION2)
        client.username_pw_set("table", PASSWORD)
        client.on_message = lambda _client, _data, message: self.heard.append(message)
        client.on_subscribe = lambda *answer: subscribed.append(answer)
        client.connect("127.0.0.1", self.port)
        client.subscribe("#")
        client.loop_start()
        self._running.callback(client.disconnect)
        eventually(lambda: subscribed)

    def close(self):
        self._running.close()

    def texts(self, topic):
        return [message.payload.decode() for message in self.heard.copy() if message.topic == topic]

    def objects(self, topic):
        return [json.loads(text) for text in self.texts(topic)]

    @property
    def events(self):
        return [event["event_type"] for event in self.objects("dicetable/event")]

    @property
    def state(self):
        return self.objects("dicetable/state")[-1]
