"""Two nights that differ only in hidden dice that are never shown must look the same from everywhere."""

import logging
import re
import sqlite3
from contextlib import closing, contextmanager
from io import BytesIO, StringIO
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest import mock
from zipfile import ZipFile

from hypothesis import example, given, settings
from hypothesis import strategies as st

from server.games import GAMES
from server.games.dice import together
from server.games.kocka_bas.values import LADDER
from tests.coach.solved import solution
from tests.table.harness import FOUR, Night
from vision.reading import Trouble
from vision.tracker import Disturbed, Rest, Throw

WITH_A_COMPUTER = ("Anna", "Béla", {"name": "Robi", "computer": "perfect"}, "Dani")
WAYS_TO_BE_READ = ("thrown", "typed", "laid", "thrown late", "laid late")
# A stream never ends, the key differs, and the last would open a port.
NOT_COMPARED = ("/api/events", "/api/access/qr.svg", "/camera/https")
# Every other route must answer 200, so that no two refusals pass for two pages that are alike.
STATUS = {
    "/api/backup": {200, 409},
    "/api/camera/report.zip": {200, 409},
    "/api/coach": {200, 409},
    "/api/pictures/<int:game_id>/<int:shot>.jpg": {200, 404},
    "/join/<key>": {302, 303},
    "/language/<code>": {302},
}

faces = st.tuples(st.integers(1, 6), st.integers(1, 6))
throws = st.tuples(st.sampled_from(["thrown", *WAYS_TO_BE_READ]), faces, faces)
raises = st.tuples(st.just("raise"), st.integers(0, 3))
acts = st.tuples(st.just("act"), st.sampled_from(["believe", "doubt", "undo", "undo", "void", "finish"]))
mishaps = st.one_of(
    st.sampled_from([("taken away",), ("outage",), ("restart",), ("wait",)]),
    st.tuples(st.just("laid"), *[st.tuples(st.integers(1, 6))] * 2),
    st.tuples(st.just("bad throw"), st.sampled_from(Trouble), st.sampled_from(Trouble)),
)
others = st.one_of(
    acts,
    mishaps,
    throws,
    st.tuples(st.just("claim"), st.sampled_from(LADDER)),
    st.tuples(st.just("correct"), faces),
    st.tuples(st.just("press"), st.sampled_from([*"123456", "ok", "doubt", "undo"])),
    st.tuples(st.just("seat"), st.sampled_from(["sit_out", "sit_in", "leave", "turn"]), st.integers(0, 3)),
    st.sampled_from([("put aside",), ("export",)]),
)
doubts = st.just(("act", "doubt"))
pieces = st.one_of(
    st.tuples(throws, raises, doubts | others),
    st.tuples(throws, mishaps, raises, doubts | others),
    st.tuples(raises, throws, doubts | others),
    st.integers(1, 4).map(lambda undos: [("act", "finish"), *[("act", "undo")] * undos, ("act", "doubt")]),
    st.tuples(others),
)
scripts = st.lists(pieces, min_size=3, max_size=7).map(lambda each: [step for one in each for step in one])


def show_camera(table, way, dice, index):
    """The "picture" gives away the faces, and ends with the step that they came from."""
    kind = Throw if way.startswith("thrown") else Rest
    time = table.now - 0.5 * way.endswith("late")
    seen = kind(tuple(sorted(dice)), bytes([*sorted(dice), index]), time=time)
    table.report_late(Disturbed(time), seen, until=time)


def perform(table, step, variant, index):
    """`variant` 0 or 1 chooses between a step's two versions of what is under the cup."""
    match step:
        case "typed", *versions:
            return table.attempt("throw", faces=versions[variant]).text
        case way, *versions if way in WAYS_TO_BE_READ:
            show_camera(table, way, versions[variant], index)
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
        case ("taken away",):
            table.take_dice_away()
        case ("outage",):
            table.camera_works(False)
            table.camera_works(True)
        case ("restart",):
            table.restart()
        case ("wait",):
            table.wait(10)
            table.report_late(until=table.now)
        case ("export",):
            return records(table)
        case ("put aside",):
            game_id = table.game["id"]
            table.start("kocka-bas", recap=False)
            table.act("finish")
            return records(table), table.screen.post("/api/resume", json={"game": game_id}).text
    return None


