"""Conventions that the engine can play together, but that the portal does not offer."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.engine import Conventions

TABLE_SIZES = (2, 3, 4)


def objections(conventions: Conventions, *, size: int, stake: int) -> Iterator[tuple[str, str]]:
    """Each reason to refuse such a table, with the field that it is about."""
    if conventions.jump_bids and conventions.rules.has_bomb:
        message = _(
            "Jump bids cannot go with the bomb: a player could bid 300 and throw one, "
            "to spoil any deal for free. Switch one of the two off."
        )
        yield "jump_bids", message
    elif conventions.jump_bids and conventions.concession and not conventions.concession_penalty:
        message = _(
            "Jump bids cannot go with concessions that carry no penalty: a player could bid 300 and concede, "
            "to hand out points for free. Switch jump bids off, or the penalty on."
        )
        yield "jump_bids", message
    if conventions.deal_limit % size:
        message = _(
            "The deal limit must be a multiple of %(size)d, so that everyone is on the hundred equally often."
        )
        yield "deal_limit", message % {"size": size}
    if conventions.deal_limit and stake:
        yield (
            "stake",
            _("A game with a deal limit has no stake, because it rarely reaches 1000. Drop one of the two."),
        )


def usual_size(conventions: Conventions) -> int:
    """Three seats, unless the deal limit suits only another number."""
    return next((size for size in (3, 4, 2) if not conventions.deal_limit % size), 3)
