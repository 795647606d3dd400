"""games/bots/hard/network.py in PyTorch, so that its weights can be learned."""

from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import embedding_bag, relu

from games.bots import hard
from games.bots.hard.network import AMOUNTS, Network
from games.bots.hard.sight import DEAL_TABLES, HOLDINGS, MOST_STEPS, SUIT_TABLES, Sight

FOLDER = Path(hard.__file__).parent
SUIT, WHOLE = 48, 80

torch.set_num_threads(1)
torch.set_flush_denormal(True)
torch.manual_seed(0)


def ramps(rows, apart):
    """Overlapping triangles, through which neighbouring rows learn together."""
    return relu(1 - (torch.arange(rows)[:, None] / apart - torch.arange(rows // apart + 1)).abs())


def digits(rows, *bases):
    """What each row of a table is made of, through which rare rows learn from common ones."""
    parts = np.unravel_index(np.arange(rows), bases)
    return torch.hstack([torch.eye(base)[part] for base, part in zip(bases, parts, strict=True)])


SUIT_PARTS = torch.block_diag(*[digits(HOLDINGS, *[3] * 6)] * 3, digits(SUIT_TABLES[-1], 7, 2, 2, 4))
DEAL_PARTS = torch.block_diag(
    digits(DEAL_TABLES[0], 2, 7, 3, 3),
    digits(DEAL_TABLES[1], 11, 6),
    digits(DEAL_TABLES[2], *[2] * 6),
    *[ramps(MOST_STEPS + 1, 4)] * 2,
)
AMOUNT_PARTS = ramps(len(AMOUNTS), 4).T
LAYERS = {
    "suits_to_whole": (SUIT, WHOLE),
    "whole": (WHOLE, WHOLE),
    "suit_again": (SUIT, SUIT),
    "whole_to_suit": (WHOLE, SUIT),
    "cards": (SUIT, 8),
    "whole_again": (WHOLE, WHOLE),
    "amount_parts": (WHOLE, len(AMOUNT_PARTS)),
}


class SumOfRows(torch.autograd.Function):
    """`embedding_bag` without its slow way back."""

    @staticmethod
    def forward(context, table, rows):
        context.rows, context.size = rows.long(), table.shape
        return embedding_bag(rows.T.contiguous(), table.detach(), mode="sum")

    @staticmethod
    def backward(context, gradient):
        total = torch.zeros(context.size)
        for rows in context.rows:
            total.index_add_(0, rows, gradient)
        return total, None


class Twin:
    def __init__(self, start=None):
        """`start` holds a network's weights to go on from."""
        self.learned = {name: torch.randn(size) / size[0] ** 0.5 for name, size in LAYERS.items()} | {
            "suit": torch.zeros(sum(SUIT_TABLES), SUIT),
            "deal": torch.zeros(sum(DEAL_TABLES), WHOLE),
            "amounts": torch.zeros(WHOLE, len(AMOUNTS)),
            "suit_parts": torch.randn(SUIT_PARTS.shape[1], SUIT) / 8,
            "deal_parts": torch.randn(DEAL_PARTS.shape[1], WHOLE) / 8,
        }
        if start:
            self.learned = {name: 0 * values for name, values in self.learned.items()}
            self.learned |= {name: torch.tensor(values).float() for name, values in start.items()}
        self.optimiser = torch.optim.AdamW(
            [each.requires_grad_() for each in self.learned.values()], betas=(0.9, 0.99), fused=True
        )

    def weights(self):
        learned = self.learned
        return {name: values for name, values in learned.items() if "parts" not in name} | {
            "suit": learned["suit"] + SUIT_PARTS @ learned["suit_parts"],
            "deal": learned["deal"] + DEAL_PARTS @ learned["deal_parts"],
            "amounts": learned["amounts"] + learned["amount_parts"] @ AMOUNT_PARTS,
        }

    def network(self):
        return Network({name: values.detach().numpy().copy() for name, values in self.weights().items()})

    def judge(self, cards: Sight, hands: Sight):
        """The network's `appeal` for the first sight, and its `amounts` for the second."""
        weights, split = self.weights(), cards.whole.shape[1]
        rows, whole = (torch.from_numpy(np.hstack(pair)) for pair in zip(cards, hands, strict=True))
        suits = relu(SumOfRows.apply(weights["suit"], rows.flatten(1)))
        suits = suits.view(-1, 4, SUIT)
        whole = SumOfRows.apply(weights["deal"], whole)
        whole = relu(relu(whole + suits.sum(1) @ weights["suits_to_whole"]) @ weights["whole"])
        again = suits[:split] @ weights["suit_again"] + (whole[:split] @ weights["whole_to_suit"])[:, None]
        amounts = relu(whole[split:] @ weights["whole_again"]) @ weights["amounts"]
        return (relu(again) @ weights["cards"]).flatten(1), amounts

    def learn(self, loss, *, rate, decay):
        self.optimiser.param_groups[0].update(lr=rate, weight_decay=decay)
        self.optimiser.zero_grad()
        loss.backward()
        self.optimiser.step()

    def save(self, name):
        weights = {key: values.detach().half().numpy() for key, values in self.weights().items()}
        np.savez_compressed(FOLDER / f"{name}.npz", **weights)


class Lessons:
    """Sights with what is to be learned from each."""

    def __init__(self):
        self.parts = []

    def add(self, sight, *answers):
        self.parts.append((sight.suits.astype(np.int16), sight.whole.astype(np.int16), *answers))

    def close(self):
        suits, whole, *answers = zip(*self.parts, strict=True)
        self.sight = Sight(np.hstack(suits), np.hstack(whole))
        self.answers, self.parts = [np.concatenate(each) for each in answers], []
        return len(self.answers[0])

    def some(self, columns):
        sight = Sight(*(rows.astype(np.int32) for rows in self.sight.only(columns)))
        return sight, *(torch.from_numpy(each[columns]) for each in self.answers)