def everything_readable(table):
    """Every route that the application has, so that a new one is covered without anyone thinking of it."""
    values = {"kind": GAMES, "code": ["hu"], "key": [table.store.key], "filename": ["lib/games.js"]}
    paths, found = table.app.url_map.bind("localhost"), {}
    for rule in table.app.url_map.iter_rules():
        if "GET" not in rule.methods or rule.rule in NOT_COMPARED:
            continue
        names = sorted(rule.arguments - set(rule.defaults or ()))
        for chosen in product(*(values.get(name, [1]) for name in names)):
            path = paths.build(rule.endpoint, (rule.defaults or {}) | dict(zip(names, chosen, strict=True)))
            with table.screen.get(path, query_string={"player": "Anna"}) as answer:
                assert answer.status_code in STATUS.get(rule.rule, {200}), path
                headers = [each for each in answer.headers if each[0] not in ("Date", "Set-Cookie")]
                found[rule.rule, *chosen[: "kind" in names]] = answer.status, headers, content(table, answer)
    return found


def content(table, answer):
    """Without the keys and the identities, which are random."""
    if answer.mimetype == "application/zip":
        with ZipFile(BytesIO(answer.data)) as files:
            return {name: files.read(name) for name in files.namelist()}
    if answer.mimetype == "text/csv":
        return re.sub(rb"\b[0-9a-f]{32}\b", b"", answer.data)
    if answer.mimetype != "application/vnd.sqlite3":
        return answer.data.replace(table.store.key.encode(), b"")
    with closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(answer.data)
        return [line for line in db.iterdump() if not ("the_table" in line or "identities" in line)]


def records(table):
    recap_is_out = any(game.finished and game.setup["rules"].get("recap") for game in table.store.games())
    return None if recap_is_out else everything_readable(table)


def live_channels(table):
    with table.screen.get("/api/events") as stream:
        streamed = next(stream.response)
    shots = {event["shot"] for event in table.store.game(1).events if event.get("shot") is not None}
    pictures = [table.screen.get(f"/api/pictures/1/{shot}.jpg").data for shot in sorted(shots)]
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


@contextmanager
def night(players, rules, seed=0, kind="kocka-bas"):
    solution(kind, **rules)
    with (
        TemporaryDirectory() as folder,
        mock.patch("server.table.loop.SystemRandom", lambda: Random(seed)),
        closing(Night(Path(folder))) as table,
    ):
        table.start(kind, *players, **rules)
        yield table


def observe(script, players, rules, variants):
    """All that can be seen of a night, and which steps' dice a doubt showed."""
    seen, shown, believed, typed_at = [], set(), set(), {}

    def match():
        return table.loop.ask(lambda inside: inside.match)

    def step_of(throw):
        return typed_at.get(throw.number) if throw.shot is None else table.store.picture(1, throw.shot)[-1]

    def look(before):
        state = match().state
        if state.reveal and state.reveal != before.reveal and (throw := state.reveal.bid.roll):
            assert rules["recap"] or step_of(throw) not in believed - shown - {None}
            shown.add(step_of(throw))
        answered = state.bids if state.phase == "raise" else state.bids[:-1]
        believed.update(step_of(bid.roll) for bid in answered if bid.roll)
        seen.append(live_channels(table))

    with night(players, rules) as table, captured_log() as log:
        for index, step in enumerate(script):
            before = match()
            seen.append(perform(table, step, variants(index), index))
            if step[0] == "typed" and match().length > before.length:
                typed_at[before.length] = index
                shown |= {index} if before.state.phase == "faces" else set()
            look(before.state)
            while players is WITH_A_COMPUTER and (before := match()).waits_for_computer:
                table.loop.solutions.get(before.game, before.state.rules, wait=250)
                table.wait(4)
                look(before.state)
        if table.game["finished"] and rules["recap"]:
            table.act("undo")
        seen.append(records(table))
        seen.append([line for line in log.getvalue().splitlines() if str(table.data_dir) not in line])
    return seen, shown


