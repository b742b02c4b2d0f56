import os
import select
import subprocess
from threading import Thread

import pytest

from firmware_bridge.flash import PROGRAM, flash
from firmware_bridge.signals import DeviceError
from tests.firmware_bridge.pico import BOOT, RUN, raw_pty, waiting


def relay(process, one, other):
    while process.poll() is None:
        for source in select.select([one, other], [], [], 0.05)[0]:
            os.write(other if source == one else one, waiting(source))


@pytest.mark.parametrize("running", [BOOT, RUN], ids=["a new Pico", "one that runs our program"])
def test_flashing_copies_the_program_and_resets(running, program, tmp_path):
    cable, usb = raw_pty(), raw_pty()
    command = [program("micropython"), "-i", "-c", running]
    with subprocess.Popen(command, stdin=usb[1], stdout=usb[1], cwd=tmp_path) as process:
        relaying = Thread(target=relay, args=[process, cable[0], usb[0]])
        relaying.start()
        try:
            flash(os.ttyname(cable[1]))
        finally:
            process.kill()
            relaying.join()
    for fd in *cable, *usb:
        os.close(fd)
    assert (tmp_path / "main.py").read_bytes() == PROGRAM.read_bytes()
    assert (tmp_path / "was-reset").exists()


def test_with_no_pico_it_says_how_to_get_micropython(monkeypatch):
    monkeypatch.setattr("firmware_bridge.port.comports", list)
    with pytest.raises(DeviceError, match="BOOTSEL"):
        flash("auto")
