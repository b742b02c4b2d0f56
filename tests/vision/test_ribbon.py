import json
import os
import queue
import sys
import threading
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.vision.watching import picture_of, watcher_of
from vision.calibration import load_calibration
from vision.cameras import CameraError, Exposure, open_camera, ribbon, webcam
from vision.cameras.ribbon import RibbonCamera, split_jpegs
from vision.pictures import to_jpeg
from vision.reader import read_dice
from vision.reading import Mount
from vision.tracker import Tracker
from vision.watcher import CameraStatus


def grey(level):
    return to_jpeg(np.full((48, 64, 3), level, np.uint8))


class StandIn:
    def __init__(self, folder):
        self.folder = folder
        program = folder / "rpicam-vid"
        script = Path(__file__).with_name("rpicam_vid.py")
        program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -S "{script}" "{folder}" "$@"\n')
        program.chmod(0o755)

    def shows(self, *jpegs, **behaviour):
        for index, jpeg in enumerate(jpegs):
            (self.folder / f"{index:03}.jpg").write_bytes(jpeg)
        camera = {"then": "repeat", "plugged_in": True, "sensor": "imx708", "interval": 0.01}
        camera |= {"listing_seconds": 0, "scene": None, **behaviour}
        (self.folder / "new.json").write_text(json.dumps(camera))
        (self.folder / "new.json").replace(self.folder / "camera.json")

    @property
    def last_run(self):
        return json.loads((self.folder / "last-run.json").read_text())


