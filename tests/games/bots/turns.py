"""Deals of every kind, for what must hold in all of them."""

from dataclasses import replace
from functools import cache
from random import Random

from games.bots import Level, choose_move
from games.engine import CONVENTIONS, PACK, Barrel, Cards, Conventions, Game, Standing, View


def values_of(key):
    return (0, 1, 2, 200) if key == "deal_limit" else CONVENTIONS[key].values


def any_conventions(luck):
    values = {key: luck.choice(values_of(key)) for key in CONVENTIONS}
    return Conventions(**values | ({"lock": 0} if luck.random() < 0.5 else {}))


def any_standing(players, luck, conventions):
    """Scores that bring the barrel, the lock, bolts and the dump truck into play."""
    scores = [luck.choice((-900, -435, -150, 0, 0, 435, 500, 760, 875)) for _ in range(players)]
    if conventions.lock:
        scores = [luck.choice((score, score, 800, 900, 990)) for score in scores]
    barrel = (
        Barrel(luck.randrange(players), luck.randrange(3))
        if luck.random() < 0.4 and not conventions.lock
        else None
    )
    if barrel:
        scores[barrel.seat] = 880
    bolts, falls, concessions = (tuple(luck.choices(range(3), k=players)) for _ in range(3))
    bolts = bolts if conventions.bolts else (0,) * players
    conceded = tuple(luck.choices((False, True), k=players))
    return Standing(
        scores=tuple(scores),
        barrel=barrel,
        bolts=bolts,
        falls=falls,
        concessions=concessions,
        conceded=conceded,
    )


def any_game(players, luck):
    conventions = any_conventions(luck)
    return Game.resume(any_standing(players, luck, conventions), conventions).shuffle_and_deal(
        str(luck.random())
    )


@cache
def turns(players):
    """Every turn of 60 deals. A third of the moves are random, as a person's may be."""
    luck, found = Random(players), []
    for _ in range(60):
        game = any_game(players, luck)
        while deal := game.in_play:
            found.append(deal)
            view = game.view(deal.turn)
            is_random = luck.random() < 1 / 3
            game = game.apply(luck.choice(view.legal) if is_random else choose_move(view, Level.MEDIUM))
    return found


def view_of(deal):
    return View.of(deal, deal.turn)


def with_hidden_cards_swapped(deal, luck):
    """Shuffle the cards that the seat on turn has not seen among the other hands and the talons."""
    view = view_of(deal)
    seen = view.hand | view.aside | view.talon | Cards.collect(gift.card for gift in view.gifts)
    played = Cards.collect(card for trick in (*view.tricks, view.trick) for card in trick.cards)
    hidden = list(PACK - seen - played)
    swap = dict(zip(hidden, luck.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return Cards.collect(swap.get(card, card) for card in cards)

    return replace(
        deal,
        hands=tuple(map(swapped, deal.hands)),
        talon=swapped(deal.talon),
        aside=swapped(deal.aside),
        layout=replace(deal.layout, talons=tuple(map(swapped, deal.layout.talons))),
    )
