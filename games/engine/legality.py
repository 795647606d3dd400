"""Which moves a deal allows, and why it refuses the others."""

from collections.abc import Iterator
from itertools import permutations

from .cards import Cards, Rank
from .deal import Deal, Phase
from .errors import IllegalMove, Refusal
from .moves import Move, Verb
from .tricks import playable


def legal_moves(deal: Deal) -> Iterator[Move]:
    """The ordinary moves of the phase first, lowest first; then the ways to end the deal early."""
    hand, conventions = deal.hand, deal.conventions
    match deal.phase:
        case Phase.DARK:
            yield from (Move(Verb.LOOK), Move(Verb.DARK))
        case Phase.AUCTION:
            amounts = deal.rules.amounts_above(deal.auction.bid, hand)
            yield Move(Verb.PASS)
            yield from (
                Move(Verb.BID, amount) for amount in (amounts if conventions.jump_bids else amounts[:1])
            )
        case Phase.TAKE:
            yield from (Move(Verb.TAKE, 1), Move(Verb.TAKE, 2))
        case Phase.GIVE:
            yield from (
                Move.give(*cards)
                for cards in permutations(hand, 2 if deal.lays_aside else len(deal.defenders))
            )
        case Phase.CONTRACT:
            raises = () if deal.has_fixed_contract else deal.rules.amounts_above(deal.auction.bid, hand)
            yield from (Move(Verb.CONTRACT, amount) for amount in (deal.auction.bid, *raises))
        case Phase.PLAY:
            yield from map(Move.play, deal.rules.playable(hand, deal.trick))
            if conventions.quiet_lead and not deal.trick:
                yield from _quiet_leads(deal)
    if _may_concede(deal):
        yield Move(Verb.CONCEDE)
    if _may_redeal(deal):
        yield Move(Verb.REDEAL)
    if conventions.barrel_forfeit and deal.phase is Phase.GIVE and deal.stands_still:
        yield Move(Verb.FORFEIT)


def _quiet_leads(deal: Deal) -> Iterator[Move]:
    for card in deal.hand:
        if deal.rules.declared_by(card, deal.hand, tricks_done=len(deal.tricks)):
            yield Move.quiet(card)


def _may_concede(deal: Deal) -> bool:
    in_time = deal.phase is Phase.GIVE or (deal.phase is Phase.CONTRACT and not deal.rules.has_bomb)
    return (
        deal.conventions.concession and in_time and not (deal.has_fixed_contract or deal.declarer_on_barrel)
    )


def _may_redeal(deal: Deal) -> bool:
    if deal.phase is Phase.GIVE:
        poor = len(deal.talon.of(Rank.NINE)) >= 2 or deal.talon.points < deal.rules.poor_talon
        return deal.conventions.talon_redeal and len(deal.talon) == 3 and poor
    defenders_first_card = deal.phase is Phase.PLAY and not deal.tricks and deal.turn != deal.declarer
    if deal.conventions.redeal and (deal.phase is Phase.CONTRACT or defenders_first_card):
        return len(deal.hand.of(Rank.NINE)) == 4 or deal.hand.points < deal.rules.poor_hand
    return False


_OTHERWISE = {
    Phase.DARK: Refusal.CHOOSE_DARK,
    Phase.AUCTION: Refusal.BID_OR_PASS,
    Phase.TAKE: Refusal.TAKE_TALON,
    Phase.GIVE: Refusal.GIVE_CARDS,
    Phase.CONTRACT: Refusal.NAME_CONTRACT,
    Phase.PLAY: Refusal.PLAY_CARD,
    Phase.OVER: Refusal.NO_DEAL,
}
_ONLY_AT_TIMES = {
    Verb.QUIET: Refusal.NO_QUIET_LEAD,
    Verb.CONCEDE: Refusal.NO_CONCESSION,
    Verb.REDEAL: Refusal.NO_REDEAL,
    Verb.FORFEIT: Refusal.NO_FORFEIT,
}


def refusal(deal: Deal, move: Move) -> IllegalMove:
    """The reason why a move is not among the legal ones."""
    match deal.phase, move.verb:
        case (Phase.AUCTION, Verb.BID) | (Phase.CONTRACT, Verb.CONTRACT):
            return _wrong_amount(deal, move.number)
        case (Phase.GIVE, Verb.GIVE) | (Phase.PLAY, Verb.PLAY | Verb.QUIET) if (
            Cards.collect(move.cards) not in deal.hand
        ):
            return IllegalMove(Refusal.NOT_HELD)
        case Phase.GIVE, verb if deal.lays_aside and verb not in _ONLY_AT_TIMES:
            return IllegalMove(Refusal.LAY_ASIDE)
        case Phase.GIVE, Verb.GIVE if len(set(move.cards)) < len(move.cards):
            return IllegalMove(Refusal.GIVEN_TWICE)
        case Phase.PLAY, Verb.PLAY if len(move.cards) == 1:
            if move.card in playable(deal.hand, deal.trick):
                return IllegalMove(Refusal.OVERTAKE)
            if deal.hand.of(deal.trick.led):
                return IllegalMove(Refusal.FOLLOW_SUIT, suit=deal.trick.led)
            return IllegalMove(Refusal.PLAY_TRUMP)
    return IllegalMove(_ONLY_AT_TIMES.get(move.verb, _OTHERWISE[deal.phase]))


def _wrong_amount(deal: Deal, amount: int) -> IllegalMove:
    auction, bidding = deal.auction, deal.phase is Phase.AUCTION
    highest = deal.rules.ceiling(deal.hand)
    lowest = deal.rules.next_bid(auction.bid) if bidding else auction.bid
    if not bidding and deal.has_fixed_contract:
        return IllegalMove(Refusal.FIXED_CONTRACT, amount=auction.bid)
    if lowest > deal.rules.highest_bid:
        return IllegalMove(Refusal.TOO_HIGH, amount=deal.rules.highest_bid)
    if bidding and not deal.conventions.jump_bids and amount != lowest:
        return IllegalMove(Refusal.NEXT_BID, amount=lowest)
    if amount < lowest:
        return IllegalMove(Refusal.TOO_LOW, amount=lowest)
    if amount % deal.rules.bid_step:
        return IllegalMove(Refusal.OFF_STEP, step=deal.rules.bid_step)
    if highest == deal.rules.card_points:
        return IllegalMove(Refusal.NEEDS_MARRIAGE)
    if not bidding and highest <= auction.bid:
        return IllegalMove(Refusal.FIXED_CONTRACT, amount=auction.bid)
    return IllegalMove(Refusal.TOO_HIGH, amount=highest)
