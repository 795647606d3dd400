from contextlib import suppress

import pytest
from django.db import connection, transaction

from portal.backends.sqlite3 import base


def commit():
    pass


def fail():
    raise ValueError


def close():
    connection.close()


@pytest.mark.parametrize("ending", [commit, fail, close])
def test_a_transaction_holds_the_turn_until_it_ends_in_any_way(transactional_db, ending):
    after_commit = []
    with suppress(ValueError), transaction.atomic():
        assert base._turn.locked() == (connection.vendor == "sqlite")
        transaction.on_commit(lambda: after_commit.append(base._turn.locked()))
        ending()

    assert not base._turn.locked()
    assert after_commit == [False] * (ending is commit)