BELIEVED_THEN_DOUBTED = [
    ("thrown", (5, 1), (6, 6)),
    ("claim", 51),
    ("act", "believe"),
    ("act", "undo"),
    ("typed", (4, 2), (2, 1)),
    ("claim", 63),
    ("thrown", (2, 2), (3, 1)),
    ("claim", 22),
    ("act", "doubt"),
    ("thrown", (5, 3), (1, 1)),
    ("claim", 53),
    ("correct", (5, 3)),
    ("put aside",),
    ("act", "finish"),
]
THE_CUP_TRAVELS = [
    *[("thrown", (5, 1), (6, 6)), ("taken away",), ("claim", 42), ("act", "believe")],
    *[("thrown", (4, 1), (2, 1)), ("laid", (3,), (6,)), ("claim", 52), ("thrown late", (5, 2), (1, 1))],
    *[("wait",), ("thrown", (3, 3), (3, 2)), ("outage",), ("raise", 0), ("act", "doubt")],
    *[("laid", (2,), (5,)), ("bad throw", Trouble.NOT_FLAT, Trouble.WRONG_COUNT), ("laid", (6, 1), (4, 4))],
    ("act", "finish"),
]
FINISHED_EXPORTED_AND_UNDONE = [
    *[("thrown", (5, 1), (6, 6)), ("claim", 51), ("act", "believe"), ("typed", (4, 2), (2, 1))],
    *[("claim", 52), ("act", "finish"), ("export",), *[("act", "undo")] * 4, ("act", "doubt")],
]
GIVEN_UP_AND_UNDONE = [
    *[("thrown", (2, 1), (6, 4)), ("claim", 21), ("export",), ("press", "ok"), ("export",)],
    *[("act", "undo"), ("act", "doubt"), ("act", "finish")],
]


@settings(max_examples=12)
@given(
    script=scripts,
    players=st.sampled_from([FOUR, WITH_A_COMPUTER]),
    rules=st.fixed_dictionaries(
        {"recap": st.booleans(), "lives": st.integers(1, 3), "truth": st.sampled_from(["exact", "at_least"])}
    ),
)
@example(script=BELIEVED_THEN_DOUBTED, players=FOUR, rules={"recap": False})
@example(script=BELIEVED_THEN_DOUBTED, players=FOUR, rules={"recap": True})
@example(script=THE_CUP_TRAVELS, players=FOUR, rules={"recap": False})
@example(script=THE_CUP_TRAVELS, players=WITH_A_COMPUTER, rules={"recap": False})
@example(script=FINISHED_EXPORTED_AND_UNDONE, players=FOUR, rules={"recap": False})
@example(script=FINISHED_EXPORTED_AND_UNDONE, players=FOUR, rules={"recap": True})
@example(script=GIVEN_UP_AND_UNDONE, players=FOUR, rules={"recap": False, "concede_21": True})
def test_hidden_dice_change_nothing_that_leaves_the_table(script, players, rules):
    one, shown = observe(script, players, rules, lambda _index: 0)
    other, _ = observe(script, players, rules, lambda index: 0 if index in shown else 1)
    assert one == other


def test_a_computers_dice_are_as_hidden_as_a_persons():
    def after_its_throw(seed):
        with night(WITH_A_COMPUTER[2:], {"recap": True}, seed) as table:
            table.loop.solutions.get(*table.loop.ask(lambda at: (at.match.game, at.match.state.rules)), 250)
            table.wait(2)
            (throw,) = table.store.current().events
            return sorted(throw["faces"]), (live_channels(table), everything_readable(table))

    (one, seen), (other, seen_too) = after_its_throw(1), after_its_throw(2)
    assert (one != other, seen) == (True, seen_too)


