import pytest

from server.store import housekeeper


@pytest.fixture(autouse=True)
def patient_start(monkeypatch):
    """Each start waits for the check of the database, however busy the machine."""
    monkeypatch.setattr(housekeeper, "CHECK_PATIENCE", None)
