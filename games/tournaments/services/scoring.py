"""From finished games to results, from results to awards, and from awards to the standings."""

from collections import defaultdict
from decimal import Decimal

from games.tables.models.statistics import statistics_of
from games.tournaments import duplicate, knockout, standings
from games.tournaments.models import Entry, Match, Result, Tournament
from games.tournaments.standings import Award, Game, Line, Showing

# The tournament stays locked meanwhile.
GAMES_AT_ONCE = 25


def collect(tournament: Tournament) -> bool:
    """Take down the games that have ended since the last step. False if there were none."""
    ended = tournament.matches.uncollected().select_related("table")
    matches = list(ended.prefetch_related("results")[:GAMES_AT_ONCE])
    for match in matches:
        _take_down(match)
    return bool(matches)


def _take_down(match: Match) -> None:
    deals = list(match.table.scored_deals.all())
    for result, seat in zip(match.results.all(), match.table.roster, strict=True):
        result.totals = [deal.outcome.standing.scores[seat.index] for deal in deals]
        result.contracts = statistics_of(deals, seat.index).contracts_made
        result.is_winner = bool(deals) and deals[-1].outcome.winner == seat.index
        result.is_forfeit = seat.left_at is not None or not seat.has_arrived
        before_leaving = sum(seat.left_at is not None and deal.at <= seat.left_at for deal in deals)
        result.score_on_leaving = [0, *result.totals][before_leaving]
        result.save()
    match.is_over = True
    match.save()


def award(tournament: Tournament, number: int) -> None:
    """Give out the places and points of one round, afresh."""
    matches = [list(match.results.all()) for match in tournament.matches.filter(round=number).with_results()]
    tables = [[_showing(tournament, result) for result in results] for results in matches]
    if tournament.is_duplicate(number):
        cards = tournament.matches.filter(round=number).values_list("table__secret", flat=True)
        awards = duplicate.awards_by_cards(tables, list(cards))
    else:
        awards = [(knockout if tournament.is_knockout else standings).awards(table) for table in tables]
    for results, table in zip(matches, awards, strict=True):
        for result, earned in zip(results, table, strict=True):
            result.place, result.points, result.counted = earned
            result.save(update_fields=["place", "points", "counted"])
    if tournament.is_knockout:
        winners = [result for results in matches for result in results if result.has_won]
        tournament.entries.update(is_out=True)
        tournament.entries.filter(results__in=winners).update(is_out=False)


def rank(tournament: Tournament) -> None:
    if not tournament.scored_round:
        return
    games = defaultdict(list)
    results = Result.objects.filter(match__tournament=tournament, match__round__lte=tournament.scored_round)
    for result in results.select_related("match", "entry"):
        number = result.match.round
        earned = Award(result.place or 0, result.points or Decimal(0), result.counted)
        games[result.entry_id].append(
            Game(number, _showing(tournament, result), earned, tournament.is_deciding(number))
        )
    tournament.entries.filter(is_removed=True).update(rank=None)
    by_lot = {entry.lot or 0: entry for entry in tournament.entries.ranked()}
    gives_walkover = _is_title_still_to_play_for(tournament)
    lines = standings.ranked(
        Line(
            lot,
            games[entry.pk],
            gave_walkover=gives_walkover and entry.has_withdrawn and not entry.is_out,
            is_disqualified=_is_disqualified(tournament, entry),
        )
        for lot, entry in by_lot.items()
    )
    for place, line in enumerate(lines, start=1):
        _write_line(by_lot[line.lot], place, line)


def _is_title_still_to_play_for(tournament: Tournament) -> bool:
    """In a round for places, or in rounds that withdrawals have left too few to play."""
    if tournament.scored_round == tournament.last_round:
        return False
    return tournament.is_deciding(tournament.last_round) or tournament.entries.playing().count() <= 1


def _is_disqualified(tournament: Tournament, entry: Entry) -> bool:
    if not tournament.is_live:
        return entry.is_disqualified
    return entry.user is not None and (entry.user.is_banned or not entry.user.is_active)


def _write_line(entry: Entry, place: int, line: Line) -> None:
    figures = {
        "rank": place,
        "games": len(line.played),
        "points": line.points,
        "score": line.score,
        "contracts": line.contracts,
        "is_disqualified": line.is_disqualified,
    }
    if any(getattr(entry, name) != figure for name, figure in figures.items()):
        Entry.objects.filter(pk=entry.pk).update(**figures)


def _showing(tournament: Tournament, result: Result) -> Showing:
    entry = result.entry
    # Somebody who is removed from a knockout must not hold on to the table's one way forward.
    is_forfeit = result.is_forfeit or bool(tournament.is_knockout and entry and entry.is_removed)
    return Showing(
        result.totals,
        result.contracts,
        is_forfeit,
        entry.lot if entry else None,
        result.score_on_leaving,
        result.is_winner and not result.is_corrected,
    )
