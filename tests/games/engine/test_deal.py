"""The course of a deal, in the dark and for two and four players too."""

import pytest

from games.engine import Cards, Layout, Phase

from .positions import (
    FAILED,
    HOPELESS,
    MADE,
    Pack,
    after,
    after_cards,
    at_contract,
    at_give,
    at_lead,
    concede,
    dealt,
    finish,
    game_at,
    legal,
    play_anyhow,
    play_out,
    reasons,
)

FOR_TWO = Layout.parse(["AS TS KS QS JS AH TH KH QH JH", "AC TC KC QC JC AD TD KD QD JD"], "9S 9H 9C 9D")


def test_gifts_go_clockwise_from_the_declarer():
    deal = at_contract(game_at(), declarer=1).in_play
    assert [(seat, str(card)) for seat, card in deal.gifts] == [(2, "9C"), (0, "9D")]
    assert [len(hand) for hand in deal.hands] == [8, 8, 8]


def test_the_declarer_leads_and_then_the_winner_of_each_trick():
    game = at_lead(game_at(), declarer=2)
    assert (game.turn, after_cards(game, "JC AC TC").turn) == (2, 0)


def test_a_redeal_scores_nothing_and_uses_no_attempt_or_golden_deal():
    before = game_at([880, 0, 0], barrel_failures=2, golden=True)
    game = at_contract(before, HOPELESS).apply("redeal")
    assert (game.standing, game.sheet, game.in_play) == (before.standing, (), None)


class TestDark:
    def test_the_hundred_chooses_first_and_looking_opens_at_100(self):
        game = dealt(game_at(dark=True))
        assert (game.turn, legal(game)) == (0, ["look", "dark"])
        assert legal(game.apply("look")) == ["pass", "bid 105"]

    @pytest.mark.parametrize(
        "position", [{"golden": True}, {"scores": [-5, 0, 0]}, {"scores": [0, 0, 0, 880]}], ids=str
    )
    def test_it_is_not_offered_in_a_golden_deal_below_0_or_with_anyone_on_the_barrel(self, position):
        assert dealt(game_at(dark=True, **position)).in_play.phase is Phase.AUCTION

    def test_the_declarer_can_neither_raise_nor_concede(self):
        game = after(dealt(game_at(dark=True)), "dark", "pass", "pass")
        assert "concede" not in legal(game)
        assert legal(game.apply("give 9C 9D")) == ["contract 120"]

    @pytest.mark.parametrize(("cards", "result"), [(MADE, 240), (FAILED, -240)], ids=["made", "failed"])
    def test_only_the_declarers_result_is_doubled(self, cards, result):
        game = finish(after(dealt(game_at(dark=True)), "dark", "pass", "pass"), cards)
        assert game.scores == (result, 15, 25)
        assert reasons(game, 0)[-1] == ("dark", result // 2)

    def test_an_overbid_makes_an_ordinary_deal_even_if_the_opener_wins(self):
        game = after(dealt(game_at(dark=True)), "dark", "bid 125", "pass", "bid 130", "pass")
        assert "concede" in legal(game)
        assert finish(game).scores == (130, 15, 25)


class TestTwoPlayers:
    def test_the_declarer_picks_a_talon_and_gives_one_card(self):
        game = game_at([0, 0]).deal(FOR_TWO).apply("pass")
        assert legal(game) == ["take 1", "take 2"]
        deal = after(game, "take 2", "give 9C").in_play
        assert deal.talon == Cards.parse("9C 9D")
        assert [len(hand) for hand in deal.hands] == [11, 11]

    def test_there_are_11_tricks_and_the_other_talon_is_out_of_play(self):
        layout = Layout.parse(
            ["9S TS KS QS JS 9H TH KH QH JH", "9C TC KC QC JC 9D TD KD QD JD"], "AS AH AC AD"
        )
        tricks = play_anyhow(game_at([0, 0]).deal(layout)).deals[-1].tricks
        assert (len(tricks), sum(trick.cards.points for trick in tricks)) == (11, 120 - 22)

    def test_a_talon_of_two_nines_gives_no_redeal(self):
        game = after(game_at([0, 0], talon_redeal=True).deal(FOR_TWO), "pass", "take 1")
        assert "redeal" not in legal(game)


class TestFourPlayers:
    def test_the_dealer_sits_out_and_adds_the_talon_with_no_bolt(self):
        game = play_out(game_at([0, 0, 0, 0], hundred=2))
        assert (game.scores, game.standing.bolts) == ((25, 15, 100, 15), (0, 0, 0, 0))
        assert reasons(game, 1) == [("talon", 14), ("rounding", 1)]

    def test_the_dealer_adds_a_marriage_in_the_talon_even_when_the_deal_is_conceded(self):
        pack = Pack("AS TS AH TH JC 9C 9D", "KS 9S JH AC KC QC TD", "QS JS 9H TC AD KD QD", "KH QH JD")
        game = at_give(game_at([0, 0, 0, 0]), pack).apply("concede")
        assert game.scores == (-100, 50, 50, 110)

    def test_the_talon_is_doubled_in_a_golden_deal(self):
        assert concede(game_at([0, 0, 0, 0], golden=True, deal=4)).scores == (-200, 100, 100, 30)

    def test_the_dealer_stands_still_with_the_others(self):
        assert play_out(game_at([880, 0, 0, 0]), FAILED).scores == (880, 0, 0, 0)

    def test_when_the_barrel_player_deals_the_others_play_an_ordinary_deal(self):
        game = play_out(game_at([0, 0, 0, 880], barrel_every_deal=True))
        assert (game.scores, game.standing.barrel.failed) == ((100, 15, 25, 880), 0)
