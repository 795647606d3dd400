"""Medium's leads and follows. Seat 0 declares; seats 1 and 2 defend."""

from games.bots.memory import Memory
from games.engine import Cards

from .positions import move_of, playing

ONE_MARRIAGE = ("9H KH QH AS TS JC 9D JD", "9S JS AH TC 9C QD KD KC", "JH QS KS TH AC QC AD TD")
TWO_MARRIAGES = ("9S AH KH QH KD QD AS JC", "9H TH JS QS 9C QC 9D TD", "JH KS TS KC TC AC JD AD")
LONG_HEARTS = ("9S AH TH KH QH KD QD JC", "9H AS JS QS 9C QC 9D TD", "JH KS TS KC TC AC JD AD")
NO_MARRIAGE = ("9S AS QS 9C JC 9D QD AH", "JS TS AC KC JD KD 9H KH", "JH KS TC QC AD TD QH TH")


def test_takes_the_sure_tricks_and_then_declares():
    assert move_of(playing(*ONE_MARRIAGE)) == "play AS"
    assert move_of(playing(*ONE_MARRIAGE, cards="AS 9S QS")) == "play TS"
    assert move_of(playing(*ONE_MARRIAGE, cards="AS 9S QS  TS JS KS")) == "play QH"


def test_declares_first_the_marriage_that_keeps_the_lead():
    assert move_of(playing(*LONG_HEARTS, cards="AH 9H JH  TH 9C JD")) == "play KH"


def test_keeps_an_entry_for_a_second_marriage_only_if_the_contract_needs_it():
    assert move_of(playing(*TWO_MARRIAGES, contract=200, cards="AS JS KS")) == "play QH"
    assert move_of(playing(*TWO_MARRIAGES, contract=100, cards="AS JS KS")) == "play AH"


def test_draws_trumps_before_cashing_a_side_suit():
    hands = ("9S AH TH KH QH AS AC JC", "9H JS QS 9C QC 9D TD KD", "JH KS TS KC TC JD AD QD")
    assert move_of(playing(*hands, cards="AS JS KS  KH 9H JH")) == "play AC"
    hands = ("9S AH TH KH QH AS AC JC", "9H JH QS 9C QC 9D TD KD", "JS KS TS KC TC JD AD QD")
    assert move_of(playing(*hands, cards="AS QS JS  KH 9H JD")) == "play AH"


def test_opens_with_a_ten_to_keep_four_aces_for_the_second_trick():
    hands = ("9S AS AC AD AH TH JS JC", "9H QS KS 9C QC 9D TD KH", "JH TS KC TC JD QD KD QH")
    assert move_of(playing(*hands, ace_marriage=True)) == "play TH"
    assert move_of(playing(*hands, ace_marriage=True, cards="TH 9H JH")).startswith("play A")


def test_drives_out_the_ace_to_make_a_ten_good():
    hands = ("9S TD KD JS 9C JC 9H JH", "9D QS KS AS QC KC QH AD", "JD TS TC AC QD KH TH AH")
    assert move_of(playing(*hands)) == "play KD"


def test_throws_a_small_card_under_the_declarers_ace():
    assert move_of(playing(*NO_MARRIAGE, cards="AS")) == "play JS"


def test_takes_a_trick_with_a_ten_once_the_ace_has_gone():
    hands = ("9S AS QS 9C JC 9D QD AH", "JS TS KS AC JD KD 9H KH", "JH KC TC QC AD TD QH TH")
    assert move_of(playing(*hands, cards="AS JS JH  QS")) == "play TS"


def test_gives_points_to_a_partner_who_beats_the_barrel():
    hands = ("9S 9C JC TC KC QC AD AH", "JS AC QS KS AS 9D JD QD", "9H TS KD TD JH QH TH KH")
    assert move_of(playing(*hands, scores=(880, 0, 0), cards="9C AC")) in ("play TS", "play TD")
    assert move_of(playing(*hands, scores=(880, 0, 0), cards="AH 9D")) == "play 9H"


def test_does_not_break_a_marriage_to_discard():
    hands = ("9S AS TS KS QS JS AC TC", "9C KH QH AH KC KD AD TD", "9H JC QC 9D JD QD JH TH")
    assert move_of(playing(*hands, cards="AS 9C 9H  TS")) in ("play KC", "play KD")


def test_spends_an_ace_on_a_partners_trick_only_to_escape_a_bolt():
    hands = ("9S 9C JS QS AH TH AD TC", "9H QC KS TS JD QD KC KH", "JH AC JC 9D AS KD TD QH")
    assert move_of(playing(*hands, cards="9C QC", bolts=(0, 0, 2))) == "play AC"
    assert move_of(playing(*hands, cards="9C QC", bolts=(0, 0, 2), scores=(880, 0, 0))) == "play JC"


def test_a_defender_with_a_poor_hand_asks_for_a_redeal():
    hands = ("QS AS TS KS AH TH KH QH", "9S JS 9C JC 9D JD 9H JH", "QC KC TC AC QD KD TD AD")
    assert move_of(playing(*hands, cards="AS")) == "redeal"


def chances(game, *, seat, card):
    memory = Memory(game.view(seat))
    return {other: memory.chance_of_any(other, Cards.parse(card)) for other in memory.others}


def test_remembers_who_was_given_which_card():
    assert chances(playing(*NO_MARRIAGE), seat=0, card="JS") == {1: 1, 2: 0}
    assert chances(playing(*NO_MARRIAGE), seat=0, card="TS") == {1: 0.5, 2: 0.5}


def test_remembers_who_could_not_follow_suit():
    hands = ("9S AS QS 9C JC 9D QD AH", "JS TS KS AC JD KD 9H KH", "JH KC TC QC AD TD QH TH")
    assert chances(playing(*hands, cards="AS JS JH"), seat=0, card="TS") == {1: 1, 2: 0}


def test_remembers_the_other_half_of_a_declared_marriage():
    assert chances(playing(*ONE_MARRIAGE, cards="AS 9S QS  QH"), seat=1, card="KH") == {0: 1, 2: 0}
