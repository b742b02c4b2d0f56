"""The thread that talks to the broker. It reads the views as a screen does, so play never waits for it."""

import json
import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from typing import Self

from server.games.fields import Json
from server.games.refusals import N_
from server.mqtt import payloads
from server.mqtt.address import BrokerAddress
from server.mqtt.connection import BrokerTrouble, Connection
from server.mqtt.payloads import EVENT, OFFLINE, ONLINE, STATE, STATUS
from server.table.broadcast import Broadcast
from server.table.suspense import Suspense

log = logging.getLogger(__name__)

_RETRY_SECONDS = 3
_LOOK_SECONDS = 0.1  # at the line and the clock; a new view is taken at once
_FAREWELL_SECONDS = 1
_BROKEN = N_("Sending to the MQTT broker failed. The table's log has the details.")


class MqttSender:
    """Events that happen while the broker is away are dropped: a lamp that flashes late would mislead."""

    def __init__(
        self,
        address: BrokerAddress,
        broadcast: Broadcast,
        clock: Callable[[], float],
        report: Callable[[BrokerTrouble | None], None],
    ) -> None:
        self._address = address
        self._broadcast = broadcast
        self._clock = clock
        self._report = report
        # The same for each attempt, so that a dead connection's will can't follow the next one's "online".
        self._client_id = f"dicetable{secrets.token_hex(6)}"
        view = broadcast.latest.view
        self._version, self._suspense = view.version, Suspense(view)
        self._state: Json | None = None
        self._logged: str | None = None
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="mqtt", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join(_FAREWELL_SECONDS)

    @property
    def _goes_on(self) -> bool:
        return not (self._stopping.is_set() or self._broadcast.closed)

    def _run(self) -> None:
        while self._goes_on:
            try:
                with closing(Connection(self._address, self._client_id)) as connection:
                    self._serve(connection)
            except BrokerTrouble as trouble:
                self._note(trouble)
            except Exception as error:  # the client raises whatever it meets in a garbled answer
                self._note(BrokerTrouble(_BROKEN, repr(error)))
            retry_at = time.monotonic() + _RETRY_SECONDS
            while self._goes_on and time.monotonic() < retry_at:
                for _dropped in self._next_events():
                    pass

    def _serve(self, connection: Connection) -> None:
        topic = self._address.topic
        connection.leave_will(topic(STATUS), OFFLINE)
        connection.open()

        def hear_home_assistant(status: bytes) -> None:
            if status == ONLINE.encode():
                self._introduce(connection)

        connection.listen(payloads.HOME_ASSISTANT_STATUS, hear_home_assistant)
        self._introduce(connection)
        connection.flush()
        while self._goes_on:
            self._note(connection.refusal)
            events = list(self._next_events())
            self._send_state(connection)  # first, for whatever an event sets off
            for event in events:
                connection.publish(topic(EVENT), _encoded(payloads.event_payload(event)))
            connection.exchange()
        connection.publish(topic(STATUS), OFFLINE, retain=True)
        with suppress(BrokerTrouble):
            connection.flush()

    def _introduce(self, connection: Connection) -> None:
        address = self._address
        discovery = _encoded(payloads.discovery_payload(address))
        connection.publish(payloads.discovery_topic(address), discovery, retain=True)
        self._state = None
        self._send_state(connection)
        connection.publish(address.topic(STATUS), ONLINE, retain=True)

    def _send_state(self, connection: Connection) -> None:
        if (state := payloads.state_payload(self._suspense.game)) != self._state:
            self._state = state
            connection.publish(self._address.topic(STATE), _encoded(state), retain=True)

    def _next_events(self) -> Iterator[Json]:
        for encoded in self._broadcast.after(self._version, _LOOK_SECONDS):
            self._version = encoded.view.version
            yield from self._suspense.take(encoded.view, self._clock()).events
        if due := self._suspense.release(self._clock()):
            yield from due.events

    def _note(self, trouble: BrokerTrouble | None) -> None:
        self._report(trouble)
        line = f"{trouble} ({trouble.cause})" if trouble else "Connected."
        if line != self._logged:
            self._logged = line
            log.log(logging.WARNING if trouble else logging.INFO, "%s: %s", self._address, line)


def _encoded(payload: Json) -> str:
    return json.dumps(payload, ensure_ascii=False)
