"""Seating a round at real tables, and seating again those whose table was voided."""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import timedelta
from itertools import count

from accounts.models import Block, User
from games.bots import Level
from games.tables import services as tables
from games.tables.models.tables import new_secret
from games.tournaments import duplicate, knockout, seating
from games.tournaments.models import Entry, Match, Notice, PlannedMatch, Result, Status, Tournament
from games.tournaments.services import calling
from games.tournaments.services.entering import free_bot_number
from games.wording.players import Player

FINALISTS = 3
# On SQLite every move of the portal waits for the transaction that opens them.
TABLES_AT_ONCE = 4

# None is a computer player that only makes up the number.
Company = list[Entry | None]


def seat_next_round(tournament: Tournament) -> None:
    tournament.round += 1
    if tournament.is_knockout:
        companies = _knockout_round(tournament)
    elif tournament.is_final(tournament.round):
        companies = [_finalists(tournament)]
    else:
        companies = _swiss_round(tournament)
    _plan(tournament, companies)
    if len(companies) <= TABLES_AT_ONCE:
        open_planned_tables(tournament)
    tournament.status = Status.PLAYING
    tournament.set_timer(timedelta(minutes=tournament.round_minutes))


def replay_voided(tournament: Tournament) -> bool:
    """Seat each voided table's players as they sat, with fresh cards and a whole round's time.

    False if there was none.
    """
    matches = list(tournament.matches.voided().with_results().select_related("table"))
    if not matches:
        return False
    companies = [
        [
            result.entry.user if result.entry and result.entry.user else seat.player
            for result, seat in zip(match.results.all(), match.table.roster, strict=True)
        ]
        for match in matches
    ]
    for match, table_id in zip(matches, _deal(tournament, companies, _secret(tournament)), strict=True):
        for user_id in _quitters(match):
            tables.leave_table(table_id=table_id, user_id=user_id)
        match.voided_tables.add(match.table)
        match.table_id = table_id
        match.save(update_fields=["table"])
    calling.call_to_tables(tournament, [match.table_id for match in matches])
    Notice.objects.bulk_create(
        Notice(tournament=tournament, kind=Notice.Kind.REPLAY, match=each) for each in matches
    )
    left = (tournament.due_at or tournament.timer_now) - tournament.timer_now
    tournament.set_timer(max(left, timedelta(minutes=tournament.round_minutes)))
    return True


def _quitters(match: Match) -> list[int]:
    """Those who left the voided table, earliest first, or have left the tournament since. A forfeit stays."""
    left = [match.table.roster[index].user_id for index in match.table.state.leavers]
    gone = [each.entry.user_id for each in match.results.all() if each.entry and not each.entry.is_playing]
    return [user_id for user_id in dict.fromkeys([*left, *gone]) if user_id]


def _swiss_round(tournament: Tournament) -> list[Company]:
    entries = tournament.entries.playing().ranked()
    by_id = {entry.pk: entry for entry in (entries.order_by("lot") if tournament.round == 1 else entries)}
    past = defaultdict(list)
    results = Result.objects.filter(match__tournament=tournament, entry__isnull=False)
    for match_id, entry_id in results.values_list("match_id", "entry_id"):
        past[match_id].append(entry_id)
    is_duplicate = tournament.is_duplicate(tournament.round)
    sizes = (duplicate if is_duplicate else seating).table_sizes(len(by_id))
    companies = _seat(dict(by_id), sizes, past.values())
    if is_duplicate:
        companies[-1] += [None] * (seating.USUAL_SIZE - sizes[-1])
    return companies


def _finalists(tournament: Tournament) -> Company:
    """The best three, passing over anyone who did not stay for the last round."""
    absent = Result.objects.filter(
        match__tournament=tournament, match__round=tournament.rounds, is_forfeit=True
    )
    gone = set(absent.values_list("entry_id", flat=True))
    finalists = sorted(tournament.entries.playing().ranked(), key=lambda entry: entry.pk in gone)[:FINALISTS]
    tournament.entries.exclude(pk__in=[entry.pk for entry in finalists]).update(is_out=True)
    return [*finalists]


