import os
import shutil
from contextlib import closing

import pytest
from hypothesis import settings

from tests.table.harness import Night

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


def pytest_configure(config):
    """Workers inherit these. With every core taken, the libraries' own threads would only spin."""
    os.environ.pop("UV", None)  # under `uv run pytest` too, the table's advice is the plain command
    if config.getoption("numprocesses", None):
        os.environ.update(OPENCV_FOR_THREADS_NUM="1", OPENBLAS_NUM_THREADS="1")


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test often waits for a browser or the disk."""
    return os.cpu_count() + 1


@pytest.fixture(scope="session", autouse=True)
def solutions_of_this_run(tmp_path_factory):
    """Each run solves the games afresh, into a cache that its workers share.

    To save that half minute while working on something else, name a folder in `DICETABLE_TEST_CACHE`.
    """
    own = tmp_path_factory.getbasetemp()
    shared = own.parent if os.environ.get("PYTEST_XDIST_WORKER") else own
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", os.environ.get("DICETABLE_TEST_CACHE", str(shared / "cache")))
        yield


@pytest.fixture(scope="session")
def program():
    """Finds a program by any of its names. A missing one skips the test, but fails it in CI."""

    def find(*names):
        for name in names:
            if path := shutil.which(name):
                return path
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        return stop(f"{names[0]} is not installed")

    return find


@pytest.fixture
def table(tmp_path):
    with closing(Night(tmp_path)) as night:
        yield night
