"""The routes behind /camera, with frames sent as a phone sends them."""

import base64
import json
import shutil
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.camera.filming import jpeg_of
from tests.fixtures import recordings
from tests.vision import stream_servers
from vision.calibration import load_calibration
from vision.cameras import CameraError, Recording
from vision.cameras.ribbon import RibbonCamera
from vision.cameras.webcam import Webcam
from vision.pictures import load_picture, to_jpeg
from vision.reading import Mount
from vision.simulator import Mishap, SimulatedTable
from vision.tracker import ThrowAgain

CLIP = str(recordings.path("kocka-bas"))
FIRST_FORMAT = Path(__file__).parents[1] / "fixtures/first_format"


def throw(table, *tops, until):
    table.film_for(1, jpeg_of())
    return table.film(jpeg_of(*tops), until)


def said(table):
    return [line["message"] % line["values"] for line in table.camera["calibration"]["said"]]


def test_without_the_key_nothing_of_the_camera_is_to_be_had(night):
    table = night(camera="browser")
    rules = [rule for rule in table.app.url_map.iter_rules() if rule.endpoint.startswith("camera.")]
    answers = {
        rule.rule: table.phone().open(rule.rule, method=max(rule.methods - {"OPTIONS"})) for rule in rules
    }
    assert {"/camera", "/api/camera/picture", "/api/camera/frames"} < set(answers)
    assert {answer.status_code for answer in answers.values()} == {403}


def test_the_picture_comes_with_outlines_faces_and_the_reason_for_a_refusal(night):
    table = night(camera="browser", mount="below")
    picture = table.film(jpeg_of(5, 1), lambda: table.camera["picture"])
    assert (picture["faces"], sorted(die["face"] for die in picture["dice"])) == ([1, 5], [1, 5])
    assert load_picture(BytesIO(base64.b64decode(picture["jpeg"]))).shape == (540, 960, 3)
    refusal = table.film(jpeg_of(), lambda: table.camera["picture"]["refusal"])
    assert refusal["message"].startswith("No dice can be seen")


def test_a_secret_game_hides_everything_and_putting_it_aside_does_not_show_its_throw(night):
    table = night(camera="browser", mount="below")
    table.start("kocka-bas")
    throw(table, 6, 5, until=lambda: table.game["read"])
    during = table.camera
    assert (during["hidden"], during["picture"], table.send(jpeg_of(6, 5)).json) == (
        "game",
        None,
        {"hidden": "game"},
    )
    table.start("yacht")
    seen = []
    table.film_for(1.5, jpeg_of(6, 5), lambda: seen.append(table.camera["picture"]))
    assert not any(seen)
    assert table.screen.post("/api/camera/calibration", json={"step": "start"}).status_code == 409
    throw(table, 1, 2, 3, 4, 4, until=lambda: table.game["dice"])
    assert table.film(jpeg_of(1, 2, 3, 4, 4), lambda: table.camera["picture"])["faces"] == [1, 2, 3, 4, 4]


def test_a_bug_report_holds_a_refused_throw_but_never_a_hidden_one(night):
    table, events = night(camera="browser", mount="below"), []
    see = table.loop.see
    table.loop.see = lambda event: (events.append(event), see(event))
    for kind, faces in ("kocka-bas", [6, 5]), ("yacht", [1, 2, 3, 4, 4]):
        plate = SimulatedTable(1)
        plate.throw(faces, mishap=Mishap.COCKED)
        *_, cocked = plate.film()
        table.start(kind)
        if kind == "yacht":
            throw(table, 1, 2, 3, 4, 4, until=lambda: not table.camera["hidden"])
        table.film_for(1, jpeg_of())
        events.clear()
        table.film(to_jpeg(cocked.picture), lambda: ThrowAgain in map(type, events.copy()))
    table.film(None, lambda: table.camera["refused"])
    report = ZipFile(BytesIO(table.screen.get("/api/camera/report.zip").data))
    assert report.namelist() == ["report.json", "refused-1.jpg"]
    assert json.loads(report.read("report.json"))["pictures"]["refused-1.jpg"]["reason"]


def test_a_stream_is_chosen_while_the_table_runs_and_its_password_is_not_shown(night, monkeypatch):
    monkeypatch.delenv("http_proxy", raising=False)
    table, shown = night(), [jpeg_of()]
    table.start("yacht")
    with stream_servers.motion_jpeg(lambda: shown[-1]) as host:
        table.post("camera", camera=f"http://anna:secret@{host}/video", mount="below")
        table.film(None, lambda: table.camera["picture"])
        shown.append(jpeg_of(1, 2, 3, 4, 4))
        assert table.film(None, lambda: table.game["dice"]) == [1, 2, 3, 4, 4]
        assert table.camera["camera"] == f"http://{host}/…"
        assert "secret" not in json.dumps(table.camera | {"picture": None})
        table.post("camera", camera="none")
    assert (table.camera["picture"], table.state["trouble"]) == (None, [])


