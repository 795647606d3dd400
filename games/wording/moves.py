"""A move as a piece of advice, in the reader's language."""

from collections.abc import Sequence

from django.utils.translation import pgettext, pgettext_lazy

from games.engine import Move, Rules, Verb
from games.wording.cards import card_name

MOVES = {
    Verb.LOOK: pgettext_lazy("move", "look at the cards"),
    Verb.DARK: pgettext_lazy("move", "go dark"),
    Verb.BID: pgettext_lazy("move", "bid %(number)d"),
    Verb.PASS: pgettext_lazy("move", "pass"),
    Verb.GIVE: "%(cards)s",
    Verb.CONTRACT: pgettext_lazy("move", "play for %(number)d"),
    Verb.PLAY: "%(cards)s",
    Verb.QUIET: pgettext_lazy("move", "%(cards)s, without declaring"),
    Verb.CONCEDE: pgettext_lazy("move", "concede"),
    Verb.REDEAL: pgettext_lazy("move", "ask for a redeal"),
    Verb.FORFEIT: pgettext_lazy("move", "give up the attempt"),
}
TALONS = {1: pgettext_lazy("move", "take the left talon"), 2: pgettext_lazy("move", "take the right talon")}


def move_name(move: Move, receivers: Sequence[str], rules: Rules) -> str:
    """`receivers` are the mover's opponents, clockwise: whom a give's cards go to."""
    if move.verb is Verb.TAKE:
        return str(TALONS[move.number])
    if move.verb is Verb.CONCEDE and rules.has_bomb:
        return pgettext("move", "throw a bomb")
    cards = list(map(card_name, move.cards))
    if move.verb is Verb.GIVE and len(cards) > len(receivers):
        return pgettext("move", "lay aside %(cards)s") % {"cards": ", ".join(cards)}
    if move.verb is Verb.GIVE:
        cards = [f"{card} → {name}" for card, name in zip(cards, receivers, strict=True)]
    return str(MOVES[move.verb]) % {"number": move.number, "cards": ", ".join(cards)}
