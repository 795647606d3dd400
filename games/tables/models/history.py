"""Reading a whole game back from its log."""

from dataclasses import replace

from games.engine import Game, Layout
from games.tables.models import LogEntry, Table


def whole_game(table: Table) -> Game:
    """Every deal up to `table.seq`, the one in play too: this holds hidden cards."""
    game = Game.new(table.size, table.conventions)
    for kind, text in table.log.filter(seq__lte=table.seq).order_by("seq").values_list("kind", "text"):
        if kind == LogEntry.Kind.DEAL:
            *hands, talon = text.split("/")
            game = game.deal(Layout.parse(hands, talon))
        elif kind == LogEntry.Kind.MOVE:
            game = game.apply(text)
    return game


def stand_ins(table: Table, game: Game) -> frozenset[tuple[int, int]]:
    """The moves of the table's `game` that a computer made for a person: the deal and the move, from 0."""
    turns = [
        (number, index, table.roster[turn.seat].left_at)
        for number, deal in enumerate(game.deals)
        for index, turn in enumerate(deal.history)
    ]
    moves = table.log.filter(kind=LogEntry.Kind.MOVE).order_by("seq").values_list("is_stand_in", "at")
    # A log that was written by 1.0.0 has no marks, but still shows what came after a person left.
    return frozenset(
        (number, index)
        for (number, index, left_at), (is_stand_in, at) in zip(turns, moves, strict=False)
        if is_stand_in or (left_at and at > left_at)
    )


def finished_deals(table: Table) -> Game:
    """The game without the deal in play: all that anyone may see."""
    game = whole_game(table)
    return replace(game, deals=game.deals[:-1]) if game.in_play else game
