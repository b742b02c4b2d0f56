from tests.table.conftest import table  # noqa: F401
