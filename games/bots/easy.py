"""The beginner: knows that aces and marriages are good, but remembers nothing and ignores the score."""

from random import Random

from games.engine import Card, Cards, Move, Phase, Rank, Verb, View, marriages_in

# What an ace seems to be worth, with the cards that fall under it, and what the talon seems to promise.
ACE = 20
TALON = 20
# How often a card is picked without much thought.
CARELESS = 0.25


def choose(view: View, luck: Random) -> Move:
    match view.phase:
        case Phase.DARK:
            return Move(Verb.LOOK)
        case Phase.AUCTION:
            bid = Move(Verb.BID, view.next_bid)
            is_worth_it = bid.number <= _guess(view) + luck.randint(0, TALON)
            return bid if bid in view.legal and is_worth_it else Move(Verb.PASS)
        case Phase.TAKE:
            return luck.choice(view.legal)
        case Phase.GIVE:
            receivers = view.standing.after(view.auction.bidder)
            return Move.give(*_cheapest_first(view.hand, view)[: 2 if view.lays_aside else len(receivers)])
        case Phase.CONTRACT:
            return _name_contract(view)
        case _:
            return Move.play(_follow(view, luck) if view.trick else _lead(view, luck))


def _guess(view: View) -> int:
    """The aces, and the dearest marriage if there is an ace to take the first trick."""
    aces = len(view.hand.of(Rank.ACE))
    marriages = [marriage.points for marriage in marriages_in(view.hand, view.conventions) if marriage.suit]
    return ACE * aces + max(marriages, default=0) if aces else 0


def _name_contract(view: View) -> Move:
    guess = _guess(view)
    if Move(Verb.REDEAL) in view.legal and guess < view.rules.opening_bid:
        return Move(Verb.REDEAL)
    contracts = [move for move in view.legal if move.verb is Verb.CONTRACT]
    return next((move for move in reversed(contracts) if move.number <= guess), contracts[0])


def _lead(view: View, luck: Random) -> Card:
    """An ace to begin with, then a marriage as soon as it counts, then the high cards."""
    if declaring := [card for card in view.hand if view.would_declare(card)]:
        return declaring[-1]
    if aces := list(view.hand.of(Rank.ACE)):
        return luck.choice(aces)
    cards = _cheapest_first(view.hand, view)
    if not view.tricks:
        return cards[0]
    return luck.choice(cards) if luck.random() < CARELESS else cards[-1]


def _follow(view: View, luck: Random) -> Card:
    """Take any trick that can be taken, whoever is winning it; otherwise throw something small."""
    cards = _cheapest_first(Cards.collect(move.card for move in view.legal if move.cards), view)
    if winners := [card for card in cards if card.beats(view.trick.best.card, view.trump)]:
        return luck.choice(winners)
    small = [card for card in cards[:2] if card.rank not in (Rank.TEN, Rank.ACE)]
    return luck.choice(small) if small and luck.random() < CARELESS else cards[0]


def _cheapest_first(cards: Cards, view: View) -> list[Card]:
    marriages = marriages_in(view.hand, view.conventions)
    return sorted(
        cards, key=lambda card: card.points + sum(each.points for each in marriages if card in each.cards)
    )
