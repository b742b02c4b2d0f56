"""One connection to the broker, used by one thread. What it has not sent when it breaks is dropped."""

import time
from collections.abc import Callable
from typing import Any

from paho.mqtt.client import Client, MQTTMessage, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from server.games.refusals import N_, Refusal
from server.mqtt.address import BrokerAddress

PATIENCE_SECONDS = 5
"""For any answer. It is also how long the line may be quiet before the broker is pinged."""

_SILENT = N_("The MQTT broker does not answer. Play goes on without it.")
_NO_LOGIN = N_("The MQTT broker refuses the table. Check the user and the password in the settings.")
_FORBIDDEN = N_("The MQTT broker refuses the table's messages. Give its user the right to publish them.")


class BrokerTrouble(Refusal):
    """Its message is for the screens, and its `cause` for the log and the doctor."""

    def __init__(self, message: str, cause: str) -> None:
        super().__init__(message)
        self.cause = cause


class Connection:
    """`open`, `exchange` and `flush` raise `BrokerTrouble` if the connection is of no more use."""

    def __init__(self, address: BrokerAddress, client_id: str) -> None:
        self._address = address
        self._unanswered: dict[int, str] = {}
        self._refused: dict[str, ReasonCode] = {}
        self._login: ReasonCode | None = None
        # Before version 5, a broker drops a message that it forbids without saying so.
        self._client = Client(CallbackAPIVersion.VERSION2, client_id, protocol=MQTTv5)
        self._client.connect_timeout = PATIENCE_SECONDS
        self._client.on_connect = self._note_login
        self._client.on_publish = self._note_answer
        self._client.username_pw_set(address.user, address.password)

    def leave_will(self, topic: str, payload: str) -> None:
        """Before `open`: what the broker is to publish and retain if the table vanishes."""
        self._client.will_set(topic, payload, qos=1, retain=True)

    def open(self) -> None:
        try:
            if self._address.scheme == "mqtts":
                self._client.tls_set()
            self._client.connect(self._address.host.strip("[]"), self._address.port, PATIENCE_SECONDS)
        except OSError as error:
            raise BrokerTrouble(_SILENT, error.strerror or str(error)) from error
        self._wait_until(self._client.is_connected)

    def close(self) -> None:
        self._client.disconnect()
        del self._client  # it closes its last sockets only when it is freed, and its callbacks lead back here

    def publish(self, topic: str, payload: str, *, retain: bool = False) -> None:
        """Never waits."""
        self._unanswered[self._client.publish(topic, payload, qos=1, retain=retain).mid] = topic

    def listen(self, topic: str, on_payload: Callable[[bytes], None]) -> None:
        def deliver(_client: Client, _data: Any, message: MQTTMessage) -> None:
            on_payload(bytes(message.payload))

        self._client.message_callback_add(topic, deliver)
        self._client.subscribe(topic)

    def exchange(self, seconds: float = 0) -> None:
        """Sends and reads what is waiting, and pings when that is due."""
        failed = self._client.loop(seconds)
        if self._login is not None and self._login.is_failure:
            raise BrokerTrouble(_NO_LOGIN, str(self._login))
        if failed:
            raise BrokerTrouble(_SILENT, "The connection ended, or what answers there does not speak MQTT 5")

    def flush(self) -> None:
        """Waits until the broker has answered every message."""
        self._wait_until(lambda: not self._unanswered)

    @property
    def refusal(self) -> BrokerTrouble | None:
        """Whether the last message on any topic was turned down."""
        causes = [f"{reason} for {topic}" for topic, reason in self._refused.items()]
        return BrokerTrouble(_FORBIDDEN, ", ".join(causes)) if causes else None

    def _wait_until(self, is_done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_done():
            if (left := deadline - time.monotonic()) <= 0:
                raise BrokerTrouble(_SILENT, f"No answer came within {PATIENCE_SECONDS} seconds")
            self.exchange(left)

    def _note_login(self, _client: Client, _data: Any, _flags: Any, reason: ReasonCode, _more: Any) -> None:
        self._login = reason

    def _note_answer(self, _client: Client, _data: Any, number: int, reason: ReasonCode, _more: Any) -> None:
        topic = self._unanswered.pop(number)
        if reason.is_failure:
            self._refused[topic] = reason
        else:
            self._refused.pop(topic, None)
