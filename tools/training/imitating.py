"""Fit the `usual` network to watched deals: `python -m tools.training.imitating FILE STEPS`."""

import pickle
import sys
from pathlib import Path

import numpy as np
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from games.bots.hard.masks import ALL, BIT, by_card, ceiling, lowest_place, place_of
from games.bots.hard.network import AMOUNTS
from games.bots.hard.playout import DECLARER, Playouts
from games.bots.hard.sight import Act, sight_of, sight_of_hand
from games.engine import PACK

from .twin import Lessons, Twin
from .watching import Watched

PLACE = np.array([place_of(card) for card in PACK], np.int32)
CARDS_A_STEP, HANDS_A_STEP = 1024, 256
# The first sessions are kept back, to measure the fit.
KEPT_BACK = 10


def sessions(path):
    with path.open("rb") as file:
        while file.peek():
            players, conventions, deals = pickle.load(file)
            yield (
                players,
                conventions,
                Watched(*(np.array(each, np.int32).T for each in zip(*deals, strict=True))),
            )


def spread(masks):
    return (masks[..., None] >> np.arange(len(PACK), dtype=np.int32) & 1) @ BIT[PLACE]


def lessons_of(watched_sessions, luck):
    cards, hands = Lessons(), Lessons()
    for players, conventions, watched in watched_sessions:
        held = np.zeros((3, len(watched.bid)), np.int32)
        for role, dealt in enumerate(spread(watched.dealt)):
            bidder = Playouts.begin(np.tile(dealt, (3, 1)), players, conventions)
            bidder.style[:], held[role] = watched.is_stranger[role], dealt
            add_hands(
                hands,
                bidder,
                Act.BID,
                np.full_like(dealt, conventions.rules.opening_bid),
                watched.limits[role],
            )
        held[DECLARER] |= spread(watched.talon)
        held[2] = ALL ^ held[0] ^ held[1]
        deals = Playouts.begin(held, players, conventions, shown=spread(watched.talon))
        deals.contract[:], deals.on_barrel[:] = watched.bid, watched.bid == conventions.rules.barrel_contract
        # Who gets which gift depends on the score, which the network does not see.
        has_order = luck.random(len(deals)) < 0.5
        giving = deals[np.arange(len(deals))]
        for gift, either in zip(
            watched.gifts, np.where(has_order, watched.gifts, watched.gifts[::-1]), strict=True
        ):
            add_cards(cards, giving, watched, PLACE[either])
            deals.move(PLACE[gift])
        deals.style[:] = watched.is_stranger[DECLARER]
        add_hands(
            hands,
            deals,
            Act.CONTRACT,
            np.where(deals.on_barrel, 999, watched.bid),
            watched.contract,
        )
        deals.contract[:] = watched.contract
        for trick in BIT[PLACE[watched.cards]].reshape(-1, players, len(deals)).sum(axis=1):
            for _ in range(players):
                add_cards(cards, deals, watched, lowest_place(trick & deals.of_role(deals.hands)))
    return cards, hands


def add_cards(lessons, deals, watched, places):
    deals.style[:], legal = deals.of_role(watched.is_stranger), deals.legal()
    assert (legal & BIT[places]).all()
    choices = np.flatnonzero(legal & legal - 1)
    lessons.add(sight_of(deals).only(choices), by_card(legal[choices]) == 0, places[choices].astype(np.int64))
    deals.move(places)


def add_hands(lessons, deals, act, bid, limit):
    is_open = (bid[:, None] < AMOUNTS) & (
        ceiling(deals.hands[DECLARER], deals.conventions)[:, None] >= AMOUNTS
    )
    lessons.add(sight_of_hand(deals, act), is_open, limit[:, None] >= AMOUNTS)


def losses(twin, cards, hands):
    (card_sight, is_illegal, chosen), (hand_sight, is_open, is_willing) = cards, hands
    appeal, odds = twin.judge(card_sight, hand_sight)
    appeal = appeal.masked_fill(is_illegal, -1000)
    missed = binary_cross_entropy_with_logits(odds, is_willing.float(), is_open.float(), reduction="sum")
    return cross_entropy(appeal, chosen), missed / len(odds), (appeal.argmax(1) == chosen).float().mean()


def fit(path, steps):
    luck, twin, watched = np.random.default_rng(0), Twin(), list(sessions(path))
    cards, hands = lessons_of(watched[KEPT_BACK:], luck)
    exam = [each.some(np.arange(each.close())) for each in lessons_of(watched[:KEPT_BACK], luck)]
    card_count, hand_count = cards.close(), hands.close()
    for step in range(1, steps + 1):
        on_cards, on_hands, _ = losses(
            twin,
            cards.some(luck.integers(card_count, size=CARDS_A_STEP)),
            hands.some(luck.integers(hand_count, size=HANDS_A_STEP)),
        )
        twin.learn(on_cards + on_hands / 5, rate=0.008 * min(step / 100, 1 - step / steps), decay=0.05)
        if step % 1000 == 0:
            print(
                step, "cards {:.3f}, hands {:.3f}, foretold {:.1%}".format(*losses(twin, *exam)), flush=True
            )
    twin.save("usual")


if __name__ == "__main__":
    fit(Path(sys.argv[1]), int(sys.argv[2]))