@pytest.fixture
def rpicam(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(webcam, "_BY_ID", tmp_path)
    return StandIn(tmp_path)


def first_frame(camera):
    with closing(camera.frames()) as frames:
        return next(frames)


@pytest.mark.parametrize("source", ["ribbon", "auto"])
def test_frames_come_through_the_pipe_and_closing_ends_the_program(rpicam, source):
    rpicam.shows(grey(90))
    assert first_frame(open_camera(source)).picture.mean() == 90
    with pytest.raises(ProcessLookupError):
        os.kill(rpicam.last_run["pid"], 0)


def test_a_slow_reader_gets_the_newest_frame_and_then_the_reason_for_the_end(rpicam):
    rpicam.shows(*map(grey, range(10, 210, 10)), then="exit", interval=0)
    frames = RibbonCamera().frames()
    levels = [next(frames).picture.mean()]
    for thread in threading.enumerate():
        if thread.name == "camera":
            thread.join(5)
    with pytest.raises(CameraError, match=r"rpicam-vid: failed to queue request\)"):
        levels.extend(frame.picture.mean() for frame in frames)
    assert levels[-1] == 200
    assert len(levels) <= 2


def test_a_stalled_camera_times_out(rpicam):
    rpicam.shows(grey(90), then="stall")
    with pytest.raises(CameraError, match=r"no picture for 0\.5 seconds"):
        list(RibbonCamera(stall_seconds=0.5).frames())


def test_a_loose_cable_is_named_though_the_program_never_ends(rpicam):
    rpicam.shows(grey(90), then="loose")
    with pytest.raises(CameraError, match=r"Device timeout detected.*both ends of its cable"):
        list(RibbonCamera(stall_seconds=1).frames())
    with pytest.raises(CameraError, match="both ends of its cable"):
        RibbonCamera(stall_seconds=0.5).meter()


def test_the_pictures_are_good_enough_to_show_a_die_on_its_edge(rpicam):
    rpicam.shows(
        scene=str(Path(__file__).parents[1] / "fixtures/reader/below/traced-two-faces-make-a-six.jpg")
    )
    reading = read_dice(first_frame(RibbonCamera(stall_seconds=20)).picture, mount=Mount.BELOW)
    assert (reading.faces, rpicam.last_run["quality"]) == ((), 90)


def test_a_slow_list_of_cameras_is_waited_for_and_never_guessed_at(rpicam, monkeypatch):
    rpicam.shows(grey(90), sensor="imx219", listing_seconds=1.2)
    first_frame(RibbonCamera(stall_seconds=1))
    assert rpicam.last_run["height"] == "960"
    monkeypatch.setattr(ribbon, "_LISTING_SECONDS", 0.1)
    with pytest.raises(CameraError, match="did not list the cameras"):
        first_frame(RibbonCamera())


def test_a_stored_calibration_keeps_its_picture_size_and_focus(rpicam):
    calibration = load_calibration(Path(__file__).parents[1] / "fixtures/first_format")
    rpicam.shows(grey(90))
    first_frame(RibbonCamera(calibration.exposure))
    assert (int(rpicam.last_run["width"]), int(rpicam.last_run["height"])) == calibration.picture_size
    assert rpicam.last_run["lens_position"] == "5.5"


def test_what_was_metered_is_locked(rpicam):
    rpicam.shows(grey(90))
    first_frame(RibbonCamera(RibbonCamera().meter()))
    locked = [rpicam.last_run[option] for option in ("shutter", "gain", "awbgains", "lens_position")]
    assert locked == ["20000", "2", "1.9,1.7", "5.5"]


@pytest.mark.parametrize("exposure", [None, Exposure("usb", 5000, 64, focus=120)])
@pytest.mark.parametrize(("sensor", "dioptres"), [("imx708_wide", "9.3"), ("imx708", "5.6")])
def test_without_its_own_calibration_it_focuses_on_the_plate(rpicam, exposure, sensor, dioptres):
    rpicam.shows(grey(90), sensor=sensor)
    first_frame(RibbonCamera(exposure))
    assert (rpicam.last_run["lens_position"], rpicam.last_run["shutter"]) == (dioptres, None)


@pytest.mark.parametrize(("sensor", "mode"), [("imx708", "2304:1296:10:P"), ("imx219", "1640:1232:10:P")])
def test_each_module_runs_in_its_uncropped_mode(rpicam, sensor, mode):
    rpicam.shows(grey(90), sensor=sensor)
    first_frame(RibbonCamera())
    assert rpicam.last_run["mode"] == mode


def test_no_camera_at_all_says_what_was_tried(rpicam):
    rpicam.shows(plugged_in=False)
    with pytest.raises(CameraError, match=r"no cameras available.*No webcam"):
        first_frame(open_camera("auto"))
    (rpicam.folder / "rpicam-vid").unlink()
    with pytest.raises(CameraError, match="rpicam-vid, which is not installed"):
        first_frame(open_camera("ribbon"))


def test_the_watcher_reconnects_says_so_and_sees_the_next_throw_past_a_garbled_frame(rpicam):
    rpicam.shows(plugged_in=False)
    reports = queue.Queue()
    with watcher_of(open_camera("ribbon"), Tracker(Mount.BELOW), reports.put, retry_seconds=0.01):
        assert "no cameras available" in reports.get(timeout=20).problem
        garbled = b"\xff\xd8\xff garbled \xff\xd9"
        rpicam.shows(*[to_jpeg(picture_of())] * 5, garbled, *[to_jpeg(picture_of(5, 1))] * 40, interval=0.05)
        assert reports.get(timeout=20) == CameraStatus(True)
        assert reports.get(timeout=20).faces == (1, 5)


@pytest.mark.parametrize(("jpeg", "cause"), [(grey(0), "black"), (b"\xff\xd8\xff?\xff\xd9", "garbled")])
def test_a_camera_that_sends_only_unusable_frames_never_counts_as_working(rpicam, monkeypatch, jpeg, cause):
    monkeypatch.setattr("vision.cameras.usable.STALL_SECONDS", 0.1)
    rpicam.shows(jpeg)
    reports = queue.Queue()
    with watcher_of(open_camera("ribbon"), Tracker(Mount.BELOW), reports.put, retry_seconds=0.01):
        assert f"only {cause} pictures" in reports.get(timeout=20).problem
        rpicam.shows(grey(90))
        assert reports.get(timeout=20) == CameraStatus(True)


@given(st.integers(1, 900), st.sampled_from([b"", b"noise\xff", grey(1)[:300]]))
def test_the_stream_splits_into_its_pictures_wherever_the_pipe_cuts_it(size, rubbish):
    stream = rubbish + grey(10) + rubbish + grey(20) + grey(30)[:-1]
    chunks = (stream[start : start + size] for start in range(0, len(stream), size))
    assert list(split_jpegs(chunks)) == [grey(10), grey(20)]
