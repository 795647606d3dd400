from .positions import declaring, gifts_of, move_of

# Hearts and the ace of spades take five tricks: 39 points, and 17 in the ten cheapest cards left.
STRONG = ("AH TH KH QH AS JC JD", "9C 9D QC")
HOPELESS = ("JS QS JC KC JD QD 9H", "9S 9C JH")
DOUBTFUL = ("AS QS JC AC JD QD 9H", "9S 9C JH")


def test_gives_small_cards_and_keeps_the_marriage():
    assert gifts_of(declaring("AH TH KH QH AS TS AC", "9C 9D TC")) == {"9C", "9D"}


def test_keeps_the_guard_of_a_ten():
    assert gifts_of(declaring("KH QH JH AS AC TD 9D", "9C JS 9H")) == {"9C", "JS"}


def test_gives_the_cheaper_card_to_the_opponent_who_is_ahead():
    cards = ("AH TH KH QH AS TS AC", "JD 9D TC")
    assert move_of(declaring(*cards, scores=(0, 500, 100))) == "give 9D JD"
    assert move_of(declaring(*cards, scores=(0, 100, 500))) == "give JD 9D"


def test_raises_to_its_sure_points():
    assert move_of(declaring(*STRONG, give="9C 9D")) == "contract 155"


def test_raises_no_further_than_the_barrel_needs():
    assert move_of(declaring(*STRONG, give="9C 9D", scores=(760, 0, 0))) == "contract 120"


def test_steers_clear_of_the_dump_truck():
    assert move_of(declaring(*STRONG, give="9C 9D", scores=(400, 0, 0), dump_truck=True)) == "contract 150"


def test_counts_four_aces_only_if_another_card_takes_the_first_trick():
    with_a_ten = declaring("AS AC AD AH TH 9S JS", "9C 9D JC", give="9C 9D", ace_marriage=True)
    without = declaring("AS AC AD AH JH 9S JS", "9C 9D JC", give="9C 9D", ace_marriage=True)
    assert int(move_of(with_a_ten).removeprefix("contract ")) > 250
    assert move_of(without) == "contract 100"


def test_concedes_a_hopeless_hand_but_plays_a_doubtful_one():
    assert move_of(declaring(*HOPELESS, give="9S 9C")) == "concede"
    assert move_of(declaring(*DOUBTFUL, give="9S 9C")) == "contract 100"


def test_concedes_sooner_when_it_costs_only_a_bolt_that_is_not_the_third():
    assert move_of(declaring(*DOUBTFUL, give="9S 9C", concession_penalty=False)) == "concede"
    on_two_bolts = declaring(*DOUBTFUL, give="9S 9C", concession_penalty=False, bolts=(2, 0, 0))
    assert move_of(on_two_bolts) == "contract 100"


def test_keeps_four_nines_in_a_bad_hand_and_asks_for_a_redeal():
    game = declaring("9S 9C 9D JS QC KD TH", "9H AS JD")
    assert move_of(game.apply(move_of(game))) == "redeal"


def test_plays_a_good_hand_despite_four_nines():
    game = declaring("9S 9C 9D 9H AH KH QH", "AS JC JD", give="JC JD")
    assert move_of(game).startswith("contract")


def test_asks_for_a_redeal_on_a_poor_talon_only_when_the_hand_is_poor_too():
    assert move_of(declaring(*HOPELESS, talon_redeal=True)) == "redeal"
    assert move_of(declaring(*STRONG, talon_redeal=True)).startswith("give")


def test_forfeits_a_barrel_attempt_only_without_a_marriage():
    assert move_of(declaring(*DOUBTFUL, scores=(880, 0, 0), barrel_forfeit=True)) == "forfeit"
    assert move_of(declaring(*STRONG, scores=(880, 0, 0), barrel_forfeit=True)).startswith("give")
