"""Short ways to set up a position and ask a computer player for its move."""

from dataclasses import replace

from games.bots import Level, choose_move
from games.engine import PACK, Barrel, Cards, Conventions, Game, Layout, Standing


def new_game(scores, bolts, hundred, conventions):
    """Beside the conventions there may be the barrel's `failed` attempts, and who has `conceded`."""
    failed, conceded = conventions.pop("failed", 0), conventions.pop("conceded", ())
    if bolts is False:
        bolts, conventions["bolts"] = (0, 0, 0), False
    barrel = Barrel(scores.index(880), failed) if 880 in scores else None
    standing = replace(
        Standing.opening(3), scores=scores, bolts=bolts, barrel=barrel, hundred=hundred, conceded=conceded
    )
    return Game.resume(standing, Conventions(**conventions))


def after(game, moves):
    for move in filter(None, moves.split(", ")):
        game = game.apply(move)
    return game


def dealt(hand, talon="", *, moves="", scores=(0, 0, 0), bolts=(0, 0, 0), hundred=0, **conventions):
    """Seat 0 holds `hand`. The rest of the pack is dealt round to the others."""
    rest = list(PACK - Cards.parse(hand) - Cards.parse(talon))
    hands = (Cards.parse(hand), Cards.collect(rest[0:14:2]), Cards.collect(rest[1:14:2]))
    layout = Layout(hands, (Cards.parse(talon) or Cards.collect(rest[14:]),))
    return after(new_game(scores, bolts, hundred, conventions).deal(layout), moves)


def bidding(hand, **options):
    """Seat 0 is first to speak after the opening bid."""
    return dealt(hand, hundred=2, **options)


def declaring(hand, talon, *, give="", **options):
    """Seat 0 has taken the talon at the opening bid, and has given these cards if any are named."""
    game = dealt(hand, talon, **options)
    while game.view(0).declarer is None:
        game = game.apply("pass")
    return game.apply(f"give {give}") if give else game


def playing(*hands, cards="", contract=None, scores=(0, 0, 0), bolts=(0, 0, 0), **conventions):
    """Seat 0 declares with these hands of eight, and `cards` are played. Each first card was in the talon."""
    talon, held = zip(*(hand.split(maxsplit=1) for hand in hands), strict=True)
    game = new_game(scores, bolts, 0, conventions).deal(Layout.parse(held, " ".join(talon)))
    if game.view(0).declarer is None:
        game = after(game, "pass, pass")
    game = after(game, f"give {talon[1]} {talon[2]}, contract {contract or game.view(0).auction.bid}")
    return after(game, ", ".join(f"play {card}" for card in cards.split()))


def move_of(game, level=Level.MEDIUM, seed=0):
    return str(choose_move(game.view(game.turn), level, seed))


def gifts_of(game, level=Level.MEDIUM):
    verb, *cards = move_of(game, level).split()
    assert verb == "give"
    return set(cards)