def test_the_recap_is_where_believed_dice_first_show():
    def after_the_game(variant):
        with night(FOUR, {"recap": True}) as table:
            for index, step in enumerate(BELIEVED_THEN_DOUBTED):
                perform(table, step, variant if index == 0 else 0, index)
            return everything_readable(table)

    one, other = after_the_game(0), after_the_game(1)
    differing = {route for (route, *kind) in one if one[route, *kind] != other[route, *kind]}
    assert differing >= {"/api/history/<int:game_id>", "/api/export.json", "/api/backup"}


three_faces = st.tuples(*[st.sampled_from([1, 2, 3, 4, 5, 6, 6])] * 3)
WAYS_TO_KEEP = ("lid", "lid, unsure", "window", "held", "typed", "typed whole", "not tumbled")
shakes = st.tuples(
    st.just("shake"), st.sampled_from(WAYS_TO_KEEP), st.integers(0, 6), three_faces, three_faces
)
schocken_others = st.one_of(
    st.tuples(
        st.just("act"), st.sampled_from(["stand", "dark", "undo", "redo", "void", "take_up", "finish"])
    ),
    st.sampled_from([("slid",), ("outage",), ("restart",), ("answer",), ("put aside",), ("lost",)]),
    st.tuples(st.just("press"), st.sampled_from([*"1236", "ok", "doubt", "undo"])),
    st.tuples(st.just("correct"), three_faces),
    st.tuples(st.just("seat"), st.just("leave"), st.integers(0, 3)),
)
dark_turns = st.tuples(shakes, shakes, st.just(("answer",)), shakes, schocken_others, st.just(("answer",)))
schocken_pieces = st.one_of(
    dark_turns,
    st.tuples(schocken_others, st.just(("slid",))),
    st.integers(1, 4).map(lambda undos: [("act", "undo")] * undos),
)
schocken_scripts = st.tuples(dark_turns, st.lists(schocken_pieces, min_size=2, max_size=4)).map(
    lambda parts: [step for piece in (parts[0], *parts[1]) for step in piece]
)


def shake(table, way, choice, new):
    """Throws with the `choice`th of the possible keepers. Returns the answer, or the dice on the window."""
    keeps = table.game["keeps"] or [[]]
    kept = tuple(keeps[choice % len(keeps)])
    thrown = new[len(kept) :]
    if way in ("held", "typed whole"):
        table.attempt("hold", faces=kept)
    if way.startswith("typed"):
        return table.attempt("throw", faces=new if way == "typed whole" else thrown).text, None
    stayed = kept if way == "window" else ()
    aside = {"lid": (kept,), "not tumbled": (kept,), "window": ((),)}.get(way, ())
    table.throw(*stayed, *thrown, stayed=stayed, aside=aside, tumbled=way != "not tumbled")
    return None, together(stayed, thrown)


