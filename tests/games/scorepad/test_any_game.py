"""A scorepad that is fed random played games gives the engine's sheet, under random conventions."""

from dataclasses import replace
from random import Random

import pytest

from games.bots import Level, choose_move
from games.engine import Game
from games.scorepad import services
from games.scorepad.forms import DealForm, values_of
from games.scorepad.models import Scorepad
from tests.extent import extent
from tests.games.bots.turns import any_conventions


def played(players, luck):
    """Mostly sensible moves, so that the barrel and the lock are reached."""
    game = Game.new(players, replace(any_conventions(luck), deal_limit=luck.choice([5, 24])))
    while not game.ending:
        game = game.shuffle_and_deal(str(luck.random()))
        while game.in_play:
            view = game.view(game.turn)
            game = game.apply(
                luck.choice(view.legal[:1] + view.legal[-3:])
                if luck.random() < 0.04
                and view.contract is None
                and view.auction.bid < 130
                and not view.conventions.jump_bids
                else choose_move(view, Level.EASY)
            )
    return game


def without_notes(outcome):
    """A scorepad is not told who took the cards aside, or who led quietly."""
    return replace(
        outcome,
        lines=tuple(line for line in outcome.lines if line.reason not in ("cards_aside", "quiet_lead")),
    )


@pytest.mark.parametrize("seed", range(extent(usual=9, full=150)))
def test_it_gives_the_engines_sheet(anna, seed):
    players = 2 + seed % 3
    game = played(players, Random(seed))
    pad = services.open_scorepad(
        user=anna, players="ABCD"[:players], conventions=game.conventions, preset=None
    )

    for number, result in enumerate(filter(None, (deal.result for deal in game.deals)), 1):
        services.enter_deal(pad_id=pad.pk, user_id=anna.pk, number=number, result=result)

    pad = Scorepad.objects.get()
    assert [deal.outcome for deal in pad.sheet.deals] == list(map(without_notes, game.sheet))
    assert tuple(column.place for column in pad.columns.all()) == game.places
    for deal in pad.sheet.deals:
        form = DealForm(values_of(deal, game.conventions), sheet=pad.sheet)
        assert form.is_valid()
        assert form.result()[:3] == deal.result[:3]
