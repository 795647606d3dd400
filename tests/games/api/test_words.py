import pytest

from tests.games.api.programs import cause, stored


def test_the_host_and_a_guest_each_add_a_word_to_the_shuffle(anna, boris):
    path = anna.open_table("me", "open", word="anna1")
    boris.post(f"{path}/seat", {"word": "boris2"})
    assert stored(path).shuffle.words == ("anna1", "boris2")


@pytest.mark.parametrize("body", [b"", b"{}", b"null"])
def test_a_seat_needs_no_word(anna, boris, body):
    assert boris.post(f"{anna.open_table('me', 'open')}/seat", body).status_code == 200


@pytest.mark.parametrize("word", ["a,b", "a" * 33, "слово", "a\n"])
def test_a_bad_word_is_refused_by_name(anna, boris, word):
    reply = boris.post(f"{anna.open_table('me', 'open')}/seat", {"word": word})
    assert cause(reply) == (422, "invalid")
    assert "word" in reply.json()["fields"]