def observe_schocken(script, players, variants):
    """All that can be seen of a night, which steps were dark throws, and which steps' dice were shown."""
    seen, dark, shown, step_of, lying, lying_since = [], set(), set(), {}, (), None

    def match():
        return table.loop.ask(lambda inside: inside.match)

    def look():
        now = match()
        numbers = [*now.state.uncovered, *([now.shown.roll.number] if now.shown.roll else [])]
        numbers += [throw.number for throw in now.position.waiting if not now.position.waits_hidden]
        shown.update(step_of.get(number) for number in numbers)
        seen.append(live_channels(table))

    with night(players, {}, kind="schocken") as table, captured_log() as log:
        for index, step in enumerate(script):
            before = match()
            match step:
                case "shake", way, choice, *versions:
                    is_dark = before.position.hides_throw and not before.position.waits_hidden
                    dark |= {index} if is_dark else set()
                    answer, landed = shake(table, way, choice, versions[is_dark and variants(index)])
                    lying, lying_since = (landed, index) if landed else (lying, lying_since)
                    seen.append(answer)
                case ("slid",) if lying:
                    table.lay(*lying)
                case ("answer",) if question := table.game["question"]:
                    fitting = [kept for kept in table.game["keeps"] if len(kept) == question["count"]]
                    seen.append([table.attempt("keep", faces=kept).text for kept in fitting])
                case ("lost",):
                    seen.append(table.attempt("lose", seat=0, chips=2).text)
                case _:
                    seen.append(perform(table, step, 0, index))
            for number, event in enumerate(table.store.game(1).events[before.length :], before.length):
                step_of[number] = index if event.get("shot") is None else lying_since
            look()
            while match().waits_for_computer:
                table.wait(4)
                look()
        table.attempt("finish")
        seen.append(records(table))
        seen.append([line for line in log.getvalue().splitlines() if str(table.data_dir) not in line])
    return seen, dark, shown


def dark_turn(way, choice):
    first, second = ("shake", "lid", 0, (1, 4, 5), ()), ("shake", "lid", 0, (1, 6, 6), ())
    return [first, second, ("shake", way, choice, (1, 1, 1), (3, 4, 5))]


OPEN_THROW = ("shake", "lid", 0, (2, 2, 4), ())
HANDLED_AND_UNDONE = [
    *dark_turn("lid", 0),
    *[("outage",), ("slid",), ("restart",), ("slid",), ("export",), ("act", "undo"), ("slid",)],
    *[
        ("act", "undo"),
        ("outage",),
        ("slid",),
        ("act", "undo"),
        ("slid",),
        *[("act", "redo")] * 3,
        OPEN_THROW,
    ],
]
ASKED_ABOUT = [*dark_turn("lid, unsure", 1), ("slid",), ("correct", (1, 5, 6)), ("answer",), ("put aside",)]
LIKE_A_TURNED_SIX = [*dark_turn("not tumbled", 2), ("press", "ok"), ("answer",), OPEN_THROW, ("lost",)]
BELYING_A_HOLD = [*dark_turn("typed whole", 2), *dark_turn("held", 1), ("answer",), ("act", "void")]


@settings(max_examples=5)
@given(script=schocken_scripts, players=st.sampled_from([FOUR, WITH_A_COMPUTER]))
@example(script=HANDLED_AND_UNDONE, players=FOUR)
@example(script=ASKED_ABOUT, players=FOUR)
@example(script=LIKE_A_TURNED_SIX, players=FOUR)
@example(script=BELYING_A_HOLD, players=WITH_A_COMPUTER)
def test_dark_dice_in_schocken_change_nothing_that_leaves_the_table(script, players):
    one, dark, shown = observe_schocken(script, players, lambda _index: 0)
    other, *_ = observe_schocken(script, players, lambda index: 0 if index in shown else 1)
    assert one == other
    if script in (HANDLED_AND_UNDONE, ASKED_ABOUT, LIKE_A_TURNED_SIX, BELYING_A_HOLD):
        assert dark
        assert dark.isdisjoint(shown)


def test_a_computers_dark_throw_in_schocken_is_as_hidden_as_a_persons():
    def after_its_turn(dark_face):
        dice = Random(0)
        dice.randint = mock.Mock(side_effect=[2, 2, 4, 3, 3, 5, *[dark_face] * 3])
        with mock.patch(f"{__name__}.Random", lambda _seed: dice):
            players = ({"name": "Robi", "computer": "casual"}, "Anna")
            with night(players, {}, kind="schocken") as table:
                table.let_computers_play()
                assert table.game["hands"][0]["dark"]
                return live_channels(table), everything_readable(table)

    assert after_its_turn(1) == after_its_turn(5)
