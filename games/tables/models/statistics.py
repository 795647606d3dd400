"""What a seat did in a game, for its player's statistics."""

from collections.abc import Sequence

from games.engine import Reason
from games.tables.models.deals import ScoredDeal
from ratings.services import Statistics


def statistics_of(deals: Sequence[ScoredDeal], seat: int) -> Statistics:
    sheet = [deal.outcome for deal in deals]
    contracts = [outcome for outcome in sheet if outcome.declarer == seat]
    reasons = [line.reason for outcome in sheet for line in outcome.lines_of(seat)]
    return Statistics(
        deals=len(sheet),
        contracts=len(contracts),
        contracts_made=sum(outcome.made for outcome in contracts),
        contract_total=sum(outcome.contract for outcome in contracts),
        marriages=sum(deal.marriages[seat] for deal in deals),
        bolts=reasons.count(Reason.BOLT) + reasons.count(Reason.THIRD_BOLT),
        barrels=reasons.count(Reason.BARREL_REACHED),
    )
