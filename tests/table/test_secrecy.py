"""Two nights that differ only in dice that no doubt shows must look the same from everywhere."""

import logging
import re
from contextlib import closing, contextmanager
from io import StringIO
from itertools import count, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import example, given, settings
from hypothesis import strategies as st

from server.games.kocka_bas.values import LADDER
from tests.table.harness import Night
from vision.reading import Trouble

faces = st.tuples(st.integers(1, 6), st.integers(1, 6))
seats = st.integers(0, 3)
throws = st.tuples(st.sampled_from(["camera", "typed"]), faces, faces)
raises = st.tuples(st.just("raise"), st.integers(0, 3))
others = st.one_of(
    st.tuples(st.just("act"), st.sampled_from(["believe", "doubt", "undo", "undo", "void", "finish"])),
    st.tuples(st.just("claim"), st.sampled_from(LADDER)),
    st.tuples(st.just("correct"), faces),
    st.tuples(st.just("press"), st.sampled_from([*"123456", "ok", "doubt", "undo"])),
    st.tuples(st.just("seat"), st.sampled_from(["sit_out", "sit_in", "leave"]), seats),
    st.tuples(st.just("bad throw"), st.sampled_from(Trouble), st.sampled_from(Trouble)),
    st.sampled_from([("restart",), ("wait",), ("put aside",)]),
)
turns = st.tuples(throws, raises, st.just(("act", "doubt")) | others).map(list)
scripts = st.lists(turns | others.map(lambda step: [step]), min_size=3, max_size=8).map(
    lambda pieces: [step for piece in pieces for step in piece]
)


def perform(table, step, variant):
    """`variant` 0 or 1 chooses between a step's two versions of what is under the cup."""
    match step:
        case "camera", *versions:
            table.throw(*versions[variant])
        case "typed", *versions:
            return table.attempt("throw", faces=versions[variant]).text
        case "bad throw", *versions:
            table.throw_badly(versions[variant])
        case "raise", rungs:
            legal = table.game["legal_claims"] or LADDER
            return table.attempt("claim", value=legal[rungs % len(legal)]).text
        case "claim", value:
            return table.attempt("claim", value=value).text
        case "act", action:
            return table.attempt(action).text
        case "correct", corrected:
            return table.attempt("correct", faces=corrected).text
        case "seat", action, seat:
            return table.attempt(action, seat=seat).text
        case "press", button:
            table.press(button)
        case ("restart",):
            table.restart()
        case ("wait",):
            table.wait(10)
        case ("put aside",):
            game_id = table.game["id"]
            table.start("yacht")
            return records(table), table.screen.post("/api/resume", json={"game": game_id}).text
    return None


def everything_readable(table):
    """Every route that the application has, so that a new one is covered without anyone thinking of it."""
    rules = (rule.rule for rule in table.app.url_map.iter_rules() if "GET" in rule.methods)
    paths = {re.sub("<[^>]+>", "1", rule) for rule in rules} - {"/api/events", "/api/access/qr.svg"}
    answers = {path: table.screen.get(path, query_string={"player": "Anna"}) for path in sorted(paths)}
    return {
        path: (answer.status, list(answer.headers), answer.data.replace(table.store.key.encode(), b""))
        for path, answer in answers.items()
    }


def records(table):
    games = takewhile(bool, map(table.store.game, count(1)))
    recap_is_out = any(game.finished and game.setup["rules"].get("recap") for game in games)
    return None if recap_is_out else everything_readable(table)


def live_channels(table):
    with table.screen.get("/api/events") as stream:
        streamed = next(stream.response)
    shots = [event["shot"] for event in table.store.game(1).events if event.get("shot") is not None]
    pictures = [table.screen.get(f"/api/pictures/1/{shot}.jpg").data for shot in shots]
    return table.state, streamed, pictures, list(table.controls.cues), list(table.controls.lights)


@contextmanager
def captured_log():
    root, handler = logging.getLogger(), logging.StreamHandler(text := StringIO())
    level = root.level
    root.addHandler(handler)
    root.setLevel(logging.DEBUG)
    yield text
    root.setLevel(level)
    root.removeHandler(handler)


def observe(script, rules, variants):
    """All that can be seen of a night, and which steps' dice a doubt showed."""
    seen, shown, thrown = [], set(), {}
    with TemporaryDirectory() as folder, closing(Night(Path(folder))) as table, captured_log() as log:
        table.start("kocka-bas", **rules)
        for index, step in enumerate(script):
            before = table.loop.ask(lambda inside: inside.match)
            seen.append((perform(table, step, variants(index)), live_channels(table)))
            after = table.loop.ask(lambda inside: inside.match)
            if after.length > before.length and step[0] in ("camera", "typed"):
                thrown[index] = after.history.latest
                if before.state.phase == "faces":
                    shown.add(index)
            if (reveal := after.state.reveal) and reveal.bid.throw:
                shown |= {at for at, throw in thrown.items() if throw == reveal.bid.throw}
        if table.game["finished"] and rules["recap"]:
            table.act("undo")
        seen.append(records(table))
        seen.append([line for line in log.getvalue().splitlines() if folder not in line])
    return seen, shown


BELIEVED_THEN_DOUBTED = [
    ("camera", (5, 1), (6, 6)),
    ("claim", 51),
    ("act", "believe"),
    ("act", "undo"),
    ("typed", (4, 2), (2, 1)),
    ("claim", 63),
    ("camera", (2, 2), (3, 1)),
    ("claim", 22),
    ("act", "doubt"),
    ("camera", (5, 3), (1, 1)),
    ("claim", 53),
    ("correct", (5, 3)),
    ("put aside",),
    ("act", "finish"),
]


@settings(max_examples=25)
@given(
    script=scripts,
    rules=st.fixed_dictionaries(
        {"recap": st.booleans(), "lives": st.integers(1, 3), "truth": st.sampled_from(["exact", "at_least"])}
    ),
)
@example(script=BELIEVED_THEN_DOUBTED, rules={"recap": False})
@example(script=BELIEVED_THEN_DOUBTED, rules={"recap": True})
def test_hidden_dice_change_nothing_that_leaves_the_table(script, rules):
    one, shown = observe(script, rules, lambda _index: 0)
    other, _ = observe(script, rules, lambda index: 0 if index in shown else 1)
    assert one == other


def test_the_recap_is_where_believed_dice_first_show():
    def night(variant):
        with TemporaryDirectory() as folder, closing(Night(Path(folder))) as table:
            table.start("kocka-bas")
            for index, step in enumerate(BELIEVED_THEN_DOUBTED):
                perform(table, step, variant if index == 0 else 0)
            return everything_readable(table)["/api/history/1"]

    assert night(0) != night(1)
