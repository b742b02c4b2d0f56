"""Short games at a whole table, and what its records say of them."""

from datetime import datetime


def get(table, path):
    answer = table.screen.get(f"/api/{path}")
    assert answer.status_code == 200, answer.text
    return answer.json


def refusal(table, path, **body):
    answer = table.screen.post(f"/api/{path}", json=body)
    assert answer.status_code in (400, 404, 409), answer.text
    return answer.json["error"]


def set_clock(table, moment):
    table.store.wall_clock = datetime.fromisoformat(moment).timestamp


def play(table, **points):
    """One round of Yacht, in which each player scores so much for chance."""
    table.start("yacht", *points)
    finish(table, *points.values())


def finish(table, *points):
    for each in points:
        table.act("score", box="chance", points=each)
    table.act("finish")


def scores(table, query=""):
    """Each game's, newest first."""
    games = get(table, f"history?{query}")["games"]
    return [{player["name"]: player["score"] for player in game["players"]} for game in games]


def games_of(table, query="", kind="yacht"):
    return {row["name"]: row["games"] for row in get(table, f"standings?{query}")[kind]}


def download(table):
    with table.screen.get("/api/backup") as answer:
        assert answer.status_code == 200, answer.text
        return answer.data


def upload(table, data, path="restore"):
    answer = table.screen.post(f"/api/{path}", data=data)
    assert answer.status_code == 200, answer.text
    return answer.json
