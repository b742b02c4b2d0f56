"""Checks of the computer itself: its storage and its address."""

import errno
import shutil
import tempfile
from pathlib import Path

from server.doctor.results import Result, Verdict
from server.store import StoreError, check
from server.web.addresses import network_addresses
from server.web.listener import listen

# Room for years of games with their backups.
_ENOUGH_MB = 100


def check_storage(data_dir: Path) -> Result:
    try:
        nearest = next(folder for folder in (data_dir, *data_dir.parents) if folder.exists())
        with tempfile.TemporaryFile(dir=nearest, buffering=0) as probe:
            probe.write(b"?")
        free_mb = shutil.disk_usage(nearest).free // 2**20
        check(data_dir)
    except StoreError as error:
        return Result("Storage", Verdict.FAILED, str(error))
    except OSError as error:
        advice = "Free some space, check who owns the folder, or choose another --data-dir."
        return Result("Storage", Verdict.FAILED, f"Can't write in {data_dir}: {error.strerror}. {advice}")
    if free_mb < _ENOUGH_MB:
        return Result("Storage", Verdict.NOTE, f"Only {free_mb} MB are free in {data_dir}. Free some space.")
    return Result("Storage", Verdict.OK, f"{data_dir}, with {free_mb:,} MB free.")


def check_address(port: int, *, running: bool) -> Result:
    try:
        if not running:
            listen("0.0.0.0", port).close()
    except OSError as error:
        # The service is allowed the ports below 1024, though its user is not.
        if error.errno == errno.EACCES:
            return Result("Address", Verdict.NOTE, f"Only the installed service may use port {port}.")
        advice = "Stop what is using it, or set another port in the settings."
        return Result("Address", Verdict.FAILED, f"Can't use port {port}: {error.strerror}. {advice}")
    if addresses := network_addresses():
        return Result("Address", Verdict.OK, " or else ".join(f"http://{each}:{port}/" for each in addresses))
    message = f"There is no network, so only http://127.0.0.1:{port}/ works. Phones need Wi-Fi."
    return Result("Address", Verdict.NOTE, message)
