"""Seating the next round at real tables."""

import secrets
from collections import defaultdict
from datetime import timedelta
from itertools import count

from django.utils import timezone

from accounts.models import User
from games.bots import Level
from games.tables import services as tables
from games.tables.models.tables import new_secret
from games.tables.players import Player
from games.tournaments import duplicate, knockout, seating
from games.tournaments.models import Entry, Match, Result, Status, Tournament
from games.tournaments.services.entering import free_bot_number

FINALISTS = 3

# None is a computer player that only makes up the number.
Company = list[Entry | None]


def seat_next_round(event: Tournament) -> None:
    event.round += 1
    if event.is_knockout:
        companies = _knockout_round(event)
    elif event.is_final(event.round):
        companies = [_finalists(event)]
    else:
        companies = _swiss_round(event)
    _open_tables(event, companies)
    event.status = Status.PLAYING
    event.due_at = timezone.now() + timedelta(minutes=event.round_minutes)


def _swiss_round(event: Tournament) -> list[Company]:
    entries = event.entries.playing().ranked()
    by_id = {entry.pk: entry for entry in (entries.order_by("lot") if event.round == 1 else entries)}
    past = defaultdict(list)
    results = Result.objects.filter(match__tournament=event, entry__isnull=False)
    for match_id, entry_id in results.values_list("match_id", "entry_id"):
        past[match_id].append(entry_id)
    is_duplicate = event.is_duplicate(event.round)
    sizes = (duplicate if is_duplicate else seating).table_sizes(len(by_id))
    companies: list[Company] = [
        [by_id[entry_id] for entry_id in table] for table in seating.seat(list(by_id), sizes, past.values())
    ]
    if is_duplicate:
        companies[-1] += [None] * (seating.USUAL_SIZE - sizes[-1])
    return companies


def _finalists(event: Tournament) -> Company:
    """The best three, passing over anyone who did not stay for the last round."""
    absent = Result.objects.filter(match__tournament=event, match__round=event.rounds, is_forfeit=True)
    gone = set(absent.values_list("entry_id", flat=True))
    finalists = sorted(event.entries.playing().ranked(), key=lambda entry: entry.pk in gone)[:FINALISTS]
    event.entries.exclude(pk__in=[entry.pk for entry in finalists]).update(is_out=True)
    return [*finalists]


def _knockout_round(event: Tournament) -> list[Company]:
    entries = event.entries.playing().select_related("user")
    if event.round == 1:
        seats: Company = list(entries.order_by("lot"))
        event.rounds = len(knockout.bracket(len(seats)))
    else:
        # The bracket keeps its shape: a table that sends nobody on leaves a seat for a computer player.
        still_in = entries.in_bulk()
        seats = [
            next((still_in.get(each.entry_id) for each in match.results.all() if each.has_won), None)
            for match in event.matches.filter(round=event.round - 1).prefetch_related("results")
        ]
    return seating.split(seats, seating.table_sizes(len(seats)))


def _open_tables(event: Tournament, companies: list[Company]) -> None:
    spare_numbers = count(free_bot_number(event))

    def player_for(entry: Entry | None) -> User | Player:
        return (
            entry.user or entry.player if entry else Player(bot=Level.MEDIUM, bot_number=next(spare_numbers))
        )

    for company in companies:
        secrets.SystemRandom().shuffle(company)
    opened = tables.start_event_tables(
        companies=[list(map(player_for, company)) for company in companies],
        terms=event.terms,
        event_path=event.get_absolute_url(),
        sealed_secret=new_secret() if event.is_duplicate(event.round) else "",
    )
    matches = Match.objects.bulk_create(
        Match(tournament=event, round=event.round, number=number, table=table)
        for number, table in enumerate(opened, start=1)
    )
    Result.objects.bulk_create(
        Result(match=match, seat=seat, entry=entry)
        for match, company in zip(matches, companies, strict=True)
        for seat, entry in enumerate(company)
    )
