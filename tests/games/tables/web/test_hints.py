import re
from concurrent.futures import Future

from games.bots.review import advice
from games.tables import bot_moves, services
from games.tables.services import hints
from games.tables.services.hints import HINTS
from tests.games.tables.tables import ME, after_one_deal, client_of, fresh, open_table, step


def on_my_turn(user, **terms):
    table = open_table(user, [ME, "easy", "easy"], **terms)
    while table.game.turn != 0:
        table = step(table)
    return table


def ask(user, table):
    return client_of(user).post(f"/tables/{table.pk}/hint/").text


def test_a_rated_game_asks_first_and_a_hint_is_a_legal_move_for_this_position(anna):
    table = on_my_turn(anna, is_rated=True)
    assert "Take a hint?" in client_of(anna).get(table.get_absolute_url()).text
    seq, move = re.search(r'data-seq="(\d+)" data-move="(.+?)"', ask(anna, table)).groups()
    assert int(seq) == table.seq
    assert move in map(str, table.game.legal_moves)
    assert not fresh(table).is_rated
    assert "Take a hint?" not in client_of(anna).get(table.get_absolute_url()).text


def test_a_hint_is_no_way_out_of_a_rated_game_after_its_first_deal(anna):
    rated, casual = (after_one_deal(on_my_turn(anna, is_rated=each)) for each in (True, False))

    assert "only in its first deal" in ask(anna, rated)
    assert fresh(rated).is_rated
    assert "ask-hint" not in client_of(anna).get(rated.get_absolute_url()).text
    assert "ask-hint" in client_of(anna).get(casual.get_absolute_url()).text


def test_there_are_no_hints_among_people(table, boris):
    assert "ask-hint" not in client_of(boris).get(table.get_absolute_url()).text
    assert "only for games against computer players" in ask(boris, table)


def test_a_spectator_gets_no_hint(anna):
    table = on_my_turn(anna)
    assert "ask-hint" not in client_of(None).get(table.get_absolute_url()).text
    assert "not seated" in ask(None, table)


def test_too_many_hints_are_refused_in_words(anna):
    table = on_my_turn(anna)
    for _each in range(HINTS.count):
        HINTS.spend(anna.pk)
    assert "too many hints" in ask(anna, table)


def test_one_position_has_one_hint_and_it_is_the_coachs(anna):
    table = on_my_turn(anna)
    while table.game.turn != 0 or len(table.game.legal_moves) < 4:
        table = step(table)

    given = {services.hint(table_id=table.pk, user_id=anna.pk)[1] for _ in range(4)}

    assert given == {advice(table.game.view(0))}


def test_a_hint_that_does_not_come_says_so_and_leaves_the_game_rated(anna, monkeypatch):
    table = on_my_turn(anna, is_rated=True)
    monkeypatch.setattr(hints, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(bot_moves.pool, "submit", lambda *work: Future())

    assert "The coach is busy" in ask(anna, table)
    assert fresh(table).is_rated
