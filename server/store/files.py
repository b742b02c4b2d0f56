"""What lies where in the data folder, and who may use it."""

from pathlib import Path

import filelock
import platformdirs

from server.store.errors import StoreError

DATABASE = "table.sqlite3"


def default_data_dir() -> Path:
    return platformdirs.user_data_path("dice-table", appauthor=False)


def take_lock(data_dir: Path) -> filelock.BaseFileLock:
    """Claims the folder for this process. The system lets go of it however the process ends."""
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    lock = filelock.FileLock(data_dir / "table.lock", thread_local=False)
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        raise StoreError(
            "Another dice table is using %(folder)s. Stop it first, or choose another --data-dir.",
            folder=data_dir,
        ) from None
    return lock
