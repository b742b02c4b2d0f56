import queue

import cv2
import pytest

from tests.vision.watching import picture_of, watcher_of
from vision.cameras import CameraError, Recording, open_camera
from vision.reading import Mount
from vision.simulator import SimulatedTable
from vision.tracker import Tracker
from vision.watcher import CameraStatus


def test_a_simulated_throw_has_been_reported_when_its_event_is_set():
    table, reports = SimulatedTable(seed=0, paced=False), []
    with watcher_of(table, Tracker(Mount.BELOW), reports.append):
        assert table.throw([5, 1]).wait(20)
        connected, throw = reports
    assert (connected, throw.faces) == (CameraStatus(True), (1, 5))


def test_a_folder_plays_in_counting_order_once_a_game_wants_dice(tmp_path):
    (tmp_path / "notes.txt").write_text("no picture")
    for number in range(7, 20):
        cv2.imwrite(tmp_path / f"frame{number}.jpg", picture_of(5, 1) if number > 9 else picture_of())
    tracker, reports = Tracker(Mount.BELOW), queue.Queue()
    with watcher_of(open_camera(str(tmp_path)), tracker, reports.put):
        assert reports.get(timeout=20) == CameraStatus(True)
        assert tracker.latest is None
        tracker.expect([2])
        assert reports.get(timeout=20).faces == (1, 5)
        assert reports.get(timeout=20) == CameraStatus(False, "The recording has ended.")


def test_a_failure_in_reading_is_logged_and_watching_goes_on(caplog):
    class Faulty(Tracker):
        def watch(self, frame):
            raise ZeroDivisionError

    reports = queue.Queue()
    with watcher_of(SimulatedTable(), Faulty(Mount.BELOW), reports.put, retry_seconds=0.01):
        assert [reports.get(timeout=20).connected for _ in range(3)] == [True, False, True]
    assert "ZeroDivisionError" in caplog.text


@pytest.mark.parametrize(("name", "problem"), [("nothing.mp4", "No such file"), ("", "no pictures")])
def test_a_recording_that_is_not_there_says_so(tmp_path, name, problem):
    with pytest.raises(CameraError, match=problem):
        next(Recording(tmp_path / name).frames())
