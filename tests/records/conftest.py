import pytest

from server.store import Store
from tests.records.site import Site


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path, wall_clock=lambda: 0) as store:
        yield store


@pytest.fixture
def site(store):
    return Site(store)
