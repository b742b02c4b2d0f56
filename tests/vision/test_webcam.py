import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import cv2
import numpy as np
import pytest

from vision.cameras import CameraError, Exposure, open_camera, prepare_camera, webcam
from vision.cameras.webcam import Webcam
from vision.pictures import to_jpeg

PICTURE = np.full((48, 64, 3), 90, np.uint8)


class Device:
    """Behaves as `cv2.VideoCapture` does on a V4L2 webcam."""

    def __init__(self):
        self.controls = {cv2.CAP_PROP_EXPOSURE: 156, cv2.CAP_PROP_GAIN: 32, cv2.CAP_PROP_FOCUS: 40}
        self.offers_jpeg = self.plugged_in = True
        self.opened = None
        self.padding = b""
        self.opening_seconds = 0
        self.permitted = True

    def open(self, *name_and_backend):
        time.sleep(self.opening_seconds)
        # macOS shows its question, to which the user says yes, only for the main thread.
        self.permitted |= threading.current_thread() is threading.main_thread()
        self.opened = name_and_backend
        return self

    def isOpened(self):  # noqa: N802
        return self.plugged_in and self.permitted

    def release(self):
        self.opened = None

    def set(self, control, value):
        if control != cv2.CAP_PROP_FOURCC or self.offers_jpeg:
            self.controls[control] = value

    def get(self, control):
        return self.controls.get(control, -1)

    def read(self):
        time.sleep(0.002)
        if not self.plugged_in:
            return False, None
        if self.get(cv2.CAP_PROP_CONVERT_RGB) == 0:
            return True, np.frombuffer(to_jpeg(PICTURE)[:-2] + self.padding + b"\xff\xd9", np.uint8)[None]
        return True, PICTURE


@pytest.fixture
def device(tmp_path, monkeypatch):
    device = Device()
    for node in "usb-Cam-video-index1", "usb-Cam-video-index0":
        (tmp_path / node).touch()
    monkeypatch.setattr(webcam, "_BY_ID", tmp_path)
    monkeypatch.setattr(webcam.sys, "platform", "linux")
    monkeypatch.setattr(cv2, "VideoCapture", device.open)
    return device


@pytest.mark.parametrize("offers_jpeg", [True, False])
def test_the_picture_node_is_opened_by_its_id_and_released(device, tmp_path, offers_jpeg):
    device.offers_jpeg = offers_jpeg
    with closing(Webcam(warm_up_seconds=0).frames()) as frames:
        assert np.array_equal(next(frames).picture, PICTURE)
        assert device.opened == (str(tmp_path / "usb-Cam-video-index0"), cv2.CAP_V4L2)
        assert device.get(cv2.CAP_PROP_AUTOFOCUS) == 0
    assert device.opened is None


def test_metering_leaves_the_automatics_on_and_an_exposure_locks_them(device):
    camera = Webcam(warm_up_seconds=0)
    assert camera.meter() == Exposure("usb", 15_600, gain=32, focus=40)
    assert device.get(cv2.CAP_PROP_AUTO_EXPOSURE) == 3
    camera.exposure = Exposure("usb", 5_000, gain=10, focus=55, colour=(4500,))
    with closing(camera.frames()) as frames:
        next(frames)
    controls = "AUTO_EXPOSURE", "EXPOSURE", "GAIN", "FOCUS", "AUTO_WB", "WB_TEMPERATURE"
    assert [device.get(getattr(cv2, f"CAP_PROP_{name}")) for name in controls] == [1, 50, 10, 55, 0, 4500]


def test_an_unplugged_webcam_is_released_and_named(device):
    camera = Webcam(warm_up_seconds=0)
    with pytest.raises(CameraError, match="stopped sending"):
        for _ in camera.frames():
            device.plugged_in = False
    assert device.opened is None
    with pytest.raises(CameraError, match="index0 can't be opened"):
        next(camera.frames())


def first_picture(camera):
    with closing(camera.frames()) as frames:
        return next(frames).picture


def test_opening_may_take_many_times_as_long_as_a_stall(device, monkeypatch):
    monkeypatch.setattr(webcam.sys, "platform", "win32")
    device.opening_seconds = 1.4  # as 20 s is to the usual 3
    assert np.array_equal(first_picture(Webcam(stall_seconds=0.2, warm_up_seconds=0)), PICTURE)


def test_macos_is_asked_on_the_main_thread(device, monkeypatch):
    monkeypatch.setattr(webcam.sys, "platform", "darwin")
    device.permitted, camera = False, Webcam(warm_up_seconds=0)
    with ThreadPoolExecutor(1) as watcher:
        with pytest.raises(CameraError, match="Privacy & Security"):
            watcher.submit(first_picture, camera).result()
        prepare_camera(camera)
        assert np.array_equal(watcher.submit(first_picture, camera).result(), PICTURE)


def test_padded_frames_are_read_without_a_word(device, capfd):
    device.padding = bytes(99)
    with closing(Webcam(warm_up_seconds=0).frames()) as frames:
        frame = next(frames)
    assert (frame.picture.mean(), frame.thumbnail.mean()) == (90, 90)
    assert capfd.readouterr().err == ""


def test_opencv_itself_refuses_a_file_that_is_no_device(tmp_path):
    (tmp_path / "video0").touch()
    with pytest.raises(CameraError, match="can't be opened"):
        next(Webcam(str(tmp_path / "video0")).frames())


@pytest.mark.parametrize(("source", "name"), [("usb", None), ("2", 2), ("/dev/video4", "/dev/video4")])
def test_the_setting_names_a_webcam(source, name):
    assert open_camera(source) == Webcam(name)
