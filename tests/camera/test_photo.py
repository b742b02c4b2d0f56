import threading
from io import BytesIO
from zipfile import ZipFile

import cv2
import numpy as np
import pytest
from PIL import Image

from server.camera import photo as photos
from tests.camera.filming import photo_of, with_a_glint_on_the_last
from vision.pictures import load_picture


def send(table, content, query=""):
    return table.screen.post(f"/api/photo{query}", data=content, content_type="image/jpeg")


def refused_pictures(table):
    report = ZipFile(BytesIO(table.screen.get("/api/camera/report.zip").data))
    return [load_picture(report.open(name)) for name in report.namelist() if name.endswith(".jpg")]


def test_a_photo_is_a_yacht_throw_and_only_its_dice_are_kept(table):
    table.start("yacht")
    game = send(table, photo_of(6, 2, 2, 5, 3)).json["game"]
    assert (game["dice"], game["throws"]) == ([2, 2, 3, 5, 6], 1)
    height, width, _ = load_picture(BytesIO(table.screen.get(game["picture"]).data)).shape
    assert width == 5 * height


@pytest.mark.parametrize("held", [[], [6]])
def test_a_photo_that_lacks_a_die_is_no_throw(table, held):
    table.start("yacht")
    send(table, photo_of(1, 2, 3, 3, 6))
    before = table.act("hold", faces=held)
    assert "Dice seen: 4. Wanted: 5." in send(table, photo_of(1, 4, 4, 6)).json["error"]
    assert table.state == before


def test_a_photo_reveals_a_doubted_claim(table):
    table.start("kocka-bas")
    table.act("claim", value=65)
    table.act("doubt")
    reveal = send(table, photo_of(4, 2)).json["game"]["reveal"]
    assert (reveal["faces"], reveal["truthful"]) == ([2, 4], False)


def test_a_large_photo_as_a_phone_saves_it_is_read(table):
    table.start("yacht")
    image, exif, content = Image.open(BytesIO(photo_of(6, 2, 2, 5, 3))), Image.Exif(), BytesIO()
    exif[0x0112] = 6  # turned on its side
    image.resize((4032, 2268)).save(content, "JPEG", exif=exif, quality=98)
    assert send(table, content.getvalue()).json["game"]["dice"] == [2, 2, 3, 5, 6]


@pytest.mark.parametrize(
    ("content", "status", "advice"),
    [
        (lambda: photo_of(6, 2, 2), 409, "Dice seen: 3. Wanted: 5."),
        (photo_of, 409, "Point the camera straight at them"),
        (lambda: photo_of(6, 2, 2, 5, 3)[:9000], 400, "Send a whole picture"),
        (lambda: b"", 400, "Send a whole picture"),
        (lambda: bytes(16 * 2**20 + 1), 413, "16384 KiB"),
    ],
)
def test_a_refusal_says_what_to_change_and_uses_up_no_throw(table, content, status, advice):
    before = table.start("yacht")
    answer = send(table, content())
    assert (answer.status_code, advice in answer.json["error"]) == (status, True), answer.json
    assert table.state == before


def test_a_photo_is_refused_when_no_dice_are_wanted_or_it_is_stale_or_has_no_key(table):
    photo = photo_of(6, 2, 2, 5, 3)
    assert "No game is on" in send(table, photo).json["error"]
    version = table.start("yacht")["version"]
    assert table.phone().post("/api/photo", data=photo).status_code == 403
    assert [send(table, photo, f"?version={n}").status_code for n in ("x", version, version)] == [
        400,
        200,
        409,
    ]
    assert [send(table, photo).status_code for _ in range(3)] == [200, 200, 409]


def test_the_table_plays_on_during_a_reading_which_then_counts_for_nobody_else(table, monkeypatch):
    table.start("yacht")
    table.act("throw", faces=[1, 1, 1, 1, 1])
    reading, scored, answers, read_dice = threading.Event(), threading.Event(), [], photos.read_dice

    def read_slowly(*arguments, **options):
        reading.set()
        scored.wait(60)
        return read_dice(*arguments, **options)

    monkeypatch.setattr(photos, "read_dice", read_slowly)
    client = table.app.test_client()
    sender = threading.Thread(
        target=lambda: answers.append(client.post("/api/photo", data=photo_of(6, 2, 2, 5, 3)))
    )
    sender.start()
    assert reading.wait(60)
    table.act("score", box="chance")
    scored.set()
    sender.join()
    assert (answers[0].status_code, table.game["throws"]) == (409, 0)


def test_a_bug_report_has_only_the_dice_of_a_refused_photo_and_no_hidden_ones(table):
    table.start("kocka-bas")
    assert send(table, photo_of(6, 2, 2)).status_code == 409
    assert table.screen.get("/api/camera/report.zip").status_code == 409
    table.start("yacht")
    assert refused_pictures(table) == []
    send(table, photo_of(6, 2, 2))
    (picture,) = refused_pictures(table)
    is_grey = cv2.absdiff(picture, np.full_like(picture, 128)).max(axis=2) < 4
    assert 0.9 < is_grey.mean() < 0.99


@pytest.mark.parametrize("answer", ["tap", "another photo"])
def test_a_photo_with_one_unclear_die_is_kept_and_asked_about(table, answer):
    table.start("yacht")
    for _throw in range(2):
        table.act("throw", faces=[1] * 5)
    game = send(table, with_a_glint_on_the_last(5, 1, 2, 6, 3)).json["game"]
    assert (game["unclear"], game["throws"]) == ({"known": [1, 2, 5, 6]}, 3)
    table.act("name_die", face=3) if answer == "tap" else send(table, photo_of(5, 1, 2, 6, 3))
    assert (table.game["dice"], table.game["throws"]) == ([1, 2, 3, 5, 6], 3)


def test_hidden_dice_are_never_asked_about(table):
    before = table.start("kocka-bas")
    assert (send(table, with_a_glint_on_the_last(5, 3)).status_code, table.state) == (409, before)
