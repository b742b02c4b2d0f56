"""Sends the table's events and scores to an MQTT broker, in the form that Home Assistant discovers."""
