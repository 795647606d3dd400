from games.tables.models import Table
from games.tables.services.careers import careers_so_far
from tests.games.tables.tables import after_one_deal, client_of, leave, open_table
from tests.sockets import text_of


def figures(user, pool="solo"):
    career = careers_so_far(user)[pool]
    return career.games, career.deals, career.contracts_made, career.marriages


def test_a_deal_counts_as_soon_as_it_is_scored_and_only_once(anna):
    table = after_one_deal(open_table(anna, ["me", "easy", "easy"]))
    assert figures(anna) == (0, 1, 1, 2)
    assert "Deals played" in text_of(client_of(None).get("/players/Anna/"))

    leave(table, anna)

    assert figures(anna) == (1, 1, 1, 2)


def test_a_sealed_tables_deals_do_not_show(table, anna):
    after_one_deal(table)
    assert figures(anna, "full") == (0, 1, 1, 2)

    Table.objects.update(is_sealed=True)

    assert figures(anna, "full") == (0, 0, 0, 0)
