"""Reading a whole game back from its log."""

from dataclasses import replace

from games.engine import Game, Layout
from games.tables.models import LogEntry, Table


def layout_text(layout: Layout) -> str:
    return "/".join([*map(str, layout.hands), layout.talon_text])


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


def finished_deals(table: Table) -> Game:
    """The game without the deal in play: all that anyone may see."""
    game = whole_game(table)
    return replace(game, deals=game.deals[:-1]) if game.in_play else game
