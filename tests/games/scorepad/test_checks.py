from dataclasses import replace

import pytest

from core.errors import Refused
from games.engine import Conventions, Standing
from games.engine.scoring import DealResult
from games.scorepad.checks import check
from games.scorepad.forms import DealForm
from games.scorepad.sheet import Sheet


def test_without_bolts_a_marriage_after_an_empty_trick_needs_no_word_about_the_trick():
    sheet = Sheet.of([], "AB", Conventions(bolts=False, discard=True))
    entered = {"deal": 1, "declarer": 0, "contract": 100, "ended_by": "play"}
    form = DealForm(entered | {"cards_1": 0, "marriage_spades": 1}, sheet=sheet)
    assert form.is_valid()

    check(form.result(), sheet.standing, sheet.conventions, sheet.names)

    assert form.result().points == (120, 40)


def test_a_player_below_zero_cannot_have_gone_dark():
    dark, conventions = DealResult(0, 120, (60, 30, 30), is_dark=True), Conventions(dark=True)
    check(dark, Standing.opening(3), conventions, "ABC")

    with pytest.raises(Refused, match="dark"):
        check(dark, replace(Standing.opening(3), scores=(-5, 0, 0)), conventions, "ABC")
