from tests.games.api.programs import cause, stored
from tests.games.tables.tables import finish


def test_a_program_hears_that_its_game_is_over_and_marks_that_read(anna, boris):
    table = anna.open_table("me", "easy", "easy")
    finish(stored(table))

    latest = anna.get("/notifications").json()[0]
    assert (latest["kind"], f"/tables/{latest['table']}", latest["read"]) == ("finished", table, False)
    assert anna.get("/notifications", accept_language="ru").json()[0]["text"] == "Игра окончена. Вы победили!"

    assert cause(boris.post(f"/notifications/{latest['id']}/read")) == (404, "not_found")
    assert anna.post(f"/notifications/{latest['id']}/read").json() == latest | {"read": True}
