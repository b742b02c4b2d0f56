"""Checks of the table's address and of the MQTT broker. They change nothing."""

import errno
from contextlib import closing

from server.doctor.results import Result, Verdict
from server.mqtt.address import BrokerAddress
from server.mqtt.connection import BrokerTrouble, Connection
from server.web.addresses import network_addresses
from server.web.listener import listen


def check_address(port: int, *, running: bool) -> Result:
    try:
        if not running:
            listen("0.0.0.0", port).close()
    except OSError as error:
        # The service is allowed the ports below 1024, though its user is not.
        if error.errno == errno.EACCES:
            return Result("Address", Verdict.NOTE, f"Only the installed service may use port {port}.")
        advice = "Stop what is using it, or set another port in the settings."
        return Result("Address", Verdict.FAILED, f"Can't use port {port}: {error.strerror}. {advice}")
    if addresses := network_addresses():
        return Result("Address", Verdict.OK, " or else ".join(f"http://{each}:{port}/" for each in addresses))
    message = f"There is no network, so only http://127.0.0.1:{port}/ works. Phones need Wi-Fi."
    return Result("Address", Verdict.NOTE, message)


def check_broker(address: BrokerAddress) -> Result:
    try:
        with closing(Connection(address, client_id="")) as connection:
            connection.open()
            connection.publish(address.topic("doctor"), "{}")
            connection.flush()
            trouble = connection.refusal
    except BrokerTrouble as error:
        trouble = error
    if trouble:
        return Result("MQTT", Verdict.FAILED, f"{address}: {trouble} ({trouble.cause})")
    return Result("MQTT", Verdict.OK, f"{address} takes the table's messages.")
