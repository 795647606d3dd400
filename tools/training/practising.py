"""Teach the `own` network to beat the `usual` one: `python -m tools.training.practising ROUNDS`.

In each round it plays many deals. Wherever it has a choice, every card that it might have chosen is played
out too, and the odds move towards those that scored better. It also learns which contracts it makes.

With `overtaking` after the rounds, `own` goes on learning at tables with `must_overtake`, under that name.
"""

import sys
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from games.bots.hard.habits import Habits, among, limit_of, shares
from games.bots.hard.masks import BIT, CARD, ceiling
from games.bots.hard.network import AMOUNTS, Network
from games.bots.hard.playout import DECLARER, Playouts
from games.bots.hard.sight import Act, sight_of, sight_of_hand
from games.engine import Conventions

from .twin import FOLDER, Lessons, Twin
from .watching import any_table

DEALS, STEPS = 1536, 4
BOLT = 35
# A card with a smaller chance is played out only now and then.
UNLIKELY = 0.06


def overtaking_table(luck):
    """Mostly as in Poland."""
    polish = {key: luck.random() < 0.8 for key in ("first_lead_marriage", "discard")}
    return 2 if luck.random() < 0.2 else 3, Conventions(must_overtake=True, **polish)


class Course(NamedTuple):
    any_table: Callable
    rate: float
    # Points that variety is worth, at first and at last, for each natural unit of entropy.
    curiosity: tuple[float, float]


COURSES = {
    "own": Course(any_table, rate=0.002, curiosity=(2.5, 0.6)),
    "overtaking": Course(overtaking_table, rate=0.001, curiosity=(1.2, 0.6)),
}


def deal_out(course, habits, luck):
    """Deals in which the auction is over. The learner bids like the others, but more boldly."""
    players, conventions = course.any_table(luck)
    pack = luck.permuted(np.tile(BIT[list(CARD)], (DEALS, 1)), axis=1)
    ends = [0, 7, 14, 21] if players == 3 else [0, 10, 20, 22]
    *dealt, talon = np.add.reduceat(pack, ends, axis=1, dtype=np.int32).T
    dealt, style = np.array(dealt), luck.random(DEALS) < 0.35
    own, columns = luck.integers(players, size=DEALS), np.arange(DEALS)
    limits = []
    for seat in range(players):
        bidder = Playouts.begin(np.tile(dealt[seat], (3, 1)), players, conventions)
        bidder.style[:] = style
        limit = limit_of(habits.willingness(bidder, Act.BID), luck.random(DEALS))
        limit += (own == seat) * luck.choice((0, 0, 0, 5, 10), DEALS)
        limits.append(np.minimum(limit, ceiling(dealt[seat], conventions)))
    on_barrel = luck.random(DEALS) < 0.15
    declarer = np.argmax(limits, axis=0) * ~on_barrel
    bid = np.where(on_barrel, conventions.rules.barrel_contract, np.sort(limits, axis=0)[-2])
    bid += conventions.rules.bid_step * ((bid == conventions.rules.opening_bid) & (declarer > 0))
    hands = dealt.copy()
    for role in range(players):
        hands[role] = dealt[(declarer + role) % players, columns]
    hands[DECLARER] |= talon
    deals = Playouts.begin(hands, players, conventions, shown=talon * (luck.random(DEALS) < 0.95))
    deals.contract[:], deals.style[:], deals.own_role[:] = bid, style, (own - declarer) % players
    deals.guess[:], deals.on_barrel[:] = luck.integers(10**6, size=DEALS), on_barrel
    return deals


def name_contracts(deals, habits, luck):
    """A third of the learner's contracts are off its best guess, so that it learns of the others too."""
    bid, highest = deals.contract, ceiling(deals.hands[DECLARER], deals.conventions)
    is_open = (bid[:, None] <= AMOUNTS) & (highest[:, None] >= AMOUNTS)
    worth = (2 * habits.chances_to_make(deals) - 1) * AMOUNTS - 1000 * ~is_open
    whim = deals.conventions.rules.bid_step * np.rint(
        luck.laplace(0, 3, 997) * (luck.random(997) < 1 / 3)
    ).astype(int)
    own = np.minimum(AMOUNTS[worth.argmax(axis=1)] + whim[deals.guess % 997], highest)
    named = limit_of(habits.willingness(deals, Act.CONTRACT), luck.random(len(deals)))
    named = np.where(deals.own_role == DECLARER, own, named)
    deals.contract[:] = np.where(deals.on_barrel, bid, np.maximum(bid, named))


