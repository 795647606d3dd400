import pytest

from games.engine import InvalidMove, Move


@pytest.mark.parametrize(
    "text",
    ["look", "dark", "bid 105", "pass", "take 2", "give JC 9C", "give 9C", "contract 121", "play QH"],
)
def test_a_move_is_written_as_it_is_read(text):
    assert str(Move.parse(text)) == text


def test_a_move_may_be_spelled_loosely():
    assert str(Move.parse("  Give 10♠   q♥ ")) == "give TS QH"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "unknown move"),
        ("raise 120", "unknown move 'raise 120'"),
        ("pass 100", "unknown move"),
        ("play AS KS", "unknown move"),
        ("play 7S", "is not a card"),
        ("bid", "bid needs one whole number"),
        ("bid -105", "bid needs one whole number"),
        ("contract 120.5", "contract needs one whole number"),
    ],
)
def test_unreadable_text_is_an_invalid_move(text, message):
    with pytest.raises(InvalidMove, match=message):
        Move.parse(text)


def test_an_error_does_not_repeat_a_long_input():
    with pytest.raises(InvalidMove) as caught:
        Move.parse("x" * 10_000)
    assert len(str(caught.value)) < 80
