"""A day's three deals, and what a computer player makes of them. This module needs no Django."""

import secrets

from games.bots import Level, choose_move
from games.engine import Conventions, Game, Shuffle

# A redeal would give whoever asked for it other cards than the rest.
CONVENTIONS = Conventions(deal_limit=3, redeal=False)
# It draws no lots and has no network whose sums could differ between machines, so it always answers alike.
# And it answers within the table's transaction, so no other level ever has to move for it.
OPPONENT = Level.MEDIUM
SEAT = 0
BOTS = ("", OPPONENT, OPPONENT)


def played_by(level: Level, secret: str) -> Game:
    """The day's game, with a computer player in the person's seat."""
    game, shuffle = Game.new(len(BOTS), CONVENTIONS), Shuffle(secret, ("",) * len(BOTS))
    while not game.ending:
        if game.turn is None:
            game = game.deal(shuffle.layout(game.standing, redeals=0))
        else:
            game = game.apply(choose_move(game.view(game.turn), level if game.turn == SEAT else OPPONENT))
    return game


def par_of(secret: str) -> list[int]:
    """What the hard player scores in each deal."""
    return [outcome.change_of(SEAT) for outcome in played_by(Level.HARD, secret).sheet]


def new_secret() -> str:
    """Cards with which a sound player declares at least once: three deals of defence tell nobody apart."""
    while True:
        secret = secrets.token_hex(32)
        if any(outcome.declarer == SEAT for outcome in played_by(OPPONENT, secret).sheet):
            return secret
