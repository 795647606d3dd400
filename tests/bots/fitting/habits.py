"""Fit the weights of games/bots/hard/habits.py: `python -m tests.bots.fitting.habits usual|own DEALS`.

The usual habits imitate the sparring styles. The hard player's own begin as those, and are improved by trying
every legal card in deals against them (a policy gradient).
"""

import json
import sys
from collections import defaultdict
from math import exp, sqrt
from pathlib import Path
from random import Random

from games.bots import hard
from games.bots.hard.counting import bidding_limit, sure_points
from games.bots.hard.evidence import Evidence
from games.bots.hard.habits import UNIT, Habits, usual_habits
from games.bots.hard.masks import ALL, SUIT_OF, bit, bits
from games.bots.hard.playout import TRICK, Position, Rules, after_giving, play_out
from games.bots.hard.prospects import lead
from games.bots.hard.traits import DECLARER, circumstances, giving, traits
from games.engine import Conventions, Game, Verb
from tests.bots.styles import bold, easy, hasty, medium, plain

FOLDER = Path(hard.__file__).parent
TEACHERS = [medium] * 5 + [bold, bold, plain, hasty, easy]
TABLE_SIZES = [3] * 6 + [2]
BOLT = 35
GENERATION = 4000


class Learner:
    """A softmax over the cards, trained by Adagrad."""

    def __init__(self, rate, weights=None):
        self.rate = rate
        # For each circumstance and trait: the weight, and the sum of its squared gradients.
        self.cells = defaultdict(lambda: defaultdict(lambda: [0.0, 1.0]))
        for name, row in (weights or {}).items():
            for trait, weight in row.items():
                self.cells[name][trait][0] = weight / UNIT

    def consider(self, situation, cards, out, players):
        """For each card, its cells and the chance of choosing it."""
        cells = [
            [
                self.cells[name][trait]
                for name in circumstances(situation, card, players)
                for trait in traits(card, cards & SUIT_OF[card], out & SUIT_OF[card])
            ]
            for card in bits(cards)
        ]
        appeals = [sum([cell[0] for cell in each]) for each in cells]
        odds = [exp(appeal - max(appeals)) for appeal in appeals]
        return cells, [each / sum(odds) for each in odds]

    def nudge(self, cells, gradients):
        for each, gradient in zip(cells, gradients, strict=True):
            if abs(gradient) > 0.003:
                square, step = gradient * gradient, self.rate * gradient
                for cell in each:
                    cell[1] += square
                    cell[0] += step / sqrt(cell[1])

    def imitate(self, situation, cards, out, players, chosen):
        cells, chances = self.consider(situation, cards, out, players)
        self.nudge(cells, [(card == chosen) - p for card, p in zip(bits(cards), chances, strict=True)])

    def reinforce(self, situation, cards, out, players, rewards):
        if max(rewards) > min(rewards):
            cells, chances = self.consider(situation, cards, out, players)
            expected = sum(p * reward for p, reward in zip(chances, rewards, strict=True))
            self.nudge(cells, [p * (reward - expected) for p, reward in zip(chances, rewards, strict=True)])

    def weights(self):
        return {
            name: {trait: weight for trait, cell in sorted(row.items()) if (weight := round(cell[0] * UNIT))}
            for name, row in sorted(self.cells.items())
        }

    def save(self, name):
        rows = (f"{json.dumps(key)}: {json.dumps(row)}" for key, row in self.weights().items())
        (FOLDER / f"{name}_habits.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")


def fit_usual(deals, luck):
    learner = Learner(rate=0.15)
    for number in range(deals):
        players = luck.choice(TABLE_SIZES)
        styles = luck.choices(TEACHERS, k=players)
        deal = Game.new(players).shuffle_and_deal(f"usual {number}")
        while deal.in_play:
            view = deal.view(deal.turn)
            move, hand = styles[view.seat](view, number), view.hand.mask
            if move.verb is Verb.GIVE:
                for card in luck.sample(move.cards, len(move.cards)):
                    learner.imitate(giving(hand), hand, ALL ^ hand, players, bit(card))
                    hand ^= bit(card)
            elif move.verb is Verb.PLAY and len(view.legal) > 1:
                learner.imitate(*Evidence(view).position.choice(hand), players, bit(move.card))
            deal = deal.apply(move)
    return learner


def fit_own(deals, luck):
    usual = json.loads((FOLDER / "usual_habits.json").read_text())
    softened = {name: {trait: weight / 2 for trait, weight in row.items()} for name, row in usual.items()}
    learner, total = Learner(rate=0.12, weights=softened), 0
    for number in range(deals):
        if number % GENERATION == 0:
            print(f"{number} deals: {total / GENERATION:+.1f} points a deal", flush=True)
            own, total = {players: Habits(learner.weights(), players) for players in (2, 3)}, 0
        players = luck.choice(TABLE_SIZES)
        held = deal_to_a_likely_declarer(players, luck)
        for role in range(players):
            habits = [own[players] if each == role else usual_habits(players) for each in range(players)]
            total += practise(learner, held, role, habits, luck)
    return learner


def deal_to_a_likely_declarer(players, luck):
    """The best hand usually declares, but any may have to. The declarer holds the talon."""
    pack, size = luck.sample(list(bits(ALL)), 24), 10 if players == 2 else 7
    hands = [sum(pack[size * role : size * role + size]) for role in range(players)]
    if luck.random() < 0.7:
        best = hands.index(max(hands, key=lambda hand: bidding_limit(hand, players)))
        hands = hands[best:] + hands[:best]
    hands[DECLARER] |= sum(pack[-players:])
    return hands


def practise(learner, held, role, habits, luck):
    """Play one deal, and learn from what each of the role's legal cards would have brought."""
    players = len(held)
    position = Position.opening(Rules.of(Conventions(), players))
    hands = after_giving(held, habits[DECLARER])
    contract = max(
        luck.choice((100, 105, 110, 120)), sure_points(hands[0]) + luck.choice((0, 10, 20)) * (role == 0)
    )

    def reward(tallies):
        points = [tally % TRICK - BOLT * (tally < TRICK) for tally in tallies]
        # Points beyond the contract are not wasted: a declarer who can count on them names more.
        result = contract if points[DECLARER] >= contract else -contract
        points[DECLARER] = 0.7 * result + 0.5 * points[DECLARER] if role == DECLARER else result
        return lead(points, role) / 50

    if role == DECLARER:
        receiver = luck.randrange(1, players)
        hand, rewards = hands[DECLARER] | hands[receiver] & held[DECLARER], []
        for gift in bits(hand):
            tried = [hand ^ gift, *hands[1:]]
            tried[receiver] = held[receiver] | gift
            rewards.append(reward(play_out(position, tried, habits)))
        learner.reinforce(giving(hand), hand, ALL ^ hand, players, rewards)
    while hand := hands[position.role]:
        situation, cards, out = position.choice(hand)
        if position.role == role and cards.bit_count() > 1:
            rewards = [reward(play_out(position, hands, habits, card)) for card in bits(cards)]
            learner.reinforce(situation, cards, out, players, rewards)
        card = habits[position.role].pick(situation, cards, out)
        hands[position.role] ^= card
        position = position.after(card, hand)
    return 50 * reward(position.tallies)


if __name__ == "__main__":
    name, deals = sys.argv[1:]
    {"usual": fit_usual, "own": fit_own}[name](int(deals), Random(name)).save(name)
