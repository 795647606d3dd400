"""What a seat did in a game, for its player's statistics."""

from games.engine import Game, Reason
from ratings.services import Tally


def tally(game: Game, seat: int) -> Tally:
    contracts = [outcome for outcome in game.sheet if outcome.declarer == seat]
    reasons = [line.reason for outcome in game.sheet for line in outcome.lines_of(seat)]
    tricks = [trick for deal in game.deals for trick in deal.tricks]
    return Tally(
        deals=len(game.sheet),
        contracts=len(contracts),
        contracts_made=sum(outcome.made for outcome in contracts),
        contract_total=sum(outcome.contract for outcome in contracts),
        marriages=sum(trick.marriage is not None and trick.leader == seat for trick in tricks),
        bolts=reasons.count(Reason.BOLT) + reasons.count(Reason.THIRD_BOLT),
        barrels=reasons.count(Reason.BARREL_REACHED),
    )
