"""Whatever people and moderators do, in whatever order, the results are true and the books balance."""

import random
import secrets
from contextlib import suppress

import pytest

from accounts import audit, ledger
from accounts.terms import FOR_GOOD
from core.errors import Refused
from games.tables import services as tables
from games.tables.models import Status as TableStatus
from games.tournaments import services
from games.tournaments.models import Format, Prizes, Result, Status
from portal.moderation import services as moderation
from tests.extent import extent
from tests.games.tables.tables import person
from tests.games.tournaments import builders
from tests.games.tournaments.builders import advance, crowd, fresh, matches, started, wait

FEE = 100
PLANS = [
    {"format": Format.SWISS, "rounds": 2},
    {"format": Format.SWISS, "rounds": 1, "has_final": True},
    {"format": Format.DUPLICATE, "rounds": 2},
    {"format": Format.KNOCKOUT},
]


class Evening:
    """It keeps its own note of who left which round, and which tables were voided."""

    def __init__(self, chance, plan):
        self.chance, self.people, self.moderator = chance, crowd(8), person("Mila")
        self.tournament = started(
            self.people[: chance.randint(3, 6)], fee=FEE, prizes=chance.choice(Prizes.values), **plan
        )
        self.left, self.voided = set(), set()

    def live_matches(self):
        return [match for match in matches(self.tournament) if match.table.status == TableStatus.PLAYING]

    def note_leaving(self, user):
        for match in self.live_matches():
            if match.table.seat_of(user.pk):
                self.left.add((user.pk, match.round))

    def enter(self, user):
        user.refresh_from_db()
        services.join(tournament_id=self.tournament.pk, user=user)

    def withdraw(self, user):
        self.note_leaving(user)
        builders.withdraw(self.tournament, user)

    def leave_table(self, user):
        self.note_leaving(user)
        if match := builders.match_of(self.tournament, user):
            tables.leave_table(table_id=match.table_id, user_id=user.pk)

    def ban(self, user):
        self.note_leaving(user)
        moderation.set_ban(moderator=self.moderator, player=user, until=FOR_GOOD, reason="Cheating")

    def void(self, _user):
        for match in self.live_matches():
            if self.chance.random() < 0.6:
                tables.void_table(table_id=match.table_id)
                self.voided.add(match.table_id)

    def go_on(self, _user=None):
        for match in self.live_matches()[:1]:
            builders.arrive(match)
            builders.play(match)
        wait(self.tournament, minutes=1) if fresh(self.tournament).status == Status.BREAK else advance(
            self.tournament
        )

    def run(self):
        deeds = [self.enter, self.withdraw, self.leave_table, self.ban, self.void, self.go_on]
        for deed in self.chance.choices(deeds, weights=[3, 3, 1, 1, 2, 4], k=16):
            if fresh(self.tournament).is_running:
                with suppress(Refused):
                    deed(self.chance.choice(self.people))
        while fresh(self.tournament).is_running:
            self.go_on()


@pytest.mark.parametrize("seed", range(extent(usual=len(PLANS), full=16)))
def test_no_sequence_pays_a_quitter_or_loses_a_point(db, monkeypatch, seed):
    chance = random.Random(seed)
    # The lots, the seats and the cards come from the seed too.
    monkeypatch.setattr(secrets, "SystemRandom", lambda: chance)
    monkeypatch.setattr(secrets, "token_hex", lambda size: chance.randbytes(size).hex())
    evening = Evening(chance, PLANS[seed % len(PLANS)])

    evening.run()

    tournament = fresh(evening.tournament)
    assert (tournament.status, list(audit.faults())) == (Status.FINISHED, [])
    assert sum(map(ledger.balance, evening.people)) == 1000 * len(evening.people)
    for entry in tournament.entries.select_related("user"):
        assert ledger.balance(entry.user) == 1000 - entry.paid + entry.prize
        if not entry.results.exists():
            assert entry.paid == 0
        if entry.user.is_banned or not entry.results.filter(is_forfeit=False).exists():
            assert entry.prize == 0
            assert not tournament.entries.on_podium().contains(entry)
    for result in Result.objects.filter(entry__isnull=False).select_related("entry", "match"):
        assert result.match.table_id not in evening.voided
        if (result.entry.user_id, result.match.round) in evening.left:
            assert (result.is_forfeit, result.points) == (True, 0)
            assert result.place > 1
            assert result.counted <= 0
