import time
from contextlib import closing

import pytest

from server.store import Store
from tests.records.site import Site
from tests.table.harness import Night


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path, wall_clock=lambda: 0) as store:
        yield store


@pytest.fixture
def site(store):
    return Site(store)


@pytest.fixture
def other(tmp_path_factory):
    """A second table."""
    with closing(Night(tmp_path_factory.mktemp("other"))) as night:
        yield night


@pytest.fixture
def in_california(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "PST8")
        time.tzset()
        yield
    time.tzset()
