"""From finished games to results, from results to awards, and from awards to the standings."""

from collections import defaultdict
from decimal import Decimal

from games.tables import history, tallies
from games.tables.models import LIVE
from games.tournaments import duplicate, knockout, standings
from games.tournaments.models import Entry, Match, Result, Tournament
from games.tournaments.standings import Award, Game, Line, Showing

# Reading a game means replaying it, and the event stays locked meanwhile.
GAMES_AT_ONCE = 25


def collect(event: Tournament) -> bool:
    """Take down the games that have ended since the last look. False if there were none."""
    ended = event.matches.filter(is_over=False).exclude(table__status__in=LIVE).select_related("table")
    matches = list(ended.prefetch_related("results")[:GAMES_AT_ONCE])
    for match in matches:
        _take_down(match)
    return bool(matches)


def _take_down(match: Match) -> None:
    """A table that the staff called off counts as it stood after its last finished deal."""
    game = history.finished_deals(match.table)
    for result, seat in zip(match.results.all(), match.table.roster, strict=True):
        result.totals = [outcome.standing.scores[seat.index] for outcome in game.sheet]
        result.contracts = tallies.tally(game, seat.index).contracts_made
        result.is_forfeit = seat.left_at is not None or not seat.has_arrived
        result.save()
    match.is_over = True
    match.save()


def award(event: Tournament, number: int) -> None:
    """Give out the places and points of one round, afresh."""
    matches = [list(match.results.all()) for match in event.matches.filter(round=number).with_results()]
    tables = [[_showing(event, result) for result in results] for results in matches]
    if event.is_duplicate(number):
        awards = duplicate.awards(tables)
    else:
        awards = [(knockout if event.is_knockout else standings).awards(table) for table in tables]
    for results, table in zip(matches, awards, strict=True):
        for result, earned in zip(results, table, strict=True):
            result.place, result.points, result.counted = earned
            result.save(update_fields=["place", "points", "counted"])
    if event.is_knockout:
        winners = [result for results in matches for result in results if result.has_won]
        event.entries.update(is_out=True)
        event.entries.filter(results__in=winners).update(is_out=False)


def rank(event: Tournament) -> None:
    if not event.scored_round:
        return
    games = defaultdict(list)
    results = Result.objects.filter(match__tournament=event, match__round__lte=event.scored_round)
    for result in results.select_related("match", "entry"):
        number = result.match.round
        earned = Award(result.place or 0, result.points or Decimal(0), result.counted)
        games[result.entry_id].append(
            Game(number, _showing(event, result), earned, event.is_deciding(number))
        )
    event.entries.filter(is_removed=True).update(rank=None)
    by_lot: dict[int, Entry] = {entry.lot or 0: entry for entry in event.entries.filter(is_removed=False)}
    lines = standings.ranked(Line(lot, games[entry.pk]) for lot, entry in by_lot.items())
    for place, line in enumerate(lines, start=1):
        entry = by_lot[line.lot]
        entry.rank, entry.games = place, len(line.played)
        entry.points, entry.score, entry.contracts = line.points, line.score, line.contracts
        entry.save(update_fields=["rank", "games", "points", "score", "contracts"])


def _showing(event: Tournament, result: Result) -> Showing:
    entry = result.entry
    # Somebody who is removed from a knockout must not hold on to the table's one way forward.
    is_forfeit = result.is_forfeit or bool(event.is_knockout and entry and entry.is_removed)
    return Showing(result.totals, result.contracts, is_forfeit, entry.lot if entry else None)
