"""Builders: tournaments, entrants, games that end as a test needs, and the passing of time."""

from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from games.bots import Level, stand_in_move
from games.tables import services as tables
from games.tables.models import Health, Preset, Table
from games.tables.models import Status as TableStatus
from games.tournaments import services
from games.tournaments.models import Status, Tournament, permission_to_organise
from tests.games.tables.tables import person


def organiser(name="Olga"):
    user, _is_new = User.objects.get_or_create(username=name)
    user.user_permissions.add(permission_to_organise())
    return user


def crowd(count):
    return [person(f"Player{number}") for number in range(1, count + 1)]


def fresh(tournament):
    return Tournament.objects.get(pk=tournament.pk)


def planned(people=(), *, bots=0, **plan):
    """A coming tournament, with rounds of one deal unless the plan says otherwise."""
    plan = {"name": "Club night", "deals": 1, "preset": Preset.objects.default(), **plan}
    tournament = services.create(organiser=organiser(), **plan)
    for user in people:
        services.join(tournament_id=tournament.pk, user=user)
    services.add_computers(tournament_id=tournament.pk, count=bots, level=Level.EASY)
    return fresh(tournament)


def started(people=(), **plan):
    tournament = planned(people, **plan)
    services.start(tournament_id=tournament.pk)
    return fresh(tournament)


def soon(minutes):
    return timezone.now() + timedelta(minutes=minutes)


def advance(tournament):
    services.advance(tournament_id=tournament.pk)
    return fresh(tournament)


def wait(tournament, **delta):
    """Let time pass with the portal up, and then advance the tournament."""
    gap = timedelta(**delta)
    Tournament.objects.filter(pk=tournament.pk).update(
        due_at=F("due_at") - gap,
        starts_at=F("starts_at") - gap,
        paused_at=F("paused_at") - gap,
        waiting_since=F("waiting_since") - gap,
    )
    return advance(tournament)


def go_down(tournament, **delta):
    """The portal has been down for this long."""
    gap = timedelta(**delta)
    Tournament.objects.filter(pk=tournament.pk).update(
        due_at=F("due_at") - gap, waiting_since=F("waiting_since") - gap
    )
    tables.note_health()
    Health.objects.update(healthy_at=F("healthy_at") - gap)
    tables.note_health()


def time_left(tournament):
    return round((fresh(tournament).due_at - timezone.now()) / timedelta(minutes=1))


def matches(tournament):
    """Those of the latest round."""
    return list(tournament.matches.filter(round=fresh(tournament).round))


def match_of(tournament, user):
    return tournament.matches.filter(results__entry__user=user).last()


def entry_of(tournament, user):
    return tournament.entries.get(user=user)


def play(match, *, absent=()):
    """Play a table to its end, with plain moves for the people who come."""
    while (table := Table.objects.get(pk=match.table_id)).status == TableStatus.PLAYING:
        turn = table.game.turn
        seat = None if turn is None else table.roster[turn]
        if seat and not seat.state.is_automatic and seat.user not in absent:
            move = str(stand_in_move(table.game.view(turn)))
            tables.make_move(table_id=table.pk, user_id=seat.user_id, seq=table.seq, move=move)
            continue
        if table.due_at > timezone.now():
            past = timezone.now() - timedelta(hours=1)
            Table.objects.filter(pk=table.pk).update(waiting_since=past, due_at=past)
        tables.act_when_due(table_id=table.pk, seq=table.seq)


def arrive(match, *, absent=()):
    for seat in match.table.people:
        if seat.user not in absent:
            tables.come_back(table_id=match.table_id, user_id=seat.user_id)


def play_round(tournament, *, absent=()):
    for match in matches(tournament):
        arrive(match, absent=absent)
        play(match, absent=absent)
    return advance(tournament)


def play_out(tournament, **options):
    while (tournament := fresh(tournament)).is_running:
        if tournament.status == Status.PLAYING:
            play_round(tournament, **options)
        else:
            assert wait(tournament, hours=1).status != Status.BREAK
    return tournament


def settle_round(tournament, scores):
    """End the round with these scores, by name, and 0 for the others. None is a forfeit."""
    for match in matches(tournament):
        tables.void_table(table_id=match.table_id)
        for result in match.results.all():
            score = scores.get(str(result.entry), 0)
            result.totals, result.is_forfeit = [score or 0], score is None
            result.save()
        match.is_over = True
        match.save()
    return advance(tournament)


def withdraw(tournament, *people):
    for user in people:
        services.withdraw(tournament_id=tournament.pk, user_id=user.pk)


def places(tournament):
    return [str(entry) for entry in tournament.entries.ranked()]


def prizes(tournament):
    return {str(entry): entry.prize for entry in tournament.entries.filter(prize__gt=0)}


def standings(tournament):
    return [(str(entry), entry.points) for entry in tournament.entries.ranked()]


def seated(match):
    return {str(result.entry) for result in match.results.all() if result.entry}
