"""What is published. All of it is made from the public view, and docs/api.md describes it."""

from importlib.metadata import version

from server.games import GAMES
from server.games.fields import Json
from server.mqtt.address import BrokerAddress
from server.table.announcements import COMMON_EVENTS

EVENT, STATE, STATUS = "event", "state", "status"
ONLINE, OFFLINE = "online", "offline"
HOME_ASSISTANT_STATUS = "homeassistant/status"

_LONGEST_STATE = 255  # Home Assistant refuses a longer one


def event_payload(happened: Json) -> Json:
    details = {key: value for key, value in happened.items() if key != "name"}
    return {"event_type": happened["name"], **details}


def state_payload(game: Json | None) -> Json:
    if game is None:
        empty = dict.fromkeys(("game", "turn", "scored_in", "summary"))
        return {**empty, "finished": False, "scores": {}, "winners": []}
    players, key = game["players"], game["score_field"]["key"]
    scores = {player["name"]: player.get(key) for player in players}
    summary = ", ".join(f"{name} {score}" for name, score in scores.items())
    return {
        "game": game["kind"],
        "turn": None if game["turn"] is None else players[game["turn"]]["name"],
        "scored_in": key,
        "summary": summary if len(summary) <= _LONGEST_STATE else f"{summary[: _LONGEST_STATE - 1]}…",
        "finished": game["finished"],
        "scores": scores,
        "winners": [players[seat]["name"] for seat in game["winners"]],
    }


def discovery_topic(address: BrokerAddress) -> str:
    return f"homeassistant/device/{_device_id(address)}/config"


def discovery_payload(address: BrokerAddress) -> Json:
    device, state, release = _device_id(address), address.topic(STATE), version("dice-table")
    names = {*COMMON_EVENTS, *(name for game in GAMES.values() for name in game.events)}

    def sensor(name: str, key: str, icon: str) -> Json:
        template = f"{{{{ value_json.{key} }}}}"
        return {"p": "sensor", "name": name, "icon": icon, "state_topic": state, "value_template": template}

    components = {
        "event": {
            "p": "event",
            "name": "Event",
            "icon": "mdi:dice-5",
            "state_topic": address.topic(EVENT),
            "event_types": sorted(names),
        },
        "game": sensor("Game", "game", "mdi:dice-multiple"),
        "turn": sensor("Turn", "turn", "mdi:account"),
        "scores": {**sensor("Scores", "summary", "mdi:scoreboard"), "json_attributes_topic": state},
    }
    return {
        "dev": {"ids": device, "name": f"Dice table {address.table_name or ''}".strip(), "sw": release},
        "o": {"name": "dicetable", "sw": release},
        "availability_topic": address.topic(STATUS),
        "cmps": {key: {**each, "unique_id": f"{device}_{key}"} for key, each in components.items()},
    }


def _device_id(address: BrokerAddress) -> str:
    return "_".join(filter(None, ("dicetable", address.table_name)))
