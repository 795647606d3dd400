from tests.tables.conftest import anna, boris, connect, people, table  # noqa: F401