def branch(deals, habits, luck):
    """Move on, and add a deal for each other card that the learner might choose in the first `DEALS`."""
    places, legal = habits.pick(deals), deals.legal()
    stems = np.flatnonzero(((deals.role == deals.own_role) & (legal & legal - 1 != 0))[:DEALS])
    sight = sight_of(deals[stems])
    appeal = among(legal[stems], habits.own.appeal(sight))
    places[stems] = (appeal + luck.gumbel(size=appeal.shape) * 0.6).argmax(axis=1)
    is_tried = shares(appeal) > UNLIKELY * luck.random(appeal.shape)
    is_tried[np.arange(len(stems)), places[stems]] = False
    stem, place = np.nonzero(is_tried)
    # The deal in which each card is played out, or -1.
    outcome = np.full(appeal.shape, -1)
    outcome[np.arange(len(stems)), places[stems]] = stems
    outcome[stem, place] = len(deals) + np.arange(len(stem))
    grown = deals.joined([deals[stems[stem]]])
    grown.move(np.hstack([places, place]))
    return grown, (sight, appeal < -500, outcome)


def leads(deals):
    """The learner's lead in points over the others."""
    points = (deals.points - BOLT * (deals.tricks == 0)) * ~deals.stands_still(deals.contract)
    points[DECLARER] = np.where(deals.points[DECLARER] >= deals.contract, 1, -1) * deals.contract
    own = deals.of_role(points, deals.own_role)
    return own - (points[: deals.players].sum(axis=0) - own) / (deals.players - 1)


def play_round(course, habits, luck, cards, hands):
    deals, choices = deal_out(course, habits, luck), []
    while not deals.is_over:
        if not deals.is_giving and not deals.played:
            name_contracts(deals, habits, luck)
            declared = np.flatnonzero((deals.own_role == DECLARER) & (deals.on_barrel == 0))
            hand_sight = sight_of_hand(deals[declared], Act.CONTRACT)
        deals, choice = branch(deals, habits, luck)
        choices.append(choice)
    results = leads(deals)
    for sight, is_illegal, outcome in choices:
        cards.add(sight, is_illegal, outcome >= 0, results[outcome].astype(np.float32))
    contract = deals.contract[declared]
    hands.add(hand_sight, np.searchsorted(AMOUNTS, contract), deals.points[DECLARER, declared] >= contract)


def loss_on(twin, cards, hands, curiosity):
    (card_sight, is_illegal, is_tried, results), (hand_sight, amount, is_made) = cards, hands
    appeal, odds = twin.judge(card_sight, hand_sight)
    expected = (appeal.masked_fill(~is_tried, -1000).softmax(1) * results).sum(1)
    surprise = -appeal.masked_fill(is_illegal, -1000).log_softmax(1)
    # The second term keeps every card within reach of another trial.
    variety = ((-surprise).exp() * surprise).sum(1) - 0.004 * (surprise * ~is_illegal).sum(1)
    missed = binary_cross_entropy_with_logits(odds[torch.arange(len(odds)), amount], is_made.float())
    return missed - (expected + curiosity * variety).mean() / 5


def measure(course, habits):
    """The mean lead in the same deals every time."""
    luck, results = np.random.default_rng(1), []
    for _ in range(20):
        deals = deal_out(course, habits, luck)
        habits.give(deals)
        name_contracts(deals, habits, luck)
        habits.play_out(deals)
        results.append(leads(deals).mean())
    return np.mean(results)


def fit(rounds, name="own"):
    luck, start = np.random.default_rng(0), dict(np.load(FOLDER / "usual.npz"))
    course, usual = COURSES[name], Network(start)
    if name == "own":
        twin = Twin(start | {"cards": start["cards"] / 3, "amounts": start["amounts"] / 6})
    else:
        twin = Twin(dict(np.load(FOLDER / "own.npz")))
    for number in range(1, rounds + 1):
        habits, cards, hands, left = Habits(usual, twin.network()), Lessons(), Lessons(), 1 - number / rounds
        if number % 200 == 1:
            print(number, f"{measure(course, habits):+.1f} points a deal", flush=True)
            twin.save(name)
        play_round(course, habits, luck, cards, hands)
        card_parts, hand_parts = (
            np.array_split(luck.permutation(each.close()), STEPS) for each in (cards, hands)
        )
        for card_part, hand_part in zip(card_parts, hand_parts, strict=True):
            loss = loss_on(
                twin,
                cards.some(card_part),
                hands.some(hand_part),
                np.interp(left, (0, 1), course.curiosity[::-1]),
            )
            twin.learn(loss, rate=course.rate * min(number / 20, left), decay=0.01)
    print(rounds, f"{measure(course, Habits(usual, twin.network())):+.1f} points a deal")
    twin.save(name)


if __name__ == "__main__":
    fit(int(sys.argv[1]), *sys.argv[2:])
