"""The tables in docs/rules.md are the engine's."""

import json

from games.engine import CONVENTIONS, Card, Marriage, PayoutMethod, Rank
from games.engine.conventions import Family
from tests.docs.pages import names, rows, section, tables


def values_of(cell):
    if " to " in cell:
        lowest, highest = map(int, cell.split(" to "))
        return list(range(lowest, highest + 1))
    return json.loads(f"[{cell}]") or [False, True]


def test_the_conventions_with_their_defaults_and_values():
    families = zip(Family, tables(section("rules.md", "Conventions")), strict=True)

    assert [
        (key.strip("`"), default, values_of(values), family)
        for family, table in families
        for key, default, values, _rule in table
    ] == [
        (key, json.dumps(each.default), list(each.values), each.family) for key, each in CONVENTIONS.items()
    ]


def test_the_points_of_cards_and_marriages():
    cards, marriages = (list(map(int, row[1:])) for row in rows(section("rules.md", "Cards and seats")))

    assert cards == [Card.parse(f"{rank.value}S").points for rank in Rank]
    assert marriages == [marriage.points for marriage in Marriage if marriage.suit]


def test_the_payout_methods_with_their_examples():
    paid = {
        names(method)[0]: int(example) for method, _formula, example in rows(section("rules.md", "Payout"))
    }

    assert paid == {method.value: method.owed(stake=200, score=180) for method in PayoutMethod}