def test_a_camera_that_may_be_anywhere_counts_no_throw_until_it_is_said_where(night, monkeypatch):
    monkeypatch.delenv("http_proxy", raising=False)
    shown = [jpeg_of()]
    with stream_servers.motion_jpeg(lambda: shown[-1]) as host:
        table = night(camera=f"http://{host}/video")
        table.start("yacht")
        table.film(None, lambda: table.state["asks_mount"] and table.camera["picture"])
        shown.append(jpeg_of(1, 2, 3, 4, 4))
        assert "where the camera is" in table.film(None, lambda: table.notice)
        assert (table.game["dice"], table.game["lying"]) == ([], None)
        table.post("camera", mount="below")
        assert table.film(None, lambda: table.game["lying"]) == [1, 2, 3, 4, 4]
        table = night(camera=f"http://{host}/video")
        table.film(None, lambda: table.camera["picture"])
        assert (table.state["asks_mount"], table.state["mount"]) == (False, "below")


@pytest.mark.parametrize(("found", "asks"), [(RibbonCamera, False), (Webcam, True)])
def test_the_first_camera_found_is_known_to_be_the_boxs_only_if_it_is_the_ribbon(
    night, monkeypatch, found, asks
):
    def frames(camera):
        if not isinstance(camera, found):
            raise CameraError("It is not there.")
        yield from Recording(Path(CLIP), paced=True).frames()

    for driver in RibbonCamera, Webcam:
        monkeypatch.setattr(driver, "frames", frames)
    table = night(camera="auto")
    table.film(None, lambda: table.state["camera"] and table.camera["picture"])
    assert (table.loop.settled().view.asks_mount, table.camera["asks_mount"]) == (asks, asks)


@pytest.fixture
def stream(monkeypatch):
    """The address of a camera that gives no video, and the paths that were asked of it."""
    monkeypatch.delenv("http_proxy", raising=False)
    asked = []
    with stream_servers.refusing(asked) as host:
        yield f"http://{host}", asked


@pytest.mark.parametrize(
    "path", ["/videostream.cgi?user=me@example.com&pwd=sesame", "/user=me&password=sesame"]
)
def test_a_password_in_the_path_reaches_only_the_camera(night, stream, caplog, path):
    address, asked = stream
    table = night(camera=address + path)
    table.film(None, lambda: address in caplog.text)
    report = ZipFile(BytesIO(table.screen.get("/api/camera/report.zip").data)).read("report.json").decode()
    assert asked[0] == path
    for shown in caplog.text, report, table.screen.get("/api/camera").text:
        assert (address in shown, "sesame" in shown, "user" in shown) == (True, False, False)


@pytest.mark.parametrize("path", ["/video", ""])
def test_what_was_typed_is_used_and_a_label_chooses_its_own_stream(night, stream, path):
    address, asked = stream
    table = night(camera=f"{address}{path}?wrong")

    def request_after(camera):
        table.post("camera", camera=camera)
        asked.clear()
        return table.film(None, lambda: asked)[-1]

    in_settings = table.camera["camera"]
    assert request_after(address + path) == (path or "/")
    assert len({choice for choice in table.camera["choices"] if address in choice}) == 2
    assert request_after(table.camera["camera"]) == (path or "/")
    assert request_after(in_settings) == f"{path or '/'}?wrong"


def test_each_stream_has_its_own_calibration_and_mount(night, stream, tmp_path):
    address, _asked = stream
    shutil.copy(FIRST_FORMAT / "calibration.json", tmp_path / "calibration-stream.json")
    (tmp_path / "camera.json").write_text(
        json.dumps({"replaces": ["auto", None], "camera": f"{address}/1", "mounts": {"stream": "below"}})
    )

    def known(state):
        return state["calibrated"], state["mount"]

    table = night()
    assert known(table.camera) == (True, "below")
    assert known(table.post("camera", camera=f"{address}/2")) == (False, "above")
    table = night()
    assert known(table.camera) == (False, "above")
    assert known(table.post("camera", camera=address.replace("//", "//anna:new@") + "/1")) == (True, "below")


def test_a_failure_goes_with_its_camera(night, stream):
    table = night(camera=stream[0])
    table.post("camera/calibration", step="start")
    table.film(None, lambda: not table.camera["calibration"]["running"])
    assert "No video comes" in said(table)[-1]
    assert "No video comes" not in json.dumps(table.post("camera", camera="browser"))


