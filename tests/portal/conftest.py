from tests.tables.conftest import anna, boris, classic, connect, gleb, guest, people, table, vera  # noqa: F401
