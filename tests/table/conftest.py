from contextlib import closing

import pytest

from tests.table.harness import Night


@pytest.fixture
def table(tmp_path):
    with closing(Night(tmp_path)) as night:
        yield night
