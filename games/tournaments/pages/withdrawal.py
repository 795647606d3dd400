"""What an entrant would lose by withdrawing now."""

from __future__ import annotations

from typing import NamedTuple

from games.tournaments.models import Entry
from games.tournaments.pages.banner import Step, call_to


class Loss(NamedTuple):
    fee: int
    was_seated: bool
    is_at_table: bool
    gives_up_title: bool

    @classmethod
    def of(cls, entry: Entry) -> Loss:
        tournament, call = entry.tournament, call_to(entry)
        has_decider_ahead = (
            tournament.is_deciding(tournament.last_round) and tournament.round < tournament.last_round
        )
        return cls(
            fee=entry.paid,
            was_seated=entry.results.exists(),
            is_at_table=call is not None and call.step == Step.GO_TO_TABLE,
            gives_up_title=has_decider_ahead and not entry.is_out,
        )
