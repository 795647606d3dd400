"""What the cases do not show: who sees what, the reasons given, and who is paid."""

import pytest

from games.engine import (
    Cards,
    Conventions,
    Debt,
    Game,
    InvalidStanding,
    Layout,
    PayoutMethod,
    final_places,
    payments,
)
from tests.games.engine.positions import (
    FAILED,
    after,
    after_cards,
    at_give,
    at_lead,
    concede,
    game_at,
    play_out,
    reasons,
    refusal_of,
)


def laid_aside():
    hands = ["AS TS KS QS JS 9S AC TC KC QC", "AH TH KH QH JH 9H AD TD KD QD"]
    game = Game.new(2, Conventions(discard=True)).deal(Layout.parse(hands, "JC 9C JD 9D"))
    return after(game, "pass", "take 1")


def test_only_the_declarer_knows_what_was_laid_aside():
    game = laid_aside().apply("give JC QC")

    assert [game.view(seat).aside for seat in (0, 1, None)] == [Cards.parse("JC QC"), Cards(), Cards()]
    assert game.view(1).hand_sizes == (10, 10)
    assert refusal_of(laid_aside(), "give JC") == "must lay two cards aside"


def test_a_quiet_lead_looks_just_like_a_lead_from_a_hand_with_no_marriage():
    def second_lead(declarer, left, move):
        layout = Layout.parse([declarer, left, "QS JS 9H TC AD KD QD"], "TH JC JD")
        game = Game.new(3, Conventions(quiet_lead=True)).deal(layout)
        game = after_cards(after(game, "pass", "pass", "give 9C 9D", "contract 100"), "AS 9S JS")
        return game.apply(move)

    quiet = second_lead("AS TS AH KH QH 9C 9D", "KS 9S JH AC KC QC TD", "quiet KH")
    plain = second_lead("AS TS AH KH JH 9C 9D", "KS 9S QH AC KC QC TD", "play KH")

    assert (quiet.view(2), quiet.view(None)) == (plain.view(2), plain.view(None))


def test_only_a_marriage_is_led_quietly():
    game = after_cards(at_lead(game_at(quiet_lead=True)), "AS 9S JS")

    assert "would declare a marriage" in refusal_of(game, "quiet TS")


def test_a_raise_by_tens_names_its_step():
    game = at_give(game_at(bid_step=10)).apply("give 9C 9D")

    assert refusal_of(game, "contract 125") == "must be a multiple of 10"


def test_the_sheet_says_why_a_locked_player_and_a_first_bomb_score_nothing():
    first = concede(game_at((0, 800, 0), lock=800, bomb=True))
    later = concede(game_at((0, 800, 0), lock=800, bomb=True, conceded=(True, False, False)))

    assert [reasons(first, seat) for seat in range(3)] == [[("bomb", 0)], *[[("first_bomb", 0)]] * 2]
    assert [reasons(later, seat) for seat in range(3)] == [
        [("bomb", 0)],
        [("locked", 0)],
        [("bomb_share", 60)],
    ]


def test_the_sheet_says_what_a_contract_did_on_an_open_barrel():
    game = game_at((880, 0, 0), open_barrel=True)

    assert reasons(play_out(game), 0) == [("contract_too_small", 0), ("barrel_attempt", 0)]
    assert reasons(play_out(game, FAILED, contract=150), 0) == [("barrel_lost", -150)]


def test_a_game_without_bolts_cannot_start_with_one():
    with pytest.raises(InvalidStanding, match="without bolts"):
        Game.resume(game_at(bolts=(1, 0, 0)).standing, Conventions(bolts=False))


def paid(scores, **terms):
    return [payment[:3] for payment in payments(scores, stake=100, **terms)]


def test_a_declarer_at_1000_collects_even_from_a_higher_score():
    assert final_places([1000, 1010, 500], winner=0) == (1, 2, 3)
    assert paid([1000, 1010, 500], winner=0) == [(2, 0, 50)]
    assert paid([1000, 1010, 500], winner=0, method=PayoutMethod.SCORED) == [(1, 0, 100), (2, 0, 49)]


def test_two_defenders_who_share_first_place_split_each_payment():
    assert paid([1020, 1020, 690]) == [(2, 0, 15), (2, 1, 15)]


def test_nobody_else_pays_when_a_leavers_seat_declares_its_way_to_1000():
    assert payments([1000, 1010, 500], stake=100, leavers=[0], winner=0) == ((0, 1, 100, Debt.LEFT),)
