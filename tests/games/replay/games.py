"""Games to look back at."""

import re
from collections import Counter

from games.bots import Level, choose_move
from games.engine import Conventions, Game, Move, Record, Verb
from tests.games.tables.tables import slam

REDEAL = Move(Verb.REDEAL)
# Seat 0 concedes a hand that takes every trick.
BLUNDER = slam(Game.new(), 0, 300, moves_short=25).apply("concede")


def shuffled_game(shuffle, players=3, deals=4, **conventions):
    """A game dealt as a table deals it, by players who ask for every redeal that they may."""
    game, dealt = Game.new(players, Conventions(deal_limit=deals, **conventions)), Counter()
    while not game.ending:
        if not game.in_play:
            game = game.deal(shuffle.layout(game.standing, dealt[game.standing.deal]))
            dealt[game.standing.deal] += 1
        elif REDEAL in game.legal_moves:
            game = game.apply(REDEAL)
        else:
            game = game.apply(choose_move(game.view(game.turn), Level.MEDIUM))
    return game


def record_of(game, names=("Anna", "Boris", "Вера", "Gleb")):
    return Record(tuple(names[: game.start.players]), game).as_dict()


def cards_on(response):
    """Every card whose face is drawn."""
    return set(re.findall(r"deck\.svg#([9JQKTA][SCDH])\"", response.text))
