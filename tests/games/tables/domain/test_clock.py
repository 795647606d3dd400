import pytest
from django.core.exceptions import ValidationError

from games.tables.domain.clock import Clock


def test_clocks_are_read_however_they_are_spaced():
    assert Clock.parse_all(" 5+0,600 + 3600  30+120") == [(5, 0), (600, 3600), (30, 120)]


@pytest.mark.parametrize("text", ["", ",", "30", "4+0", "601+0", "30+3601", "-30+5", "３０+120", "30+120+5"])
def test_anything_else_is_not_a_clock(text):
    with pytest.raises(ValidationError, match="is not a clock"):
        Clock.parse_all(text)


def test_a_clock_reads_in_minutes_and_seconds():
    assert Clock(15, 65).label == "15 s a move, 1:05 in the bank"
