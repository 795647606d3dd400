"""A deal with no live table behind it, set as a scene from which the table's regions can be made."""

from collections.abc import Sequence

from games.engine import Deal, Outcome, PayoutMethod, View
from games.tables.models import Status
from games.tables.players import Player
from games.tables.screen.scene import Reader, Scene
from games.tables.state import SeatState, TableState


def scene_of(deal: Deal, players: Sequence[Player], seat: int, outcome: Outcome | None = None) -> Scene:
    seats = tuple(
        SeatState(
            player,
            user_id=None,
            bank=0,
            is_away=False,
            has_left=False,
            place=None,
            rating="",
            rating_change=None,
        )
        for player in players
    )
    table = TableState(
        seats=seats,
        id="",
        status=Status.PLAYING,
        host_id=None,
        seq=0,
        revision=0,
        snapshot="",
        turn_ends=None,
        rematch_id=None,
        stake=0,
        payout=PayoutMethod.SHORTFALL,
        is_rated=False,
        event_path="",
    )
    return Scene(
        table=table,
        reader=Reader(user_id=None, origin=""),
        seat=seat,
        view=View.of(deal, seat),
        outcome=outcome,
        scores=(outcome.standing if outcome else deal.standing).scores,
    )
