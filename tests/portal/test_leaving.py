import pytest

from accounts.terms import FOR_GOOD
from games.tables.models import Status, Table
from portal.moderation.services import set_ban
from portal.privacy.deletion import delete_account
from tests.games.tables.tables import open_table, person
from tests.locks import meet_halfway


def ban(user):
    set_ban(moderator=person("Mila"), player=user, until=FOR_GOOD, reason="Spam")


@pytest.mark.parametrize("take_out", [ban, lambda user: delete_account(user=user)], ids=["ban", "deletion"])
def test_leaving_one_table_holds_no_lock_while_it_waits_for_the_next(transactional_db, anna, take_out):
    earlier, later = sorted(open_table(anna, stake=10).pk for _table in range(2))

    assert meet_halfway(lambda: take_out(anna), Table.objects, {"pk": later}, {"pk": earlier}) == [None, None]

    assert {table.status for table in Table.objects.all()} == {Status.CANCELLED}
