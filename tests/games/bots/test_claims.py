"""“The rest are mine”, against a search of every layout, every order of leads and every reply."""

from dataclasses import replace
from itertools import combinations, permutations, product
from random import Random

import pytest

from games.bots.claims import winning_line
from games.engine import Cards, Move, Phase, Trick, Verb, View, marriages_in, points_of
from games.engine.legality import legal_moves
from tests.extent import extent
from tests.games.bots.positions import playing
from tests.games.bots.turns import turns, view_of, with_hidden_cards_swapped

LONGEST_HAND = extent(usual=3, full=4)


def line_of(game):
    line = winning_line(game.view(game.turn))
    return line and (" ".join(str(lead.card) for lead in line.leads), line.marriage_points)


def test_trumps_are_drawn_before_the_side_suits_are_led():
    hands = "AS AH TH KH QH AC TC AD", "9S JS 9H JH 9C JC 9D JD", "QS KS TS QC KC QD KD TD"
    game = playing(*hands, cards="AS 9S QS KH 9H KS")

    leads, _points = line_of(game)

    assert leads.split()[0] in ("AH", "TH", "QH")


def test_every_marriage_that_can_be_declared_is():
    hands = "AH TH KH QH AD TD KD QD", "9S JS 9H JH 9C JC 9D JD", "QS KS TS QC KC AS TC AC"
    assert line_of(playing(*hands, cards="AH 9H QS"))[1] == 180


def test_a_lucky_layout_is_no_proof():
    """The ten of spades would fall under the ace, but the leader cannot know that."""
    hands = "AH AS KS AC TC AD TD TH", "9H TS JH 9C JC 9D JD QH", "KH 9S JS QS QC KC QD KD"

    assert line_of(playing(*hands, cards="AH 9H KH")) is None


def test_nothing_is_claimed_while_a_defender_may_ask_for_a_redeal():
    hands = "AH TH KH QH AD TD KD QD", "9S JS 9H JH 9C JC 9D JD", "QS KS TS QC KC AS TC AC"

    assert line_of(playing(*hands)) is None
    assert line_of(playing(*hands, redeal=False))[1] == 180


def leads(players):
    return [deal for deal in turns(players) if deal.phase is Phase.PLAY and not deal.trick]


def layouts(deal):
    """Every deal that the seat on turn cannot tell from this one. The bids are taken as no evidence."""
    opponents = deal.standing.after(deal.turn)
    unseen = Cards.collect(card for seat in opponents for card in deal.hands[seat])
    unseen |= Cards.collect(card for talon in deal.layout.talons if talon != deal.talon for card in talon)
    unseen |= deal.aside - view_of(deal).aside
    for first in map(Cards.collect, combinations(unseen, len(deal.hand))):
        held = dict(zip(opponents, (first, unseen - first), strict=False))
        other = replace(deal, hands=tuple(held.get(seat, hand) for seat, hand in enumerate(deal.hands)))
        if fits(other, view_of(deal)):
            yield other


def fits(deal, view):
    """Whether the give could have led to these hands, and the engine would have played the same tricks."""
    plays = [play for trick in deal.tricks for play in trick.plays]
    hands = tuple(
        hand | Cards.collect(card for by, card in plays if by == seat) for seat, hand in enumerate(deal.hands)
    )
    if any(card not in hands[receiver] for receiver, card in view.gifts):
        return False
    talon = view.talon - Cards.collect(gift.card for gift in view.gifts)
    unseen_gifts = len(deal.gifts) - len(view.gifts) + len(deal.aside)
    if len(talon - hands[deal.declarer]) > unseen_gifts:
        return False
    again = replace(deal, hands=hands, tricks=(), trick=Trick(), turn=deal.declarer)
    for _seat, card in plays:
        is_quiet = Move.quiet(card) in legal_moves(again) and not deal.tricks[len(again.tricks)].marriage
        if (move := Move.quiet(card) if is_quiet else Move.play(card)) not in legal_moves(again):
            return False
        again = again.after(move)
    return again.tricks == deal.tricks


def orders(deal):
    married = Cards.collect(card for each in marriages_in(deal.hand, deal.conventions) for card in each.cards)
    ways = {card: [Move.play(card), *([Move.quiet(card)] if card in married else [])] for card in deal.hand}
    return [order for cards in permutations(deal.hand) for order in product(*map(ways.get, cards))]


def least_points(deal, seat, order):
    """What the seat ends with if it leads in this order, or None if any reply takes a trick from it."""
    if not deal.trick:
        if deal.turn != seat:
            return None
        if not order:
            return sum(marriage.points for marriage in View.of(deal, seat).marriages_of(seat))
        return least_points(deal.after(order[0]), seat, order[1:]) if order[0] in legal_moves(deal) else None
    points = None
    for move in legal_moves(deal):
        if move.verb is Verb.PLAY and (points := least_points(deal.after(move), seat, order)) is None:
            return None
    return points


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_claim_is_offered_exactly_when_an_order_of_leads_cannot_lose_and_it_is_the_best(players):
    offered = []
    for deal in (each for each in leads(players) if len(each.hand) <= LONGEST_HAND):
        view, possible = view_of(deal), list(layouts(deal))
        sure = {
            order: least_points(deal, deal.turn, order)
            for order in orders(deal)
            if all(least_points(other, deal.turn, order) is not None for other in possible)
        }

        line = winning_line(view)

        assert deal in possible
        assert bool(line) == bool(sure)
        if line:
            declared = sum(marriage.points for marriage in view.marriages_of(deal.turn))
            assert sure[line.leads] == max(sure.values()) == declared + line.marriage_points
        offered.append(bool(line) and len(line.leads) > 1)
    assert 5 < sum(offered) < len(offered)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_claim_of_any_length_takes_all_the_points_and_does_not_depend_on_hidden_cards(players):
    luck = Random(players)
    for deal in leads(players):
        line, seat = winning_line(view_of(deal)), deal.turn
        assert winning_line(view_of(with_hidden_cards_swapped(deal, luck))) == line
        if line:
            rest = sum(hand.points for hand in deal.hands) + line.marriage_points
            end, order = deal, iter(line.leads)
            while end.phase is Phase.PLAY:
                cards = [move for move in legal_moves(end) if move.verb is Verb.PLAY]
                end = end.after(next(order) if end.turn == seat else luck.choice(cards))
            assert points_of(seat, end.tricks) == points_of(seat, deal.tricks) + rest