def _knockout_round(tournament: Tournament) -> list[Company]:
    entries = tournament.entries.playing().select_related("user")
    if tournament.round == 1:
        seats: Company = list(entries.order_by("lot"))
        tournament.rounds = len(knockout.bracket(len(seats)))
    else:
        # The bracket keeps its shape: a table that sends nobody on leaves a seat for a computer player.
        still_in = entries.in_bulk()
        seats = [
            next((still_in.get(each.entry_id) for each in match.results.all() if each.has_won), None)
            for match in tournament.matches.filter(round=tournament.round - 1).prefetch_related("results")
        ]
    return _seat(dict(enumerate(seats)), seating.table_sizes(len(seats)))


def _seat(
    in_order: dict[int, Entry | None], sizes: Sequence[int], past: Iterable[Sequence[int]] = ()
) -> list[Company]:
    keys = {entry.user_id: key for key, entry in in_order.items() if entry and entry.user_id}
    blocks = Block.objects.filter(owner__in=keys, blocked__in=keys).values_list("owner", "blocked")
    blocked = [(keys[owner], keys[other]) for owner, other in blocks]
    return [[in_order[key] for key in table] for table in seating.seat(list(in_order), sizes, past, blocked)]


def _secret(tournament: Tournament) -> str:
    return new_secret() if tournament.is_duplicate(tournament.round) else ""


def _deal(
    tournament: Tournament, companies: Sequence[Sequence[User | Player]], sealed_secret: str
) -> list[str]:
    return tables.start_tournament_tables(
        companies=companies,
        terms=tournament.terms,
        owner_path=tournament.get_absolute_url(),
        sealed_secret=sealed_secret,
    )


def _plan(tournament: Tournament, companies: list[Company]) -> None:
    secret, chance = _secret(tournament), secrets.SystemRandom()
    PlannedMatch.objects.bulk_create(
        PlannedMatch(
            tournament=tournament,
            number=number,
            entry_ids=[entry and entry.pk for entry in chance.sample(company, len(company))],
            sealed_secret=secret,
        )
        for number, company in enumerate(companies, start=1)
    )


def open_planned_tables(tournament: Tournament) -> bool:
    """The next few. False if there were none."""
    if not (planned := list(tournament.planned_matches.all()[:TABLES_AT_ONCE])):
        return False
    entries = tournament.entries.select_related("user").in_bulk(
        [pk for each in planned for pk in each.entry_ids if pk]
    )
    # An entry that was withdrawn before its first table is gone.
    companies = [[entries.get(pk) for pk in each.entry_ids] for each in planned]
    taken = Result.objects.filter(
        match__tournament=tournament, match__round=tournament.round, entry=None
    ).count()
    spare_numbers = count(free_bot_number(tournament) + taken)

    def player_for(entry: Entry | None) -> User | Player:
        return (
            entry.user or entry.player if entry else Player(bot=Level.MEDIUM, bot_number=next(spare_numbers))
        )

    opened = _deal(
        tournament, [list(map(player_for, company)) for company in companies], planned[0].sealed_secret
    )
    matches = Match.objects.bulk_create(
        Match(tournament=tournament, round=tournament.round, number=each.number, table_id=table_id)
        for each, table_id in zip(planned, opened, strict=True)
    )
    results = Result.objects.bulk_create(
        Result(match=match, seat=seat, entry=entry)
        for match, company in zip(matches, companies, strict=True)
        for seat, entry in enumerate(company)
    )
    for result in results:
        if result.entry and result.entry.user_id and not result.entry.is_playing:
            tables.leave_table(table_id=result.match.table_id, user_id=result.entry.user_id)
    tournament.planned_matches.filter(number__lte=planned[-1].number).delete()
    calling.call_to_tables(tournament, opened)
    return True
