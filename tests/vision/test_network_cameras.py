"""Streams from servers of our own on loopback, frames from a browser, and frames that are no pictures."""

from contextlib import closing, suppress
from itertools import chain, repeat

import numpy as np
import pytest

from tests.fixtures import recordings
from tests.vision import stream_servers
from tests.vision.watching import picture_of
from vision.cameras import BrowserCamera, CameraError, open_camera, usable_frames
from vision.cameras.stream import origin
from vision.frames import Frame
from vision.pictures import PictureError, to_jpeg
from vision.reader import read_dice
from vision.reading import Mount

GREY = to_jpeg(np.full((48, 64, 3), 90, np.uint8))


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.delenv("http_proxy", raising=False)


def faces_from(address):
    with closing(open_camera(address).frames()) as frames:
        return read_dice(next(frames).picture, mount=Mount.BELOW).faces


def test_motion_jpeg_over_http_is_read():
    jpeg = to_jpeg(picture_of(5, 1))
    with stream_servers.motion_jpeg(lambda: jpeg) as host:
        assert faces_from(f"http://{host}/video") == (1, 5)


def test_rtsp_is_read(tmp_path):
    with stream_servers.rtsp(picture_of(5, 1), tmp_path) as host:
        assert faces_from(f"rtsp://{host}/live") == (1, 5)


def test_a_stream_that_stops_is_named_without_its_password():
    jpegs = iter([GREY] * 10)
    with stream_servers.motion_jpeg(lambda: next(jpegs, None)) as host, pytest.raises(CameraError) as stop:
        list(open_camera(f"http://anna:secret@{host}/video?password=secret").frames())
    assert str(stop.value) == f"The stream from http://{host} has stopped."


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("http://cam.example:81/videostream.cgi?user=me@example.com&pwd=X", "http://cam.example:81"),
        ("rtsp://192.0.2.5:554/user=admin&password=X&channel=1", "rtsp://192.0.2.5:554"),
        ("rtsps://me@example.com:p@ss@[2001:db8::1]:322/X", "rtsps://[2001:db8::1]:322"),
        ("http://cam.example?pwd=X", "http://cam.example"),
        ("http://cam.example/@X#X", "http://cam.example"),
        ("http://admin:1234#X@cam.example/video", "http://…"),
        ("http://admin:p@ss/X@cam.example/video", "http://…"),
        ("http://admin:X", "http://…"),
        ("http://cam.example&pwd=X", "http://…"),
    ],
)
def test_only_scheme_host_and_port_of_an_address_are_shown(address, shown):
    assert origin(address) == shown


@pytest.mark.parametrize("states_whole_length", [False, True])
def test_frames_that_are_cut_short_are_skipped_and_the_stream_goes_on(states_whole_length):
    first, spoilt, last = (to_jpeg(picture_of(*tops)) for tops in ((5, 1), (2, 3, 4), (6, 6)))
    cuts = [spoilt[:length] for length in (1, 300, len(spoilt) // 2, len(spoilt) - 300)]
    jpegs = chain(*([first] * 6 + [cut] for cut in cuts), repeat(last))

    def stated_length(jpeg):
        return len(spoilt if states_whole_length and jpeg in cuts else jpeg)

    seen = set()
    with (
        stream_servers.motion_jpeg(lambda: next(jpegs), stated_length) as host,
        closing(open_camera(f"http://{host}/video").frames()) as frames,
    ):
        while (6, 6) not in seen:
            with suppress(PictureError):
                seen.add(read_dice(next(frames).picture, mount=Mount.BELOW).faces)
    assert seen <= {(1, 5), (6, 6)}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<html>My camera</html>", "not of its web page"),
        (recordings.path("kocka-bas").read_bytes(), "sends a file"),
    ],
    ids=["page", "clip"],
)
def test_what_is_no_live_stream_is_refused(content, cause):
    with stream_servers.one_file(content) as host, pytest.raises(CameraError, match=cause):
        faces_from(f"http://{host}/")


def test_one_phone_at_a_time_is_the_camera():
    now = [0.0]
    camera = BrowserCamera(clock=lambda: now[0])
    frames = camera.frames()
    assert (camera.receive("old", GREY), camera.receive("new", GREY)) == (True, False)
    assert next(frames).picture.mean() == 90
    camera.hand_to("new")
    assert (camera.receive("old", GREY), camera.receive("new", GREY)) == (False, True)
    with pytest.raises(CameraError, match="Another phone"):
        next(frames)
    now[0] += 3
    assert camera.receive("old", GREY)


@pytest.mark.parametrize("content", [b"", GREY[:20], to_jpeg(np.zeros((8, 1921, 3), np.uint8))], ids=len)
def test_a_frame_is_a_jpeg_of_bounded_size(content):
    with pytest.raises(PictureError, match="at most 1920 pixels"):
        BrowserCamera().receive("phone", content)


def film(*contents):
    return (Frame(index / 10, content) for index, content in enumerate(contents))


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (b"\xff\xd8\xff garbled \xff\xd9", "only garbled"),
        (np.zeros((48, 64, 3), np.uint8), "only black"),
        (np.random.default_rng(1).integers(14, 19, (48, 64, 3), np.uint8), "only black"),
    ],
    ids=["garbled", "black", "covered"],
)
def test_frames_that_stay_unusable_are_a_failure_and_a_few_are_not(bad, cause):
    with pytest.raises(CameraError, match=cause):
        next(usable_frames(film(*[bad] * 40)))
    with pytest.raises(CameraError, match=cause):
        list(usable_frames(film(GREY, *[bad] * 40)))
    assert len(list(usable_frames(film(bad, GREY, *[bad] * 20, GREY, *[bad] * 20)))) == 42


def test_an_empty_cup_in_a_dark_room_is_no_failure():
    assert len(list(usable_frames(film(*[picture_of(room=(0, 0, 0), light=0.5)] * 40)))) == 40
