"""The check of the MQTT broker. It changes nothing that a running table has published."""

from contextlib import closing

from server.doctor.results import Result, Verdict
from server.mqtt.address import BrokerAddress
from server.mqtt.connection import BrokerTrouble, Connection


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