def test_a_choice_outlasts_a_restart_but_not_an_edit_of_the_settings(night):
    def chosen(table):
        return table.camera["camera"], table.state["mount"]

    table = night(camera=CLIP, mount="below")
    table.post("camera/phone?sender=anna")
    assert chosen(table) == ("browser", "above")
    table = night(camera=CLIP, mount="below")
    assert chosen(table) == ("browser", "above")
    table.post("camera", camera=CLIP)
    assert chosen(table) == (CLIP, "below")
    table.post("camera", mount="above")
    assert chosen(night(camera=CLIP, mount="below")) == (CLIP, "above")
    assert chosen(night(camera="none", mount="below")) == ("none", "below")


def test_the_mount_comes_from_the_settings_then_the_calibration_then_the_kind_of_camera(night, tmp_path):
    assert night(camera=CLIP).state["mount"] == "below"
    above = load_calibration(FIRST_FORMAT).model_copy(update={"mount": Mount.ABOVE})
    (tmp_path / "calibration.json").write_text(above.model_dump_json())
    assert night(camera=CLIP).state["mount"] == "above"
    assert night(camera=CLIP, mount="below").state["mount"] == "below"


def test_a_damaged_choice_is_passed_over_with_a_word(night, tmp_path, caplog):
    (tmp_path / "camera.json").write_text("{")
    assert night().camera["camera"] == "none"
    assert "camera.json can't be read" in caplog.text


@pytest.mark.parametrize(
    "body", [{"camera": CLIP}, {"camera": f"file://{CLIP}"}, {"camera": []}, {"mount": []}]
)
def test_a_page_cannot_name_a_file_or_nonsense(night, body):
    table = night()
    assert (table.screen.post("/api/camera", json=body).status_code, table.camera["camera"]) == (400, "none")


def test_the_phone_that_asked_last_is_the_camera(night):
    table = night()
    assert "another camera" in table.send(jpeg_of()).json["error"]
    table.post("camera/phone?sender=anna")
    table.post("camera/phone?sender=bela")
    assert [table.send(jpeg_of(), sender).status_code for sender in ("anna", "bela")] == [409, 200]
    assert [table.send(content, "bela").status_code for content in (b"?", bytes(2**21 + 1))] == [400, 413]


def test_calibrating_says_so_when_the_settings_keep_another_mount(night):
    table = night(camera=CLIP, mount="above")
    table.post("camera/calibration", step="start")
    table.film(None, lambda: table.camera["calibration"]["asks"] == "faces")
    table.post("camera/calibration", step="answer", faces=[5, 1])
    table.film(None, lambda: not table.camera["calibration"]["running"])
    assert (table.state["mount"], "seems to be under the window" in said(table)[-1]) == ("above", True)


def test_calibrating_on_the_page_finds_the_mount_and_takes_effect_at_once(night, tmp_path):
    table = night(camera=CLIP)
    table.post("camera", mount="above")
    table.post("camera/calibration", step="start")
    assert table.screen.post("/api/camera", json={"mount": "below"}).status_code == 409
    table.film(None, lambda: table.camera["calibration"]["asks"] == "faces")
    table.post("camera/calibration", step="answer", faces=[5, 1])
    table.film(None, lambda: not table.camera["calibration"]["running"])
    assert said(table)[-2:] == ["The picture is good.", "The calibration is saved."]
    assert (load_calibration(tmp_path).mount, table.state["mount"]) == (Mount.BELOW, "below")
    assert table.film(None, lambda: table.camera["picture"])["window"]["width"] < 720


def test_a_game_that_starts_takes_the_camera_back_from_a_calibration(night):
    table = night(camera="browser", mount="below")
    table.post("camera/calibration", step="start")
    throw(table, 5, 1, until=lambda: table.camera["calibration"]["asks"])
    table.start("yacht")
    table.film(None, lambda: not table.camera["calibration"]["running"])
    assert "nothing was saved" in said(table)[-1]
    assert throw(table, 1, 2, 3, 4, 4, until=lambda: table.game["dice"]) == [1, 2, 3, 4, 4]


def test_a_calibration_that_breaks_says_so_and_gives_the_camera_back(night, monkeypatch, caplog):
    monkeypatch.setattr("server.camera.service.calibrate", lambda *_: 1 / 0)
    table = night(camera="browser")
    table.post("camera/calibration", step="start")
    table.film(None, lambda: not table.camera["calibration"]["running"])
    assert "log has the details" in said(table)[-1] and "ZeroDivisionError" in caplog.text
    assert table.film(jpeg_of(5, 1), lambda: table.camera["connected"])
