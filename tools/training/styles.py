"""Sparring partners: rule-of-thumb players unlike `medium`, so that `hard` is not tuned to one opponent.

`python -m tools.training.styles GAMES SEED STYLE...` plays `hard` against them in the arena.
"""

import sys
from random import Random

from games.bots import Level, choose_move
from games.bots.arena.command import run
from games.bots.arena.matches import Match
from games.bots.arena.players import Player, enter
from games.bots.forecast import forecast
from games.bots.memory import Memory
from games.engine import PACK, Cards, Move, Phase, Rank, Verb, marriages_in


def medium(view, seed):
    return choose_move(view, Level.MEDIUM, seed)


def easy(view, seed):
    return choose_move(view, Level.EASY, seed)


def bold(view, seed):
    """Plays its cards like medium, but bids and raises on hope, and never concedes."""
    if view.phase not in (Phase.AUCTION, Phase.CONTRACT):
        return medium(view, seed)
    likely = forecast(view.hand, PACK - view.hand, view).likely
    if view.phase is Phase.AUCTION:
        return _bid_up_to(likely + 38, view)
    return _name(likely - 8, view)


def plain(view, seed):
    """Adds up aces, tens and marriages; cashes masters, then declares; wins tricks as cheaply as it can."""
    marriages = [each.points for each in marriages_in(view.hand, view.conventions)]
    aces = view.hand.of(Rank.ACE)
    tens = [ten for ten in view.hand.of(Rank.TEN) if aces.of(ten.suit)]
    count = 17 * len(aces) + 15 * len(tens) + max(marriages, default=0) * (1 if aces else 0.5)
    match view.phase:
        case Phase.AUCTION:
            return _bid_up_to(count + 30, view)
        case Phase.GIVE:
            return Move.give(*_cheapest_first(view.hand, view)[: len(view.standing.after(view.seat))])
        case Phase.CONTRACT:
            return _name(count, view)
        case Phase.PLAY:
            return Move.play(_follow(view) if view.trick else _lead(view))
    return view.legal[0]


def hasty(view, seed):
    """Bids timidly, declares at the first chance, leads from its longest suit, and now and then slips."""
    luck = Random(f"{seed} {view.hand}")
    if view.phase is Phase.AUCTION:
        return _bid_up_to(forecast(view.hand, PACK - view.hand, view).likely + 5, view)
    if view.phase is not Phase.PLAY:
        return medium(view, seed)
    if declaring := [card for card in view.hand if view.would_declare(card)]:
        return Move.play(declaring[-1])
    if luck.random() < 0.1:
        return Move.play(luck.choice(_cheapest_first(_playable(view), view)[:2]))
    if view.trick:
        return Move.play(_follow(view))
    memory = Memory(view)
    return Move.play(
        max(view.hand, key=lambda card: (memory.is_master(card), len(view.hand.of(card.suit)), -card.points))
    )


def greedy(view, seed):
    """Bids on card points, never raises, makes trumps at once and draws them, and wins with a high card."""
    marriages = marriages_in(view.hand, view.conventions)
    if view.phase is Phase.AUCTION:
        return _bid_up_to(45 + view.hand.points + sum(each.points for each in marriages) * 0.6, view)
    if view.phase is not Phase.PLAY:
        return plain(view, seed) if view.phase is Phase.GIVE else view.legal[0]
    cards, trick = sorted(_playable(view), key=lambda card: card.points), view.trick
    if trick:
        winning = [card for card in cards if card.beats(trick.best.card, view.trump)]
        return Move.play(winning[-1] if winning else cards[0])
    declaring = [card for card in view.hand if view.would_declare(card)]
    aces = [card for card in cards if card.rank is Rank.ACE]
    return Move.play((declaring or aces or list(view.hand.of(view.trump)) or cards)[-1])


def careful(view, seed):
    """Counts runs from the ace, gives from short suits, guards its tens and feeds its partner."""
    hand, memory = view.hand, Memory(view) if view.phase is Phase.PLAY else None
    married = Cards.collect(card for each in marriages_in(hand, view.conventions) for card in each.cards)
    tops = [card for card in hand if not any(other.beats(card, None) for other in PACK - hand)]
    best_marriage = max((each.points for each in marriages_in(hand, view.conventions)), default=0)
    count = sum(card.points + 5 for card in tops) + best_marriage * bool(tops)

    def worth(card):
        suit = hand.of(card.suit)
        guards_a_ten = len(suit) == 2 and suit.of(Rank.TEN) and not suit.of(Rank.ACE)
        return card.points + 20 * (card in married) + 9 * (card in tops) + 6 * bool(guards_a_ten) + len(suit)

    match view.phase:
        case Phase.AUCTION:
            return _bid_up_to(count + 40, view)
        case Phase.GIVE:
            return Move.give(*sorted(hand, key=worth)[: len(view.standing.after(view.seat))])
        case Phase.CONTRACT:
            return _name(count + 5, view)
        case Phase.PLAY if view.trick:
            cards, trick = sorted(_playable(view), key=worth), view.trick
            if view.declarer not in (view.seat, trick.winner) and len(trick) == 2:
                return Move.play(
                    max(cards, key=lambda card: (card not in married | Cards.collect(tops), card.points))
                )
            winning = [card for card in cards if card.beats(trick.best.card, view.trump)]
            return Move.play(next(filter(memory.is_master, winning), (winning or cards)[0]))
        case Phase.PLAY:
            masters = sorted(filter(memory.is_master, hand), key=lambda card: card.suit is not view.trump)
            declaring = [card for card in reversed(list(hand)) if view.would_declare(card)]
            exits = sorted(hand, key=lambda card: (card.points > 4, -len(hand.of(card.suit)), card.points))
            return Move.play((masters or declaring[1:2] or exits)[0])
    return view.legal[0]


# `hard` has learned from the first five. The last two are kept from it, to measure it against strangers.
STYLES = {style.__name__: style for style in (medium, easy, bold, plain, hasty, greedy, careful)}


def _bid_up_to(limit, view):
    bid = Move(Verb.BID, view.next_bid)
    return bid if bid in view.legal and bid.number <= limit else Move(Verb.PASS)


def _name(points, view):
    if Move(Verb.REDEAL) in view.legal:
        return Move(Verb.REDEAL)
    return max(
        (move for move in view.legal if 0 < move.number <= points),
        key=lambda move: move.number,
        default=view.legal[0],
    )


def _lead(view):
    memory, cards = Memory(view), _cheapest_first(view.hand, view)
    masters = [card for card in cards if memory.is_master(card)]
    declaring = [card for card in view.hand if view.would_declare(card) and card.rank is not Rank.KING]
    return (masters or declaring or cards[:1])[-1]


def _follow(view):
    cards, trick = _cheapest_first(_playable(view), view), view.trick
    if len(trick) == 2 and view.declarer not in (view.seat, trick.winner):
        return cards[0]
    return next((card for card in cards if card.beats(trick.best.card, view.trump)), cards[0])


def _playable(view):
    return Cards.collect(move.card for move in view.legal if move.cards)


def _cheapest_first(cards, view):
    married = [card for each in marriages_in(view.hand, view.conventions) for card in each.cards]
    return sorted(cards, key=lambda card: (card in married, card.points, len(view.hand.of(card.suit))))


if __name__ == "__main__":
    games, seed, *names = sys.argv[1:]
    players = (enter("hard", timeout=1), *(Player(name, STYLES[name]) for name in names))
    sys.exit(run(Match(players, seed=int(seed)), games=int(games), jobs=1))
